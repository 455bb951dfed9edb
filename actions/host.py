"""The host's tools: audit, backup, restore and purge. Each raises HostError with a sentence."""

import asyncio
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from actions.engine import Engine
from actions.views import audit_books
from storage import confirmations, erasure, files, schema, scrubbing
from storage.connection import Sql
from storage.files import HostError as HostError


def audit(path: Path) -> list[str]:
    """Safe while the bot runs."""
    with _ours(path) as sql, sql.snapshot():
        files.check_sound(sql, path, thoroughly=False)
        if schema.version(sql, path) < schema.latest():
            raise HostError(f"{path} is in an older format: start the bot once to upgrade it.")
        try:
            return audit_books(sql)
        except (LookupError, TypeError, ValueError) as error:
            return [f"A row holds what the bot never writes ({error!r})."]


def backup(path: Path, target: Path, *, is_folder: bool = False) -> Path:
    """Safe while the bot runs. A folder as the `target` gets a file named by the time."""
    with _ours(path), files.plain_errors(target):
        if is_folder or target.is_dir():
            target.mkdir(mode=0o700, parents=True, exist_ok=True)
            target /= f"{path.stem}-{files.stamp()}.db"
        if target.exists():
            raise HostError(f"{target} exists already, and was left untouched: choose a new name.")
    files.copy(path, target)
    return target


def restore(path: Path, source: Path) -> Path | None:
    """Returns where the database that it replaced is kept."""
    if source.resolve() == path.resolve():
        raise HostError(f"{source} is the database itself: name the backup to put in its place.")
    with _ours(source), files.owning(path):
        if hasattr(os, "geteuid") and path.exists() and path.stat().st_uid != os.geteuid():
            raise HostError(
                f"{path} belongs to another user, who could not open ours: restore it as them."
            )
        incoming = files.beside(path, ".incoming")
        kept = files.beside(path, f".before-restore-{files.stamp()}") if path.exists() else None
        try:
            files.copy(source, incoming)
            if _is_current(incoming) and (faults := audit(incoming)):
                raise HostError(
                    f"The books in {source} are wrong, so nothing was restored: {faults[0]}"
                )
            if kept:
                files.copy_bytes(path, kept)
            with files.plain_errors(path):
                for suffix in ("-wal", "-shm"):
                    files.beside(path, suffix).unlink(missing_ok=True)
            files.publish(incoming, path.resolve())
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def purge(path: Path, server_id: int) -> int:
    """Returns how many rows were removed."""
    with _ours(path) as sql:
        files.check_sound(sql, path, thoroughly=False)
    with files.owning(path), files.connect(path, writing=True) as sql:
        sql.execute("PRAGMA foreign_keys = OFF")
        with sql.savepoint():
            removed = erasure.purge_server(sql, server_id) if 0 < server_id < 2**63 else 0
        if removed:
            scrubbing.rewrite_people(sql)
    if not removed:
        raise HostError(f"{path} holds nothing of server {server_id}: check the id.")
    return removed


async def keep_house(engine: Engine, folder: Path, keep: int, today: date) -> Path | None:
    """The daily chores: drop expired previews, then make today's backup unless it is there."""
    await engine.database.write(lambda sql: confirmations.drop_expired(sql, engine.clock()))
    if not keep:
        return None
    return await asyncio.to_thread(_daily_backup, engine.database.path, folder, keep, today)


def _daily_backup(path: Path, folder: Path, keep: int, today: date) -> Path | None:
    target = folder / f"{path.stem}-daily-{today}.db"
    if target.exists():
        return None
    with files.plain_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        dailies = (
            f"{glob.escape(path.stem)}-daily-????-??-??.db"  # so the host's own copies are safe
        )
        for cut_short in folder.glob(f"{dailies}.partial"):
            cut_short.unlink()
        files.copy(path, target)
        # Only now that there is a good new one.
        # Any that a wrong clock dated in the future are the first to go.
        others = set(folder.glob(dailies)) - {target}
        older = sorted(others, key=lambda one: (one < target, one), reverse=True)
        for old in older[keep - 1 :]:
            old.unlink()
    return target


def _is_current(path: Path) -> bool:
    with _ours(path) as sql:
        return schema.version(sql, path) == schema.latest()


@contextmanager
def _ours(path: Path) -> Iterator[Sql]:
    with files.connect(path) as sql:
        if not schema.version(sql, path):
            raise HostError(f"{path} is empty: no White Market game has been played in it.")
        yield sql
