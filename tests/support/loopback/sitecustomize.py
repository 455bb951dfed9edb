"""On PYTHONPATH, this points an unchanged `whitemarket` at the stand-in Discord."""

import functools
import os

import discord.gateway
import discord.http
import yarl

PORT = int(os.environ["STAND_IN_PORT"])
discord.http.Route.BASE = f"http://127.0.0.1:{PORT}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{PORT}/gateway")

# After the last server arrives, discord.py waits 2 s for another. The stand-in is quicker.
discord.Client.__init__ = functools.partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)
