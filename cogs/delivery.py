"""Sends the outbox: each announcement at least once, and twice only if Discord hides the first."""

import asyncio
import logging
from dataclasses import replace

import discord

from actions.announcements import Claim, Outbox, Thread, Topic, is_trouble
from cogs import failures, permissions
from cogs.couriers import Gate
from rules import clock
from rules.players import Notify, Person
from ui import announcements, opportunities, text
from ui.announcements import Part, Post
from ui.message import Message

log = logging.getLogger("whitemarket")

_NONCE_WINDOW = clock.MINUTE  # Discord promises only "a few minutes"
_CLOCK_SKEW = 5 * clock.MINUTE  # between this host and Discord
_MOST_LOOKED_AT = 300
_DM_SECONDS = 2  # then the channel is told, and whoever still waits is mentioned too


class Delivery:
    def __init__(self, client: discord.Client, outbox: Outbox, gate: Gate) -> None:
        self._client = client
        self._outbox = outbox
        self._gate = gate
        self._dms: set[asyncio.Task[bool]] = set()

    async def send_next(self, server_id: int) -> bool:
        """False if nothing was waiting. Raises if it must be tried again later."""
        claim = await self._outbox.claim(server_id)
        if not claim:
            return False
        row = claim.row
        post = await self._compose(claim)
        mentions = row.mentions
        if mentions is None:
            mentions = await self._notify(claim, post.notices)
        parts = announcements.parts(post, mentions)
        if row.parts_sent >= len(parts):
            await self._outbox.sent(claim, row.parts_sent, None, last=True)
        for index, part in list(enumerate(parts))[row.parts_sent :]:
            try:
                message_id = await self._send_part(claim, index, part)
            except discord.HTTPException as error:
                if not failures.is_unsendable(error):
                    raise
                log.warning("Server %d: set an announcement aside (%s).", server_id, error)
                await self._outbox.set_aside(
                    claim, f"Discord would not take it (code {error.code})."
                )
                return True
            await self._outbox.sent(claim, index, message_id, last=index == len(parts) - 1)
        if row.topic is Topic.RESULT:
            log.info("Server %d: announced the end of %s #%d.", server_id, *row.about[:2])
        return True

    def stop(self) -> None:
        for task in self._dms:
            task.cancel()

    async def _compose(self, claim: Claim) -> Post:
        try:
            if claim.row.topic is Topic.STANDINGS:
                limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES
                return await self._outbox.standings(
                    claim.game, lambda state, boards: announcements.standings(state, boards, limit)
                )
            return announcements.compose(claim, await self._outbox.contents(claim))
        except Exception as error:
            if is_trouble(error):
                raise
            log.exception("Server %d: could not word an announcement.", claim.row.server_id)
            return Post(announcements.in_plain_words(claim, Part(Message())).message)

    async def _notify(self, claim: Claim, notices: dict[Person, Message]) -> list[int]:
        """DMs go first, so that a closed one adds a mention and not a message. Returns the mentions."""
        dms = {
            person: asyncio.create_task(self._dm(claim, person.number, person.user_id, notice))
            for person, notice in notices.items()
            if person.notify is Notify.DM and person.user_id
        }
        for task in dms.values():
            self._dms.add(task)
            task.add_done_callback(self._dms.discard)
        if dms:
            await asyncio.wait(dms.values(), timeout=_DM_SECONDS)
        reached = {person for person, task in dms.items() if task.done() and task.result()}
        mentions = [
            one.number for one in notices if one.notify is not Notify.OFF and one not in reached
        ]
        # Fixed before anything is posted, unless a second attempt would come to the same message.
        if dms or len(mentions) > 1:
            await self._outbox.dms_sent(claim, mentions)
        return mentions

    async def _dm(self, claim: Claim, number: int, user_id: int, notice: Message) -> bool:
        try:
            async with self._gate.place():
                channel = await self._client.create_dm(discord.Object(user_id))
                await channel.send(nonce=f"{claim.row.nonce}d{number:x}", **notice.to_send())
        except failures.FAILED as error:
            return failures.code(error) == failures.UNKNOWN_MESSAGE
        return True

    async def _send_part(self, claim: Claim, index: int, part: Part) -> int | None:
        channel_id, card = claim.game.channel_id, claim.card
        post_id = (
            card.message_id if card and card.channel_id == channel_id and part.is_comment else None
        )
        try:
            if card and post_id and await self._has_thread(claim, post_id):
                try:
                    return await self._send(
                        claim, index, part, post_id
                    )  # a thread has its post's id
                except discord.HTTPException as error:
                    if isinstance(error, discord.NotFound) or error.code in failures.THREAD_SHUT:
                        await self._outbox.set_thread(card, Thread.NONE)
                    elif not failures.is_refusal(error):
                        raise
            return await self._send(claim, index, part, channel_id, reply_to=post_id)
        except discord.HTTPException as error:
            if not failures.is_unsendable(error):
                raise
            log.warning(
                "Server %d: posting in plain words instead (%s).", claim.row.server_id, error
            )
            return await self._send(
                claim, index, announcements.in_plain_words(claim, part), channel_id
            )

    async def _has_thread(self, claim: Claim, post_id: int) -> bool:
        card, granted = claim.card, self._granted(claim)
        if not card or card.thread is Thread.NONE or not granted.send_messages_in_threads:
            return False
        if card.thread is Thread.OPEN:
            return True
        channel = self._channel(claim, claim.game.channel_id)
        if not (granted.create_public_threads and channel.guild):
            return False
        thread = Thread.OPEN
        try:
            async with self._gate.place():
                await channel.get_partial_message(post_id).create_thread(
                    name=opportunities.title(card.about.number), auto_archive_duration=10080
                )
        except discord.HTTPException as error:
            if error.code != failures.THREAD_EXISTS:
                if isinstance(error, discord.Forbidden):
                    return False  # the whole channel may be shut to us, for now
                if not (failures.is_refusal(error) or failures.is_unsendable(error)):
                    raise
                thread = Thread.NONE
        await self._outbox.set_thread(card, thread)
        return thread is Thread.OPEN

    async def _send(
        self, claim: Claim, index: int, part: Part, channel_id: int, reply_to: int | None = None
    ) -> int | None:
        granted, message = self._granted(claim), part.message
        if message.embeds and granted.send_messages and not granted.embed_links:
            raise failures.LacksPermission("no Embed Links")
        if index == claim.row.parts_sent and (found := await self._look(claim, channel_id)):
            return found

        arguments = (message if granted.attach_files else replace(message, file=None)).to_send()
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user_id) for user_id in part.user_ids],
            roles=[discord.Object(part.role_id)] if part.role_id else False,
            replied_user=False,
        )
        if reply_to and granted.read_message_history:
            arguments["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=channel_id, fail_if_not_exists=False
            )
        # It names the channel, since in a new one the old nonce would only find the old message.
        nonce = f"{claim.row.nonce}{index:03x}{channel_id % 16**6:06x}"
        try:
            async with self._gate.place():
                return (await self._channel(claim, channel_id).send(nonce=nonce, **arguments)).id
        except discord.NotFound as error:
            if error.code != failures.UNKNOWN_MESSAGE:
                raise
            return None  # the nonce's message was posted, and has been deleted since

    async def _look(self, claim: Claim, channel_id: int) -> int | None:
        """Past the nonce's window, find what an earlier attempt may have posted.

        A server's announcements go one at a time, and each is recorded. So a message of ours that
        is newer than the last one recorded can only be this one.
        """
        attempted_at, me = claim.row.attempted_at, self._client.user
        if attempted_at is None or 0 <= self._outbox.now() - attempted_at < _NONCE_WINDOW:
            return None
        if not self._granted(claim).read_message_history:  # Discord would say "no messages"
            return None
        since = discord.utils.time_snowflake(
            text.moment(min(attempted_at, self._outbox.now()) - _CLOCK_SKEW)
        )
        after = discord.Object(max(since, claim.last_message_id))
        try:
            async with self._gate.place():
                async for seen in self._channel(claim, channel_id).history(
                    after=after, limit=_MOST_LOOKED_AT
                ):
                    if seen.author == me and not seen.is_system():
                        return seen.id
        except discord.Forbidden:
            return None
        await self._outbox.attempt_again(claim)
        return None

    def _channel(self, claim: Claim, channel_id: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id, guild_id=claim.row.server_id)

    def _granted(self, claim: Claim) -> discord.Permissions:
        return permissions.in_channel(self._client, claim.row.server_id, claim.game.channel_id)
