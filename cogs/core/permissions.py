"""What the bot needs in the game's channel."""

import discord

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
}
_HELPFUL = {
    "read_message_history": ("Read Message History", "an outage may repeat an announcement"),
    "attach_files": ("Attach Files", "a dynasty's final export is not posted"),
    "pin_messages": ("Pin Messages", "the board is not pinned"),
    "create_public_threads": ("Create Public Threads", "Bids are posted as replies"),
    "send_messages_in_threads": ("Send Messages in Threads", "Bids are posted as replies"),
}
WANTED = discord.Permissions(**dict.fromkeys([*_NEEDED, *_HELPFUL], True))


def lacking(granted: discord.Permissions) -> tuple[list[str], dict[str, str]]:
    """Those without which nothing is announced; and those that we can do without, at a cost."""
    return (
        [label for flag, label in _NEEDED.items() if not getattr(granted, flag)],
        dict(cost for flag, cost in _HELPFUL.items() if not getattr(granted, flag)),
    )


def in_channel(client: discord.Client, server_id: int, channel_id: int) -> discord.Permissions:
    """Where the cache cannot say, all of them: Discord's answer will."""
    guild = client.get_guild(server_id)
    channel = guild.get_channel(channel_id) if guild else None
    return channel.permissions_for(guild.me) if guild and channel and guild.me else WANTED
