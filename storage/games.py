"""Servers and their games."""

import functools
import json
import sqlite3
from dataclasses import asdict

from rules.game import Game
from rules.settings import Settings
from rules.terms import Name
from storage.connection import Sql

_GAMES = "SELECT * FROM games JOIN servers USING (server_id)"


def current(sql: Sql, server_id: int) -> Game | None:
    row = sql.row(f"{_GAMES} WHERE server_id = ? ORDER BY dynasty DESC LIMIT 1", server_id)
    return _game(row) if row else None


def dynasty(sql: Sql, server_id: int, number: int) -> Game | None:
    row = sql.row(f"{_GAMES} WHERE server_id = ? AND dynasty = ?", server_id, number)
    return _game(row) if row else None


def get(sql: Sql, game_id: int) -> Game:
    return _game(sql.rows(f"{_GAMES} WHERE game_id = ?", game_id)[0])


def ids(sql: Sql, server_id: int | None = None) -> list[int]:
    if server_id is None:
        return [row[0] for row in sql.rows("SELECT game_id FROM games")]
    return [row[0] for row in sql.rows("SELECT game_id FROM games WHERE server_id = ?", server_id)]


def start(
    sql: Sql, server_id: int, name: str, settings: Settings, now: int, seed: str, secret: str
) -> Game:
    game_id = sql.value(
        """INSERT INTO games (server_id, dynasty, name, settings, started_at, next_seed, secret)
        SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5, ?6 FROM games WHERE server_id = ?1
        RETURNING game_id""",
        *(server_id, name, json.dumps(asdict(settings)), now, seed, secret),
    )
    return get(sql, game_id)


def save(sql: Sql, game: Game) -> None:
    sql.change(
        """UPDATE games SET settings = ?, paused_at = ?, ended_at = ?, next_seed = ?, secret = ?
        WHERE game_id = ?""",
        json.dumps(asdict(game.settings)),
        *(game.paused_at, game.ended_at, game.next_seed, game.secret, game.id),
    )


def add_server(sql: Sql, server_id: int, channel_id: int, snowflake: int) -> None:
    """No message older than `snowflake` can be an announcement of this server's game."""
    sql.change("INSERT INTO servers VALUES (?, ?, NULL, ?)", server_id, channel_id, snowflake)


def place(sql: Sql, server_id: int, channel_id: int, firm_role_id: int | None) -> None:
    sql.change(
        "UPDATE servers SET channel_id = ?, firm_role_id = ? WHERE server_id = ?",
        *(channel_id, firm_role_id, server_id),
    )


def greet(sql: Sql, server_id: int) -> bool:
    """True the first time only."""
    return bool(sql.change("INSERT OR IGNORE INTO greetings VALUES (?)", server_id))


def _game(row: sqlite3.Row) -> Game:
    return Game(
        id=row["game_id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        firm_role_id=row["firm_role_id"],
        dynasty=row["dynasty"],
        name=row["name"],
        settings=_settings(row["settings"]),
        started_at=row["started_at"],
        paused_at=row["paused_at"],
        ended_at=row["ended_at"],
        next_seed=row["next_seed"],
        secret=row["secret"],
    )


@functools.lru_cache(maxsize=256)
def _settings(stored: str) -> Settings:
    """A setting that is newer than the stored game takes its default."""
    values = json.loads(stored)
    names = tuple(Name(*name) for name in values.get("names", ()))
    return Settings(**{**values, "resources": tuple(values["resources"]), "names": names})
