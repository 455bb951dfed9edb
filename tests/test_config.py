from pathlib import Path

import pytest

from config import Config
from storage.hosting.files import HostError


def test_env_as_a_windows_editor_saves_it():
    Path(".env").write_bytes(
        '\ufeffDISCORD_TOKEN = "a.b.c" \r\nWHITEMARKET_DATABASE=C:\\new\\Zoë.db\r\n'.encode()
    )
    assert Config.load() == Config(Path("C:\\new\\Zoë.db"), "a.b.c")


def test_the_environment_comes_before_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file\nWHITEMARKET_BACKUPS_KEPT=0\nWHITEMARKET_DATABASE=")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert Config.load() == Config(Path("whitemarket.db"), "environment", backups_kept=0)


def test_shards():
    Path(".env").write_text("WHITEMARKET_SHARD_COUNT=4\nWHITEMARKET_SHARD_IDS=0, 3")
    assert (Config.load().shard_count, Config.load().shard_ids) == (4, [0, 3])


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("DISCORD_TOKEN=a".encode("utf-16"), "not UTF-8"),
        (b"WHITEMARKET_BACKUPS_KEPT=seven", "takes whole numbers"),
        (b"WHITEMARKET_BACKUPS_KEPT=1,000", "takes one number"),
        (b"WHITEMARKET_SHARD_IDS=0", "below WHITEMARKET_SHARD_COUNT"),
    ],
)
def test_what_cannot_be_read_is_named(content, says):
    Path(".env").write_bytes(content)
    with pytest.raises(HostError, match=says):
        Config.load()
