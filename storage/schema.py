"""Numbered, forward-only migrations. A released one is never edited."""

import logging
import sqlite3
from pathlib import Path

from storage import files
from storage.connection import Sql

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
log = logging.getLogger("whitemarket")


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
    if found > len(MIGRATIONS):
        raise files.HostError(
            f"{path} was written by a newer White Market (format {found}; this one reads up to "
            f"{len(MIGRATIONS)}), and was left untouched: upgrade the bot."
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
    if 0 < found < len(MIGRATIONS):
        kept = files.beside(path, f".before-format-{found + 1}-{files.stamp()}")
        files.copy(path, kept)
        log.info("Upgrading the database. The old one is kept as %s.", kept)
    with files.connect(path, writing=True) as sql:
        for number, migration in enumerate(MIGRATIONS[found:], start=found + 1):
            sql.executescript(
                f"""BEGIN IMMEDIATE;
                {migration.read_text("utf-8")};
                PRAGMA application_id = {files.APPLICATION_ID};
                PRAGMA user_version = {number};
                COMMIT;"""
            )
        # A file that cannot be written would otherwise fail only at a player's first action.
        sql.executescript("BEGIN IMMEDIATE; ROLLBACK;")
    return found
