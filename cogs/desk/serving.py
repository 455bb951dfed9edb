"""Where every interaction is served: defer, run one action, show the result or the refusal."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from discord.app_commands import Choice
from discord.ext import commands

from actions import views
from actions.action import Action, Mode
from actions.engine import Engine
from actions.table import Caller
from cogs.desk import replies
from cogs.desk.throttle import Throttle
from rules.refusal import Refusal
from ui import choices
from ui.message import Message

T = TypeVar("T")
V = TypeVar("V", int, str)

_REMEMBERED = 4096
_CUT_SHORT = Message("The bot is restarting. `/history` will show whether this went through.")


def caller_of(interaction: discord.Interaction, server_id: int = 0) -> Caller:
    """`server_id` counts only in a DM, where Discord gives none."""
    user, permissions = interaction.user, interaction.permissions
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        server_id=interaction.guild_id or server_id,
        user_id=user.id,
        name=user.display_name,
        interaction_id=interaction.id,
        manages_server=bool(interaction.guild_id)
        and (permissions.manage_guild or permissions.administrator),
        role_ids=frozenset(role.id for role in roles if role),
    )


class Desk:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.throttle = Throttle()
        self._serving: set[asyncio.Task[Any]] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._closing = False

    async def answer(
        self,
        interaction: discord.Interaction,
        action: Action[T],
        show: Callable[[T], Message],
        *,
        in_place: bool = False,
    ) -> None:
        async def work(caller: Caller) -> Message:
            if action.mode is Mode.ATOMIC:
                return show(await self.engine.run(caller, action))
            return await self.engine.run(caller, action.then(show))

        await self.serve(interaction, work, heavy=action.mode is Mode.HEAVY, in_place=in_place)

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Message]],
        *,
        heavy: bool = False,
        in_place: bool = False,
        server_id: int = 0,
    ) -> None:
        """`in_place` puts the result where the pressed button is. Only for private messages."""
        task = asyncio.current_task()
        if not task or not self.is_new(interaction):
            return
        self._serving.add(task)
        try:
            # Nothing is done for someone whom we could not tell.
            if await replies.defer(interaction, in_place=in_place):
                caller = caller_of(interaction, server_id)
                try:
                    await self.admit(caller, heavy=heavy)
                    reply = await work(caller)
                except asyncio.CancelledError:
                    if self._closing:
                        await replies.send(interaction, _CUT_SHORT, apart=in_place)
                    raise
                except Exception as error:
                    await replies.send(
                        interaction, replies.explain(interaction, error), apart=in_place
                    )
                else:
                    await replies.send(interaction, reply)
        finally:
            self._serving.discard(task)

    async def suggest(
        self,
        interaction: discord.Interaction,
        action: Action[T],
        label: Callable[[T], Iterable[tuple[str, V]]],
        typed: object,
    ) -> list[Choice[V]]:
        """Autocomplete has no way to refuse, so it offers nothing."""
        matching = action.then(lambda found: choices.matching(label(found), str(typed)))
        try:
            return await self.engine.run(caller_of(interaction), matching)
        except Exception as error:
            replies.explain(interaction, error)
            return []

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Discord may deliver one twice. Across a restart, the log's record of its id decides."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def admit(self, caller: Caller, *, heavy: bool = False) -> None:
        if self._closing:
            raise Refusal("The bot is restarting, so nothing was done. Try again in a minute.")

        async def is_firm() -> bool:
            with suppress(Refusal):
                return caller.manages_server or bool(
                    await self.engine.run(caller, views.game_as_firm())
                )
            return False

        await self.throttle.admit(caller, is_firm, heavy=heavy)

    async def close(self, seconds: float) -> None:
        """Take no more, and give those under way time to finish."""
        self._closing = True
        if self._serving:
            _, late = await asyncio.wait(self._serving, timeout=seconds)
            for task in late:
                task.cancel()
            if late:
                await asyncio.wait(late, timeout=1)  # while they say that they were cut short


class DeskCog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
