"""The schedule: what the bot must do by itself, and when."""

from enum import StrEnum
from typing import NamedTuple

from rules.game import Game
from storage.connection import Sql


class Task(StrEnum):
    RESOLVE = "resolve"
    WARN = "warn"
    CLOSE = "close"
    REMIND = "remind"
    PAYDAY = "payday"


class Timer(NamedTuple):
    duty: Task
    number: int
    due_at: int
    deadline: int
    failures: int = 0


_COLUMNS = "duty, number, due_at, deadline, failures"


def put(sql: Sql, game: Game, timer: Timer) -> None:
    sql.change(
        f"INSERT OR REPLACE INTO timers (game_id, paused, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(game.id, game.paused_at is not None, *timer),
    )


def clear(sql: Sql, game: Game, number: int, *duties: Task) -> None:
    for duty in duties:
        sql.change(
            "DELETE FROM timers WHERE game_id = ? AND duty = ? AND number = ?",
            game.id,
            duty,
            number,
        )


def find(sql: Sql, game: Game, duty: Task, number: int) -> Timer | None:
    row = sql.row(
        f"SELECT {_COLUMNS} FROM timers WHERE game_id = ? AND duty = ? AND number = ?",
        *(game.id, duty, number),
    )
    return Timer(duty, *row[1:]) if row else None


def first_due(sql: Sql, game: Game, now: int) -> Timer | None:
    """T1: earliest deadline first, then lowest number."""
    row = sql.row(
        f"""SELECT {_COLUMNS} FROM timers INDEXED BY timers_game
        WHERE game_id = ? AND paused = 0 AND due_at <= ?
        ORDER BY due_at, deadline, duty, number LIMIT 1""",
        *(game.id, now),
    )
    return Timer(Task(row[0]), *row[1:]) if row else None


def servers_due(sql: Sql, now: int) -> list[int]:
    rows = sql.rows(
        """SELECT DISTINCT server_id FROM timers INDEXED BY timers_due
        CROSS JOIN games USING (game_id) WHERE paused = 0 AND due_at <= ?""",
        now,
    )
    return [row[0] for row in rows]


def next_due(sql: Sql, after: int) -> int | None:
    moment: int | None = sql.value(
        "SELECT min(due_at) FROM timers WHERE paused = 0 AND due_at > ?", after
    )
    return moment


def pause(sql: Sql, game: Game) -> None:
    sql.change("UPDATE timers SET paused = 1 WHERE game_id = ?", game.id)


def resume(sql: Sql, game: Game, later_ms: int) -> None:
    """D1: every deadline and timer moves later by the length of the pause."""
    for statement in (
        """UPDATE timers SET paused = 0, due_at = due_at + ?2, deadline = deadline + ?2
        WHERE game_id = ?1""",
        """UPDATE entries INDEXED BY entries_open SET ends_at = ends_at + ?2
        WHERE game_id = ?1 AND status = 'open'""",
        "UPDATE opportunities SET closes_at = closes_at + ?2 WHERE game_id = ?1 AND status = 'open'",
        "UPDATE players SET idled_at = idled_at + ?2 WHERE game_id = ?1 AND idled_at IS NOT NULL",
    ):
        sql.change(statement, game.id, later_ms)
