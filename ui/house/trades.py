"""An offer on screen: its card with Accept and Decline, and how it ended."""

from discord import ButtonStyle

from actions.house import trades
from actions.house.trades import OfferView
from rules.core.clock import Deadline
from rules.core.people import Person
from rules.core.sentences import Term
from rules.house.steps import Steps, bacteria_in
from rules.house.trades import Status, written
from rules.log import Record
from rules.season.research import worth
from ui import records
from ui.core import message, text
from ui.core.controls import Answer, Control, Press
from ui.core.message import Message, holdups
from ui.core.text import label, say


class Accept(Control, verb="accept"):
    number: int
    made_at: int  # which tells it from another dynasty's offer of that number

    def answer(self, press: Press) -> Answer[Record]:
        return Answer(trades.accept(self.number, self.made_at), records.done)


class Decline(Control, verb="decline"):
    number: int
    made_at: int

    def answer(self, press: Press) -> Answer[Record]:
        return Answer(trades.decline(self.number, self.made_at), records.done)


def card(view: OfferView) -> Message:
    def in_full(side: Steps) -> str:
        """Nothing may be cut off, so the Bacteria go by number if their names do not fit."""
        named = say(written(side, view.bacteria))
        return named if text.length(named) <= 1700 else say(written(side))

    offer = view.offer
    lines: list[str] = [
        say("{who} gives: {side}", who=who, side=in_full(side))
        if offer.is_open
        else say("{who} gave: {side}", who=who, side=in_full(side))
        if offer.status is Status.ACCEPTED and not view.undone_by
        else say("{who} was to give: {side}", who=who, side=in_full(side))
        for who, side in ((offer.maker, offer.gives), (offer.taker, offer.takes))
    ]
    for giver, side in (
        ((offer.maker, offer.gives), (offer.taker, offer.takes)) if not view.ending else ()
    ):
        taker = offer.taker if giver == offer.maker else offer.maker
        if (target := view.targets.get(taker)) and (numbers := bacteria_in(side)):
            settings = view.game.settings
            total = sum(worth(view.bacteria[number].name, target, settings) for number in numbers)
            lines.append(
                say(
                    "For Research, what {who} would get is worth {amount:,} {resource}.",
                    who=taker,
                    amount=total,
                    resource=Term(settings.resources[0]),
                )
            )
    title = say("Offer #{number}", number=offer.number)
    if view.ending:
        ending = records.sentence(view.ending)
        if view.undone_by:
            ending = say(
                "{who} accepted offer #{number}, but action #{action} has undone that: everything "
                "went back.",
                who=offer.taker,
                number=offer.number,
                action=view.undone_by,
            )
        body = text.join("\n", [*lines, ending])
        return Message(embeds=[message.embed(title, body, message.ENDED)])
    terms = say(
        "Only {who} can accept, and either can decline. Nothing is held meanwhile. It lapses {moment}.",
        who=offer.taker,
        moment=Deadline(offer.lapses_at),
    )
    if not view.game.settings.trading:
        lines.append(say("⚠️ It cannot be accepted while `trading` is off."))
    buttons = [
        Accept(offer.number, offer.made_at).button(label("Accept"), ButtonStyle.success),
        Decline(offer.number, offer.made_at).button(label("Decline")),
    ]
    body = text.join("\n", [*lines, terms, *holdups(view.game)])
    return Message(embeds=[message.embed(title, body, message.HOUSE)], buttons=buttons)


def notices(view: OfferView) -> dict[Person, str]:
    """For whichever side did not just act."""
    offer, ending = view.offer, view.ending
    if not ending:
        return {
            offer.taker: say(
                "{who} has made you offer #{number}.", who=offer.maker, number=offer.number
            )
        }
    told = ending.subject if offer.status is not Status.LAPSED else None
    return {told: records.sentence(ending)} if told else {}


def offered(view: OfferView) -> Message:
    return Message(
        say(
            "Offer #{number} to {who} is posted in <#{channel}>. **Decline** there withdraws it.",
            number=view.offer.number,
            who=view.offer.taker,
            channel=view.game.channel_id,
        )
    )
