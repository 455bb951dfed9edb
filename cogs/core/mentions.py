"""Puts names in place of the mentions in a message's embeds, just before it is sent.

Discord sends a client the users whom a message's content mentions, but not those in an embed,
where a mention may show as a raw id. Only ids are stored, so that a person can be erased (D7).
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord

from actions.core import naming
from actions.engine import Engine
from cogs.core import failures, members
from ui.core import mentions
from ui.core.message import Message

_MAX_ASKED = 10  # members a message: each takes a request, and anyone can type a mention


async def named(client: discord.Client, engine: Engine, server_id: int, said: Message) -> Message:
    """A mention stays as it is if Discord does not say who that is."""
    user_ids, role_ids = mentions.in_embeds(said)
    if not (user_ids or role_ids):
        return said
    known = await engine.read(server_id, lambda sql: naming.people_among(sql, server_id, user_ids))
    users: dict[int, str | None] = {user_id: str(person) for user_id, person in known.items()}
    strangers = [one for one in user_ids if one not in known][:_MAX_ASKED]
    return mentions.replaced(
        said,
        users | await _members(client, server_id, strangers),
        await _roles(client, server_id, role_ids),
    )


async def _members(
    client: discord.Client, server_id: int, user_ids: Collection[int]
) -> dict[int, str | None]:
    names: dict[int, str | None] = {}

    async def ask(user_id: int) -> None:
        with suppress(*failures.FAILED):
            member = await members.fetch(client, server_id, user_id)
            names[user_id] = members.name_of(member) if member else None

    await asyncio.gather(*map(ask, user_ids))
    return names


async def _roles(
    client: discord.Client, server_id: int, role_ids: Collection[int]
) -> dict[int, str | None]:
    guild = client.get_guild(server_id)
    if role_ids and (not guild or guild.unavailable):
        try:
            guild = await client.fetch_guild(server_id)
        except failures.FAILED:
            return {}
    names = {role.id: role.name for role in guild.roles} if guild else {}
    return {one: names.get(one) for one in role_ids}
