"""`whitemarket sandbox`: a game under way, played in a browser on loopback."""

import asyncio
import signal
import time
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
import simcord
from discord import app_commands

from cogs import desk
from sandbox.server import Server, simulated_server
from ui.message import Message


def run(*, open_browser: bool, empty: bool) -> None:
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(open_browser=open_browser, empty=empty))


async def _serve(*, open_browser: bool, empty: bool) -> None:
    async with simulated_server() as server:
        skips: asyncio.Queue[float] = asyncio.Queue()
        server.bot.tree.add_command(_skip_command(skips))
        await server.bot.tree.sync()
        server.bot.desk.throttle.seconds = time.time  # a minute must pass here without a /skip
        if not empty:
            await _start_a_game(server)

        viewers = [*server.players, server.newcomer, server.firm]
        async with server.env.preview(server.channel, viewers=viewers, layout="channel") as preview:
            print(f"The sandbox is at {preview.url}")
            print(
                "Type / for commands; /skip moves time on. Ctrl-C ends it, and nothing is kept.",
                flush=True,
            )
            if open_browser:
                webbrowser.open(preview.url)
            skipping = asyncio.create_task(_keep_time(server, skips, preview.refresh))
            try:
                await preview.wait_closed()
            finally:
                skipping.cancel()


async def _start_a_game(server: Server) -> None:
    """Player One, who has the page first, has everything still to do."""
    _, two, three, four = server.players
    await server.set_up()
    await server.list_one(two, price=4)
    await three.slash(server.channel, "market bid", entry=1)
    await four.slash(server.channel, "opportunity open")
    await three.slash(server.channel, "opportunity bid", total=10)


def _skip_command(
    skips: asyncio.Queue[float],
) -> app_commands.Command[app_commands.Group, ..., None]:
    @app_commands.command(description="Sandbox only: move time on, and watch things settle.")
    @app_commands.describe(hours="How far; 49 unless given, which is past a new Entry's End Date")
    async def skip(
        interaction: discord.Interaction, hours: app_commands.Range[float, 0.01, 2000.0] = 49.0
    ) -> None:
        await desk.tell(interaction, Message(f"⏩ Skipping {hours:g} h."))
        skips.put_nowait(hours * 3600)

    return skip


async def _keep_time(
    server: Server, skips: asyncio.Queue[float], refresh: Callable[[], Awaitable[None]]
) -> None:
    """Only a task outside the bot may move simcord's clock."""
    while True:
        await _in_turn(partial(server.skip, await skips.get()))
        await _in_turn(refresh)


async def _in_turn(operation: Callable[[], Awaitable[None]]) -> None:
    """simcord runs one operation at a time, and the page's may not have ended yet."""
    while True:
        try:
            return await operation()
        except simcord.SetupError as error:
            if "operation overlaps" not in str(error):
                raise
        except TimeoutError:
            print("That was too much for one skip, and it stopped partway. Skip again.")
            return None
        await asyncio.sleep(0.05)
