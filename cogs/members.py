"""Asks Discord about one member. Without the members intent, the bot is told nothing unasked."""

import discord


async def fetch(client: discord.Client, server_id: int, user_id: int) -> discord.Member | None:
    """None for someone who is not on the server."""
    guild = client.get_guild(server_id) or await client.fetch_guild(server_id)
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
