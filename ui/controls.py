"""How a kind of button or form is declared: its verb, its fields, and what a press does.

All that a press needs is in the control's id, so it outlives a restart. Old messages keep their
ids for ever, so a released control's verb and fields never change.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import discord

from actions.action import Action
from rules.market import Entry
from rules.opportunities import Opportunity
from ui.message import Button, Message

T = TypeVar("T")
PREFIX = "wm"
_MARK = 8


class Host(NamedTuple):
    """What the bot says of whoever runs it."""

    backups_kept: int
    privacy_url: str | None


class Press(NamedTuple):
    typed: Mapping[str, str]  # a form's fields, by their ids
    host: Host


@dataclass(frozen=True)
class Answer(Generic[T]):
    """Run an action, and show its result."""

    action: Action[T]
    show: Callable[[T], Message]
    in_place: bool = False  # in place of the private message that was pressed
    redraw: "Answer[Any] | None" = None  # that message as it then stands, if it is a private one


@dataclass(frozen=True)
class OpenForm(Generic[T]):
    """Ask a query, and open a form with its result. A form cannot wait, so that may be None."""

    query: Action[T]
    form: Callable[[T | None], discord.ui.Modal]


@dataclass(frozen=True)
class Tell:
    """Say something that needs no game."""

    words: Callable[[], Message]


class Hex(int):
    """A number that is written shorter, where an id's 100 characters are tight."""

    def __str__(self) -> str:
        return f"{self:x}"


@dataclass(frozen=True)
class Control:
    """Only the last field may hold a colon. One that is also sent in DMs needs a field `server`."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        cls.verb, _KINDS[verb] = verb, cls

    def answer(self, press: Press) -> Answer[Any] | OpenForm[Any] | Tell:
        raise NotImplementedError

    @property
    def id(self) -> str:
        parts = (getattr(self, field.name) for field in fields(self))
        return ":".join([PREFIX, self.verb, *map(_write, parts)])

    def button(
        self,
        label: str,
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> Button:
        return Button(label, self.id, style, disabled)


_KINDS: dict[str, type[Control]] = {}
_READERS: dict[object, Callable[[str], object]] = {
    bool: lambda part: part == "1",
    int | None: lambda part: int(part) if part else None,
    Hex: lambda part: Hex(part, 16),
}


def is_ours(custom_id: str) -> bool:
    return custom_id.startswith(f"{PREFIX}:")


def read(custom_id: str) -> Control | None:
    """None for an id that no kind of control makes."""
    verb, _, rest = custom_id.removeprefix(f"{PREFIX}:").partition(":")
    if verb not in _KINDS:
        return None
    types: list[Any] = [field.type for field in fields(_KINDS[verb])]
    parts = rest.split(":", len(types) - 1) if types else []
    try:
        values = [_READERS.get(kind, kind)(part) for kind, part in zip(types, parts, strict=True)]
    except ValueError:
        return None
    return _KINDS[verb](*values)


def _write(part: object) -> str:
    return "" if part is None else str(int(part) if isinstance(part, bool) else part)


def marked(item: Entry | Opportunity) -> tuple[int, str]:
    """Its number, and the start of its commitment, which tells it from another dynasty's #1."""
    return item.number, item.commitment[:_MARK]
