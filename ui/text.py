"""Users' text as text, and lists that fit Discord's limits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from discord.utils import TimestampStyle, format_dt

from rules.books import Bacterium
from rules.clock import When
from rules.players import Person
from rules.refusal import Refusal
from rules.values import length as length
from rules.values import one_line

CONTENT = 2000
FIELD = 1024
PAGE = 3000  # of a description's 4096, leaving room for a heading and within a message's 6000

# discord.py's escape_markdown lets masked links, mentions, timestamps and lists through.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|:(?=//)")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")
_PING = re.compile(r"@(?=everyone|here|[!&]?\d)")
_MEMBER_OR_CHANNEL = re.compile(r"(<(?:@!?|#)[0-9]{1,20}>)")
_EPOCH = datetime.fromtimestamp(0, UTC)


def escape(text: str) -> str:
    return _escape(one_line(text))


def _escape(text: str) -> str:
    text = _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))
    return _PING.sub("@\u200b", text)


def reason(text: str) -> str:
    """As `escape`, but a mention of a member or a channel stays. It is sent where it cannot ping."""
    parts = _MEMBER_OR_CHANNEL.split(text)
    return "".join(part if index % 2 else _escape(part) for index, part in enumerate(parts))


def name(person: Person) -> str:
    return f"**{escape(person.name)}**"


def bacterium(specimen: Bacterium) -> str:
    return f"**{escape(specimen.name)}** (#{specimen.number})"


def amounts(resources: Mapping[str, int]) -> str:
    return " and ".join(f"{amount:,} {escape(resource)}" for resource, amount in resources.items())


def count(number: float, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def setting(value: object) -> str:
    """Not escaped."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(value) if isinstance(value, list | tuple) else f"{value:,}"


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def stamp(milliseconds: int, style: TimestampStyle = "R") -> str:
    return format_dt(moment(milliseconds), style)


def when(milliseconds: int) -> str:
    return f"{stamp(milliseconds, 'f')} ({stamp(milliseconds)})"


def refusal(refused: Refusal) -> str:
    return clip(refused.tell(_figure), CONTENT)


def _figure(figure: object) -> object:
    match figure:
        case When():
            return when(figure)
        case Person():
            return name(figure)
        case Bacterium():
            return bacterium(figure)
        case str():
            return escape(clip(figure, 60))
    return figure


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def split(items: Iterable[str], limit: int, most: int = 1000) -> list[list[str]]:
    """Runs of `items` that each fit `limit` when joined. There is always at least one."""
    runs: list[list[str]] = [[]]
    used = 0
    for item in items:
        size = length(item) + 2
        if runs[-1] and (used + size > limit or len(runs[-1]) == most):
            runs.append([])
            used = 0
        runs[-1].append(item)
        used += size
    return runs


def fit(items: Sequence[str], limit: int = FIELD, *, joint: str = "\n", rest: str = "") -> str:
    """As many as fit, then how many more there are and where the `rest` can be seen."""
    shown = split(items, limit - 30 - length(rest))[0]
    if len(shown) < len(items):
        shown.append(f"…and {len(items) - len(shown):,} more{rest}")
    return joint.join(shown)
