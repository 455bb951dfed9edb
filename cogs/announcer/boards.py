"""Keeps each server's board current, pinned, and in the game's channel.

Actions do not mark it. After any of them it is drawn afresh, and edited only if that differs.
"""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from actions.board import Boards
from cogs import failures, permissions
from cogs.announcer.pacer import Pacer
from cogs.announcer.workers import Workers
from rules.announcements import PostedBoard
from rules.clock import SECOND
from ui import board, text
from ui.message import Message


class BoardKeeper:
    gap_seconds = 60.0  # between edits: Discord rations those of old messages

    def __init__(self, client: discord.Client, boards: Boards, pacer: Pacer) -> None:
        self.workers = Workers(self._keep, boards.now, at_once=100)
        self._client = client
        self._boards = boards
        self._pacer = pacer
        self._reading = asyncio.Semaphore(2)  # a start looks at every board, and players come first

    async def drawn(self, server_id: int) -> Message:
        async with self._reading:
            shown = await self._boards.now_showing(server_id)
        with text.speaking(shown.game):
            return board.board(shown)

    async def _keep(self, server_id: int) -> bool:
        async with self._reading:
            found = await self._boards.posted(server_id)
        if not found:
            return False
        game, posted = found
        if not posted or posted.channel_id != game.channel_id:
            if posted and posted.message_id:
                await self._try(self._message(server_id, posted).delete)
            await self._post_anew(server_id)
            return False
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
            await self._try(self._message(server_id, posted).pin)
            posted = posted._replace(pin_tried=True)
            await self._boards.save(server_id, posted)
        return posted

    async def _post_anew(self, server_id: int) -> None:
        async with self._pacer.turn():  # so that a crowd of boards never stands ahead of a result
            await self._boards.post_anew(server_id)

    async def _edit(self, server_id: int, posted: PostedBoard) -> None:
        try:
            async with self._pacer.turn():
                drawn = await self.drawn(server_id)  # again, as the turn may have been long coming
                await self._message(server_id, posted).edit(**drawn.to_edit())
        except discord.HTTPException as error:
            if error.code in failures.MESSAGE_LOST:
                await self._post_anew(server_id)
                return
            if not failures.is_unsendable(error):
                raise
        posted = posted._replace(digest=drawn.digest, drawn_at=self._boards.now())
        await self._boards.save(server_id, posted)

    async def _try(self, request: Callable[[], Awaitable[None]]) -> None:
        """For what the board can do without, if Discord says no."""
        try:
            async with self._pacer.turn():
                await request()
        except discord.HTTPException as error:
            if error.status >= 500:
                raise

    def _message(self, server_id: int, posted: PostedBoard) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(posted.channel_id, guild_id=server_id)
        return channel.get_partial_message(posted.message_id or 0)
