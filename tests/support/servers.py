"""Databases with several servers, and a way to compare their games row by row."""

import itertools
import sqlite3
from contextlib import asynccontextmanager, closing

from actions import players
from actions.firm import setup
from storage.database import Database
from storage.hosting.servers import OF_THE_FILE
from tests.support.direct import ADA, BO, CY, FIRM, START, DirectGame, query
from tests.support.standin import channel_of

SIX = [(6 * 10**10 + shard) << 22 for shard in range(6)]  # each is in that shard of 6
_INTERACTION_IDS = itertools.count(10**6)  # none that the file has seen


class OnServer(DirectGame):
    """As its base, but on a server of the test's choosing."""

    server = 0

    async def do(self, user, action, server=None):
        return await super().do(user, action, server or self.server)

    async def found(self, server):
        self.server = server
        await self.do(FIRM, setup.set_up(channel_of(server)))
        for user in (ADA, BO, CY):
            await self.do(user, players.join())


@asynccontextmanager
async def opened(path, now=START):
    database = await Database.open(path)
    try:
        game = OnServer(path, database, now)
        game._ids = _INTERACTION_IDS
        yield game
    finally:
        await database.close()


async def with_sales(path, server_ids, now=START):
    """On each, Bo has bid on Ada's Entry #1."""
    async with opened(path, now) as game:
        for server in server_ids:
            await game.found(server)
            await game.sale(ADA, 4, BO)
    return path


def held(path):
    return {server for (server,) in query(path, "SELECT server_id FROM servers")}


def rows_of(path, server):
    """All of a server's rows, but for the numbers that a move gives anew and the marks to redraw."""
    changed = {"outbox": "id", "cards": "version", "boards": "digest"}
    found = {}
    with closing(sqlite3.connect(path)) as sql:
        sql.row_factory = sqlite3.Row
        games = sql.execute("SELECT game_id, dynasty FROM games WHERE server_id = ?", (server,))
        dynasties = dict(games.fetchall())
        for (table,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            rows = [] if table in OF_THE_FILE else map(dict, sql.execute(f"SELECT * FROM {table}"))
            found[table] = [
                row | {"game_id": dynasties.get(row.get("game_id")), changed.get(table): None}
                for row in rows
                if row.get("game_id") in dynasties or row.get("server_id") == server
            ]
    return found
