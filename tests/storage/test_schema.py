import json
import sqlite3
from contextlib import closing
from dataclasses import make_dataclass
from enum import StrEnum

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

SAVED = sorted(int(path.stem) for path in FORMATS.glob("*.sql"))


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


@pytest.mark.parametrize("version", SAVED)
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
            contents = await outbox.contents(claim)
            if contents and claim.row.announcement.topic not in ("standings", "board"):
                assert announcements.compose(claim, contents)
            await outbox.sent(claim, 0, None, last=True)
    finally:
        await game.engine.database.close()
    assert host.audit(path) == []


@pytest.mark.parametrize("version", SAVED)
def test_each_saved_format_is_upgraded_to_just_what_a_new_database_has(tmp_path, version):
    """It fails if a released migration is edited, or a new one is numbered too low to be run."""
    old, new = tmp_path / "old.db", tmp_path / "new.db"
    assert set(load(old, version).get("words", ())) <= schema.stored_words()
    for path in (old, new, new):  # twice, as one that is numbered too high would be run again
        schema.prepare(path)
    tables = "SELECT sql FROM sqlite_schema ORDER BY name"
    assert query(old, tables) == query(new, tables)
    assert max(int(one.name[:4]) for one in schema.MIGRATIONS) <= schema.latest()


def test_todays_format_is_saved():
    assert SAVED[-1] == schema.latest(), "Run ./run python -m tests.storage.make_dump"


@pytest.mark.parametrize("name", ["Settings", "Deed", "Memo", "Topic", "Task"])
async def test_a_bot_with_one_more_setting_or_kind_writes_a_game_that_this_one_refuses(
    tmp_path, monkeypatch, name
):
    path, today = tmp_path / "game.db", getattr(schema, name)
    load(path)
    if name == "Settings":
        later = make_dataclass(name, [("later", int, 0)], bases=(today,), frozen=True)
    else:
        later = StrEnum(name, [*today, "later"])
    with monkeypatch.context() as patch:
        patch.setattr(schema, name, later)
        schema.prepare(path)
    before = dump(path)
    with pytest.raises(HostError, match="newer White Market"):
        await Database.open(path)
    assert dump(path) == before


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_atomic_and_comes_after_a_backup(tmp_path, monkeypatch, works):
    path, migration = tmp_path / "game.db", tmp_path / f"{schema.latest() + 1:04}_next.sql"
    load(path, SAVED[-1])
    schema.prepare(path)
    for kept in tmp_path.glob("game.db.before-format-*"):
        kept.unlink()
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
    assert query(path, "PRAGMA user_version") == [(schema.latest() - (not works),)]
    (kept,) = tmp_path.glob("game.db.before-format-*")
    assert dump(kept) == before
