"""The permissions that the bot needs in the game's channel."""

import discord

from rules.core.sentences import N_
from ui.core.text import say

_NEEDED = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
}
_NO_THREAD = N_("Bids are posted as replies")
_MAY_REPEAT = N_("an outage may repeat an announcement")
_HELPFUL = {
    "read_message_history": (N_("Read Message History"), _MAY_REPEAT),
    "attach_files": (N_("Attach Files"), N_("charts and a dynasty's final export are not posted")),
    "pin_messages": (N_("Pin Messages"), N_("the board is not pinned")),
    "create_public_threads": (N_("Create Public Threads"), _NO_THREAD),
    "send_messages_in_threads": (N_("Send Messages in Threads"), _NO_THREAD),
}
WANTED = discord.Permissions(**dict.fromkeys([*_NEEDED, *_HELPFUL], True))


def lacking(granted: discord.Permissions) -> tuple[list[str], dict[str, str]]:
    """Name the required permissions that are missing, then the optional ones with what each costs."""
    required: list[str] = [
        say(name) for flag, name in _NEEDED.items() if not getattr(granted, flag)
    ]
    optional = (pair for flag, pair in _HELPFUL.items() if not getattr(granted, flag))
    return required, {say(name): say(cost) for name, cost in optional}


def in_channel(client: discord.Client, server_id: int, channel_id: int) -> discord.Permissions:
    """Return the bot's permissions there. If they are not cached, assume all and let Discord refuse."""
    guild = client.get_guild(server_id)
    channel = guild.get_channel(channel_id) if guild else None
    return channel.permissions_for(guild.me) if guild and channel and guild.me else WANTED
