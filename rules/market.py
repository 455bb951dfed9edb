"""The Market: M1–M5. A lottery at a fixed Price, not an auction."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules import clock, draws
from rules.books import FIRM, Account, Bacterium, Changes, Holder, Memo, combine, move, pay
from rules.limits import MOST_AMOUNT
from rules.players import Person, Player, give_back, own_bacterium, transfer
from rules.refusal import Refusal
from rules.settings import AGAR, SALE_HOURS, Settings
from rules.values import check_range


class Status(StrEnum):
    OPEN = "open"
    SOLD = "sold"
    RETURNED = "returned"
    DESTROYED = "destroyed"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    seller: Person
    price: int
    bacterium: Bacterium
    ends_at: int
    fee: int
    loser_refund: bool
    full_dish_refund: bool
    seed: str = field(repr=False)  # secret until the draw
    bidders: tuple[Person, ...] = ()  # in the order that they bid
    status: Status = Status.OPEN
    frozen: bool = False  # T4
    dropped: frozenset[Person] = frozenset()
    buyer: Person | None = None
    ended_by: int | None = None  # the number of the record that ended it

    @property
    def escrow(self) -> Account:
        return Account(Holder.ENTRY, self.number)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def due_at(self) -> int:
        """M4 asks for a time past the End Date, not at it."""
        return self.ends_at + 1

    @property
    def commitment(self) -> str:
        return draws.commitment(self.seed)

    @property
    def revealed_seed(self) -> str | None:
        return None if self.status in (Status.OPEN, Status.CANCELLED) else self.seed

    @property
    def in_the_draw(self) -> tuple[Person, ...]:
        return tuple(bidder for bidder in self.bidders if bidder not in self.dropped)


def list_bacterium(
    seller: Player,
    bacterium_number: int,
    price: int,
    *,
    selling: Entry | None,
    number: int,
    seed: str,
    settings: Settings,
    now: int,
) -> tuple[Entry, Changes]:
    """M1."""
    if selling:
        raise Refusal(
            "You are already the Seller of Entry #{number}, which ends {ends}. "
            "You can list again once it is resolved.",
            number=selling.number,
            ends=clock.When(selling.ends_at),
        )
    check_range(price, 1, MOST_AMOUNT, "The Price")
    bacterium, dish = own_bacterium(seller, bacterium_number)
    _check_agar(seller, settings.listing_fee, "The Listing Fee is")
    entry = Entry(
        number=number,
        seller=seller.person,
        price=price,
        bacterium=bacterium,
        ends_at=now + clock.hours(settings.sale_hours),
        fee=settings.listing_fee,
        loser_refund=settings.loser_refund,
        full_dish_refund=settings.full_dish_refund,
        seed=seed,
    )
    return entry, combine(
        pay(AGAR, entry.fee, seller.person.account, FIRM, Memo.FEE),
        move(bacterium, dish, entry.escrow),
    )


def place_bid(entry: Entry, player: Player, settings: Settings) -> tuple[Entry, Changes]:
    """M2."""
    _check_live(entry)
    if player.person in entry.bidders:
        raise Refusal(
            "You are already a Bidder on Entry #{number}, with {price:,} Agar held. "
            "`/market recall` takes it back.",
            number=entry.number,
            price=entry.price,
        )
    if player.person == entry.seller and not settings.self_bidding:
        raise Refusal(
            "Entry #{number} is your own, and `self_bidding` is off here. Bid on another.",
            number=entry.number,
        )
    _check_agar(player, entry.price, f"Entry #{entry.number} costs")
    return (
        replace(entry, bidders=(*entry.bidders, player.person)),
        pay(AGAR, entry.price, player.person.account, entry.escrow, Memo.BID),
    )


def recall_bid(entry: Entry, person: Person) -> tuple[Entry, Changes]:
    """M3."""
    _check_live(entry)
    if person not in entry.bidders:
        raise Refusal(
            "You are not a Bidder on Entry #{number}, so there is nothing to Recall. "
            "`/profile` shows your bids.",
            number=entry.number,
        )
    others = tuple(bidder for bidder in entry.bidders if bidder != person)
    return replace(entry, bidders=others), _refund(entry, person)


def check_due(entry: Entry, now: int) -> None:
    if now < entry.due_at:
        raise Refusal(
            "Entry #{number} cannot be resolved until its End Date is past, {ends}.",
            number=entry.number,
            ends=clock.When(entry.ends_at),
        )


def resolve_sale(
    entry: Entry, players: Mapping[Person, Player], settings: Settings
) -> tuple[Entry, Changes]:
    """M4. `players` holds the Seller and the Bidders; an idle Seller counts as any other (M5)."""
    # 1. Remove every Bidder who has no dish with room.
    dropped = [bidder for bidder in entry.bidders if not players[bidder].has_room(settings)]
    steps = [
        _refund(entry, bidder) if entry.full_dish_refund else _forfeit(entry) for bidder in dropped
    ]
    entry = replace(entry, dropped=frozenset(dropped))
    bidders = entry.in_the_draw

    # 2. No Bidder left: back to the Seller or, with no room there, out of the game.
    if not bidders:
        seller = players[entry.seller]
        if seller.has_room(settings):
            steps.append(transfer(entry.bacterium, entry.escrow, seller))
            return replace(entry, status=Status.RETURNED), combine(*steps)
        steps.append(move(entry.bacterium, entry.escrow, FIRM))
        return replace(entry, status=Status.DESTROYED), combine(*steps)

    # 3. Otherwise one of them is the Buyer.
    buyer = bidders[draws.draw_buyer(entry.seed, len(bidders)).face - 1]
    others = [bidder for bidder in bidders if bidder != buyer]
    steps.append(transfer(entry.bacterium, entry.escrow, players[buyer]))
    steps.append(pay(AGAR, entry.price, entry.escrow, entry.seller.account, Memo.PRICE))
    if entry.loser_refund:
        steps.extend(_refund(entry, bidder) for bidder in others)
    elif others:
        # To the letter of the original: one stake has paid the Seller, one repays the Buyer.
        steps.append(_refund(entry, buyer))
        steps.append(_forfeit(entry, stakes=len(bidders) - 2))

    # 4. The Entry leaves the Market.
    return replace(entry, status=Status.SOLD, buyer=buyer), combine(*steps)


def cancel(entry: Entry, seller: Player) -> tuple[Entry, Changes]:
    """D4."""
    _check_open(entry)
    return replace(entry, status=Status.CANCELLED), combine(
        pay(AGAR, entry.fee, FIRM, entry.seller.account, Memo.FEE),
        *(_refund(entry, bidder) for bidder in entry.bidders),
        give_back(entry.bacterium, entry.escrow, seller),
    )


def extend(entry: Entry, hours: float, now: int) -> Entry:
    _check_live(entry)
    check_range(hours, SALE_HOURS.low, SALE_HOURS.high, "The hours")
    ends_at = entry.ends_at + clock.hours(hours)
    if ends_at <= now:  # it has been waiting, with `auto_settle` off
        raise Refusal(
            "The End Date of Entry #{number} was {ends}, so it would still be past. Give more hours.",
            number=entry.number,
            ends=clock.When(entry.ends_at),
        )
    return replace(entry, ends_at=ends_at)


def _refund(entry: Entry, bidder: Person) -> Changes:
    return pay(AGAR, entry.price, entry.escrow, bidder.account, Memo.REFUND)


def _forfeit(entry: Entry, stakes: int = 1) -> Changes:
    return pay(AGAR, stakes * entry.price, entry.escrow, FIRM, Memo.FORFEIT)


def _check_open(entry: Entry) -> None:
    if not entry.is_open:
        raise Refusal(
            "Entry #{number} has ended. `/market view` shows how, and `/market browse` what is left.",
            number=entry.number,
        )


def _check_live(entry: Entry) -> None:
    _check_open(entry)
    if entry.frozen:
        raise Refusal(
            "Entry #{number} is past its End Date, and frozen until it can be resolved. "
            "Every bid is safe. The bot keeps trying, and the Firm can cancel it.",
            number=entry.number,
        )


def _check_agar(player: Player, cost: int, costs: str) -> None:
    if player.has(AGAR) >= cost:
        return
    step = "Sell a Bacterium, or ask the Firm."
    if player.market_bids:
        entries = [f"#{number}" for number in player.market_bids]
        where = ", ".join(entries) if len(entries) <= 5 else f"{len(entries):,} Entries"
        step = "You have {held:,} more held on " + where + ": `/market recall` frees it."
    raise Refusal(
        costs + " {cost:,} Agar and you have {agar:,}. " + step,
        cost=cost,
        agar=player.has(AGAR),
        held=sum(player.market_bids.values()),
    )
