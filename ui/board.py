"""The board: the game at a glance, on one pinned message."""

from collections.abc import Sequence

from discord import ButtonStyle

from actions.board import Board
from actions.views import Listing
from rules.game import Game
from rules.opportunities import Opportunity
from rules.players import Person
from rules.sentences import amounts
from ui import controls, market, message, season, text
from ui.game import rank_line
from ui.message import Button, Message
from ui.text import Said, label, say


def board(shown: Board) -> Message:
    game = shown.game
    lead = [standing(game, shown.winners), *market.notes(game)]
    if shown.payday_at:
        lead.append(say("Next payday: {when}", when=text.soon(shown.payday_at)))
    fields = {
        say("Leaders"): text.fit(shown.leaders, show=rank_line),
        say("The Market"): _market(shown),
        say("Opportunity"): opportunity(shown.opportunity),
    }
    embed = message.embed(
        say("📌 The board · {name}", name=game.name),
        text.join("\n", lead),
        message.FIRM,
        fields,
        footer=label("Play opens your own screen. This board is updated within a minute."),
    )
    return Message(
        embeds=[embed], buttons=[Button(label("Play"), controls.PLAY, ButtonStyle.success)]
    )


def standing(game: Game, winners: Sequence[Person]) -> str:
    """Who has won, or what it takes to."""
    goal = season.goal(game)
    return season.won_by(winners) or (say("🏆 {goal}", goal=Said(goal)) if goal else "")


def _market(shown: Board) -> str:
    lines = next(text.split(map(_entry, shown.listings), text.FIELD - 40))
    if more := shown.open_entries - len(lines):
        lines.append(say("…and {count:,} more", count=more))
    return text.join("\n", lines) or say("Nothing is for sale.")


def _entry(listing: Listing) -> str:
    return say(
        "`#{number}` **{name}** · {price:,} {Agar} · {bidders} · {when}",
        number=listing.number,
        name=listing.bacterium.name,
        price=listing.price,
        bidders=text.count("{count:,} Bidder", "{count:,} Bidders", listing.bidders),
        when=text.until(listing.ends_at),
    )


def opportunity(auction: Opportunity | None) -> str:
    if not (auction and auction.is_open):
        return say("None is open.")
    return say(
        "Rewards: **{rewards}**\n{who} leads with {highest:,} {Wealth} · {when}"
        if auction.purchaser
        else "Rewards: **{rewards}**\nNo Bid yet · {when}",
        rewards=amounts(auction.rewards),
        who=auction.purchaser,
        highest=auction.highest,
        when=say("frozen") if auction.frozen else text.until(auction.closes_at),
    )
