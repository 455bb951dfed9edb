"""Acts, house rules and dice rolls (H2–H4)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from actions.core import decrees
from actions.core.action import atomic, query
from actions.core.suggestions import MAX_SUGGESTIONS, held_by, refusal_of
from actions.core.table import Table, new_seed
from rules.channel import FirmNews, Report
from rules.core import clock
from rules.core.books import Changes, Memo
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code, Sentence
from rules.core.values import read_reason
from rules.house import dice as dice_rules
from rules.house import house_rules, records, rolls, steps
from rules.house.acts import Act, Outcome
from rules.house.house_rules import Cooldown, HouseRule
from rules.log import Record
from rules.players import Player

F = TypeVar("F", bound=records.MayRoll)


@dataclass(frozen=True, slots=True)
class Rulebook:
    game: Game
    house_rules: Sequence[HouseRule]


@query()
def rulebook(table: Table) -> Rulebook:
    return Rulebook(table.game, table.house_rules.all())


@atomic()
def act(table: Table, changes: str, reason: str) -> Record:
    """Perform steps on the caller's own holdings (H2)."""
    player = table.active_player()
    if not table.settings.player_actions:
        step = N_("{The Firm} can turn `player_actions` on.")
        raise Refusal("`/act` is off on this server.", step)
    read, reason = steps.read(changes, table.settings), read_reason(reason)
    acted = records.Acted(_as_text(read))
    facts, changed = _perform(table, Act(read, table.settings), [player], acted)
    return table.publish(Report, table.record(facts, changed, subject=player.person, reason=reason))


@atomic(firm=True)
def firm_act(table: Table, changes: str, reason: str, user_id: int | None = None) -> Record:
    """Perform steps on one player's holdings, or on every active player's (H2)."""
    players, subject = decrees.one_or_all_active(table, user_id)
    read, reason = steps.read(changes, table.settings), read_reason(reason)
    performed = Act(read, table.settings, for_all=not subject, memo=Memo.FIRM)
    acted = records.FirmActed(_as_text(read), len(players))
    facts, changed = _perform(table, performed, players, acted)
    everyone = [one.person for one in players]
    return decrees.record_and_announce(table, facts, reason, changed, subject, involving=everyone)


@atomic()
def do(table: Table, rule: str, bacterium: int | None = None) -> Record:
    """Perform a house rule, and start its cooldown (H3)."""
    player = table.active_player()
    used = house_rules.named(rule, table.house_rules.all())
    performed = try_rule(table, player, used, bacterium)
    rule_used = records.RuleUsed(_as_text(performed.steps), used.name)
    facts, changed = _perform(table, performed, [player], rule_used)
    if used.cooldown_hours:
        length = clock.hours(used.cooldown_hours)
        ready_at = clock.Deadline(table.time + length)
        table.house_rules.set_ready_at(player.person, used.key, Cooldown(int(ready_at), length))
        table.notes.append(
            Sentence("You can use “{name}” again {moment}.", name=used.name, moment=ready_at)
        )
    return table.publish(Report, table.record(facts, changed, subject=player.person))


@atomic()
def roll(table: Table, dice: str, reason: str | None = None) -> Record:
    """Roll dice in public (H4)."""
    table.check_player_or_firm()
    thrown = rolls.read(dice)
    reason = read_reason(reason) if reason and reason.strip() else None
    rolled = records.Rolled(rolls.written(thrown))
    throws = dice_rules.throw(table.game.roll_seed, rolled.all_dice)
    facts = _spend_seed(table, rolled, Outcome(players=[table.person.number], throws=throws))
    return table.publish(Report, table.record(facts, reason=reason))


@atomic(firm=True)
def add_rule(
    table: Table, name: str, text: str, changes: str | None = None, cooldown_hours: float = 0
) -> Record:
    others = table.house_rules.all()
    rule = house_rules.write(
        name, text, changes, cooldown_hours, others=others, settings=table.settings
    )
    table.house_rules.put(rule)
    old = next((other for other in others if other.key == rule.key), None)
    written = records.RuleWritten(
        rule.name,
        _as_text(rule.steps),
        rule.cooldown_hours,
        replaced=old is not None,
        dropped_steps=_as_text(old.steps) if old and not rule.steps else "",
        dropped_hours=old.cooldown_hours if old and not rule.cooldown_hours else 0,
    )
    dropped = {"changes": written.dropped_steps, "cooldown_hours": written.dropped_hours}
    if options := tuple(Code(option) for option, value in dropped.items() if value):
        warning = Sentence(
            "⚠️ The same name replaces the whole rule. To keep what was dropped, run "
            "`/firm rule add` again, and give {options} too.",
            options=options,
        )
        table.notes.append(warning)
    # A rule with no steps has no cooldown. Keep players' waits, in case its steps come back.
    if rule.steps and table.house_rules.shorten_waits(rule, table.time):
        if rule.cooldown_hours:
            words = N_("Whoever was waiting to use it now waits {span} from their last use.")
            table.notes.append(Sentence(words, span=clock.InHours(rule.cooldown_hours)))
        else:
            table.notes.append(Sentence("Whoever was waiting to use it can now do so."))
    return table.publish(FirmNews, table.record(written, reason=rule.text))


@atomic(firm=True)
def remove_rule(table: Table, name: str, reason: str) -> Record:
    rule = house_rules.named(name, table.house_rules.all())
    table.house_rules.remove(rule)
    return decrees.record_and_announce(table, records.RuleRepealed(rule.name), reason)


def try_rule(table: Table, player: Player, rule: HouseRule, bacterium: int | None) -> Act:
    """Return the rule's Act, or refuse. It reads no seed, so autocomplete can call it too."""
    wait = table.house_rules.ready_at(player.person).get(rule.key)
    ready_at = wait.ready_at if wait else 0
    return house_rules.use(rule, bacterium, ready_at, table.settings, table.time)


def _perform(
    table: Table, performed: Act, players: Sequence[Player], facts: F
) -> tuple[F, Changes]:
    """Throw the dice and work out the changes. Do every check first, as a throw must count."""
    outcome = performed.outcome(players, table.genes(), table.game.roll_seed)
    return _spend_seed(table, facts, outcome) if outcome.throws else facts, outcome.changes


def _spend_seed(table: Table, facts: F, outcome: Outcome) -> F:
    """Reveal the seed in the record that is about to be written, and commit to a new one."""
    seed, number = table.game.roll_seed, table.log.last_number() + 1
    table.save_game(replace(table.game, roll_seed=new_seed(table.chance), last_roll=number))
    return replace(facts.with_dice(outcome), seed=seed, next_commitment=table.game.roll_commitment)


def _as_text(these: Sequence[steps.Step]) -> str:
    return steps.logged(these)


@query()
def rules_to_use(table: Table) -> list[tuple[HouseRule, Refusal | None]]:
    """Return each house rule that has steps with its refusal, if any. Usable rules come first."""

    def refusal(rule: HouseRule, player: Player) -> Refusal | None:
        def trial(it: int | None) -> None:
            try_rule(table, player, rule, it).check([player])

        # No Bacterium has been chosen yet, so the rule is usable if any one of them works.
        held = [one.number for _, one, _ in held_by(player)] if rule.takes_a_bacterium else []
        choices: Sequence[int | None] = held[:MAX_SUGGESTIONS] or [None]
        refusals = [refusal_of(trial, it) for it in choices]
        return refusals[0] if all(refusals) else None

    rules = [rule for rule in table.house_rules.all() if rule.steps]
    try:
        player = table.active_player()
    except Refusal as unable:
        return [(rule, unable) for rule in rules]
    found = [(rule, refusal(rule, player)) for rule in rules]
    return sorted(found, key=lambda pair: bool(pair[1]))
