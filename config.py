"""The host's configuration: the environment first, then `.env` in the working directory."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from dotenv import dotenv_values

from storage.hosting.files import HostError
from storage.hosting.shards import ALL, Shards


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(default="", repr=False)
    backups: Path | None = None
    backups_kept: int = 7
    privacy_url: str | None = None
    shard_count: int | None = None
    shard_ids: list[int] | None = None

    @property
    def backup_folder(self) -> Path:
        return self.backups or self.database.parent / "backups"

    @property
    def shards(self) -> Shards:
        count, ids = self.shard_count, self.shard_ids
        return Shards.of(count, ids) if count and ids else ALL

    @classmethod
    def load(cls) -> Self:
        found = {**_env_file(), **{name: value for name, value in os.environ.items() if value}}

        def variable(name: str) -> str:
            return (found.get(name) or "").strip()

        def numbers(name: str, *, single: bool = False) -> list[int]:
            value = variable(name)
            parts = value.replace(",", " ").split()
            if not all(part.isdecimal() and len(part) < 10 for part in parts):
                raise HostError(f"{name} takes whole numbers, and is “{value}”: correct it.")
            if single and len(parts) > 1:
                raise HostError(f"{name} takes one number, and is “{value}”: correct it.")
            return [int(part) for part in parts]

        def number(name: str) -> int | None:
            return next(iter(numbers(name, single=True)), None)

        backups, kept = variable("WHITEMARKET_BACKUPS"), number("WHITEMARKET_BACKUPS_KEPT")
        shard_count, shard_ids = number("WHITEMARKET_SHARD_COUNT"), numbers("WHITEMARKET_SHARD_IDS")
        if shard_ids and max(shard_ids) >= (shard_count or 0):
            raise HostError(
                "WHITEMARKET_SHARD_IDS must each be below WHITEMARKET_SHARD_COUNT: set both."
            )
        return cls(
            database=_path(variable("WHITEMARKET_DATABASE") or "whitemarket.db"),
            token=variable("DISCORD_TOKEN").removeprefix("Bot "),
            backups=_path(backups) if backups else None,
            backups_kept=cls.backups_kept if kept is None else kept,
            privacy_url=variable("WHITEMARKET_PRIVACY_URL") or None,
            shard_count=shard_count or None,
            shard_ids=shard_ids or None,
        )


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on ~name.db)


def _env_file() -> dict[str, str | None]:
    try:
        return dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise HostError(".env is not UTF-8 text: save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise HostError(f"Cannot read .env ({error.strerror}): check its permissions.") from None
