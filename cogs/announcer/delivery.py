"""Sends the outbox: each announcement at least once, and twice only if Discord hides the first."""

import asyncio
import logging
from dataclasses import replace

import discord

from actions.channel.outbox import Claim, Outbox
from actions.engine import is_disk_error
from cogs.announcer.boards import BoardKeeper
from cogs.announcer.pacer import Pacer
from cogs.announcer.posting import Posting
from cogs.announcer.redrawing import card_digest
from cogs.core import failures, shards
from cogs.core.mentions import named
from rules.channel import NewBoard, NewCard, Result, Standings, Victory
from rules.core.people import Notify, Person
from ui.channel import posts
from ui.core import posts as posts_screens
from ui.core import text
from ui.core.message import Message
from ui.core.posts import Part, Post
from ui.firm import dynasty
from ui.season import victory

log = logging.getLogger("whitemarket")

_DM_SECONDS = 2  # then the channel is told, and whoever still waits is mentioned too


class Delivery:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        outbox: Outbox,
        boards: BoardKeeper,
        pacer: Pacer,
        dm_pacer: Pacer,
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._boards = boards
        self._pacer = pacer
        self._dm_pacer = dm_pacer
        self._dms: set[asyncio.Task[bool]] = set()

    async def send_next(self, server_id: int) -> bool:
        """False if nothing was waiting. Raises if it must be tried again later."""
        claim = await self._outbox.claim(server_id)
        if not claim:
            return False
        row = claim.row
        is_board = isinstance(row.announcement, NewBoard)
        posting = Posting(self._client, self._outbox, self._pacer, claim)
        with text.speaking(claim.game):
            post, digest = await self._compose(claim), ""
            if said := post.message:
                if is_board:
                    digest = said.digest
                elif isinstance(row.announcement, NewCard):
                    digest = card_digest(self._client, said)
                said = await named(self._client, self._outbox.engine, server_id, said)
                post = replace(post, message=said)
            mentions = await self._notify(claim, post) if row.mentions is None else row.mentions
            parts = posts_screens.parts(post, mentions)
        if row.parts_sent >= len(parts):  # what is left of it is no longer true, or concerns nobody
            await self._outbox.sent(claim, row.parts_sent, await posting.find_stray(), last=True)
        for index, part in list(enumerate(parts))[row.parts_sent :]:
            try:
                message_id = await posting.post(index, part)
            except discord.HTTPException as error:
                if not failures.is_unsendable(error):
                    raise
                log.warning("Server %d: set an announcement aside (%s).", server_id, error)
                await self._outbox.set_aside(
                    claim, f"Discord would not take it (code {error.code})."
                )
                return True
            last = index == len(parts) - 1
            await self._outbox.sent(claim, index, message_id, last=last, digest=digest)
        if is_board:
            self._boards.workers.wake(server_id)  # to pin it
        if isinstance(row.announcement, Result):
            log.info(
                "Server %d: announced the end of %s #%d.", server_id, *row.announcement.about[:2]
            )
        return True

    def stop(self) -> None:
        for task in self._dms:
            task.cancel()

    async def _compose(self, claim: Claim) -> Post:
        try:
            if isinstance(claim.row.announcement, NewBoard):
                return Post(await self._boards.drawn(claim.row.server_id))
            if isinstance(claim.row.announcement, Standings):
                state, boards = await self._outbox.standings(claim.game)
                limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES
                return await asyncio.to_thread(dynasty.standings, state, boards, limit)
            contents = await self._outbox.contents(claim)
            if contents and isinstance(won := claim.row.announcement, Victory):
                race = await self._outbox.race(claim.game, won.items[0])
                return await asyncio.to_thread(victory.victory_post, race)
            return posts.compose(claim, contents) if contents else Post()
        except Exception as error:
            if is_disk_error(error):
                raise
            log.exception("Server %d: could not word an announcement.", claim.row.server_id)
            return Post(posts.in_plain_words(claim, Part(Message())).message)

    async def _notify(self, claim: Claim, post: Post) -> list[int]:
        """DMs go first, so that a closed one adds a mention and not a message. Returns the mentions."""
        dms = {
            person: asyncio.create_task(self._dm(claim, post, person, person.user_id))
            for person in post.notices
            if person.notify is Notify.DM and person.user_id
        }
        for task in dms.values():
            self._dms.add(task)
            task.add_done_callback(self._dms.discard)
        if dms:
            await asyncio.wait(dms.values(), timeout=_DM_SECONDS)
        reached = {person for person, task in dms.items() if task.done() and task.result()}
        mentions = [
            one.number
            for one in post.notices
            if one.notify is not Notify.OFF and one not in reached
        ]
        # Fixed before anything is posted, unless a second attempt would come to the same message.
        if dms or len(mentions) > 1:
            await self._outbox.dms_sent(claim, mentions)
        return mentions

    async def _dm(self, claim: Claim, post: Post, person: Person, user_id: int) -> bool:
        notice = posts_screens.by_dm(post, person, claim.game)
        if not shards.gets_dms(self._client):
            notice = replace(notice, buttons=())
        try:
            async with self._dm_pacer.turn():
                channel = await self._client.create_dm(discord.Object(user_id))
            async with self._dm_pacer.turn():
                await channel.send(nonce=f"{claim.row.nonce}d{person.number:x}", **notice.to_send())
        except failures.FAILED as error:
            return failures.code(error) == failures.UNKNOWN_MESSAGE
        return True
