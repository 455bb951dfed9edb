"""What the bot needs in the game's channel."""

import discord

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
}
_HELPFUL = {
    "read_message_history": "Read Message History",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
WANTED = discord.Permissions(**dict.fromkeys(_NEEDED | _HELPFUL, True))


def lacking(granted: discord.Permissions) -> tuple[list[str], list[str]]:
    """Those without which nothing is announced, and those that the bot can do without."""
    needed, helpful = (
        [label for flag, label in group.items() if not getattr(granted, flag)]
        for group in (_NEEDED, _HELPFUL)
    )
    return needed, helpful


def in_channel(client: discord.Client, server_id: int, channel_id: int) -> discord.Permissions:
    """Where the cache cannot say, all of them: Discord's answer will."""
    guild = client.get_guild(server_id)
    channel = guild.get_channel(channel_id) if guild else None
    return channel.permissions_for(guild.me) if guild and channel and guild.me else WANTED
