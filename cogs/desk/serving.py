"""Where every interaction is served: run one action, and show the result or the refusal."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from discord.app_commands import Choice
from discord.ext import commands

from actions.core import lookups
from actions.core.action import Action, Mode
from actions.core.table import Caller
from actions.engine import Engine
from cogs.core import mentions
from cogs.core.members import name_of
from cogs.desk import replies
from cogs.desk.throttle import Throttle
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.sentences import N_
from ui.core import text
from ui.core.message import Message
from ui.market import risks

T = TypeVar("T")
V = TypeVar("V", int, str)

_REMEMBERED = 4096
_SUGGESTIONS_PER_SERVER, _SUGGESTIONS_PER_USER = 32, 4  # under way at once
_HEAVY_PER_SERVER = 10  # under way at once
_CUT_SHORT = Message("The bot is restarting. `/history` will show whether this went through.")


def caller_of(interaction: discord.Interaction, server_id: int = 0) -> Caller:
    """`server_id` counts only in a DM, where Discord gives neither that nor the nickname."""
    user, permissions = interaction.user, interaction.permissions
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        server_id=interaction.guild_id or server_id,
        user_id=user.id,
        name=name_of(user) if interaction.guild_id else "",
        interaction_id=interaction.id,
        manages_server=bool(interaction.guild_id)
        and (permissions.manage_guild or permissions.administrator),
        role_ids=frozenset(role.id for role in roles if role),
        picked=tuple(
            (one.id, name_of(one))
            for _, one in interaction.namespace
            if isinstance(one, discord.Member)
        ),
    )


class Desk:
    """Serves interactions: each is admitted once, run, and answered in private."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.throttle = Throttle()
        self.checks: list[Callable[[], None]] = []  # each may refuse whatever is asked
        self._serving: set[asyncio.Task[Any]] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._closing = False
        self._suggesting = Counter[object]()
        self._heavy = Counter[int]()
        self._slow = asyncio.Semaphore(3)
        self._slow_for: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def answer(
        self,
        interaction: discord.Interaction,
        action: Action[T],
        show: Callable[[T], Message],
        *,
        in_place: bool = False,
    ) -> None:
        await self.serve(
            interaction,
            lambda caller: self.run(caller, action, show),
            mode=Mode.HEAVY if action.on_a_copy else action.mode,
            in_place=in_place,
        )

    async def run(self, caller: Caller, action: Action[T], show: Callable[[T], Message]) -> Message:
        """Run an action, then word its result. A query's or a preview's is worded off the loop."""
        outcome = await self.engine.perform(caller, action)

        def word() -> Message:
            with text.speaking(outcome.game, target=outcome.target):
                made = show(outcome.result)
                said = text.join("\n", [made.content, *map(text.say, outcome.notes)])
                room = text.CONTENT - text.length(said) - 1
                warnings = risks.told_to(caller.user_id, outcome.risks, outcome.game, room)
                return replace(made, content=text.join("\n", [said, warnings]))

        if action.on_a_copy or action.mode is Mode.HEAVY:
            return await self.in_turn(caller.server_id, word)
        return word() if action.mode is Mode.ATOMIC else await asyncio.to_thread(word)

    async def in_turn(self, server_id: int, slow: Callable[[], T]) -> T:
        """On a thread. It leaves threads for views, and one server's leaves room for another's."""
        async with self._slow_for.setdefault(server_id, asyncio.Lock()), self._slow:
            return await asyncio.to_thread(slow)

    async def tell(
        self, interaction: discord.Interaction, words: Callable[[Game | None], Message]
    ) -> None:
        """Answer with something that is said whether or not the server has a game."""

        async def work(caller: Caller) -> Message:
            game = await self.game_of(caller)
            with text.speaking(game):
                return words(game)

        await self.serve(interaction, work, mode=Mode.QUERY)

    async def game_of(self, caller: Caller) -> Game | None:
        try:
            return await self.engine.run(replace(caller, name=""), lookups.game())
        except Exception:  # no game yet, or a failure that the caller is about to hear of anyway
            return None

    async def explain(
        self, interaction: discord.Interaction, caller: Caller, error: Exception
    ) -> Message:
        with text.speaking(await self.game_of(caller)):
            return replies.explain(interaction, error)

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Message]],
        *,
        mode: Mode = Mode.ATOMIC,
        in_place: bool = False,
        server_id: int = 0,
    ) -> None:
        """`in_place` puts the result where the pressed button is. Only for private messages."""
        task = asyncio.current_task()
        if not task or not self.is_new(interaction):
            return
        self._serving.add(task)
        try:
            # Nothing is done for someone whom we could not tell. A view does nothing, and may hurry.
            if mode is Mode.QUERY or await replies.defer(interaction, in_place=in_place):
                await self._reply(
                    interaction, caller_of(interaction, server_id), work, mode, in_place
                )
        finally:
            self._serving.discard(task)

    async def _reply(
        self,
        interaction: discord.Interaction,
        caller: Caller,
        work: Callable[[Caller], Awaitable[Message]],
        mode: Mode,
        in_place: bool,
    ) -> None:
        try:
            async with replies.deferring_if_slow(interaction, in_place=in_place):
                try:
                    await self.admit(caller, heavy=mode is Mode.HEAVY)
                    with self._counting(caller.server_id, mode):
                        reply, apart = await work(caller), False
                    reply = await mentions.named(
                        interaction.client, self.engine, caller.server_id, reply
                    )
                except Exception as error:
                    reply, apart = await self.explain(interaction, caller, error), in_place
        except asyncio.CancelledError:
            if self._closing:
                await replies.tell(interaction, _CUT_SHORT, apart=in_place)
            raise
        await replies.tell(interaction, reply, in_place=in_place and not apart, apart=apart)

    @contextmanager
    def _counting(self, server_id: int, mode: Mode) -> Iterator[None]:
        """Heavy work waits its turn in memory, so a server may queue only so much."""
        this = Counter([server_id] if mode is Mode.HEAVY else [])
        if this and self._heavy[server_id] >= _HEAVY_PER_SERVER:
            raise Refusal(
                "This server has {count} exports, charts and previews under way, which is the most.",
                N_("Try again when they are done."),
                count=_HEAVY_PER_SERVER,
            )
        self._heavy += this
        try:
            yield
        finally:
            self._heavy -= this

    async def suggest(
        self,
        interaction: discord.Interaction,
        action: Action[T],
        choices: Callable[[T], list[Choice[V]]],
    ) -> list[Choice[V]]:
        """Autocomplete has no way to refuse, so it offers nothing."""
        caller = caller_of(interaction)
        askers = Counter([caller.server_id, (caller.server_id, caller.user_id)])
        in_server, by_user = (self._suggesting[asker] for asker in askers)
        if in_server >= _SUGGESTIONS_PER_SERVER or by_user >= _SUGGESTIONS_PER_USER:
            return []
        self._suggesting += askers
        try:
            outcome = await self.engine.perform(caller, action)
            with text.speaking(outcome.game, text.Style.LABEL, target=outcome.target):
                return choices(outcome.result)
        except Exception as error:
            replies.explain(interaction, error)
            return []
        finally:
            self._suggesting -= askers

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
            raise Refusal(
                "The bot is restarting, so nothing was done.", N_("Try again in a minute.")
            )
        for check in self.checks:
            check()

        async def is_firm() -> bool:
            with suppress(Refusal):
                return caller.manages_server or bool(
                    await self.engine.run(caller, lookups.game_as_firm())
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
