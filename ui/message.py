"""A message as plain values, which can be made off the event loop and sent more than once."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from ui import text

MARKET = discord.Colour(0x3BA58B)
OPPORTUNITY = discord.Colour(0xE0A526)
FIRM = discord.Colour(0x7C83F5)
HOUSE = discord.Colour(0xC96FB5)
ENDED = discord.Colour(0x80848E)
TROUBLE = discord.Colour(0xE5534B)


class Button(NamedTuple):
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    buttons: Sequence[Button] = ()
    file: File | None = None

    def to_send(self) -> dict[str, Any]:
        arguments = self.to_edit()
        arguments["files"] = arguments.pop("attachments")
        return {key: value for key, value in arguments.items() if value}

    def to_edit(self) -> dict[str, Any]:
        """Every part is given, so that nothing of the old message stays."""
        attached = [self.file] if self.file else []
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "view": _view(self.buttons) if self.buttons else None,
            "attachments": [discord.File(io.BytesIO(data), name) for name, data in attached],
            "allowed_mentions": discord.AllowedMentions.none(),
        }


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, custom_id, style, disabled in buttons:
        view.add_item(
            discord.ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled)
        )
    view.stop()  # so that discord.py keeps nothing: all that a press needs is in the button's id
    return view


def embed(
    title: str,
    description: str,
    colour: discord.Colour,
    fields: Mapping[Any, str] | None = None,
    *,
    footer: str | None = None,
) -> discord.Embed:
    """`fields` are by their headings. An empty one is left out."""
    made = discord.Embed(
        title=title, description=text.clip(description, 4096) or None, colour=colour
    )
    for name, value in (fields or {}).items():
        if value:
            inline = len(value) <= 24 and "\n" not in value
            made.add_field(name=name, value=text.clip(value, text.FIELD), inline=inline)
    return made.set_footer(text=footer)
