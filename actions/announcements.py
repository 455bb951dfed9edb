"""The announcer's side of the outbox and the cards: what to send next, and what has been sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from actions import views
from actions.engine import Engine
from actions.table import Wakeup
from actions.views import EntryView, Gamestate, Leaderboard, OpportunityView
from rules.books import Account, Holder
from rules.game import Game
from rules.log import Record
from rules.players import Person
from storage import cards, games, log, market, opportunities, outbox, people
from storage.cards import Card as Card
from storage.cards import Thread as Thread
from storage.connection import Sql
from storage.connection import is_disk_error as is_disk_error
from storage.outbox import Announcement as Announcement
from storage.outbox import Topic as Topic

T = TypeVar("T")
Subject = EntryView | OpportunityView
LINES_ANNOUNCED = 10


@dataclass(frozen=True, slots=True)
class Claim:
    """The next announcement, as it stood before this attempt."""

    row: Announcement
    game: Game
    card: Card | None
    last_message_id: int


@dataclass(frozen=True, slots=True)
class Contents:
    """What an announcement speaks of, read when it is sent so that names are today's."""

    subject: Subject | None = None
    records: list[Record] = field(default_factory=list)
    people: dict[int, Person] = field(default_factory=dict)


class Outbox:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._read = engine.database.read
        self._write = engine.database.write
        self.now = engine.clock

    async def servers_waiting(self) -> set[int]:
        return await self._read(lambda sql: outbox.servers_waiting(sql) | cards.servers_stale(sql))

    async def greet(self, server_id: int) -> bool:
        """True the first time, unless the server has a game already."""
        return await self._write(
            lambda sql: not games.current(sql, server_id) and games.greet(sql, server_id)
        )

    async def claim(self, server_id: int) -> Claim | None:
        def work(sql: Sql) -> Claim | None:
            row = outbox.first(sql, server_id)
            if not row:
                return None
            if row.attempted_at is None:
                outbox.attempt(sql, row, self.now())
            game = games.get(sql, row.game_id)
            card = cards.find(sql, game, row.about)
            return Claim(row, game, card, outbox.last_message_id(sql, server_id))

        return await self._write(work)

    async def contents(self, claim: Claim) -> Contents:
        return await self._read(partial(_contents, claim))

    async def standings(self, game: Game, show: Callable[[Gamestate, list[Leaderboard]], T]) -> T:
        def work(sql: Sql) -> T:
            boards = [views.of_resource(sql, game, name) for name in game.settings.all_resources]
            return show(views.of_game(sql, game), boards)

        return await self._engine.read_long(game.server_id, work)

    async def attempt_again(self, claim: Claim) -> None:
        await self._write(lambda sql: outbox.attempt(sql, claim.row, self.now()))

    async def dms_sent(self, claim: Claim, mentions: list[int]) -> None:
        await self._write(lambda sql: outbox.set_mentions(sql, claim.row, mentions))

    async def sent(self, claim: Claim, part: int, message_id: int | None, *, last: bool) -> None:
        def work(sql: Sql) -> None:
            row, card = claim.row, claim.card
            outbox.part_sent(sql, row, part, message_id)
            if row.topic is Topic.CARD and card and message_id:
                current = row.attempted_at is None
                cards.posted(sql, card, claim.game.channel_id, message_id, current=current)
            if last:
                outbox.done(sql, row)

        await self._write(work)

    async def set_aside(self, claim: Claim, why: str) -> None:
        await self._write(lambda sql: outbox.set_aside(sql, claim.row, why))

    async def set_thread(self, card: Card, thread: Thread) -> None:
        await self._write(lambda sql: cards.set_thread(sql, card, thread))

    async def stale_cards(self, server_id: int) -> list[Card]:
        return await self._read(lambda sql: cards.stale(sql, server_id))

    async def card_now(self, card: Card) -> tuple[Card, Subject] | None:
        """None while announcements wait: results go out ahead of edits."""

        def work(sql: Sql) -> tuple[Card, Subject] | None:
            game = games.get(sql, card.game_id)
            if outbox.first(sql, game.server_id):
                return None
            now, subject = cards.find(sql, game, card.about), _subject(sql, game, card.about)
            if not (now and subject):
                raise LookupError(f"A card of nothing: {card.about}")
            return now, subject

        return await self._read(work)

    async def drawn(self, card: Card) -> None:
        await self._write(lambda sql: cards.drawn(sql, card))

    async def post_anew(self, card: Card, game: Game) -> None:
        def work(sql: Sql) -> None:
            cards.add(sql, game, card.about)
            outbox.add(sql, game, Topic.CARD, card.about, [], self.now())

        await self._write(work, lambda _: self._engine.tell(Wakeup(game.server_id, announced=True)))


def _contents(claim: Claim, sql: Sql) -> Contents:
    row, game = claim.row, claim.game
    if row.topic in (Topic.NEWS, Topic.FIRM):
        most = LINES_ANNOUNCED + 1 if row.topic is Topic.FIRM else 0
        return Contents(records=[log.get(sql, game, number, most=most) for number in row.items])
    if row.topic is Topic.FROZEN:  # reading the item may be the very thing that fails
        return Contents()
    named = [item[0] for item in row.items if isinstance(item, list)]
    if row.topic is Topic.COMMENTS:
        named += [outbid for _, _, outbid in row.items]
    return Contents(
        _subject(sql, game, row.about), people=people.numbered(sql, row.server_id, named)
    )


def _subject(sql: Sql, game: Game, about: Account) -> Subject | None:
    if about.holder is Holder.ENTRY and (entry := market.find(sql, game, about.number)):
        return views.of_entry(sql, game, entry)
    if about.holder is Holder.OPPORTUNITY and (
        found := opportunities.find(sql, game, about.number)
    ):
        return views.of_opportunity(sql, game, found)
    return None
