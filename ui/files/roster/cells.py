"""One cell of a roster: how it is kept from a spreadsheet's meddling, and read back."""

import re

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .,]*\d",
    re.IGNORECASE,
)
_FORMULA = " *[-=+@'\"]"


def guard(words: str) -> str:
    # Where the separator is a semicolon, a spreadsheet starts a new cell after one.
    words = re.sub(f";(?={_FORMULA})", ";'", words)
    return f"'{words}" if _NOT_TEXT.match(words) else words


def unguard(words: str) -> str:
    words = re.sub(f";'(?={_FORMULA})", ";", words)
    return words[1:] if words.startswith("'") and _NOT_TEXT.match(words[1:]) else words
