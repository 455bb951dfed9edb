"""Servers and their games."""

import functools
import json
import sqlite3
from collections.abc import Callable
from dataclasses import asdict

from rules.core.game import Game
from rules.core.settings import Settings
from rules.core.terms import Name
from storage.core.connection import Sql

# Not the server's other columns: the announcer changes those, which would spoil a rehearsal.
_GAMES = """SELECT games.*, channel_id, firm_role_id, player_role_id
    FROM games JOIN servers USING (server_id)"""


def current(sql: Sql, server_id: int) -> Game | None:
    row = sql.row(
        f"{_GAMES} WHERE server_id = :server ORDER BY dynasty DESC LIMIT 1", server=server_id
    )
    return _game(row) if row else None


def dynasty(sql: Sql, server_id: int, number: int) -> Game | None:
    row = sql.row(
        f"{_GAMES} WHERE server_id = :server AND dynasty = :number", server=server_id, number=number
    )
    return _game(row) if row else None


def past(sql: Sql, server_id: int, limit: int) -> list[Game]:
    """The latest dynasties that have ended, newest first."""
    rows = sql.rows(
        f"{_GAMES} WHERE server_id = :server AND ended_at IS NOT NULL ORDER BY dynasty DESC LIMIT :limit",
        server=server_id,
        limit=limit,
    )
    return [_game(row) for row in rows]


def get(sql: Sql, game_id: int) -> Game:
    return _game(sql.rows(f"{_GAMES} WHERE game_id = :game", game=game_id)[0])


def ids(sql: Sql, server_id: int | None = None) -> list[int]:
    where = "" if server_id is None else "WHERE server_id = :server"
    return [row[0] for row in sql.rows(f"SELECT game_id FROM games {where}", server=server_id)]


def start(
    sql: Sql, server_id: int, name: str, settings: Settings, now: int, new_seed: Callable[[], str]
) -> Game:
    game_id = sql.value(
        """INSERT INTO games (server_id, dynasty, name, settings, started_at, next_seed, secret, roll_seed)
        SELECT :server, count(*) + 1, :name, :settings, :now, :next_seed, :secret, :roll_seed
        FROM games WHERE server_id = :server RETURNING game_id""",
        server=server_id,
        name=name,
        settings=json.dumps(asdict(settings)),
        now=now,
        next_seed=new_seed(),
        secret=new_seed(),
        roll_seed=new_seed(),
    )
    return get(sql, game_id)


def save(sql: Sql, game: Game) -> None:
    sql.change(
        """UPDATE games SET settings = :settings, paused_at = :paused_at, ended_at = :ended_at,
        next_seed = :next_seed, secret = :secret, roll_seed = :roll_seed, last_roll = :last_roll,
        last_day = :last_day, victory = :victory WHERE game_id = :id""",
        **asdict(game) | {"settings": json.dumps(asdict(game.settings))},
    )


def add_server(sql: Sql, server_id: int, channel_id: int, snowflake: int) -> None:
    """No message older than `snowflake` can be an announcement of this server's game."""
    sql.change(
        """INSERT INTO servers (server_id, channel_id, last_message_id)
        VALUES (:server, :channel, :snowflake)""",
        server=server_id,
        channel=channel_id,
        snowflake=snowflake,
    )


def place(sql: Sql, game: Game) -> None:
    """Save what belongs to the server, and so outlasts the dynasty."""
    sql.change(
        """UPDATE servers SET channel_id = :channel, firm_role_id = :firm_role,
        player_role_id = :player_role WHERE server_id = :server""",
        server=game.server_id,
        channel=game.channel_id,
        firm_role=game.firm_role_id,
        player_role=game.player_role_id,
    )


def greet(sql: Sql, server_id: int) -> bool:
    """True the first time only."""
    return bool(
        sql.change("INSERT OR IGNORE INTO greetings (server_id) VALUES (:server)", server=server_id)
    )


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
        roll_seed=row["roll_seed"],
        last_roll=row["last_roll"],
        last_day=row["last_day"],
        victory=row["victory"],
        player_role_id=row["player_role_id"],
    )


@functools.lru_cache(maxsize=256)
def _settings(stored: str) -> Settings:
    """A setting that is newer than the stored game takes its default."""
    values = json.loads(stored)
    values["names"] = [Name(*name) for name in values.get("names", ())]
    values |= {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    return Settings(**values)
