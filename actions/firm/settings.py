"""The Firm's Atomic Actions on the game, its settings and its players. Each is announced (P7)."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from actions import opportunities
from actions.core import lookups, timing
from actions.core.action import Action, atomic
from actions.core.table import Table
from actions.firm import dependents
from actions.house import trades
from actions.market import sales
from actions.players import go_idle, set_standing
from actions.schedule import settling
from actions.season import research, victory
from rules import opportunities as opportunity_rules
from rules.channel import FirmNews
from rules.core import settings as setting_rules
from rules.core import terms
from rules.core.books import Changes
from rules.core.refusal import Refusal
from rules.core.sentences import Code, Sentence
from rules.core.settings import Settings
from rules.core.values import read_bacterium_name, read_label, read_reason, split_sign
from rules.firm import holdings as rules
from rules.firm import records, renaming
from rules.firm import undo as undo_rules
from rules.house.records import Struck
from rules.log import Deed, Facts, Record
from rules.market import sales as market_rules
from rules.players import Person, Player, Standing
from rules.season import styles
from rules.season.victory import Way, Won, check_is_ahead, last_day_after, starting_score
from storage.core import games

_ON_CARDS = ("names", "research", "research_reward", "resources")


def set_up(
    channel_id: int,
    role_id: int | None = None,
    *,
    no_role: bool = False,
    player_role_id: int | None = None,
    no_player_role: bool = False,
) -> Action[Record]:
    """Start the game, or move it. Each role stays unless it is changed or dropped."""
    action = _set_up(channel_id, role_id, no_role, player_role_id, no_player_role)
    return replace(action, founds_in=channel_id)


@atomic(firm=True)
def _set_up(
    table: Table,
    channel_id: int,
    role_id: int | None,
    no_role: bool,
    player_role_id: int | None,
    no_player_role: bool,
) -> Record:
    game = table.game
    role_id = _role(game.firm_role_id, role_id, no_role, "no_role")
    player_role_id = _role(game.player_role_id, player_role_id, no_player_role, "no_player_role")
    if player_role_id == game.server_id:  # the id of @everyone, which is no limit
        player_role_id = None
    table.game = replace(
        game, channel_id=channel_id, firm_role_id=role_id, player_role_id=player_role_id
    )
    games.place(table.sql, table.game)
    table.cards.touch_open()  # a card that finds itself in the old channel is posted anew
    first = not table.log.last_number()
    return decree(table, records.SetUp(channel_id, role_id, first, player_role_id), None)


def _role(now: int | None, given: int | None, dropped: bool, option: str) -> int | None:
    if given and dropped:
        raise Refusal(
            "You gave both a role and {option}.", "Give one of them.", option=Code(option)
        )
    return None if dropped else given or now


@atomic(firm=True)
def set_setting(table: Table, name: str, value: str, reason: str | None = None) -> Record:
    name, before = setting_rules.setting_name(name), table.settings
    opportunity = table.opportunities.current()
    in_use = table.players.resources_held() | set(opportunity.rewards if opportunity else ())
    after = setting_rules.change(before, name, value, in_use)
    old, new = getattr(before, name), getattr(after, name)
    if new == old:
        raise Refusal(
            "{setting} is {value} already, so nothing was changed.",
            setting=Code(name),
            value=setting_rules.shown(old),
        )
    prices = [opportunity.price(before), opportunity.price(after)] if opportunity else [0, 0]
    changed = records.SettingChanged(name, old, new, prices if prices[0] != prices[1] else ())
    signed = bool(split_sign(value)[0])
    if name == "goal_days" and not table.game.victory:
        last_day = last_day_after(table.game, new, table.time, signed=signed)
        changed = replace(changed, last_days=[table.game.last_day, last_day])
    record = decree(table, changed, reason if reason and reason.strip() else None)
    change_settings(table, after, signed=signed)
    if changed.last_days:
        table.notes.append(
            Sentence(
                "`/firm undo` of action #{number} brings the old end back.", number=record.number
            )
        )
    return record


@atomic(firm=True)
def rename(table: Table, term: str, name: str, reason: str, plural: str | None = None) -> Record:
    """W1: give a term the name that this game shows."""
    before = table.settings
    term = renaming.term_named(term, before)
    after = renaming.rename(before, term, name, plural)
    change_settings(table, after)
    if hint := renaming.plural_hint(term, after):
        table.notes.append(hint)
    renamed = records.Renamed(
        term, before.name(term), after.name(term), renaming.plural_of(term, after)
    )
    return decree(table, renamed, reason)


def style(table: Table, name: str) -> Record:
    """G6: set several settings as one action."""
    chosen, settings = styles.choose(name, table.settings)
    record = decree(table, chosen, None)
    change_settings(table, settings)
    return record


def change_settings(table: Table, new: Settings, *, signed: bool = False) -> None:
    """Store them, and bring the timers, the cards and what players were told in line."""
    old = table.settings
    dependents.follow_settings(table, new)
    goals = [(one.goal_score, one.scored, starting_score(one)) for one in (old, new)]
    if goals[0] != goals[1]:
        victory.check_not_met_at_once(table, new)
    if new.goal_days != old.goal_days:
        last_day = last_day_after(table.game, new.goal_days, table.time, signed=signed)
        timing.set_last_day(table, last_day)
    table.save_game(replace(table.game, settings=new))
    if new.research and not old.research:
        research.deal_targets(table)
    if new.payday_hours != old.payday_hours:
        timing.time_payday(table, after=table.time)
    if new.reminder_minutes != old.reminder_minutes:
        timing.time_reminders(table)
    if any(getattr(new, name) != getattr(old, name) for name in _ON_CARDS):
        table.cards.touch_open()
    if (new.dish_capacity, new.auto_settle) != (old.dish_capacity, old.auto_settle):
        table.to_review.update(table.stakes.holders())
    opportunity = table.opportunities.current()
    if opportunity and opportunity.price(new) != opportunity.price(old):
        table.cards.touch(opportunity.escrow)
        opportunities.tell_leader(table, opportunity)
    if new.auto_settle and not old.auto_settle:
        count = len(settling.overdue(table))
        if table.game.paused_at is None:
            settling.settle_overdue(table)  # at once: a timer would slip if the clock went back
            words = "That has settled what was past its deadline ({count:,})."
        else:
            words = "⚠️ What is past its deadline ({count:,}) will be settled at `/firm resume`."
        if count:
            table.notes.append(Sentence(words, count=count))


@atomic(firm=True)
def grant(
    table: Table, resource: str, amount: int, reason: str, user_id: int | None = None
) -> Record:
    resource = table.settings.resource(resource)
    chosen, subject = one_or_all(table, user_id)
    changes = rules.grant(chosen, resource, amount)
    return decree(table, records.Granted(resource, amount, len(chosen)), reason, changes, subject)


@atomic(firm=True)
def add_bacterium(
    table: Table, reason: str, user_id: int | None = None, name: str | None = None
) -> Record:
    names = table.genes() if name is None else itertools.repeat(read_bacterium_name(name))
    chosen, subject = one_or_all(table, user_id)
    changes = rules.add_bacterium(chosen, names, table.settings)
    return decree(table, records.BacteriumAdded(len(changes.players)), reason, changes, subject)


@atomic(firm=True)
def remove_bacterium(table: Table, bacterium: int, reason: str) -> Record:
    owner = table.players.holder_of(bacterium) if lookups.is_storable(bacterium) else None
    changes = rules.remove_bacterium(owner, bacterium)
    return decree(table, Deed.REMOVE_BACTERIUM, reason, changes, owner.person if owner else None)


@atomic(firm=True)
def add_dish(table: Table, label: str, reason: str, user_id: int | None = None) -> Record:
    chosen, subject = one_or_all(table, user_id)
    changes = rules.add_dish(chosen, read_label(label, table.settings.name(terms.DISH)))
    return decree(table, records.DishAdded(len(changes.players)), reason, changes, subject)


@atomic(firm=True)
def remove_dish(table: Table, user_id: int, label: str, reason: str) -> Record:
    player = table.player(user_id)
    changes = rules.remove_dish(player, read_label(label, table.settings.name(terms.DISH)))
    return decree(table, Deed.REMOVE_DISH, reason, changes, player.person)


@atomic(firm=True)
def idle_player(table: Table, user_id: int, reason: str, suspend: bool = False) -> Record:
    player = table.player(user_id)
    if player.standing is Standing.SUSPENDED or (player.idle and not suspend):
        raise Refusal(
            "{who} is suspended already."
            if player.standing is Standing.SUSPENDED
            else "{who} is idle already, and `suspend` would keep them so.",
            "`/firm unidle` brings them back.",
            who=player.person,
        )
    record = decree(
        table, Deed.SUSPEND if suspend else Deed.FIRM_IDLE, reason, subject=player.person
    )
    go_idle(table, player, Standing.SUSPENDED if suspend else Standing.FIRM_IDLED)
    return record


@atomic(firm=True)
def unidle_player(table: Table, user_id: int, reason: str) -> Record:
    player = table.player(user_id)
    if not player.idle:
        raise Refusal("{who} is not idle, so there is nothing to do.", who=player.person)
    set_standing(table, player.person, Standing.ACTIVE)
    return decree(table, Deed.FIRM_UNIDLE, reason, subject=player.person)


@atomic(firm=True)
def strike(table: Table, user_id: int, reason: str, entry: int | None = None) -> Record:
    """H6: return one illegal bid, on that Entry or else on the Opportunity."""
    person, reason = table.player(user_id).person, read_reason(reason)
    if entry is None:
        auction = lookups.opportunity(table)
        opportunity_rules.check_live(auction)
        _check_has_bid(
            person in auction.bids, person, Sentence("Opportunity #{n}", n=auction.number)
        )
        return announced(table, opportunities.return_bid(table, auction, person, Struck(), reason))
    sale = lookups.entry(table, entry)
    market_rules.check_open(sale)
    _check_has_bid(person in sale.bidders, person, Sentence("Entry #{n}", n=entry))
    return announced(table, sales.recall(table, sale, person, Struck(), reason)[1])


def _check_has_bid(has: bool, person: Person, item: Sentence) -> None:
    if not has:
        raise Refusal(
            "{who} has no bid on {item}.", "`/profile` shows where they bid.", who=person, item=item
        )


def undo(table: Table, action: int, reason: str) -> Record:
    """D5: reverse an action, as a new record."""
    table.players.reaching_all()
    done = lookups.record(table, action)
    undo_rules.check_undoable(
        done, table.log.undone_by(action), gone_back=_has_gone_back(table, done)
    )
    if isinstance(changed := done.facts, records.SettingChanged):
        return decree(table, _undo_goal_days(table, changed), reason, undoes=action)
    affected = table.players.numbered(done.changes.players)
    changes = undo_rules.reverse(done.changes, affected, table.settings)
    withdrawn = victory.withdraw_if_undone(table, action, changes)
    if withdrawn:
        table.notes.append(Sentence("That action won the game, so the victory is withdrawn too."))
    trades.redraw_if_a_trade(table, done)
    undone = records.Undone(len(done.facts.people), len(affected), bool(withdrawn))
    record = decree(table, undone, reason, changes, done.subject, undoes=action)
    if withdrawn is Way.DAYS:
        table.notes.append(Sentence("The last day is decided again, by the Scores that are left."))
        victory.end_last_day(table, table.time)
    return record


def _undo_goal_days(table: Table, changed: records.SettingChanged) -> records.Undone:
    """Typing the old number again would count it from now, so only an undo brings the old date back."""
    game, (before, after) = table.game, changed.last_days
    if game.victory or game.settings.goal_days != changed.new or bool(game.last_day) != bool(after):
        raise Refusal("The season has ended, or `goal_days` has changed again, since that action.")
    if before:
        before += game.last_day - after if game.last_day and after else 0  # any Hiatus since
        check_is_ahead(before, table.time)
    assert isinstance(changed.old, int)
    table.save_game(replace(game, settings=replace(game.settings, goal_days=changed.old)))
    timing.set_last_day(table, before)
    table.notes.append(records.season_ends(before))
    return records.Undone(last_days=[game.last_day, before])


def _has_gone_back(table: Table, done: Record) -> bool:
    """Whether the way back from an action has been taken already, or there is none."""
    if isinstance(won := done.facts, Won):
        if won.after is None or table.game.victory != done.number:
            return True
        try:
            undo_rules.check_undoable(table.log.get(won.after), None)
        except Refusal:
            return True
    if isinstance(changed := done.facts, records.SettingChanged):
        now = getattr(table.settings, changed.name)
        return str(setting_rules.shown(now)) == str(setting_rules.shown(changed.old))
    if done.deed in (Deed.PAUSE, Deed.RESUME):
        return (table.game.paused_at is None) == (done.deed is Deed.PAUSE)
    who = done.subject or done.actor
    if who and done.deed in (Deed.IDLE, Deed.FIRM_IDLE, Deed.SUSPEND, Deed.LEFT, Deed.FIRM_UNIDLE):
        return table.players.get(who).idle == (done.deed is Deed.FIRM_UNIDLE)
    return False


def decree(
    table: Table,
    deed: Deed | Facts,
    reason: str | None,
    changes: Changes | None = None,
    subject: Person | None = None,
    *,
    involving: Iterable[Person] = (),
    undoes: int | None = None,
) -> Record:
    """Record something done as the Firm, and announce it with its reason."""
    record = table.record(
        deed,
        changes or Changes(),
        subject=subject,
        involving=involving,
        undoes=undoes,
        reason=None if reason is None else read_reason(reason),
    )
    return announced(table, record)


def announced(table: Table, record: Record) -> Record:
    table.post(FirmNews(items=[record.number]))
    return record


def one_or_all(table: Table, user_id: int | None) -> tuple[list[Player], Person | None]:
    """One player, or else every active one."""
    if user_id is not None:
        player = table.player(user_id)
        return [player], player.person
    active = table.players.active()
    if not active:
        raise Refusal("There is no active {player}, so that would reach nobody.")
    return active, None
