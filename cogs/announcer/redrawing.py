"""Keeps cards current. A card is drawn from the game as it stands, so many changes need one edit."""

import asyncio
import logging

import discord

from actions.announcements import Outbox
from actions.contents import Subject
from actions.engine import is_disk_error
from cogs import failures
from cogs.announcer.pacer import Pacer
from rules.announcements import Card
from ui import announcements, text

log = logging.getLogger("whitemarket")

_GAP_SECONDS = 1  # between edits of a card that keeps changing


class Redrawing:
    def __init__(self, client: discord.Client, outbox: Outbox, pacer: Pacer) -> None:
        self._client = client
        self._outbox = outbox
        self._pacer = pacer

    async def redraw(self, server_id: int) -> bool:
        """One pass over a server's stale cards. True if more went stale meanwhile."""
        edited = set()
        for stale in await self._outbox.stale_cards(server_id):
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
            edited.add((stale.game_id, stale.about))
        if not edited:
            return False
        still = await self._outbox.stale_cards(server_id)
        if any((card.game_id, card.about) in edited for card in still):
            await asyncio.sleep(_GAP_SECONDS)
        return bool(still)

    async def _edit(self, card: Card, subject: Subject) -> None:
        game = subject.game
        is_open = not subject.ending
        lost = card.channel_id != game.channel_id
        if card.channel_id and card.message_id and not (lost and is_open):
            channel = self._client.get_partial_messageable(card.channel_id, guild_id=game.server_id)
            with text.speaking(game):
                drawn = announcements.card(subject)
            try:
                async with self._pacer.turn():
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
            await self._outbox.drawn(card)
