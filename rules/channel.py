"""What the bot posts in the game's channel: announcements, cards and the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.core.books import FIRM, Account

Item = TypeVar("Item")


class Topic(StrEnum):
    """Stored in the database: add to these, but never rename one."""

    CARD = "card"
    COMMENTS = "comments"
    BIDDING_CLOSED = "bidding_closed"
    RESULT = "result"
    READY = "ready"
    REMINDER = "reminder"
    WARNING = "warning"
    LEADING = "leading"
    FROZEN = "frozen"
    NEWS = "news"
    FIRM = "firm"
    REPORT = "report"
    VICTORY = "victory"
    STANDINGS = "standings"
    BOARD = "board"
    ENDING = "ending"


@dataclass(frozen=True)
class Announcement(Generic[Item]):
    about: Account = FIRM  # an Entry, an Opportunity or an offer; FIRM for the game at large
    items: Sequence[Item] = ()

    topic: ClassVar[Topic]
    read_item: ClassVar[Any] = int  # from its stored JSON
    most_items: ClassVar[int] = 0  # if above 0, those that pile up share a message, up to this


def load(topic: Topic, about: Account, items: Iterable[Any]) -> Announcement[Any]:
    kind = next(kind for kind in Announcement.__subclasses__() if kind.topic == topic)
    return kind(about, tuple(map(kind.read_item, items)))


class BidChange(NamedTuple):
    player: int
    bid: int
    outbid: int | None  # the player who led until then


class AtRisk(NamedTuple):
    player: int
    as_seller: bool
    as_bidder: bool


class NewCard(Announcement[int]):
    """A new item's has one item: who made it, or 0 for the bot. One that is posted anew has none."""

    topic = Topic.CARD


class NewBoard(Announcement[None]):
    topic = Topic.BOARD


class Comments(Announcement[BidChange]):
    """O2: changes of Bid."""

    topic, read_item, most_items = Topic.COMMENTS, BidChange._make, 15


class BiddingClosed(Announcement[None]):
    topic = Topic.BIDDING_CLOSED


class Result(Announcement[None]):
    topic = Topic.RESULT


class Ready(Announcement[None]):
    """T2: an item may now be settled by hand."""

    topic = Topic.READY


class Reminder(Announcement[int]):
    """T3: an Opportunity closes soon. Its one item is that closing time."""

    topic = Topic.REMINDER


class RiskWarning(Announcement[AtRisk]):
    """T5: full dishes could cost these players when an Entry ends."""

    topic, read_item = Topic.WARNING, AtRisk._make


class Leading(Announcement[int]):
    """The lead or its price has changed without a Raise. Its one item is the leader."""

    topic = Topic.LEADING


class Frozen(Announcement[None]):
    topic = Topic.FROZEN


class News(Announcement[int]):
    """Records of the log, by number, a line each."""

    topic, most_items = Topic.NEWS, 10


class FirmNews(Announcement[int]):
    """P7: one record of the Firm's, by number, with its reason and its changes."""

    topic = Topic.FIRM


class Report(Announcement[int]):
    """One record of a player's, by number, with its changes and its dice."""

    topic = Topic.REPORT


class SeasonEnding(Announcement[int]):
    """The season ends within a day. Its one item is the last day."""

    topic = Topic.ENDING


class Victory(Announcement[int]):
    """G4: its one item is the number of the victory's record."""

    topic = Topic.VICTORY


class Standings(Announcement[None]):
    topic = Topic.STANDINGS


class Thread(StrEnum):
    UNTRIED = "untried"
    OPEN = "open"
    NONE = "none"


class Card(NamedTuple):
    """The message that shows an Entry, an Opportunity or an offer, and is edited as that changes."""

    game_id: int
    about: Account
    channel_id: int | None
    message_id: int | None  # None while it waits in the outbox, or if it is gone for good
    thread: Thread
    version: int
    digest: str = ""  # of what its message shows, if that is known


class PostedBoard(NamedTuple):
    channel_id: int
    message_id: int | None  # None until it is posted
    digest: str  # of what it shows
    drawn_at: int
    pin_tried: bool = False
    pin_code: int | None = None  # 0 once it has been pinned, or the code of Discord's refusal


@dataclass(slots=True)
class Wakeup:
    """What a committed action leaves for the announcer and the schedule to do."""

    server_id: int
    announced: bool = False
    has_stale_card: bool = False
    due_at: int | None = None

    def due(self, moment: int) -> None:
        self.due_at = moment if self.due_at is None else min(moment, self.due_at)
