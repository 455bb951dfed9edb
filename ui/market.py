"""The Market on screen: an Entry's card and result, browsing, and a player's receipts."""

from discord import Embed

from actions.market import Receipt
from actions.views import EntryView, MarketPage
from rules.books import Holder, Memo
from rules.game import Game
from rules.log import Record
from rules.market import Entry, Status
from rules.players import Person
from ui import buttons, message, records, text
from ui.message import Message

HIATUS = "⏸️ The game is in Hiatus. Deadlines will move later by the length of the pause."
FROZEN = "⚠️ Frozen: it could not be settled. Every bid is safe, and the bot keeps trying."
MAKE_ROOM = "An active player can `/discard` to make room, and the Firm can give a dish."
SEED = "Seed, for /game verify"
_SEE_ALL = ": see `/market view`"


def card(view: EntryView) -> Message:
    names = [text.name(bidder) for bidder in view.entry.bidders]
    return _card(view, text.fit(names, joint=", ", rest=_SEE_ALL))


def _card(view: EntryView, bidders: str) -> Message:
    entry = view.entry
    if entry.is_open:
        offer = f"{text.bacterium(entry.bacterium)} for **{entry.price:,} Agar**"
        lead = [f"{text.name(entry.seller)} is selling {offer}."]
        lead += [_terms(entry), *notes(view.game, frozen=entry.frozen)]
    else:
        lead = [_outcome(view)]
    embed = message.embed(
        f"Market Entry #{entry.number}",
        "\n".join(lead),
        message.MARKET if entry.is_open else message.ENDED,
        Price="" if entry.is_open or entry.buyer else f"{entry.price:,} Agar",
        End_Date=text.when(entry.ends_at),
    )
    if bidders or not entry.bidders:
        nobody = "None yet" if entry.is_open else "None"
        name = f"Bidders ({len(entry.bidders):,})"
        embed.add_field(name=name, value=bidders or nobody, inline=False)
    embed.add_field(name="Draw commitment", value=f"`{entry.commitment}`", inline=False)
    return Message(embeds=[embed], buttons=buttons.bid_and_recall(entry))


def notes(game: Game, *, frozen: bool) -> list[str]:
    return [HIATUS] * (game.paused_at is not None) + [FROZEN] * frozen


def _terms(entry: Entry) -> str:
    rest = "The rest are refunded." if entry.loser_refund else "**The rest get nothing back.**"
    dropped = "" if entry.full_dish_refund else " **A Bidder with no room loses the Price.**"
    return f"One Bidder is drawn at random. {rest}{dropped}"


def _outcome(view: EntryView) -> str:
    entry, ending = view.entry, view.ending
    assert ending
    specimen, seller = text.bacterium(entry.bacterium), text.name(entry.seller)
    dish = ending.changes.moves[0].target.dish
    match entry.status:
        case Status.SOLD if entry.buyer:
            count = len(entry.in_the_draw)
            how = f"drawn from {count:,} Bidders" if count > 1 else "the only Bidder in the draw"
            return (
                f"{text.name(entry.buyer)}, {how}, bought {specimen} from {seller} "
                f"for **{entry.price:,} Agar**. It went to dish {dish}."
            )
        case Status.RETURNED:
            return f"No Bidder was left, so {specimen} went back to dish {dish} of {seller}."
        case Status.DESTROYED:
            return f"No Bidder was left and {seller} had no room, so {specimen} left the game."
    return f"{records.sentence(ending)}\n{specimen} went back to dish {dish} of {seller}."


def _add_seed(embed: Embed, entry: Entry) -> None:
    if entry.revealed_seed:
        embed.add_field(name=SEED, value=f"`{entry.revealed_seed}`", inline=False)


def _refunded(ending: Record) -> set[Person]:
    return {
        ending.people[payment.target.number]
        for payment in ending.changes.payments
        if payment.memo is Memo.REFUND and payment.target.holder is Holder.PLAYER
    }


def headline(entry: Entry) -> str:
    ends = {Status.SOLD: "sold", Status.CANCELLED: "cancelled"}
    return f"Entry #{entry.number} is {ends.get(entry.status, 'unsold')}"


def result(view: EntryView) -> Message:
    entry, ending = view.entry, view.ending
    assert ending
    refunded = _refunded(ending)

    def listed(people: list[Person]) -> str:
        return text.fit([text.name(person) for person in people], joint=", ", rest=_SEE_ALL)

    kept = [bidder for bidder in entry.bidders if bidder not in refunded and bidder != entry.buyer]
    back = listed([bidder for bidder in entry.bidders if bidder in refunded])
    fields = {
        "Paid": f"{entry.price:,} Agar to {text.name(entry.seller)}" if entry.buyer else "",
        f"Got their {entry.price:,} Agar back": back,
        f"Lost their {entry.price:,} Agar": listed(kept),
        "Dropped for full dishes": listed([one for one in entry.bidders if one in entry.dropped]),
    }
    if entry.status is Status.CANCELLED and entry.fee:
        fields["Listing Fee"] = f"{entry.fee:,} Agar back to {text.name(entry.seller)}"
    by = f"\nResolved by {text.name(ending.actor)}." if ending.actor and entry.revealed_seed else ""
    colour = message.MARKET if entry.buyer else message.ENDED
    embed = message.embed(headline(entry), _outcome(view) + by, colour, **fields)
    _add_seed(embed, entry)
    return Message(embeds=[embed])


def notices(view: EntryView) -> dict[Person, str]:
    """What the end of an Entry means for each of those in it."""
    entry, ending = view.entry, view.ending
    assert ending
    refunded = _refunded(ending)
    price, specimen = f"{entry.price:,} Agar", text.bacterium(entry.bacterium)
    told: dict[Person, list[str]] = {}
    if entry.buyer:
        told[entry.buyer] = [f"You won {specimen}, at {price}."]
    told.setdefault(entry.seller, []).append(
        f"You sold {specimen} for {price}." if entry.buyer else _outcome(view)
    )
    for bidder in entry.bidders:
        lines = told.setdefault(bidder, [])
        if bidder in entry.dropped:
            lines.append("You were dropped, as your dishes were full.")
        elif entry.buyer and bidder != entry.buyer:
            lines.append(f"You lost the draw for {specimen}.")
        if bidder in refunded:
            lines.append(f"Your {price} is refunded.")
        elif bidder != entry.buyer:
            lines.append(f"Your {price} is not refunded, by this Entry's terms.")
    return {person: f"{headline(entry)}. {' '.join(lines)}" for person, lines in told.items()}


def entry_page(view: EntryView, page: int = 0) -> Message:
    """The card with every Bidder, in pages."""
    entry = view.entry
    refunded = _refunded(view.ending) if view.ending else set()

    def line(place: int, bidder: Person) -> str:
        fates = {
            "the Buyer": bidder == entry.buyer,
            "dropped for full dishes": bidder in entry.dropped,
            "refunded": bidder in refunded,
        }
        fate = ", ".join(word for word, applies in fates.items() if applies)
        return f"`{place}` {text.name(bidder)}" + (f" · {fate}" if fate else "")

    lines = [line(place, bidder) for place, bidder in enumerate(entry.bidders, start=1)]
    shown = buttons.page_of(
        lines, page, lambda to: buttons.make_id("entry", to, *buttons.names(entry)), most=50
    )
    made = _card(view, bidders="")
    embeds = list(made.embeds)
    _add_seed(embeds[0], entry)
    if lines:
        bidders = message.embed(f"Bidders ({len(lines):,})", "\n".join(shown.lines), message.ENDED)
        embeds.append(bidders.set_footer(text=shown.footer))
    return Message(embeds=embeds, buttons=[*made.buttons, *shown.buttons])


def resolved(view: EntryView) -> Message:
    """The answer to `/market resolve`. The Entry is still open only if it has just frozen."""
    return entry_page(view) if view.entry.is_open else result(view)


def browse(found: MarketPage) -> Message:
    wanted = found.wanted

    def id_for(page: int) -> str:
        filters = (wanted.seller_id, wanted.max_price, int(wanted.mine), wanted.search)
        return buttons.make_id("browse", page, wanted.sort, *filters)

    empty = "The Market is empty. `/market list` puts a Bacterium up for sale."
    if wanted.search or wanted.seller_id or wanted.max_price or wanted.mine:
        empty = "No open Entry matches that. `/market browse` alone shows them all."
    lead = [] if found.listings else [empty]
    embed = message.embed(
        "The Market", "\n".join(lead + notes(found.game, frozen=False)), message.MARKET
    )
    for listing in found.listings:
        bidders = text.count(listing.bidders, "Bidder") + " (with you)" * listing.bidding
        embed.add_field(
            name=f"Entry #{listing.number} · {listing.price:,} Agar",
            value=f"**{text.escape(listing.bacterium.name)}** from {text.escape(listing.seller.name)}\n"
            f"{bidders} · ends {text.stamp(listing.ends_at)}",
            inline=False,
        )
    if found.listings:
        embed.set_footer(
            text=f"Page {found.page + 1} · sorted by {wanted.sort} · /market bid to bid"
        )
    turn = buttons.turn(
        id_for(found.page - 1), id_for(found.page + 1), back=found.page > 0, on=found.more
    )
    return Message(embeds=[embed], buttons=turn)


def listed(receipt: Receipt) -> Message:
    entry = receipt.entry
    return Message(
        f"You listed {text.bacterium(entry.bacterium)} at {entry.price:,} Agar as "
        f"**Entry #{entry.number}**, ending {text.when(entry.ends_at)}. "
        f"The Listing Fee was {entry.fee:,}, and you have {receipt.agar:,} Agar left."
    )


def bid_placed(receipt: Receipt) -> Message:
    entry = receipt.entry
    said = (
        f"You are a Bidder on **Entry #{entry.number}**, {text.bacterium(entry.bacterium)}. "
        f"{entry.price:,} Agar is held and you have {receipt.agar:,} left. "
        f"The draw is {text.stamp(entry.ends_at)}."
    )
    if receipt.no_room:
        stake = "refunded" if entry.full_dish_refund else "**not** refunded"
        said += (
            f"\n⚠️ You have no dish with room. If they are still full at the End Date you are dropped, "
            f"and {stake}. {MAKE_ROOM}"
        )
    return Message(said)


def recalled(receipt: Receipt) -> Message:
    return Message(
        f"You recalled your bid on **Entry #{receipt.entry.number}**. "
        f"{receipt.entry.price:,} Agar came back, and you have {receipt.agar:,}."
    )
