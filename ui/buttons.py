"""Buttons and their ids. Old messages keep theirs for ever, so an id's form never changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import discord

from rules.market import Entry
from rules.opportunities import Opportunity
from ui import text
from ui.message import Button

PREFIX = "wm"
_MARK = 8  # characters of the commitment, which tell this Entry #1 from another dynasty's


def make_id(verb: str, *parts: object) -> str:
    """Only the last part may hold a colon."""
    return ":".join([PREFIX, verb, *("" if part is None else str(part) for part in parts)])


def names(item: Entry | Opportunity) -> tuple[int, str]:
    return item.number, item.commitment[:_MARK]


def bid_and_recall(entry: Entry) -> list[Button]:
    if not entry.is_open:
        return []
    return [
        Button("Bid", make_id("bid", *names(entry)), discord.ButtonStyle.success),
        Button("Recall", make_id("recall", *names(entry))),
    ]


def raise_bid(opportunity: Opportunity, server_id: int) -> list[Button]:
    """It names its server, because it is also sent in DMs."""
    button = Button(
        "Raise", make_id("raise", server_id, *names(opportunity)), discord.ButtonStyle.primary
    )
    return [button] if opportunity.is_open else []


def open_the_next(opportunity: Opportunity) -> Button:
    return Button(
        "Open the next", make_id("next", *names(opportunity)), discord.ButtonStyle.primary
    )


def confirm(token: str) -> list[Button]:
    return [Button("Confirm", make_id("confirm", token), discord.ButtonStyle.danger)]


def turn(previous: str, following: str, *, back: bool, on: bool) -> list[Button]:
    if not (back or on):
        return []
    return [
        Button("Previous", previous, disabled=not back),
        Button("Next", following, disabled=not on),
    ]


class Page(NamedTuple):
    lines: list[str]
    buttons: list[Button]
    footer: str | None


def page_of(lines: Sequence[str], page: int, id_for: Callable[[int], str], most: int = 25) -> Page:
    """A list can shrink after its buttons were made, so a page past the end is the last one."""
    pages = text.split(lines, text.PAGE, most)
    page = max(min(page, len(pages) - 1), 0)
    buttons = turn(id_for(page - 1), id_for(page + 1), back=page > 0, on=page < len(pages) - 1)
    return Page(pages[page], buttons, f"Page {page + 1} of {len(pages)}" if buttons else None)
