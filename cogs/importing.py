"""`/firm import`, up to its preview: fetch the file, read it, and ask Discord who is a member."""

import asyncio

import discord

from actions import confirming, views
from actions import roster as roster_actions
from actions.engine import Engine
from actions.table import Caller
from cogs import failures
from rules.refusal import Refusal
from rules.values import read_reason
from ui import firm
from ui.files import roster
from ui.message import Message


async def preview_import(
    engine: Engine,
    caller: Caller,
    interaction: discord.Interaction,
    file: discord.Attachment,
    reason: str,
) -> Message:
    game = await engine.run(caller, views.game_as_firm())
    reason = read_reason(reason)
    roster.check_size(file.size)
    try:
        rows = (await asyncio.to_thread(roster.read, await file.read(), game.settings)).rows
        members = {}
        for user_id in await engine.run(caller, roster_actions.strangers(rows)):
            if name := await member_name(interaction.client, caller.server_id, user_id):
                members[str(user_id)] = name
    except failures.FAILED as error:
        raise Refusal(
            "Discord did not hand over the file or its members ({cause}), so nothing was imported. "
            "Try again.",
            cause=failures.brief(error),
        ) from error
    rehearsal = await engine.run(caller, confirming.import_roster(rows, members, reason))
    return await asyncio.to_thread(firm.ask, rehearsal)


async def member_name(client: discord.Client, server_id: int, user_id: int) -> str | None:
    """None for a bot, or someone who is not on the server. Without the members intent we must ask."""
    guild = client.get_guild(server_id) or await client.fetch_guild(server_id)
    try:
        member = await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
    return None if member.bot else member.display_name
