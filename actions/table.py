"""The game as one action sees it: who asks, what time it is, and the books to write in."""

import random
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules import players as player_rules
from rules.books import FIRM, Account, Changes
from rules.game import Game
from rules.log import Deed, Record
from rules.market import Entry
from rules.opportunities import Opportunity
from rules.players import Person, Player
from rules.refusal import Refusal
from rules.settings import Settings
from rules.values import one_line
from storage import (
    cards,
    games,
    ledger,
    log,
    market,
    opportunities,
    outbox,
    people,
    players,
    timers,
)
from storage.connection import Sql
from storage.outbox import Topic
from storage.timers import Task, Timer

_NO_CHANGES = Changes()


@dataclass(frozen=True, slots=True)
class Caller:
    server_id: int
    user_id: int
    name: str
    interaction_id: int | None = None
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()


@dataclass(slots=True)
class Wakeup:
    """What a committed action leaves for the announcer and the schedule to do."""

    server_id: int
    announced: bool = False
    touched_card: bool = False
    due_at: int | None = None

    def due(self, moment: int) -> None:
        self.due_at = moment if self.due_at is None else min(moment, self.due_at)


def new_seed(chance: random.Random) -> str:
    return chance.randbytes(32).hex()


def stored_name(name: str) -> str:
    return one_line(name)[:40] or "Unnamed"


class Table:
    def __init__(
        self, sql: Sql, game: Game, now: int, chance: random.Random, caller: Caller | None = None
    ) -> None:
        self.sql = sql
        self.game = game
        self.now = now
        self.chance = chance
        self.caller = caller  # None: the bot, by itself
        self.actor: Person | None = None
        self.wakeup = Wakeup(game.server_id)
        self._interaction_id = caller.interaction_id if caller else None

    @property
    def settings(self) -> Settings:
        return self.game.settings

    @property
    def time(self) -> int:
        return self.game.time(self.now)

    def genes(self) -> Iterator[str]:
        while True:
            yield "".join(self.chance.choices(string.ascii_uppercase, k=4))

    # Who is asking

    @property
    def user_id(self) -> int:
        assert self.caller, "the bot has no user id"
        return self.caller.user_id

    def meet_caller(self) -> None:
        """Before an Atomic Action: the books know the caller, by the name that they go by today."""
        assert self.caller, "the bot is not a person"
        name = stored_name(self.caller.name)
        self.actor = people.meet(self.sql, self.game.server_id, self.user_id, name)

    @property
    def person(self) -> Person:
        assert self.actor, "only an Atomic Action has an actor"
        return self.actor

    @property
    def is_firm(self) -> bool:
        """P7."""
        caller = self.caller
        return bool(caller and (caller.manages_server or self.game.firm_role_id in caller.role_ids))

    def check_firm(self) -> None:
        if not self.is_firm:
            role = " or the Firm role" if self.game.firm_role_id else ""
            raise Refusal(
                f"Only the Firm can do that: it takes Manage Server{role}. Ask one of them."
            )

    def check_running(self) -> None:
        """D1."""
        if self.game.paused_at is not None:
            raise Refusal(
                "The game is in Hiatus, and its deadlines wait with it. "
                "You can act again after the Firm's `/firm resume`."
            )

    def me(self) -> Player:
        return joined(players.find(self.sql, self.game, self.person.number))

    def active_player(self) -> Player:
        """The caller, if they may act now."""
        player = self.me()
        self.check_running()
        player_rules.check_active(player)
        return player

    def check_player_or_firm(self) -> None:
        self.check_running()
        if not self.is_firm:
            self.active_player()

    # Finding things

    def find_person(self, user_id: int) -> Person | None:
        return people.find(self.sql, self.game.server_id, user_id)

    def find_player(self, user_id: int) -> Player | None:
        person = self.find_person(user_id)
        return players.find(self.sql, self.game, person.number) if person else None

    def player(self, user_id: int) -> Player:
        player = self.find_player(user_id)
        if user_id == self.user_id:
            return joined(player)
        if not player:
            raise Refusal("That member is not a player in this dynasty. They can `/join` it.")
        return player

    def holdings(self, person: Person) -> Player:
        return players.get(self.sql, self.game, person.number)

    def entry(self, number: int, mark: str = "") -> Entry:
        entry = market.find(self.sql, self.game, number) if is_storable(number) else None
        _check_mark(entry, mark)
        if not entry:
            raise missing(
                "Entry", number, market.last_number(self.sql, self.game), "/market browse"
            )
        return entry

    def opportunity(self, number: int | None = None, mark: str = "") -> Opportunity:
        """The latest, unless a number is given."""
        last = opportunities.last_number(self.sql, self.game)
        wanted = last if number is None else number
        found = opportunities.find(self.sql, self.game, wanted) if is_storable(wanted) else None
        _check_mark(found, mark)
        if not last:
            raise Refusal("No Opportunity has been opened yet. `/opportunity open` starts one.")
        if not found:
            raise missing("Opportunity", wanted, last, "/opportunity view")
        return found

    def open_dynasty(self, number: int | None) -> None:
        """Turn a query to a past dynasty."""
        if number is not None:
            if not 1 <= number <= self.game.dynasty:
                raise missing("dynasty", number, self.game.dynasty, "/game status")
            self.game = games.dynasty(self.sql, self.game.server_id, number) or self.game

    # Writing

    def record(
        self,
        deed: Deed,
        changes: Changes = _NO_CHANGES,
        *,
        subject: Person | None = None,
        involving: Iterable[Person] = (),
        entry: int | None = None,
        opportunity: int | None = None,
        undoes: int | None = None,
        reason: str | None = None,
        **detail: Any,
    ) -> Record:
        """Write an action in the log and carry out its changes."""
        actor = self.actor
        number = log.last_number(self.sql, self.game) + 1
        record = Record(
            number, self.now, deed, actor, subject, entry, opportunity, undoes, reason, detail
        )
        named = {person.number for person in (actor, subject, *involving) if person}
        log.append(self.sql, self.game, record, named | changes.players, self._interaction_id)
        self._interaction_id = None  # an action of several records is known by its first
        return replace(record, changes=ledger.post(self.sql, self.game, number, changes))

    def save_game(self, **changed: Any) -> None:
        self.game = replace(self.game, **changed)
        games.save(self.sql, self.game)

    def announce(self, topic: Topic, about: Account = FIRM, *items: Any) -> None:
        outbox.add(self.sql, self.game, topic, about, list(items), self.now)
        self.wakeup.announced = True

    def post_card(self, about: Account) -> None:
        cards.add(self.sql, self.game, about)
        self.announce(Topic.CARD, about)

    def touch_card(self, about: Account) -> None:
        cards.touch(self.sql, self.game, about)
        self.wakeup.touched_card = True

    def touch_open_cards(self) -> None:
        for entry in market.open_entries(self.sql, self.game):
            self.touch_card(entry.escrow)
        if opportunity := opportunities.current(self.sql, self.game):
            self.touch_card(opportunity.escrow)

    def set_timer(self, duty: Task, number: int, deadline: int) -> None:
        # One set for the past runs now: being late from birth, it is no sign of an outage (D2).
        self.put_timer(Timer(duty, number, max(deadline, self.time), deadline))

    def put_timer(self, timer: Timer) -> None:
        timers.put(self.sql, self.game, timer)
        self.wakeup.due(timer.due_at)


def joined(player: Player | None) -> Player:
    if not player:
        raise Refusal("You have not joined this game yet. `/join` gets you started.")
    return player


def is_storable(number: int) -> bool:
    return 0 < number < 2**63


def missing(what: str, number: int, last: int, command: str) -> Refusal:
    so_far = f"The last is #{last}" if last else "There is none yet"
    return Refusal(f"There is no {what} #{number}. {so_far}: see `{command}`.")


def _check_mark(found: Entry | Opportunity | None, mark: str) -> None:
    """A button carries the start of a commitment as its mark, since each dynasty has a #1."""
    if mark and not (found and found.commitment.startswith(mark)):
        raise Refusal(
            "That button belongs to an earlier game. "
            "`/market browse` and `/opportunity view` show what is open now."
        )
