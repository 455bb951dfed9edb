"""The database's format, and the forward-only migrations. A released one is never edited."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path

from rules.announcements import Topic
from rules.books import Holder, Memo
from rules.log import Deed
from rules.players import Notify, Standing
from rules.settings import Settings
from storage import files
from storage.connection import Sql
from storage.timers import Task

# Each is numbered above every format that was released without it, and is run on those.
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
_WORDS_IN_FORMAT_1 = 94
log = logging.getLogger("whitemarket")


def stored_words() -> set[str]:
    """Every setting and kind of thing that a row may name. None may ever be dropped."""
    kinds = (Deed, Holder, Memo, Notify, Standing, Task, Topic)
    words = {f"{kind.__name__} {word}" for kind in kinds for word in kind}
    return words | {f"setting {setting.name}" for setting in fields(Settings)}


def latest() -> int:
    """The format that this bot writes.

    An older bot would trip on a word that it does not know, so each new word raises the format
    just as a migration does, and nobody has to remember to.
    """
    return len(MIGRATIONS) + len(stored_words()) - _WORDS_IN_FORMAT_1


def version(sql: Sql, path: Path) -> int:
    """The format of a database of ours, 0 if it is empty. Refuses any other file."""
    found: int = sql.value("PRAGMA user_version")
    application = sql.value("PRAGMA application_id")
    if not (found or application or sql.value("SELECT count(*) FROM sqlite_schema")):
        return 0
    if application != files.APPLICATION_ID:
        raise files.HostError(
            f"{path} is not a White Market database, and was left untouched: choose another path."
        )
    if found > latest():
        raise files.HostError(
            f"{path} was written by a newer White Market (format {found}; this one reads up to "
            f"{latest()}), and was left untouched: upgrade the bot."
        )
    return found


def prepare(path: Path) -> int:
    """Make, check or migrate the database, which the caller owns. Returns the format that it had."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise files.HostError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.37 or later: "
            "use a newer Python or system."
        )
    if not path.exists():
        path.touch(mode=0o600)
    with files.connect(path) as sql:
        found = version(sql, path)
        files.check_sound(sql, path, thoroughly=False)
    if 0 < found < latest():
        kept = files.beside(path, f".before-format-{latest()}-{files.stamp()}")
        files.copy(path, kept)
        log.info("Upgrading the database. The old one is kept as %s.", kept)
    with files.connect(path, writing=True) as sql:
        if found < latest():
            upgrade(sql, found)
        # A file that cannot be written would otherwise fail only at a player's first action.
        sql.executescript("BEGIN IMMEDIATE; ROLLBACK;")
    return found


def upgrade(sql: Sql, found: int) -> None:
    due = [one.read_text("utf-8") for one in MIGRATIONS if int(one.name[:4]) > found]
    sql.executescript(
        f"""BEGIN IMMEDIATE;
        {";".join(due)};
        PRAGMA application_id = {files.APPLICATION_ID};
        PRAGMA user_version = {latest()};
        COMMIT;"""
    )


@contextmanager
def ours(path: Path) -> Iterator[Sql]:
    """To read, in whatever format it has."""
    with files.connect(path) as sql:
        if not version(sql, path):
            raise files.HostError(f"{path} is empty: no White Market game has been played in it.")
        yield sql


@contextmanager
def current(path: Path) -> Iterator[Sql]:
    """To read, as of one moment. It is safe while the bot runs."""
    with ours(path) as sql, sql.snapshot():
        if version(sql, path) < latest():
            raise files.HostError(
                f"{path} is in an older format: start the bot once to upgrade it."
            )
        yield sql


@contextmanager
def owned(path: Path) -> Iterator[Sql]:
    """To write, upgraded if need be. It must be there, and no bot may be running on it."""
    with ours(path):
        pass
    with files.owning(path), files.plain_errors(path):
        prepare(path)
        with files.connect(path, writing=True) as sql:
            yield sql
