"""Keeps each server's board current, pinned, and in the game's channel.

Actions do not mark it. After any of them it is drawn afresh, and edited only if that differs.
"""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from actions.channel.board import Boards
from cogs.announcer.membership import Membership
from cogs.announcer.old_edits import OldEdits
from cogs.announcer.pacer import Pacer
from cogs.announcer.workers import Workers
from cogs.core import failures, permissions
from rules.channel import PostedBoard
from rules.core.clock import SECOND
from ui.channel import board
from ui.core import text
from ui.core.message import Message
from ui.firm.setup import Unpinned


class BoardKeeper:
    gap_seconds = 60.0  # between edits: Discord rations those of old messages

    def __init__(
        self,
        client: discord.Client,
        boards: Boards,
        pacer: Pacer,
        old_edits: OldEdits,
        membership: Membership,
    ) -> None:
        self.workers = Workers(self._keep, boards.now, at_once=100, membership=membership)
        self._old_edits = old_edits
        self._to_check: set[int] = set()
        self._client = client
        self._boards = boards
        self._pacer = pacer
        self._reading = asyncio.Semaphore(2)  # a start looks at every board, and players come first

    async def drawn(self, server_id: int) -> Message:
        async with self._reading:
            shown = await self._boards.now_showing(server_id)
        with text.speaking(shown.game):
            return board.board(shown)

    def check(self, server_id: int) -> None:
        """At its next look, edit it to see that it is there, and pin it if that has not worked."""
        self._to_check.add(server_id)

    async def unpinned(self, server_id: int) -> Unpinned | None:
        """Why the bot could not pin the board. A moderator's unpinning is no trouble."""
        game, posted = await self._boards.posted(server_id) or (None, None)
        if not (game and posted and posted.message_id and posted.channel_id == game.channel_id):
            return None
        if posted.pin_tried and not posted.pin_code:
            return None
        if not permissions.in_channel(self._client, server_id, game.channel_id).pin_messages:
            return Unpinned(lacks_permission=True)
        if posted.pin_code:
            return Unpinned(full=posted.pin_code == failures.PINS_FULL, code=posted.pin_code)
        return Unpinned() if server_id in self.workers.delays else None

    async def _keep(self, server_id: int) -> bool:
        async with self._reading:
            found = await self._boards.posted(server_id)
        if not found:
            return False
        game, posted = found
        if not posted or posted.channel_id != game.channel_id:
            self._to_check.discard(server_id)
            if posted and posted.message_id:
                await self._try(self._message(server_id, posted).delete)
            await self._post_anew(server_id)
            return False
        if server_id in self._to_check:
            self._to_check.discard(server_id)
            posted = posted._replace(digest="", drawn_at=0, pin_tried=posted.pin_code == 0)
            await self._boards.save(server_id, posted)
        if posted.message_id and not posted.pin_tried:
            posted = await self._pin(server_id, posted)
        since = (self._boards.now() - posted.drawn_at) / SECOND
        if 0 <= since < self.gap_seconds:
            await self.workers.rest(server_id, self.gap_seconds - since)
            return True
        if not posted.message_id:
            await self._post_anew(server_id)
        elif (await self.drawn(server_id)).digest != posted.digest:
            await self._edit(server_id, posted)
        else:  # so that a run of actions that change nothing on it costs few looks
            await self.workers.rest(server_id, self.gap_seconds / 10)
        return False

    async def _pin(self, server_id: int, posted: PostedBoard) -> PostedBoard:
        """Once only, so that a moderator may unpin it."""
        if permissions.in_channel(self._client, server_id, posted.channel_id).pin_messages:
            code = await self._try(self._message(server_id, posted).pin)
            posted = posted._replace(pin_tried=True, pin_code=code)
            if code == failures.UNKNOWN_MESSAGE:  # it has been deleted, and is due to be posted now
                posted = posted._replace(message_id=None, drawn_at=0)
            await self._boards.save(server_id, posted)
        return posted

    async def _post_anew(self, server_id: int) -> None:
        async with self._pacer.turn():  # so that a crowd of boards never stands ahead of a result
            await self._boards.post_anew(server_id)

    async def _edit(self, server_id: int, posted: PostedBoard) -> None:
        message = self._message(server_id, posted)
        # If the answer is lost, the edit may have been made all the same.
        await self._boards.save(server_id, posted._replace(digest=""))
        try:
            async with self._old_edits.turn(posted.channel_id, message.id), self._pacer.turn():
                drawn = await self.drawn(server_id)  # again, as the turn may have been long coming
                if (await message.edit(**drawn.to_edit())).pinned:  # perhaps by a moderator
                    posted = posted._replace(pin_tried=True, pin_code=0)
        except discord.HTTPException as error:
            if error.code in failures.MESSAGE_LOST:
                await self._post_anew(server_id)
                return
            if not failures.is_unsendable(error):
                raise
        posted = posted._replace(digest=drawn.digest, drawn_at=self._boards.now())
        await self._boards.save(server_id, posted)

    async def _try(self, request: Callable[[], Awaitable[None]]) -> int:
        """For what the board can do without. Returns the code of Discord's refusal, or else 0."""
        try:
            async with self._pacer.turn():
                await request()
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            return error.code or error.status
        return 0

    def _message(self, server_id: int, posted: PostedBoard) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(posted.channel_id, guild_id=server_id)
        return channel.get_partial_message(posted.message_id or 0)
