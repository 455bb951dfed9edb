"""The database as a file: who owns it, whether it is sound, and copies of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import filelock

from storage.connection import WRITING, Sql, address

APPLICATION_ID = int.from_bytes(b"WhMk")


class HostError(Exception):
    """One plain sentence for whoever runs the bot."""


def beside(path: Path, suffix: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + suffix)


def stamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged(path, str(error)) from error
        cause = getattr(error, "strerror", None) or error
        raise HostError(
            f"Cannot use {path} ({cause}): check the path, its permissions and the free space."
        ) from error


def check_place(path: Path) -> None:
    if path.is_dir():
        raise HostError(f"{path} is a folder: name a database file, such as {path / 'game.db'}.")
    if not path.resolve().parent.is_dir():
        raise HostError(f"The folder for {path} does not exist: make it, or choose another path.")


@contextmanager
def owning(path: Path) -> Iterator[None]:
    """One process owns a database. The system frees the lock if that process dies."""
    with plain_errors(path):
        check_place(path)
        lock = filelock.FileLock(beside(path, ".lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise HostError(f"{path} is in use by a running bot: stop that one first.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def connect(path: Path, *, writing: bool = False) -> Iterator[Sql]:
    """For the host's tools, which need no event loop. Only an owner may connect for `writing`."""
    with plain_errors(path):
        if not path.is_file():
            raise HostError(f"There is no database at {path}: check the path.")
        uri = address(path, "rw" if writing else "ro")
        with closing(Sql(uri, uri=True, isolation_level=None)) as sql:
            if writing:
                sql.executescript(WRITING)
            yield sql


def check_sound(sql: Sql, path: Path, *, thoroughly: bool) -> None:
    verdict = sql.value("PRAGMA integrity_check(1)" if thoroughly else "PRAGMA quick_check(1)")
    if verdict != "ok":
        raise _damaged(path, " ".join(verdict.split()))
    if thoroughly and (broken := sql.row("PRAGMA foreign_key_check")):
        raise _damaged(path, f"a row of {broken[0]} refers to nothing")


def copy(source: Path, target: Path) -> None:
    """A checked copy in one file, safe while a bot writes. It appears whole or not at all."""
    partial = beside(target, ".partial")
    with plain_errors(target):
        check_place(target)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)  # it holds the seeds of draws still to come
    try:
        with connect(source) as sql, closing(Sql(partial)) as copied:
            check_sound(sql, source, thoroughly=False)
            with plain_errors(target):  # from here on, a fault is the copy's
                sql.backup(copied)
                copied.execute("PRAGMA journal_mode = DELETE")
            check_sound(copied, source, thoroughly=True)
        with plain_errors(target):
            partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _damaged(path: Path, detail: str) -> HostError:
    return HostError(
        f"{path} is damaged or is not a database ({detail}), and was left untouched: "
        "check the path, or put a good backup in its place with `whitemarket restore`."
    )
