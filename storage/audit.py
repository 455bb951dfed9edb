"""Checks the books: what everyone holds must follow from the recorded movements alone."""

from collections.abc import Iterator

from rules.books import FIRM, Account, Holder
from rules.game import Game
from rules.settings import AGAR, WEALTH
from storage import ledger
from storage.connection import Sql


def faults(sql: Sql, game: Game) -> list[str]:
    checks = (_accounts, _bacteria, _dishes, _log)
    return [fault for check in checks for fault in check(sql, game)]


def _accounts(sql: Sql, game: Game) -> Iterator[str]:
    """Balances equal the ledger, and each escrow equals its open bids."""
    rows = sql.rows(
        """SELECT holder, number, resource, sum(booked), sum(held) FROM (
            SELECT target AS holder, target_number AS number, resource,
                sum(amount) AS booked, 0 AS held
            FROM ledger WHERE game_id = ?1 AND target != 'firm' GROUP BY 1, 2, 3
            UNION ALL SELECT source, source_number, resource, -sum(amount), 0
            FROM ledger WHERE game_id = ?1 AND source != 'firm' GROUP BY 1, 2, 3
            UNION ALL SELECT 'player', player, resource, 0, amount FROM balances WHERE game_id = ?1
            UNION ALL SELECT 'entry', entry, ?2, 0, price FROM bidders
            CROSS JOIN entries ON entries.game_id = ?1 AND number = entry
            WHERE bidders.game_id = ?1 AND (status = 'open' OR state = 'held')
            UNION ALL SELECT 'opportunity', number, ?3, 0, amount FROM opportunities
            CROSS JOIN bids ON bids.game_id = ?1 AND opportunity = number
            WHERE opportunities.game_id = ?1 AND status = 'open'
        ) GROUP BY 1, 2, 3 HAVING sum(booked) != sum(held)""",
        *(game.id, AGAR, WEALTH),
    )
    for holder, number, resource, booked, held in rows:
        holds = "holds" if holder == Holder.PLAYER else "has open bids of"
        yield f"{holder.title()} {number} {holds} {held} {resource}, but the ledger says {booked}."


def _bacteria(sql: Sql, game: Game) -> Iterator[str]:
    """Each Bacterium is in one place, and got there by an unbroken chain of moves."""
    places: dict[int, Account] = {}
    for action, number, *ends in sql.execute(
        """SELECT action, bacterium, source, source_number, source_dish,
        target, target_number, target_dish FROM moves WHERE game_id = ? ORDER BY action, line""",
        (game.id,),
    ):
        if Account(*ends[:3]) != places.get(number, FIRM):
            yield f"Action {action} took Bacterium {number} from where it was not."
        places[number] = Account(*ends[3:])

    on_market = set()
    for number, *place in sql.execute(
        "SELECT number, player, dish, entry FROM bacteria WHERE game_id = ?", (game.id,)
    ):
        moved_to = places.pop(number, None)
        if moved_to is None or ledger.place(moved_to) != tuple(place):
            yield f"Bacterium {number} is not where its last move put it."
        if place[2] is not None:
            on_market.add((place[2], number))
    for number in places:
        yield f"Bacterium {number} has moves but does not exist."

    listed = sql.rows(
        "SELECT number, bacterium FROM entries WHERE game_id = ? AND status = 'open'", game.id
    )
    for entry, number in sorted(on_market ^ {tuple(row) for row in listed}):
        yield f"Entry {entry} and Bacterium {number} disagree on whether it is for sale."


def _dishes(sql: Sql, game: Game) -> Iterator[str]:
    rows = sql.rows(
        """SELECT player, label FROM (
            SELECT player, label, 2 * added - 1 AS count FROM dish_changes WHERE game_id = ?1
            UNION ALL SELECT player, label, -1 FROM dishes WHERE game_id = ?1
        ) GROUP BY 1, 2 HAVING sum(count) != 0""",
        game.id,
    )
    for player, label in rows:
        yield f"Dish {label} of player {player} does not follow from the log."


def _log(sql: Sql, game: Game) -> Iterator[str]:
    count, last = sql.rows("SELECT count(*), max(number) FROM log WHERE game_id = ?", game.id)[0]
    if count != (last or 0):
        yield f"The log runs to action {last}, but holds {count} records."
