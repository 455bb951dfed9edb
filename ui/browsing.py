"""`/market browse`: the open Entries, in pages."""

from dataclasses import dataclass

from actions import views
from actions.views import Bookmark, Filter, Listing, MarketPage, Sort
from rules.clock import Deadline
from ui import market, message, paging, text
from ui.controls import Answer, Control, Hex, Press
from ui.message import Message
from ui.text import label, say

_SORTED = {
    Sort.ENDING: "Ending soonest first · /market bid to bid",
    Sort.PRICE: "Cheapest first · /market bid to bid",
    Sort.NEWEST: "Newest first · /market bid to bid",
}


@dataclass(frozen=True)
class Onward(Control, verb="on"):
    """Its numbers are in hexadecimal, and 0 for no filter, to leave room for a search."""

    entry: Hex
    ends_at: Hex
    sort: Sort
    seller_id: Hex
    max_price: Hex
    mine: bool
    search: str

    def answer(self, press: Press) -> Answer[MarketPage]:
        seller_id, max_price = self.seller_id or None, self.max_price or None
        wanted = Filter(self.search, seller_id, max_price, self.mine, self.sort)
        past = Bookmark(self.entry, self.ends_at, backwards=isinstance(self, Backward))
        return Answer(views.browse(wanted, past=past), browse, in_place=True)


class Backward(Onward, verb="up"):
    pass


@dataclass(frozen=True)
class TurnByNumber(Control, verb="browse"):
    """Only messages of the first release have it."""

    page: int
    sort: Sort
    seller_id: int | None
    max_price: int | None
    mine: bool
    search: str

    def answer(self, press: Press) -> Answer[MarketPage]:
        wanted = Filter(self.search, self.seller_id, self.max_price, self.mine, self.sort)
        return Answer(views.browse(wanted, self.page), browse, in_place=True)


def browse(found: MarketPage) -> Message:
    wanted, notes = found.wanted, market.notes(found.game)
    if not found.listings:
        empty = say("The Market is empty. `/market list` is how {a player} sells {a Bacterium}.")
        if wanted != Filter(sort=wanted.sort):
            empty = say("No open Entry matches that. `/market browse` alone shows them all.")
        body = text.join("\n", [empty, *notes])
        return Message(embeds=[message.embed(say("The Market"), body, message.MARKET)])

    def beyond(kind: type[Onward], listing: Listing) -> Onward:
        return kind(
            Hex(listing.number),
            Hex(listing.ends_at),
            wanted.sort,
            Hex(wanted.seller_id or 0),
            Hex(wanted.max_price or 0),
            wanted.mine,
            wanted.search,
        )

    embed = message.embed(
        say("The Market"),
        text.join("\n", notes),
        message.MARKET,
        dict(map(_field, found.listings)),
        footer=label(_SORTED[wanted.sort]),
    )
    turn = paging.turn(
        beyond(Backward, found.listings[0]),
        beyond(Onward, found.listings[-1]),
        back=found.earlier,
        on=found.more,
    )
    return Message(embeds=[embed], buttons=turn)


def _field(listing: Listing) -> tuple[str, str]:
    what = say(
        "**{name}** from {seller}", name=listing.bacterium.name, seller=listing.seller.called
    )
    bidders = text.count("{count:,} Bidder", "{count:,} Bidders", listing.bidders)
    return (
        say("Entry #{number} · {price:,} {Agar}", number=listing.number, price=listing.price),
        say(
            "{what}\n{bidders} (with you) · End Date: {ends}"
            if listing.bidding
            else "{what}\n{bidders} · End Date: {ends}",
            what=text.join(" · ", [what, text.worth(listing.bacterium.name)]),
            bidders=bidders,
            ends=Deadline(listing.ends_at),
        ),
    )
