"""The one way to find what somebody means by what they typed."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from rules.core.spelling import fold, loosely, with_plain_digits

T = TypeVar("T")

_NUMBER = re.compile(r"#? ?(\d{1,18})")
_NUMBER_AFTER_WORDS = re.compile(r"[^#]*# ?(\d{1,18})\b.*|\D+ (\d{1,18})")  # as in our own labels


class Known(NamedTuple):
    """What a thing can be found by."""

    name: str
    number: int | None = None
    also: str = ""  # such as its owner's name


def number(typed: str, *, after_words: bool = False) -> int | None:
    """The 9 of `9` or `#9` and, with `after_words`, of `Entry 9`."""
    digits = with_plain_digits(typed)
    match = _NUMBER.fullmatch(digits) or (after_words and _NUMBER_AFTER_WORDS.fullmatch(digits))
    return int(match[match.lastindex or 1]) if match else None


def best(typed: str, things: Iterable[T], known_by: Callable[[T], Known]) -> list[T]:
    """The exact number, then the names that begin so, then the rest that match at all.

    Enter takes the first suggestion, so this order decides what happens.
    """
    wanted, exact, worded = loosely(typed), number(typed), number(typed, after_words=True)
    if wanted in ("", "#"):
        return list(things)

    def rank(thing: T) -> int | None:
        known = known_by(thing)
        name = loosely(known.name)
        tests = (
            exact is not None and known.number == exact,
            fold(known.name) == fold(typed),
            name.startswith(wanted),
            worded is not None and known.number == worded,
            wanted in name,
            exact is not None and str(exact) in str(known.number),
            wanted in loosely(known.also),
        )
        return tests.index(True) if any(tests) else None

    ranked = [(place, thing) for thing in things if (place := rank(thing)) is not None]
    return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])]


def only(typed: str, spellings: Mapping[str, T]) -> T | None:
    """The one thing that is spelt so. Plain letters also stand for accented ones."""
    forms: list[Callable[[str], str]] = [str.strip, fold, *([loosely] if typed.isascii() else [])]
    for form in forms:
        found = {thing for spelling, thing in spellings.items() if form(spelling) == form(typed)}
        if found:
            return found.pop() if len(found) == 1 else None
    return None
