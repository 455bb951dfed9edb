import json
import sqlite3
from contextlib import closing

import pytest

from actions import confirming, host, views
from actions.announcements import Outbox
from storage import schema
from storage.database import Database
from storage.files import HostError
from tests.storage.make_dump import FORMATS, exports
from tests.support.direct import ADA, BO, CY, FIRM, SERVER, DirectGame, dump, query
from ui import announcements
from ui.files import exports as files


def load(path, version=1):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS / f"{version}.sql").read_text("utf-8"))
    return json.loads((FORMATS / f"{version}.json").read_text("utf-8"))


def holds(found, expected):
    """Later exports may have more keys."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return all(holds(*pair) for pair in zip(found, expected, strict=True))
    return found == expected


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
async def test_a_game_saved_in_each_format_opens_whole_and_plays_on(tmp_path, version):
    path = tmp_path / "old.db"
    expected = load(path, version)
    game = DirectGame(path, await Database.open(path), expected["now"])
    game._ids = iter(range(10**6, 10**7))
    try:
        assert holds(await exports(game), expected["exports"])
        for dynasty in (1, 2):
            assert (
                await game.do(
                    FIRM, views.whole_log(dynasty).then(lambda log: files.log(*log, 10**7))
                )
            ).file
        await game.do(BO, confirming.confirm(query(path, "SELECT token FROM confirmations")[0][0]))
        await game.wait(25)
        assert (await game.entry(1)).buyer.name == "Bo"
        assert await game.has("Agar", ADA, BO, CY) == [15, 10, 13]
        assert await game.has("Wealth", ADA, CY) == [85, 120]
        outbox = Outbox(game.engine)
        while claim := await outbox.claim(SERVER):
            if claim.row.topic != "standings":
                assert announcements.compose(claim, await outbox.contents(claim))
            await outbox.sent(claim, 0, None, last=True)
    finally:
        await game.engine.database.close()
    assert host.audit(path) == []


def test_a_released_migration_still_makes_what_it_made(tmp_path, monkeypatch):
    tables = "SELECT sql FROM sqlite_schema ORDER BY name"
    for version, _ in enumerate(every := schema.MIGRATIONS, start=1):
        monkeypatch.setattr(schema, "MIGRATIONS", every[:version])
        load(tmp_path / f"old{version}.db", version)
        schema.prepare(tmp_path / f"new{version}.db")
        assert query(tmp_path / f"new{version}.db", tables) == query(
            tmp_path / f"old{version}.db", tables
        )


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_atomic_and_comes_after_a_backup(tmp_path, monkeypatch, works):
    path, migration = tmp_path / "game.db", tmp_path / "next.sql"
    load(path, len(schema.MIGRATIONS))
    before = dump(path)
    migration.write_text(
        "CREATE TABLE later (x); DELETE FROM greetings;" + "SELECT nonsense;" * (not works)
    )
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, migration])
    if works:
        schema.prepare(path)
    else:
        with pytest.raises(HostError):
            schema.prepare(path)
    assert (dump(path) != before) is works
    assert query(path, "PRAGMA user_version") == [(len(schema.MIGRATIONS) - (not works),)]
    (kept,) = tmp_path.glob("game.db.before-format-*")
    assert dump(kept) == before
