"""Answers to an interaction, sent so that Discord's failures are logged and never raised."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import discord

from cogs.core import failures
from rules.core.refusal import Refusal
from ui.core import text
from ui.core.message import Message

log = logging.getLogger("whitemarket")

READY_SECONDS = 0.5  # of the 3 that Discord gives for a first response
FAULT = Message(
    "Something went wrong on the bot's side, and its host's log has the cause. An action happens "
    "whole or not at all: `/history` shows whether this one did. If not, try again."
)
_UNSHOWN = Message("Discord would not show the answer. `/history` has any action that you took.")


def explain(interaction: discord.Interaction, error: Exception) -> Message:
    if isinstance(error, Refusal):
        return Message(text.clip(text.say(error), text.CONTENT))
    what = f"/{interaction.command.qualified_name}" if interaction.command else "a button"
    log.error("Server %s: %s failed.", interaction.guild_id, what, exc_info=error)
    return FAULT


def unanswered(interaction: discord.Interaction, error: Exception) -> None:
    log.warning(
        "Server %s: could not answer an interaction (%s).",
        interaction.guild_id,
        failures.brief(error),
    )


async def defer(interaction: discord.Interaction, *, in_place: bool) -> bool:
    try:
        await _twice(lambda: interaction.response.defer(ephemeral=True, thinking=not in_place))
    except failures.FAILED as error:
        # A first response may be repeated, by us or by discord.py, and the first may have counted.
        if failures.code(error) != failures.ALREADY_ACKNOWLEDGED:
            unanswered(interaction, error)
            return False
    return True


@asynccontextmanager
async def deferring_if_slow(
    interaction: discord.Interaction, *, in_place: bool
) -> AsyncIterator[None]:
    """What is ready in time needs no defer, and so is on screen one request sooner."""
    deferring: list[asyncio.Task[bool]] = []

    def begin() -> None:
        if not interaction.response.is_done():
            deferring.append(asyncio.create_task(defer(interaction, in_place=in_place)))

    timer = asyncio.get_running_loop().call_later(READY_SECONDS, begin)
    try:
        yield
    finally:
        timer.cancel()
        await asyncio.gather(*deferring)


async def tell(
    interaction: discord.Interaction, reply: Message, *, in_place: bool = False, apart: bool = False
) -> None:
    """Whether or not it has been deferred. `apart` leaves the pressed message as it is."""
    response = interaction.response

    async def request() -> object:
        if not response.is_done():
            try:
                if in_place:
                    return await response.edit_message(**reply.to_edit())
                return await response.send_message(ephemeral=True, **reply.to_send())
            except discord.HTTPException as error:
                if error.code != failures.ALREADY_ACKNOWLEDGED:  # by a request that seemed to fail
                    raise
        if apart:
            return await interaction.followup.send(ephemeral=True, **reply.to_send())
        return await interaction.edit_original_response(**reply.to_edit())

    try:
        if apart and "values" in (interaction.data or {}):
            await _twice(lambda: _reset_menu(interaction))
        await _twice(request)
    except failures.FAILED as error:
        unanswered(interaction, error)
        if failures.is_unsendable(error) and reply is not _UNSHOWN:
            await tell(interaction, _UNSHOWN, in_place=in_place, apart=apart)


async def _reset_menu(interaction: discord.Interaction) -> None:
    """A menu keeps its choice until its message is edited, and choosing that again does nothing."""
    shown, response = interaction.message, interaction.response
    assert shown
    view = discord.ui.View.from_message(shown, timeout=None)
    view.stop()
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await edit(embeds=shown.embeds, view=view, allowed_mentions=discord.AllowedMentions.none())


async def _twice(request: Callable[[], Awaitable[object]]) -> None:
    """On Linux, discord.py does not try again after a dropped connection."""
    try:
        await request()
    except failures.NETWORK:
        await request()
