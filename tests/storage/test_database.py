import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from actions.firm import holdings
from actions.game import history, status
from actions.hosting import host
from actions.market import sales
from storage.core.connection import Sql, is_disk_error
from storage.database import Database
from tests.support.direct import ADA, BO, CY, DI, FIRM, dump, query


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "game.db")
    yield database
    await database.close()


def greeting(number, then=lambda: None):
    def work(sql):
        sql.change("INSERT INTO greetings VALUES (?)", number)
        then()

    return work


def greeted(database):
    return [number for (number,) in query(database.path, "SELECT * FROM greetings")]


async def test_the_writer_is_durable_and_the_readers_cannot_write(database):
    pragmas = ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
    assert await database.write(lambda sql: [sql.value(f"PRAGMA {one}") for one in pragmas]) == [
        "wal",
        2,
        1,
        1,
    ]
    for read in (database.read, database.read_long):
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            await read(greeting(1))


async def test_work_is_handed_whole_to_the_connections_own_thread(database):
    """By private names of aiosqlite's, which an upgrade could take away."""
    reader = database._readers[-1]
    for run, connection in ((database.write, database._writer), (database.read, reader)):
        thread, sql = await run(lambda sql: (threading.current_thread(), sql))
        assert (thread, type(sql)) == (connection.aio._thread, Sql)


async def test_waiting_units_share_one_commit_and_a_failure_undoes_only_its_own(database):
    statements = []
    await database._writer.aio.set_trace_callback(statements.append)
    units = [greeting(1), greeting(2, lambda: 1 / 0), greeting(3)]
    outcomes = await asyncio.gather(*map(database.write, units), return_exceptions=True)
    assert [type(one) for one in outcomes] == [type(None), ZeroDivisionError, type(None)]
    assert (greeted(database), statements.count("COMMIT")) == ([1, 3], 1)


async def test_nothing_is_acknowledged_if_the_commit_fails(database, monkeypatch):
    def execute(sql, statement, values=()):
        if statement == "COMMIT":
            raise sqlite3.OperationalError("disk I/O error")
        return sqlite3.Connection.execute(sql, statement, values)

    told = []
    with monkeypatch.context() as patch:
        patch.setattr(Sql, "execute", execute)
        writes = [database.write(greeting(number), told.append) for number in (1, 2)]
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert ([type(one) for one in outcomes], told) == ([sqlite3.OperationalError] * 2, [])
    await database.write(greeting(3))
    assert greeted(database) == [3]


async def test_a_caller_cancelled_mid_commit_still_gets_its_listeners_told(database):
    started, go_on, told = threading.Event(), threading.Event(), []
    task = asyncio.create_task(
        database.write(greeting(1, lambda: started.set() or go_on.wait()), told.append)
    )
    await asyncio.to_thread(started.wait)
    task.cancel()
    go_on.set()
    await database.write(greeting(2))
    assert (greeted(database), told) == ([1, 2], [None])


async def test_a_long_read_holds_up_nobody_and_sees_one_moment(database):
    started, go_on = threading.Event(), threading.Event()

    def count(sql):
        return sql.value("SELECT count(*) FROM greetings")

    export = asyncio.create_task(
        database.read_long(lambda sql: (count(sql), started.set(), go_on.wait(), count(sql)))
    )
    await asyncio.to_thread(started.wait)
    await database.write(greeting(1))
    assert await database.read(count) == 1
    go_on.set()
    assert (await export)[::3] == (0, 0)


async def test_a_really_full_disk_loses_nothing_and_the_game_goes_on_after(game):
    def limit(pages):
        return game.engine.database.write(lambda sql: sql.value(f"PRAGMA max_page_count = {pages}"))

    await limit(1)
    grants = [game.do(FIRM, holdings.grant("Agar", 1, "x" * 500, ADA)) for _ in range(40)]
    outcomes = [(await asyncio.gather(grant, return_exceptions=True))[0] for grant in grants]
    failed = [one for one in outcomes if isinstance(one, Exception)]
    assert failed
    assert all(is_disk_error(one) and "full" in str(one) for one in failed)
    await limit(10**6)
    await game.do(FIRM, holdings.grant("Agar", 1, "r", ADA))
    assert await game.has("Agar", ADA) == [10 + 40 - len(failed) + 1]


async def test_a_backup_an_export_and_an_outside_reader_lock_no_player_out(game, tmp_path):
    await game.sale(ADA, 1)

    async def rush(user):
        for _ in range(40):
            await game.do(user, sales.place_bid(1))
            await game.do(user, sales.recall_bid(1))

    async def copy():
        for number in range(5):
            await asyncio.to_thread(host.backup, game.path, tmp_path / f"{number}.db")
            await game.do(ADA, history.whole_log().then(lambda log: list(log[1])))

    with closing(sqlite3.connect(game.path, isolation_level=None)) as outsider:
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM log").fetchall()
        await asyncio.gather(copy(), *map(rush, (BO, CY, DI)))
    assert (await game.do(ADA, status.status())).actions == 6 + 240
    assert [host.audit(tmp_path / f"{number}.db") for number in range(5)] == [[]] * 5


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE balances SET amount = -1",
        "UPDATE balances SET amount = 2.5",
        "UPDATE balances SET amount = 9223372036854775807 + amount",
        "UPDATE bacteria SET entry = 1 WHERE player IS NOT NULL",
        "DELETE FROM dishes",
        "UPDATE entries SET seller = 2",
        "UPDATE entries SET price = 0",
    ],
)
async def test_the_schema_refuses_what_the_rules_forbid(game, statement):
    await game.sale(ADA, 1)
    await game.sale(BO, 1)
    before = dump(game.path)
    with pytest.raises(sqlite3.IntegrityError):
        await game.engine.database.write(lambda sql: sql.change(statement))
    assert dump(game.path) == before
