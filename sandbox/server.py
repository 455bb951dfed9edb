"""A simulated server with the real bot on it, on a temporary database."""

import asyncio
import logging
import random
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import discord
import simcord
from simcord.backend.models import Message as Posted

from actions import profiles
from actions.core.action import Action
from actions.core.table import Caller
from actions.engine import Engine
from bot import WhiteMarket, now
from cogs.announcer import Announcer
from cogs.desk import Desk
from cogs.schedule import Schedule
from config import Config
from rules.core.clock import HOUR, SECOND

T = TypeVar("T")
PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")
_STRIDE = 6 * HOUR  # of a skip at a time: simcord gives each only so much real time


@dataclass
class Server:
    env: simcord.Env
    bot: WhiteMarket
    channel: simcord.ChannelHandle
    firm: simcord.MemberActor
    players: list[simcord.MemberActor]
    newcomer: simcord.MemberActor

    @property
    def now(self) -> int:
        return round(self.env.now().timestamp() * SECOND)

    async def set_up(self) -> None:
        await self.firm.slash(self.channel, "firm setup", channel=self.channel)
        for player in self.players:
            await player.slash(self.channel, "join")

    async def list_one(self, seller: simcord.MemberActor, price: int) -> None:
        profile = await self.act(seller, profiles.profile(seller.id))
        bacterium = profile.player.dishes["A"][0]
        await seller.slash(self.channel, "market list", bacterium=bacterium.number, price=price)

    async def act(self, member: simcord.MemberActor, action: Action[T]) -> T:
        """With no interaction, so it leaves no private answer. If it writes, run it `inside`."""
        caller = Caller(member.guild.id, member.id, member.name, manages_server=member is self.firm)
        return await self.bot.desk.engine.run(caller, action)

    async def inside(self, work: Coroutine[Any, Any, T]) -> T:
        """Run it as the bot's own work: on the simulated clock, and until the channel has heard."""
        with self.env._bot_scope():
            task = asyncio.create_task(work)
        await self.env.settle()
        return await task

    async def wait_until(self, moment: int) -> None:
        while self.now < moment:
            await self.env.advance_time(min(moment - self.now, _STRIDE) / SECOND)

    def seen_by(self, member: simcord.MemberActor) -> list[Posted]:
        """The channel as they see it, oldest first."""
        messages = self.env.backend.messages[self.channel.id]
        return [one for _, one in sorted(messages.items()) if one.visible_to(member.id)]

    def board(self) -> discord.Message | None:
        ours = (one for one in self.channel.pinned_messages() if one.author == self.bot.user)
        return next(ours, None)


@asynccontextmanager
async def simulated_server(chance: random.Random | None = None) -> AsyncIterator[Server]:
    logging.basicConfig(level=logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="whitemarket-") as folder:
        bot = WhiteMarket(Config(Path(folder, "sandbox.db"), backups_kept=0))
        try:
            bot.desk = Desk(Engine(await bot.open_database(), now, chance))
            async with simcord.run(bot, shard_count=1) as env:
                schedule, announcer = bot.get_cog("Schedule"), bot.get_cog("Announcer")
                assert isinstance(schedule, Schedule)
                assert isinstance(announcer, Announcer)
                # This clock moves only when told, and simcord would sit out each minute's last 5 s.
                schedule.glance_seconds = float("inf")
                announcer.boards.gap_seconds = announcer.old_edits.seconds = 0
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
        topic="Press Play on the board, or type / for commands. Time stands still until you skip.",
        overwrites={guild.default_role: no_threads},
    )
    moderators = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
    firm = guild.add_member(env.create_user("Moderator"), roles=[moderators])
    *players, newcomer = (
        guild.add_member(env.create_user(name)) for name in (*PLAYERS, "Newcomer")
    )
    await env.settle()
    return Server(env, bot, channel, firm, players, newcomer)
