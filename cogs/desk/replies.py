"""Answers to an interaction, sent so that Discord's failures are logged and never raised."""

import logging
from collections.abc import Awaitable, Callable

import discord

from cogs import failures
from rules.refusal import Refusal
from ui import text
from ui.message import Message

log = logging.getLogger("whitemarket")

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


async def tell(interaction: discord.Interaction, reply: Message) -> None:
    """Answer an interaction that may not have been deferred."""
    if interaction.response.is_done():
        await send(interaction, reply)
        return
    try:
        await interaction.response.send_message(ephemeral=True, **reply.to_send())
    except failures.FAILED as error:
        unanswered(interaction, error)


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


async def send(interaction: discord.Interaction, reply: Message, *, apart: bool = False) -> None:
    try:
        if apart:
            await _twice(lambda: interaction.followup.send(ephemeral=True, **reply.to_send()))
        else:
            await _twice(lambda: interaction.edit_original_response(**reply.to_edit()))
    except failures.FAILED as error:
        unanswered(interaction, error)
        if failures.is_unsendable(error) and reply is not _UNSHOWN:
            await send(interaction, _UNSHOWN, apart=apart)


async def _twice(request: Callable[[], Awaitable[object]]) -> None:
    """On Linux, discord.py does not try again after a dropped connection."""
    try:
        await request()
    except failures.NETWORK:
        await request()
