"""Opportunities on screen: the post, its comments and result, and the Raise form."""

import discord

from actions.opportunities import Position
from actions.views import OpportunityView
from rules.books import Memo
from rules.log import Record
from rules.opportunities import Opportunity, Status
from rules.players import Person
from ui import buttons, message, records, text
from ui.market import SEED, notes
from ui.message import Message

BIDDING_CLOSED = "Bidding is closed."
TOTAL = "total"  # the id of the form's one field


def title(number: int) -> str:
    """O1: of the post, and of its thread."""
    return f"[Opportunity] #{number}"


def comment(person: Person, bid: int) -> str:
    """O2, to the letter."""
    return f"{text.name(person)}: My Bid is {bid}"


def card(view: OpportunityView, page: int | None = None) -> Message:
    """With a `page`, every Bid is there to be seen."""
    opportunity, game = view.opportunity, view.game
    lines = [f"{text.name(person)}: {bid:,}" for person, bid in opportunity.ranking]
    shown = buttons.page_of(
        lines,
        page or 0,
        lambda to: buttons.make_id("bids", to, *buttons.names(opportunity)),
        most=10,
    )
    bids = (
        text.fit(lines, rest=": see `/opportunity view`")
        if page is None
        else "\n".join(shown.lines)
    )
    lead = [f"Rewards: **{text.amounts(opportunity.rewards)}**"]
    fields = {"Bids, in Wealth": bids or "None"}
    if opportunity.is_open:
        lead += ["The highest Bid wins. The rest are refunded at the close."]
        lead += notes(game, frozen=opportunity.frozen)
        fields["Closes"] = text.when(opportunity.closes_at)
        if opportunity.purchaser:
            back = opportunity.rebate(game.settings)
            fields["If it closed now"] = (
                f"{text.name(opportunity.purchaser)} would pay {opportunity.highest - back:,} Wealth "
                f"and get {back:,} back."
            )
    else:
        lead.append(_outcome(view))
    colour = message.OPPORTUNITY if opportunity.is_open else message.ENDED
    fields[SEED] = f"`{opportunity.seed}`"
    embed = message.embed(title(opportunity.number), "\n".join(lead), colour, **fields)
    turning = page is not None and shown.footer
    embed.set_footer(text=shown.footer if turning else None)
    actions = buttons.raise_bid(opportunity, game.server_id)
    return Message(embeds=[embed], buttons=actions + (shown.buttons if turning else []))


def view_page(view: OpportunityView, page: int = 0) -> Message:
    made = card(view, page)
    if view.opportunity.is_open:
        return made
    following = buttons.open_the_next(view.opportunity)
    return Message(
        "No Opportunity is open. This was the last.", made.embeds, [following, *made.buttons]
    )


def _paid(ending: Record) -> int:
    return sum(payment.amount for payment in ending.changes.payments if payment.memo is Memo.PRICE)


def _outcome(view: OpportunityView) -> str:
    opportunity, ending = view.opportunity, view.ending
    assert ending
    if opportunity.status is Status.CANCELLED:
        return records.sentence(ending)
    said = "Nobody bid, so nobody gains the Rewards."
    if opportunity.purchaser:
        paid = _paid(ending)
        said = (
            f"{text.name(opportunity.purchaser)} is the Purchaser, and gains "
            f"**{text.amounts(opportunity.rewards)}**. Of a Bid of {opportunity.highest:,}, "
            f"they paid **{paid:,} Wealth** and got {opportunity.highest - paid:,} back."
        )
    if ending.reason:
        return f"{said}\n{records.sentence(ending)}"
    return said + (f"\nClosed by {text.name(ending.actor)}." if ending.actor else "")


def headline(opportunity: Opportunity) -> str:
    return f"Opportunity #{opportunity.number} is {opportunity.status}"


def _refunded(opportunity: Opportunity) -> list[tuple[Person, int]]:
    return opportunity.ranking[0 if opportunity.status is Status.CANCELLED else 1 :]


def result(view: OpportunityView) -> Message:
    opportunity, ending = view.opportunity, view.ending
    assert ending
    back = [f"{text.name(person)}: {bid:,} Wealth" for person, bid in _refunded(opportunity)]
    embed = message.embed(
        headline(opportunity),
        _outcome(view),
        message.OPPORTUNITY if ending.subject else message.ENDED,
        Got_their_Bid_back=text.fit(back, rest=": see `/history`"),
    )
    if view.game.ended_at is not None:
        return Message(embeds=[embed])
    commitment = f"`{ending.detail['next_commitment']}`"
    embed.add_field(name="Commitment for the next", value=commitment, inline=False)
    return Message(embeds=[embed], buttons=[buttons.open_the_next(opportunity)])


def notices(view: OpportunityView) -> dict[Person, str]:
    opportunity, ending = view.opportunity, view.ending
    assert ending
    told = {}
    if ending.subject:
        paid = _paid(ending)
        told[ending.subject] = (
            f"You won {text.amounts(opportunity.rewards)}. "
            f"You paid {paid:,} Wealth and got {opportunity.highest - paid:,} back."
        )
    for person, bid in _refunded(opportunity):
        told[person] = "You lost. " * bool(ending.subject) + f"Your {bid:,} Wealth is refunded."
    return {person: f"{headline(opportunity)}. {said}" for person, said in told.items()}


def closed(view: OpportunityView) -> Message:
    """The answer to `/opportunity close`. It is still open only if it has just frozen."""
    return view_page(view) if view.opportunity.is_open else result(view)


def opened(opportunity: Opportunity) -> Message:
    return Message(
        f"You opened **Opportunity #{opportunity.number}**, for {text.amounts(opportunity.rewards)}. "
        f"It closes {text.when(opportunity.closes_at)} at the earliest."
    )


def raised(position: Position) -> Message:
    opportunity = position.opportunity
    return Message(
        f"Your Bid is **{opportunity.highest:,}** and you lead, with {position.wealth:,} Wealth left. "
        f"If nobody raises, you pay {opportunity.highest - position.rebate:,} and get "
        f"{position.rebate:,} back at the close, {text.when(opportunity.closes_at)}."
    )


def raise_form(custom_id: str, number: int, position: Position | None) -> discord.ui.Modal:
    """Without a `position` (the database was slow, and a form cannot wait) it comes empty."""
    form = discord.ui.Modal(
        title=f"Raise on Opportunity #{number}", custom_id=custom_id, timeout=None
    )
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=TOTAL, max_length=40
    )
    hint = None
    if position:
        field.default = str(position.opportunity.highest + 1)
        hint = f"The highest Bid is {position.opportunity.highest:,}. You can go up to {position.most_bid:,}"
        hint += (
            "." if position.most_bid > position.opportunity.highest else ", which would not lead."
        )
    form.add_item(
        discord.ui.Label(text="Your new total Bid, in Wealth", description=hint, component=field)
    )
    form.stop()  # as with buttons, the answer is matched by its id, so it outlives a restart
    return form
