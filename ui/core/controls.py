"""How a kind of button or form is declared: its verb, its fields, and what a press does.

All that a press needs is in the control's id, so it outlives a restart. Old messages keep their
ids for ever, so a released control's verb and fields never change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, dataclass_transform

import discord

from actions.core.action import Action
from rules.core.sentences import N_
from rules.market.sales import Entry
from rules.opportunities import Opportunity
from ui.core.message import Button, Message, Option, Select
from ui.core.text import label, say

T = TypeVar("T")
PREFIX = "wm"
MARK = 8
PLAY = f"{PREFIX}:play"  # the id of the button for `/play`, which the screens that it opens lead back to


class Host(NamedTuple):
    """What the bot says of whoever runs it."""

    backups_kept: int
    privacy_url: str | None


class Press(NamedTuple):
    typed: Mapping[str, str]  # a form's fields, by their ids
    host: Host
    kinds: Mapping[str, type["Control"]]  # by verb, as one control may stand for another
    chosen: str = ""  # in a select: the id of the control that the option stands for


@dataclass(frozen=True)
class Answer(Generic[T]):
    """Run an action, and show its result."""

    action: Action[T]
    show: Callable[[T], Message]
    in_place: bool = False  # in place of the message that was pressed, if it is a private one
    # That private message as it then stands. It carries a refusal, or a result that is not in place.
    redraw: "Answer[Any] | None" = None


@dataclass(frozen=True)
class OpenForm(Generic[T]):
    """Ask a query, and open a form with its result. A form cannot wait, so that may be None."""

    query: Action[T]
    form: Callable[[T | None], discord.ui.Modal]
    redraw: Answer[Any] | None = None  # as in an Answer: the screen that carries a refusal


@dataclass(frozen=True)
class Tell:
    """Say something that needs no game."""

    words: Callable[[], Message]


Response = Answer[Any] | OpenForm[Any] | Tell


class Hex(int):
    """A number that is written shorter, where an id's 100 characters are tight."""

    def __str__(self) -> str:
        return f"{self:x}"


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Control:
    """Only the last field may hold a colon. One that is also sent in DMs needs a field `server`."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        cls.verb = verb
        dataclass(frozen=True)(cls)

    def answer(self, press: Press) -> Response:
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

    def option(self, label: str, description: str = "") -> Option:
        return Option(label, self.id, description)

    def select(self, prompt: str, options: Sequence[Option]) -> Select | None:
        return Select(prompt, self.id, options) if options else None


_READERS: dict[object, Callable[[str], object]] = {
    bool: lambda part: part == "1",
    int | None: lambda part: int(part) if part else None,
    Hex: lambda part: Hex(part, 16),
}


class Choose(Control, verb="choose"):
    """A select that does whatever its chosen option does."""

    def answer(self, press: Press) -> Response:
        return answer(press.chosen, press._replace(chosen=""))


def play_button() -> Button:
    return Button(label("Play"), PLAY, discord.ButtonStyle.success)


def on_screen(response: Response, screen: Response) -> Response:
    """Have an answer come on that screen, drawn afresh."""
    if isinstance(response, Answer | OpenForm) and isinstance(screen, Answer):
        return replace(response, redraw=screen)
    return response


def answer(custom_id: str, press: Press) -> Response:
    """What the control with this id does."""
    control = read(custom_id, press.kinds)
    if not control:
        words = N_("That button no longer does anything. Run the command again for a fresh one.")
        return Tell(lambda: Message(say(words)))
    return control.answer(press)


def form(
    control: Control,
    title: str,
    field: str,
    asks: str,
    hint: str | None,
    default: str | None = None,
) -> discord.ui.Modal:
    """With one field, for a number. Sending it presses the `control`."""
    made = discord.ui.Modal(title=title, custom_id=control.id, timeout=None)
    typed: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=field, max_length=40, default=default
    )
    made.add_item(discord.ui.Label(text=asks, description=hint, component=typed))
    made.stop()  # as with buttons, the answer is matched by its id, so it outlives a restart
    return made


def is_ours(custom_id: str) -> bool:
    return custom_id.startswith(f"{PREFIX}:")


def read(custom_id: str, kinds: Mapping[str, type[Control]]) -> Control | None:
    """None for an id that no kind of control makes."""
    verb, _, rest = custom_id.removeprefix(f"{PREFIX}:").partition(":")
    if verb not in kinds:
        return None
    types: list[Any] = [field.type for field in fields(kinds[verb])]
    parts = rest.split(":", len(types) - 1) if types else []
    try:
        values = [_READERS.get(kind, kind)(part) for kind, part in zip(types, parts, strict=True)]
    except ValueError:
        return None
    return kinds[verb](*values)


def _write(part: object) -> str:
    return "" if part is None else str(int(part) if isinstance(part, bool) else part)


def marked(item: Entry | Opportunity) -> tuple[int, str]:
    """Its number, and the start of its commitment, which tells it from another dynasty's #1."""
    return item.number, item.commitment[:MARK]
