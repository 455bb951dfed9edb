"""H2–H4: Acts, house rules and rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from actions.core import decrees
from actions.core.action import atomic, query
from actions.core.suggestions import MAX_SUGGESTIONS, held_by, refusal_of
from actions.core.table import Table, new_seed
from rules.channel import Report
from rules.core import clock
from rules.core.books import Changes, Memo
from rules.core.game import Game
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code, Sentence
from rules.core.values import read_reason
from rules.house import dice as dice_rules
from rules.house import house_rules, steps
from rules.house.acts import Act
from rules.house.dice import Throw
from rules.house.house_rules import Cooldown, HouseRule
from rules.house.records import (
    Acted,
    FirmActed,
    MayRoll,
    Rolled,
    RuleRepealed,
    RuleUsed,
    RuleWritten,
)
from rules.log import Record
from rules.players import Player

F = TypeVar("F", bound=MayRoll)


@dataclass(frozen=True, slots=True)
class Rulebook:
    game: Game
    house_rules: Sequence[HouseRule]


@query()
def rulebook(table: Table) -> Rulebook:
    return Rulebook(table.game, table.house_rules.all())


@atomic()
def act(table: Table, changes: str, reason: str) -> Record:
    """H2: perform steps on one's own holdings."""
    player = table.active_player()
    if not table.settings.player_actions:
        raise Refusal(
            "`/act` is off on this server.", N_("{The Firm} can turn `player_actions` on.")
        )
    performed, reason = (
        Act(steps.read(changes, table.settings), table.settings),
        read_reason(reason),
    )
    facts, changed = _perform(table, performed, [player], Acted(_stored(performed)))
    return _report(table, table.record(facts, changed, subject=player.person, reason=reason))


@atomic(firm=True)
def firm_act(table: Table, changes: str, reason: str, user_id: int | None = None) -> Record:
    """H2: perform steps on one player's holdings, or on every active player's."""
    players, subject = decrees.one_or_all_active(table, user_id)
    read, reason = steps.read(changes, table.settings), read_reason(reason)
    performed = Act(read, table.settings, for_all=not subject, memo=Memo.FIRM)
    facts, changed = _perform(
        table, performed, players, FirmActed(_stored(performed), len(players))
    )
    return decrees.record_and_announce(
        table, facts, reason, changed, subject, involving=(one.person for one in players)
    )


@atomic()
def do(table: Table, rule: str, bacterium: int | None = None) -> Record:
    """H3: perform a house rule, and start its cooldown."""
    player = table.active_player()
    used = house_rules.named(rule, table.house_rules.all())
    performed = try_rule(table, player, used, bacterium)
    facts, changed = _perform(table, performed, [player], RuleUsed(_stored(performed), used.name))
    if used.cooldown_hours:
        length = clock.hours(used.cooldown_hours)
        ready_at = clock.Deadline(table.time + length)
        table.house_rules.set_ready_at(player.person, used.key, Cooldown(int(ready_at), length))
        table.notes.append(
            Sentence("You can use “{name}” again {moment}.", name=used.name, moment=ready_at)
        )
    return _report(table, table.record(facts, changed, subject=player.person))


@atomic()
def roll(table: Table, dice: str, reason: str | None = None) -> Record:
    """H4: roll dice in public."""
    table.check_player_or_firm()
    thrown = dice_rules.read(dice)
    reason = read_reason(reason) if reason and reason.strip() else None
    throws = dice_rules.throw(table.game.roll_seed, [thrown])
    facts = _spend_seed(table, Rolled(str(thrown)), throws, [table.person])
    return _report(table, table.record(facts, reason=reason))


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
    written = RuleWritten(
        rule.name,
        str(steps.written(rule.steps)),
        rule.cooldown_hours,
        replaced=old is not None,
        dropped_steps=str(steps.written(old.steps)) if old and not rule.steps else "",
        dropped_hours=old.cooldown_hours if old and not rule.cooldown_hours else 0,
    )
    if written.dropped_steps or written.dropped_hours:
        table.notes.append(
            Sentence(
                "⚠️ The same name replaces the whole rule. To keep what was dropped, run "
                "`/firm rule add` again, and give {options} too.",
                options=(
                    *([Code("changes")] if written.dropped_steps else []),
                    *([Code("cooldown_hours")] if written.dropped_hours else []),
                ),
            )
        )
    # A rule with no steps has no cooldown to go by, so the waits stay in case its steps come back.
    if rule.steps and table.house_rules.shorten_waits(rule, table.time):
        table.notes.append(
            Sentence(
                "Whoever was waiting to use it now waits {span} from their last use.",
                span=clock.InHours(rule.cooldown_hours),
            )
            if rule.cooldown_hours
            else Sentence("Whoever was waiting to use it can now do so.")
        )
    return decrees.announced(table, table.record(written, reason=rule.text))


@atomic(firm=True)
def remove_rule(table: Table, name: str, reason: str) -> Record:
    rule = house_rules.named(name, table.house_rules.all())
    table.house_rules.remove(rule)
    return decrees.record_and_announce(table, RuleRepealed(rule.name), reason)


def try_rule(table: Table, player: Player, rule: HouseRule, bacterium: int | None) -> Act:
    """The rule's steps, if the player may use it now. It reads no seed, so suggestions ask it too."""
    wait = table.house_rules.ready_at(player.person).get(rule.key)
    ready_at = wait.ready_at if wait else 0
    return house_rules.use(rule, bacterium, ready_at, table.settings, table.time)


def _perform(
    table: Table, performed: Act, players: Sequence[Player], facts: F
) -> tuple[F, Changes]:
    """Whatever can refuse must come before this: once the dice are thrown, they count."""
    changes, throws = performed.perform(players, table.genes(), table.game.roll_seed)
    if throws:
        facts = _spend_seed(table, facts, throws, [player.person for player in players])
    return facts, changes


def _spend_seed(table: Table, facts: F, throws: Sequence[Throw], people: Sequence[Person]) -> F:
    """Show the seed in the record that is about to be written, and commit to a new one."""
    seed, number = table.game.roll_seed, table.log.last_number() + 1
    table.save_game(replace(table.game, roll_seed=new_seed(table.chance), last_roll=number))
    return replace(
        facts,
        seed=seed,
        next_commitment=table.game.roll_commitment,
        faces=[roll.face for throw in throws for roll in throw.rolls],
        rolled_for=[person.number for person in people],
    )


def _stored(performed: Act) -> str:
    return str(steps.written(performed.steps))


def _report(table: Table, record: Record) -> Record:
    table.post(Report(items=[record.number]))
    return record


@query()
def rules_to_use(table: Table) -> list[tuple[HouseRule, Refusal | None]]:
    """The house rules that have steps, with those that the caller can perform now first."""

    def refusal(rule: HouseRule, player: Player) -> Refusal | None:
        def trial(it: int | None) -> None:
            try_rule(table, player, rule, it).check([player])

        # Which Bacterium is yet to be chosen, so it is enough that any would do.
        held = [one.number for _, one, _ in held_by(player)] if rule.takes_a_bacterium else []
        refusals = [refusal_of(trial, it) for it in held[:MAX_SUGGESTIONS]] or [
            refusal_of(trial, None)
        ]
        return refusals[0] if all(refusals) else None

    rules = [rule for rule in table.house_rules.all() if rule.steps]
    try:
        player = table.active_player()
    except Refusal as unable:
        return [(rule, unable) for rule in rules]
    found = [(rule, refusal(rule, player)) for rule in rules]
    return sorted(found, key=lambda pair: bool(pair[1]))
