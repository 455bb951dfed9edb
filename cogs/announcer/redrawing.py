"""Keeps cards current. A card is drawn from the game as it stands, so many changes need one edit."""

import asyncio
import logging

import discord

from actions.channel.contents import Subject
from actions.channel.outbox import Outbox
from actions.engine import is_disk_error
from cogs.announcer.membership import Membership
from cogs.announcer.old_edits import OldEdits
from cogs.announcer.pacer import Pacer
from cogs.announcer.workers import Workers
from cogs.core import failures, mentions
from rules.channel import Card
from ui.channel import posts
from ui.core import text
from ui.core.message import Message

log = logging.getLogger("whitemarket")

_GAP_SECONDS = 1  # between edits of a card that keeps changing


def card_digest(client: discord.Client, card: Message) -> str:
    """It names the bot, so one that the game has moved to tries an edit, and learns to post anew."""
    return f"{client.user and client.user.id}:{card.digest}"


class Redrawing:
    def __init__(
        self,
        client: discord.Client,
        outbox: Outbox,
        pacer: Pacer,
        old_edits: OldEdits,
        membership: Membership,
    ) -> None:
        self.workers = Workers(self._redraw, outbox.now, membership=membership)
        self._client = client
        self._outbox = outbox
        self._pacer = pacer
        self._old_edits = old_edits

    async def _redraw(self, server_id: int) -> bool:
        """One pass over a server's stale cards. True if more went stale meanwhile."""
        edited, put_off = set(), set()
        for stale in await self._outbox.stale_cards(server_id):
            key = stale.game_id, stale.about
            if wait := self._old_edits.wait(stale.channel_id or 0, stale.message_id or 0):
                self.workers.wake_in(server_id, wait)  # a newer card need not wait behind it
                put_off.add(key)
                continue
            try:
                current = await self._outbox.card_now(stale)
                if not current:
                    return False  # announcements go first, and wake us when they are done
                await self._edit(*current)
            except Exception as error:
                if isinstance(error, failures.FAILED) or is_disk_error(error):
                    raise
                log.exception(
                    "Server %d: could not draw the card of %s #%d.", server_id, *stale.about[:2]
                )
                await self._outbox.drawn(stale)  # so that it holds up no other
            edited.add(key)
        if not edited:
            return False
        still = {(card.game_id, card.about) for card in await self._outbox.stale_cards(server_id)}
        if still & edited:
            await asyncio.sleep(_GAP_SECONDS)
        return bool(still - put_off)

    async def _edit(self, card: Card, subject: Subject) -> None:
        game = subject.game
        is_open = not subject.ending
        lost = card.channel_id != game.channel_id
        digest = None
        if card.channel_id and card.message_id and not (lost and is_open):
            with text.speaking(game):
                drawn = posts.card(subject)
            if card_digest(self._client, drawn) == card.digest:
                await self._outbox.drawn(card)
                return
            digest = card_digest(self._client, drawn)
            drawn = await mentions.named(self._client, self._outbox.engine, game.server_id, drawn)
            channel = self._client.get_partial_messageable(card.channel_id, guild_id=game.server_id)
            await self._outbox.editing(card)
            try:
                async with self._old_edits.turn(channel.id, card.message_id), self._pacer.turn():
                    await channel.get_partial_message(card.message_id).edit(**drawn.to_edit())
            except discord.HTTPException as error:
                if error.code in failures.MESSAGE_LOST or (
                    lost and failures.is_channel_closed(error)
                ):
                    lost = True
                elif not failures.is_unsendable(error):
                    raise
        if lost and is_open:
            await self._outbox.post_anew(card)
        else:
            await self._outbox.drawn(card, digest)
