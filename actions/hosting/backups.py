"""The daily backups. Their names give the shards, so that several processes can share a folder."""

import re
from datetime import date
from pathlib import Path

from storage.hosting import files, schema, shards
from storage.hosting.shards import ALL, Shards


def make_daily(path: Path, folder: Path, keep: int, today: date) -> Path | None:
    """Make today's backup, and keep those of the last `keep` days. Return None if it exists."""
    with schema.current(path) as sql:
        served = shards.served(sql)
    part = f"-shard-{min(served.ids)}-of-{served.count}" if served.count > 1 else ""
    name = f"{path.stem}{part}-daily-"
    target = folder / f"{name}{today}.db"
    if target.exists():
        return None
    with files.plain_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files.copy(path, target)
        # Prune only once there is a good new backup. Any that a wrong clock dated ahead go first.
        dailies = _dailies(path, folder, served)
        days = sorted({*dailies.values()}, key=lambda day: (day <= str(today), day), reverse=True)
        for old, day in dailies.items():
            if day in days[keep:]:
                old.unlink(missing_ok=True)
    return target


def _dailies(path: Path, folder: Path, served: Shards) -> dict[Path, str]:
    """Map our backups to their days. Those of any shard that we now serve count as ours."""
    named = re.compile(
        rf"{re.escape(path.stem)}(?:-shard-(\d+)-of-([1-9]\d*))?-daily-(\d{{4}}-\d\d-\d\d)\.db"
    )
    return {
        one: found[3]
        for one in folder.iterdir()
        if (found := named.fullmatch(one.name))
        and served & (Shards.of(int(found[2]), [int(found[1])]) if found[1] else ALL)
    }
