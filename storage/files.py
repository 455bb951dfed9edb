"""The database as a file: who owns it, whether it is sound, and copies of it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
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
    _check_whole(sql, path)
    _check_pages(sql, path, thoroughly=thoroughly)


def _check_pages(sql: Sql, path: Path, *, thoroughly: bool) -> None:
    verdict = sql.value("PRAGMA integrity_check(1)" if thoroughly else "PRAGMA quick_check(1)")
    if verdict != "ok":
        raise _damaged(path, " ".join(verdict.split()))
    if thoroughly and (broken := sql.row("PRAGMA foreign_key_check")):
        raise _damaged(path, f"a row of {broken[0]} refers to nothing")


def _check_whole(sql: Sql, path: Path) -> None:
    """SQLite reads the lost end of a last page as zeroes, which can pass all of its checks."""
    wanted = sql.value("PRAGMA page_count") * sql.value("PRAGMA page_size")
    with suppress(FileNotFoundError):
        if beside(path, "-wal").stat().st_size:  # the last pages may be there
            return
    if (size := path.stat().st_size) < wanted:
        raise _damaged(path, f"it is cut short, at {size:,} of {wanted:,} bytes")


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty file to fill, and then to `publish`. Unless it is published, nothing is left."""
    draft = beside(target, ".partial")
    with plain_errors(target):
        check_place(target)
        discard(draft)
        draft.touch(mode=0o600)  # it holds the seeds of draws still to come
    try:
        yield draft
    finally:
        discard(draft)


def publish(draft: Path, target: Path) -> None:
    """The file appears whole or not at all, and is on the disk before anything relies on it."""
    with plain_errors(target):
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def discard(path: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", ""):
        beside(path, suffix).unlink(missing_ok=True)


def copy(source: Path, target: Path) -> None:
    """A checked copy in one file, safe while a bot writes. It has no trace of what was erased."""
    with drafting(target) as draft:
        with connect(source) as sql:
            check_sound(sql, source, thoroughly=False)
            with plain_errors(target):  # from here on, a fault is the copy's
                sql.execute("VACUUM INTO ?", (str(draft),))
            with closing(Sql(draft)) as copied:
                _check_pages(copied, source, thoroughly=True)
        publish(draft, target)


def copy_bytes(source: Path, target: Path) -> None:
    """Of a database that nobody has open, with its log: it may be too damaged for SQLite to read."""
    log = beside(source, "-wal")
    with drafting(target) as draft, drafting(beside(target, "-wal")) as log_draft:
        with plain_errors(target):
            shutil.copyfile(source, draft)
            if log.exists():
                shutil.copyfile(log, log_draft)
                publish(log_draft, beside(target, "-wal"))
        publish(draft, target)


def _damaged(path: Path, detail: str) -> HostError:
    return HostError(
        f"{path} is damaged or is not a database ({detail}), and was left untouched: "
        "check the path, or put a good backup in its place with `whitemarket restore`."
    )
