"""Reads values as people type them. Each reader returns the value or refuses, naming `what`."""

import re
import unicodedata

from rules.limits import LONGEST_LABEL, LONGEST_NAME, LONGEST_REASON
from rules.refusal import Refusal

_WHOLE = re.compile(
    r"""(?P<sign>[+-]?)
        (?P<digits> [1-9]\d{0,2} (?P<group>[,.\ '’_]) \d{3} (?:(?P=group)\d{3}){0,8} | \d{1,30} )
        (?: (?P<point>[.,]) (?P<fraction>\d*) )?""",
    re.VERBOSE | re.ASCII,
)
_HOURS = re.compile(r"\+?(\d{1,9}(?:\.\d*|,(?!\d{3}\b)\d+)?|[.,]\d+) ?(?:h|hrs?|hours?)?", re.ASCII)
_ON = {"on", "yes", "y", "true", "1", "enable", "enabled"}
_OFF = {"off", "no", "n", "false", "0", "disable", "disabled"}
# Control characters and direction marks: they make text read as something that it is not.
_DECEPTIVE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def fold(text: str) -> str:
    """The form in which names are compared: any letter case, any spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def one_line(text: str) -> str:
    return " ".join(_DECEPTIVE.sub(" ", text).split())


def length(text: str) -> int:
    """The stricter of the ways to count: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def read_whole(text: str, what: str, *, decimal_comma: bool = False) -> int:
    """With `decimal_comma`, 7,00 is 7, as many spreadsheets save it. A person would mean 700."""
    match = _WHOLE.fullmatch(fold(text).replace("−", "-"))
    if not match or (match["point"] and match["point"] == match["group"]):
        raise Refusal(
            "{what} must be a whole number in digits, and “{text}” is not. Write out its digits alone.",
            what=what,
            text=text.strip(),
        )
    lone_point = match["group"] == "." and match["digits"].count(".") == 1 and not match["point"]
    zeros = len(match["fraction"] or "")
    if lone_point or zeros > 2 or (match["point"] == "," and not decimal_comma):
        raise Refusal(
            "{what}: “{text}” could mean thousands or a fraction. Write a whole number, in digits alone.",
            what=what,
            text=text.strip(),
        )
    if (match["fraction"] or "").strip("0"):
        raise Refusal(
            "{what} must be a whole number, and “{text}” has a fraction. Round it.",
            what=what,
            text=text.strip(),
        )
    return int(match["sign"] + re.sub(r"\D", "", match["digits"]))


def read_hours(text: str, what: str) -> float:
    match = _HOURS.fullmatch(fold(text))
    if not match:
        raise Refusal(
            "{what} must be a number of hours, and “{text}” is not. Write it like 48 or 1.5.",
            what=what,
            text=text.strip(),
        )
    number = float(match[1].replace(",", "."))
    return int(number) if number.is_integer() else number


def read_switch(text: str, what: str) -> bool:
    word = fold(text)
    if word not in _ON | _OFF:
        raise Refusal("{what} must be on or off, not “{text}”.", what=what, text=text.strip())
    return word in _ON


def check_range(number: float, low: float, high: float, what: str) -> None:
    if not low <= number <= high:  # also true of NaN
        raise Refusal(
            "{what} must be from {low:,} to {high:,}, not {number:,}. Choose one in that range.",
            what=what,
            low=low,
            high=high,
            number=number,
        )


def read_name(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if _DECEPTIVE.search(name):
        raise Refusal(
            "{what} cannot hold a line break, a tab or a direction mark. Type it on one plain line.",
            what=what,
        )
    visible = any(unicodedata.category(letter)[0] not in "CZ" for letter in name)
    if not visible or len(name) > longest:
        raise Refusal(
            "{what} takes 1 to {longest} characters, and this has {length:,}. Choose another.",
            what=what,
            longest=longest,
            length=len(name) if visible else 0,
        )
    return name


def read_bacterium_name(text: str) -> str:
    """P2."""
    name = read_name(text, "A Bacterium's name")
    if "," in name:
        raise Refusal("A Bacterium's name cannot hold a comma, as “{name}” does.", name=name)
    return name


def read_label(text: str) -> str:
    label = unicodedata.normalize("NFKC", text).strip()
    if not label.isalnum() or len(label) > LONGEST_LABEL:
        raise Refusal(
            "A dish's label is 1 to {longest} letters or digits, such as C; “{label}” is not.",
            longest=LONGEST_LABEL,
            label=label,
        )
    return label


def read_reason(text: str) -> str:
    """P7: all that the Firm does comes with a reason."""
    return read_name(one_line(text), "A reason", LONGEST_REASON)
