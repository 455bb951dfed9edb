"""The sandbox's own private messages. They go in the channel, since the page shows nothing else."""

from collections.abc import Sequence
from typing import Any

import discord
from simcord.backend.serializers import user_payload

from sandbox.server import Server


def whisper(server: Server, user_id: int, words: str, rows: Sequence[dict[str, Any]] = ()) -> int:
    """Post a message that one user sees, and return its id. `rows` are buttons, as API payloads."""
    backend = server.env.backend
    pressed = {  # only the answer to an interaction can be private
        "id": str(backend.snowflake()),
        "type": discord.InteractionType.component.value,
        "user": user_payload(backend.get_user(user_id)),
    }
    return backend.create_message(
        server.channel.id,
        backend.bot_user.id,
        words,
        components=list(rows),
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata=pressed,
        broadcast=False,
    ).id


def show_direct_messages(server: Server) -> None:
    """Copy each DM into the channel, or else `/notify dm` would seem to turn notices off."""

    def copy(event: str, sent: Any) -> None:
        if event == "MESSAGE_CREATE":
            for user_id, channel_id in server.env.backend.dm_channels.items():
                if channel_id == int(sent["channel_id"]):
                    words = f"-# ✉️ A direct message, shown here\n{sent['content']}"
                    whisper(server, user_id, words, sent.get("components", ()))

    server.env.backend.subscribers.append(copy)
