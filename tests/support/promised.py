"""Reads the lists of what has been released, in `tests/promised/`."""

from pathlib import Path

LAYERS = ("rules", "storage", "actions", "ui", "cogs")


def promised(name):
    lines = (Path(__file__).parents[1] / "promised" / name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
