"""Opportunities and their Bids."""

import json

from rules.game import Game
from rules.opportunities import Opportunity, Status
from rules.players import Person
from storage import people
from storage.connection import Sql


def find(sql: Sql, game: Game, number: int) -> Opportunity | None:
    row = sql.row("SELECT * FROM opportunities WHERE game_id = ? AND number = ?", game.id, number)
    if not row:
        return None
    bids = sql.rows(
        f"""SELECT {people.COLUMNS}, amount FROM bids
        CROSS JOIN people ON server_id = ?2 AND number = player
        WHERE game_id = ?1 AND opportunity = ?3""",
        *(game.id, game.server_id, number),
    )
    return Opportunity(
        number=number,
        opened_at=row["opened_at"],
        closes_at=row["closes_at"],
        quiet_ms=row["quiet_ms"],
        rewards=json.loads(row["rewards"]),
        seed=row["seed"],
        drawn_from=tuple(json.loads(row["drawn_from"])),
        most_reward=row["most_reward"],
        bids={people.person(bid): bid["amount"] for bid in bids},
        status=Status(row["status"]),
        frozen=bool(row["frozen"]),
        reminded=bool(row["reminded"]),
        ended_by=row["ended_by"],
    )


def last_number(sql: Sql, game: Game) -> int:
    return sql.value("SELECT max(number) FROM opportunities WHERE game_id = ?", game.id) or 0


def latest(sql: Sql, game: Game) -> Opportunity | None:
    return find(sql, game, last_number(sql, game))


def current(sql: Sql, game: Game) -> Opportunity | None:
    opportunity = latest(sql, game)
    return opportunity if opportunity and opportunity.is_open else None


def add(sql: Sql, game: Game, new: Opportunity) -> None:
    sql.change(
        """INSERT INTO opportunities (game_id, number, opened_at, closes_at, quiet_ms, rewards, seed,
        drawn_from, most_reward) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(game.id, new.number, new.opened_at, new.closes_at, new.quiet_ms),
        *(json.dumps(new.rewards), new.seed, json.dumps(new.drawn_from), new.most_reward),
    )


def save(sql: Sql, game: Game, opportunity: Opportunity) -> None:
    """All but the Bids."""
    sql.change(
        """UPDATE opportunities SET closes_at = ?, reminded = ?, status = ?, ended_by = ?, frozen = ?
        WHERE game_id = ? AND number = ?""",
        *(opportunity.closes_at, opportunity.reminded, opportunity.status, opportunity.ended_by),
        *(opportunity.frozen and opportunity.is_open, game.id, opportunity.number),
    )


def save_bid(sql: Sql, game: Game, opportunity: Opportunity, person: Person) -> None:
    key = (game.id, opportunity.number, person.number)
    sql.change("DELETE FROM bids WHERE game_id = ? AND opportunity = ? AND player = ?", *key)
    if person in opportunity.bids:
        sql.change("INSERT INTO bids VALUES (?, ?, ?, ?)", *key, opportunity.bids[person])


def freeze(sql: Sql, game: Game, number: int) -> None:
    sql.change(
        "UPDATE opportunities SET frozen = 1 WHERE game_id = ? AND number = ?", game.id, number
    )
