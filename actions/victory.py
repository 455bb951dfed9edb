"""G4: looking for a winner, and the Hiatus that follows."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from actions import timing
from actions.table import Table
from rules import victory as rules
from rules.announcements import News, Victory
from rules.game import Game
from rules.limits import MOST_AMOUNT
from rules.log import Record
from rules.players import Person
from rules.refusal import Refusal
from rules.settings import AGAR, WEALTH, Settings
from rules.victory import Way, Won
from storage.stores import Stores

_LEADERS_CHARTED = 10


@dataclass(frozen=True, slots=True)
class Race:
    game: Game
    victory: Record
    winners: Sequence[Person]
    courses: Mapping[Person, Sequence[tuple[int, int]]]  # each leader's Score over time, best first


def scores(stores: Stores, settings: Settings) -> dict[int, int]:
    """Of the active players."""
    return stores.players.scores(settings.scored)


def at_the_goal(
    table: Table, settings: Settings, among: Collection[int] | None = None
) -> list[int]:
    if not settings.goal_score or table.game.victory:
        return []
    return list(table.players.scores(settings.scored, among, least=settings.goal_score))


def paydays_to_win(table: Table) -> float:
    """How many would take somebody to the goal, if nothing else happened."""
    settings = table.settings
    pay = {AGAR: settings.payday_agar, WEALTH: settings.payday_wealth}
    gain = sum(pay.get(resource, 0) for resource in settings.scored)
    if table.game.victory or not (settings.goal_score and gain):
        return math.inf
    return -((table.players.best_score(settings.scored) - settings.goal_score) // gain)


def look_for_winner(table: Table, at: int) -> None:
    """After an action, which counts as done `at` that moment. Only those whom it involved can have won."""
    involved, table.involved = table.involved, set()
    if involved and (winners := at_the_goal(table, table.settings, involved)):
        won = Won(Way.SCORE, winners, table.settings.goal_score, after=table.log.last_number())
        _declare(table, won, at)


def end_last_day(table: Table, at: int) -> None:
    if table.game.victory:
        return
    standing = scores(table, table.settings)
    if winners := rules.highest(standing):
        _declare(table, Won(Way.DAYS, winners, standing[winners[0]]), at)
    else:
        timing.time_last_day(table, None)
        table.post(News(items=[table.record(Won(Way.DAYS, [])).number]))


def name_winner(table: Table, person: Person) -> None:
    """As the dynasty ends. It takes the place of any earlier victory."""
    record = table.record(Won(Way.HAND, [person.number]), subject=person)
    table.save_game(replace(table.game, victory=record.number))


def withdraw_if_won_by(table: Table, action: int) -> bool:
    won = table.log.get(table.game.victory).facts if table.game.victory else None
    if not (isinstance(won, Won) and won.after == action):
        return False
    table.save_game(replace(table.game, victory=None))
    timing.time_last_day(table, table.game.last_day)  # it may have passed meanwhile, unused
    table.involved.update(scores(table, table.settings))  # and others may have reached the goal
    return True


def check_not_met_at_once(table: Table, new: Settings) -> None:
    if winners := at_the_goal(table, new):
        best = max(scores(table, new).values())
        raise Refusal(
            "{who} would meet a goal of {goal:,} at once, and the highest Score would be {best:,}.",
            "Set `goal_score` above {best:,}." if best < MOST_AMOUNT else "",
            who=table.people.numbered(winners[:1])[winners[0]],
            goal=new.goal_score,
            best=best,
        )


def winners(stores: Stores) -> list[Person]:
    won = stores.log.get(stores.game.victory).facts if stores.game.victory else None
    return list(stores.people.numbered(won.winners).values()) if isinstance(won, Won) else []


def race(stores: Stores, number: int) -> Race:
    """Up to the victory with this number, however much later it is read."""
    record, game = stores.log.get(number), stores.game
    won = Won.of(record)
    courses = rules.race(
        stores.ledger.payments(won.scored, up_to=number), won.leaders, game.started_at
    )
    people = list(stores.people.numbered(won.winners).values())
    return Race(game, record, people, {record.people[one]: courses[one] for one in won.leaders})


def _declare(table: Table, won: Won, at: int) -> None:
    standing = scores(table, table.settings)
    leaders = sorted(standing, key=lambda number: -standing[number])[:_LEADERS_CHARTED]
    won = replace(won, leaders=leaders, players=len(standing), scored=table.settings.scored)
    with table.as_the_bot():
        record = table.record(won, involving=table.people.numbered(won.winners).values())
    table.save_game(replace(table.game, victory=record.number))
    if table.game.paused_at is None:
        timing.stop_the_clock(table, at)  # `at`, so that what fell due later in an outage waits
    table.post(Victory(items=[record.number]))
