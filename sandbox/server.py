"""A simulated server with the real bot on it, on a temporary database."""

import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from actions import views
from actions.table import Caller
from bot import WhiteMarket
from cogs.schedule import Schedule
from config import Config

PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")
_STRIDE = 6 * 3600  # seconds of a skip at a time: simcord gives each 5 s of real time


@dataclass
class Server:
    env: simcord.Env
    bot: WhiteMarket
    channel: simcord.ChannelHandle
    firm: simcord.MemberActor
    players: list[simcord.MemberActor]
    newcomer: simcord.MemberActor

    async def set_up(self) -> None:
        await self.firm.slash(self.channel, "firm setup", channel=self.channel)
        for player in self.players:
            await player.slash(self.channel, "join")

    async def list_one(self, seller: simcord.MemberActor, price: int) -> None:
        caller = Caller(seller.guild.id, seller.id, seller.name)
        profile = await self.bot.desk.engine.run(caller, views.profile(seller.id))
        bacterium = profile.player.dishes["A"][0]
        await seller.slash(self.channel, "market list", bacterium=bacterium.number, price=price)

    async def skip(self, seconds: float) -> None:
        while seconds > 0:
            await self.env.advance_time(min(seconds, _STRIDE))
            seconds -= _STRIDE


@asynccontextmanager
async def simulated_server() -> AsyncIterator[Server]:
    logging.basicConfig(level=logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="whitemarket-") as folder:
        bot = WhiteMarket(Config(Path(folder, "sandbox.db"), backups_kept=0))
        try:
            async with simcord.run(bot, shard_count=1) as env:
                schedule = bot.get_cog("Schedule")
                assert isinstance(schedule, Schedule)
                # This clock moves only when told, and simcord would sit out each minute's last 5 s.
                schedule.glance_seconds = float("inf")
                yield await _furnish(env, bot)
        finally:
            await bot.close()


async def _furnish(env: simcord.Env, bot: WhiteMarket) -> Server:
    assert bot.user
    await bot.user.edit(username="White Market")
    guild = env.create_guild("Sandbox")
    await env.settle()
    # The page shows no threads. Denied them, the bot posts its comments as replies.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel(
        "white-market",
        topic="Type / to play. /skip moves time on. “Viewing as” changes who you are.",
        overwrites={guild.default_role: no_threads},
    )
    moderators = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
    firm = guild.add_member(env.create_user("Moderator"), roles=[moderators])
    *players, newcomer = (
        guild.add_member(env.create_user(name)) for name in (*PLAYERS, "Newcomer")
    )
    await env.settle()
    return Server(env, bot, channel, firm, players, newcomer)
