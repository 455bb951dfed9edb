"""`whitemarket sandbox`: a game under way, played in a browser on loopback."""

import asyncio
import signal
import time
import webbrowser
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from cogs.desk import replies
from sandbox.server import Server, simulated_server
from ui.message import Message


def run(*, open_browser: bool, empty: bool, quiet: bool = False) -> None:
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(open_browser=open_browser, empty=empty))


async def _serve(*, open_browser: bool, empty: bool) -> None:
    async with simulated_server() as server:
        skips: list[float] = []
        server.bot.tree.add_command(_skip_command(skips))
        await server.bot.tree.sync()
        server.bot.desk.throttle.seconds = time.time  # a minute must pass here without a /skip
        if not empty:
            await _start_a_game(server)

        viewers = [*server.players, server.newcomer, server.firm]
        async with server.env.preview(server.channel, viewers=viewers, layout="channel") as preview:
            _skip_after_each_action(server, preview, skips)
            print(f"The sandbox is at {preview.url}")
            print(
                "Type / for commands; /skip moves time on. Ctrl-C ends it, and nothing is kept.",
                flush=True,
            )
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


async def _start_a_game(server: Server) -> None:
    """Player One, who has the page first, has everything still to do."""
    _, two, three, four = server.players
    await server.set_up()
    await server.list_one(two, price=4)
    await three.slash(server.channel, "market bid", entry=1)
    await four.slash(server.channel, "opportunity open")
    await three.slash(server.channel, "opportunity bid", total=10)


def _skip_command(
    skips: list[float],
) -> app_commands.Command[app_commands.Group, ..., None]:
    @app_commands.command(description="Sandbox only: move time on, and watch things settle.")
    @app_commands.describe(hours="How far; 49 unless given, which is past a new Entry's End Date")
    async def skip(
        interaction: discord.Interaction, hours: app_commands.Range[float, 0.01, 2000.0] = 49.0
    ) -> None:
        await replies.tell(interaction, Message(f"⏩ Skipping {hours:g} h."))
        skips.append(hours * 3600)

    return skip


def _skip_after_each_action(server: Server, preview: Any, skips: list[float]) -> None:
    """Only a task outside the bot may move simcord's clock, and only while the page asks nothing.

    A request that overlaps a skip leaves the page stuck. simcord has no public way to hold one
    back, so this wraps the preview's handler: the version is pinned, and a browser test covers it.
    """
    act, one_at_a_time = preview._action, asyncio.Lock()

    async def act_then_skip(*request: object) -> object:
        async with one_at_a_time:
            receipt = await act(*request)
            while skips:
                try:
                    await server.skip(skips.pop())
                except TimeoutError:
                    print("That was too much for one skip, and it stopped partway. Skip again.")
                await preview.refresh()
            return receipt

    preview._action = act_then_skip
