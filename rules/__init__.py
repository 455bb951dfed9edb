"""The rules of the game: frozen values and pure functions. Time and chance are arguments."""

# Every module that defines Facts, so that any program can read every kind of record.
from rules import facts, house_facts, research, styles, victory  # noqa: F401
