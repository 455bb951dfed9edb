"""The first screen: what I hold, what is at risk, what has happened lately, and what I can do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from actions import opportunities, play, players, views
from actions.play import Home, Purpose
from actions.views import Profile
from rules.books import Bacterium, Move, Payment
from rules.game import Game
from rules.log import Record
from rules.players import Person
from rules.sentences import Term
from ui import board, browsing, guide, message, records, season, text
from ui import opportunities as auction_screen
from ui import players as player_screen
from ui.controls import Answer, Control, Press, Response, marked
from ui.message import Button, Message
from ui.play.bacteria import ChooseBacterium
from ui.play.house import TurnOffers, TurnRules
from ui.play.turning import finish, from_play
from ui.text import label, say


@dataclass(frozen=True)
class Play(Control, verb="play"):
    def answer(self, press: Press) -> Answer[Home]:
        return Answer(play.home(), screen, in_place=True)


@dataclass(frozen=True)
class Join(Control, verb="join"):
    def answer(self, press: Press) -> Response:
        return finish(players.join(), _joined, press)


@dataclass(frozen=True)
class Unidle(Control, verb="unidle"):
    def answer(self, press: Press) -> Response:
        return finish(players.unidle(), player_screen.unidled, press)


@dataclass(frozen=True)
class OpenOpportunity(Control, verb="open"):
    def answer(self, press: Press) -> Response:
        return finish(opportunities.open_opportunity(), auction_screen.opened, press)


@dataclass(frozen=True)
class Help(Control, verb="help"):
    def answer(self, press: Press) -> Answer[Game]:
        return Answer(views.game(), guide.help_screen)


def screen(home: Home) -> Message:
    game, profile = home.game, home.profile
    unable = say("⛔ {why}", why=home.unable) if home.unable else ""
    if profile:
        title = say("{who}", who=profile.player.person.called)
        won = season.won_by(home.winners)
        lead = [won, unable, player_screen.balances(profile), _score(profile), _bacteria(profile)]
    else:
        title = say("Welcome to the White Market")
        lead = [
            say("Sell {Bacteria} and buy others for {Agar}, and bid your {Wealth} for Rewards."),
            board.standing(game, home.winners),
            unable or say("**Join** gives you what everyone starts with."),
        ]
    fields = {
        say("At risk"): player_screen.at_risk(profile, 500) if profile else "",
        say("The Market"): _market(home),
        say("Opportunity"): text.join("\n", [board.opportunity(home.opportunity), _my_bid(home)]),
        say("Lately"): _lately(home.lately, profile.player.person) if profile else "",
    }
    embed = message.embed(title, text.join("\n", lead), message.MARKET, fields)
    return Message(embeds=[embed], buttons=_buttons(home))


def _buttons(home: Home) -> list[Button]:
    primary, profile = ButtonStyle.primary, home.profile
    to_market = browsing.FIRST_PAGE.button(label("Market"), primary)
    always = [Play().button(label("Refresh")), Help().button(label("Help"))]
    if home.unable:
        return [to_market, *always]
    if not profile:
        return [Join().button(label("Join"), ButtonStyle.success), to_market, *always]
    if profile.player.idle:
        return [Unidle().button(label("Come back"), ButtonStyle.success), to_market, *always]

    buttons = [to_market]
    holds = any(profile.player.dishes.values())
    if holds and not profile.selling:
        buttons.append(ChooseBacterium(Purpose.SELL).button(label("Sell"), primary))
    if not home.opportunity:
        buttons.append(OpenOpportunity().button(label("Open an Opportunity"), primary))
    elif not home.opportunity.frozen:
        raising = auction_screen.Raise(home.game.server_id, *marked(home.opportunity))
        buttons.append(from_play(raising.button(label("Raise"), primary)))
    if holds and home.game.settings.research:
        buttons.append(ChooseBacterium(Purpose.RESEARCH).button(label("Research"), primary))
    if home.offers:
        offers = label("Offers ({count:,})", count=home.offers)
        buttons.append(TurnOffers().button(offers, ButtonStyle.success))
    if home.has_house_rules:
        buttons.append(TurnRules().button(label("House rules"), primary))
    if holds:
        buttons.append(ChooseBacterium(Purpose.DISCARD).button(label("Discard")))
    return [*buttons, *always]


def _joined(profile: Profile) -> Message:
    lines = [say("You have joined.")]
    if profile.game.settings.research:
        words = (
            "**Research** pays for {Bacteria} with letters of your Target. **Sell** the others, and "
            "look for yours in the **Market**."
        )
        lines.append(say(words))
    return Message(text.join(" ", lines))


def _score(profile: Profile) -> str:
    game, parts = profile.game, []
    if profile.score is not None:
        progress = season.progress(profile.score, profile.best_score, game)
        parts.append(say("Score: {progress}", progress=progress))
    if game.settings.research:
        parts.append(say("Target: **{target}**", target=profile.player.target))
    return text.join(" · ", parts)


def _bacteria(profile: Profile) -> str:
    player, settings = profile.player, profile.game.settings
    held = [one for dish in player.labels for one in player.dishes[dish]]
    heading = say(
        "You hold {held}, with room for {free:,} more.",
        held=text.count("{count:,} {Bacterium}", "{count:,} {Bacteria}", len(held)),
        free=player.free_places(settings),
    )

    def line(bacterium: Bacterium) -> str:
        return text.join(
            " · ", [say("- **{name}**", name=bacterium.name), text.worth(bacterium.name)]
        )

    return text.join("\n", [heading, text.fit(held, 700, show=line, most=6, rest="`/profile`")])


def _market(home: Home) -> str:
    count = text.count("{count:,} Entry is open.", "{count:,} Entries are open.", home.open_entries)
    lines: list[str] = [count if home.open_entries else say("Nothing is for sale.")]
    if home.profile and (entry := home.profile.selling):
        lines.append(
            say(
                "You sell **{name}** at {price:,} {Agar} · {bidders} · {when}",
                name=entry.bacterium.name,
                price=entry.price,
                bidders=text.count("{count:,} Bidder", "{count:,} Bidders", len(entry.bidders)),
                when=text.until(entry.ends_at),
            )
        )
    if home.profile and (bids := list(home.profile.player.market_bids)):
        entries = text.fit(
            bids, 150, show=lambda one: say("Entry #{number}", number=one), joint=", "
        )
        lines.append(say("You bid on {entries}.", entries=entries))
    return text.join("\n", lines)


def _my_bid(home: Home) -> str:
    if not (home.profile and home.profile.bid and home.opportunity):
        return ""
    if home.opportunity.purchaser == home.profile.player.person:
        price = home.opportunity.price(home.game.settings)
        return say("If nobody raises, you win and pay {price:,}.", price=price)
    return say("⚠️ Your Bid of {bid:,} is outbid.", bid=home.profile.bid)


def _lately(lately: Sequence[Record], person: Person) -> str:
    def line(record: Record) -> str:
        said = records.sentence(replace(record, reason=None))
        return text.join(
            " ", [say("- {when}:", when=text.stamp(record.at)), said, _gains(record, person)]
        )

    # `/history` has any that is longer.
    lines = [one for one in map(line, lately) if text.length(one) < 800]
    return text.join("\n", next(text.split(lines, 800)))


def _gains(record: Record, person: Person) -> str:
    def sign(line: Payment | Move) -> int:
        mine = [
            (one.holder, one.number) == person.account[:2] for one in (line.target, line.source)
        ]
        return mine[0] - mine[1]

    amounts = Counter[str]()
    for payment in record.changes.payments:
        amounts[payment.resource] += sign(payment) * payment.amount
    gains = [
        say("{amount:+,} {resource}", amount=amount, resource=Term(resource))
        for resource, amount in amounts.items()
        if amount
    ]
    gains += [
        say("+{name}" if sign(move) > 0 else "-{name}", name=move.bacterium.name)
        for move in record.changes.moves
        if sign(move)
    ]
    return say("You: **{gains}**", gains=text.join(", ", gains)) if gains else ""
