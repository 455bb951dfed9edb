"""Where every interaction is served: defer, run one action, show the result or the refusal."""

import asyncio
import logging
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
from cogs import failures
from cogs.throttle import Throttle
from rules.refusal import Refusal
from ui import choices, text
from ui.message import Message

T = TypeVar("T")
V = TypeVar("V", int, str)
log = logging.getLogger("whitemarket")

_REMEMBERED = 4096
FAULT = Message(
    "Something went wrong on the bot's side, and its host's log has the cause. An action happens "
    "whole or not at all: `/history` shows whether this one did. If not, try again."
)
_CUT_SHORT = Message("The bot is restarting. `/history` will show whether this went through.")
_UNSHOWN = Message("Discord would not show the answer. `/history` has any action that you took.")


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
            if await _defer(interaction, in_place=in_place):
                caller = caller_of(interaction, server_id)
                try:
                    await self.admit(caller, heavy=heavy)
                    reply = await work(caller)
                except asyncio.CancelledError:
                    if self._closing:
                        await _reply(interaction, _CUT_SHORT, apart=in_place)
                    raise
                except Exception as error:
                    await _reply(interaction, explain(interaction, error), apart=in_place)
                else:
                    await _reply(interaction, reply)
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
            explain(interaction, error)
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


def explain(interaction: discord.Interaction, error: Exception) -> Message:
    if isinstance(error, Refusal):
        return Message(text.refusal(error))
    what = f"/{interaction.command.qualified_name}" if interaction.command else "a button"
    log.error("Server %s: %s failed.", interaction.guild_id, what, exc_info=error)
    return FAULT


async def tell(interaction: discord.Interaction, reply: Message) -> None:
    """Answer an interaction that may not have been deferred."""
    if interaction.response.is_done():
        await _reply(interaction, reply)
        return
    try:
        await interaction.response.send_message(ephemeral=True, **reply.to_send())
    except failures.FAILED as error:
        unanswered(interaction, error)


def unanswered(interaction: discord.Interaction, error: Exception) -> None:
    log.warning(
        "Server %s: could not answer an interaction (%s).",
        interaction.guild_id,
        failures.brief(error),
    )


async def _defer(interaction: discord.Interaction, *, in_place: bool) -> bool:
    try:
        await _twice(lambda: interaction.response.defer(ephemeral=True, thinking=not in_place))
    except failures.FAILED as error:
        # A first response may be repeated, by us or by discord.py, and the first may have counted.
        if failures.code(error) != failures.ALREADY_ACKNOWLEDGED:
            unanswered(interaction, error)
            return False
    return True


async def _reply(interaction: discord.Interaction, reply: Message, *, apart: bool = False) -> None:
    try:
        if apart:
            await _twice(lambda: interaction.followup.send(ephemeral=True, **reply.to_send()))
        else:
            await _twice(lambda: interaction.edit_original_response(**reply.to_edit()))
    except failures.FAILED as error:
        unanswered(interaction, error)
        if failures.is_unsendable(error) and reply is not _UNSHOWN:
            await _reply(interaction, _UNSHOWN, apart=apart)


async def _twice(request: Callable[[], Awaitable[object]]) -> None:
    """On Linux, discord.py does not try again after a dropped connection."""
    try:
        await request()
    except failures.NETWORK:
        await request()
