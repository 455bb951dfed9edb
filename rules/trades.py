"""H5: an offer between two players, which holds nothing, and swaps all or nothing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules import acts, clock, firm, matching, values
from rules import steps as step_rules
from rules.books import Account, Bacterium, Changes, Holder, combine
from rules.dice import Dice
from rules.limits import MOST_OFFERS
from rules.players import Person, Player, transfer
from rules.refusal import Refusal
from rules.sentences import Sentence, Term, joined
from rules.settings import Settings
from rules.steps import Adjust, Remove, Step, Steps

LIFETIME = 24 * clock.HOUR


class Status(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Offer:
    """Each side is the steps that take its things from whoever gives them."""

    number: int
    maker: Person
    taker: Person
    gives: Steps
    takes: Steps
    made_at: int
    lapses_at: int
    status: Status = Status.OPEN
    ended_by: int | None = None  # the number of the record that ended it

    @property
    def account(self) -> Account:
        """Which names its card. Nothing is ever held in it."""
        return Account(Holder.OFFER, self.number)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def bacteria(self) -> list[int]:
        return step_rules.bacteria_in(self.gives + self.takes)


def read_side(text: str | None, settings: Settings) -> Steps:
    """A list such as `5 Agar, #3`."""
    if not text or not text.strip():
        return ()
    text = re.sub(r"([#＃] ?\d+)[,，]", r"\1, ", text)  # so that #3,500 Agar is not read as 3,500
    return step_rules.read_each(text, lambda item: _read_item(item, settings))


def _read_item(text: str, settings: Settings) -> Step:
    right = Sentence("Write it like “5 {Agar}” or “#3”.")
    if number := matching.number(text):
        if text[0] not in "#＃":
            raise Refusal("a number alone could be an amount or {a Bacterium}.", right)
        return Remove(number)
    if values.split_sign(text)[0]:
        raise Refusal("a trade takes no signs, as `give` and `take` say which way.", right)
    try:
        amount, resource = step_rules.read_amount(text, settings)
    except Refusal as refusal:
        raise Refusal("{cause}", right, cause=refusal.cause) from None
    if isinstance(amount, Dice):
        raise Refusal("a trade takes no dice.", right)
    return Adjust(-1, amount, resource)


def written(side: Steps, known: Mapping[int, Bacterium] | None = None) -> Sentence:
    def item(step: Step) -> object:
        if isinstance(step, Adjust):
            return Sentence(
                "{amount:,} {resource}", amount=step.amount, resource=Term(step.resource)
            )
        (number,) = step_rules.bacteria_in([step])
        return known[number] if known else Sentence("{Bacterium} #{number}", number=number)

    return joined(", ", map(item, side)) if side else Sentence("nothing")


def offer(
    maker: Player,
    taker: Player,
    sides: tuple[Steps, Steps],
    *,
    number: int,
    open_now: int,
    settings: Settings,
    now: int,
) -> Offer:
    if maker.person == taker.person:
        raise Refusal("You cannot trade with yourself.", "Choose another {player}.")
    if not any(sides):
        raise Refusal("That offer is of nothing, for nothing.", "Fill in `give`, `take` or both.")
    if open_now >= MOST_OFFERS:
        raise Refusal(
            "You have {count} offers open, which is the limit.",
            "**Decline** withdraws one.",
            count=open_now,
        )
    made = Offer(number, maker.person, taker.person, *sides, made_at=now, lapses_at=now + LIFETIME)
    swap(made, maker, taker, settings, maker.person)  # which refuses what Accept would refuse
    return made


def check_allowed(settings: Settings) -> None:
    if not settings.trading:
        raise Refusal("Trading is off on this server.", "{The Firm} can turn `trading` on.")


def check_open(offer: Offer) -> None:
    words = {
        Status.ACCEPTED: "Offer #{number} has been accepted already.",
        Status.DECLINED: "Offer #{number} has been declined.",
        Status.LAPSED: "Offer #{number} has lapsed.",
    }
    if not offer.is_open:
        raise Refusal(words[offer.status], "`/history` shows it.", number=offer.number)


def swap(offer: Offer, maker: Player, taker: Player, settings: Settings, asker: Person) -> Changes:
    """Each must have all that they give. It leaves both first, so full dishes can swap one for one."""
    check_allowed(settings)
    for player in (maker, taker):
        if player.idle:
            raise Refusal("{who} is idle, and cannot trade.", who=player.person)
    given, taken = (
        acts.Act(side, settings, written=written).perform([player], iter(()), seed="")[0]
        if side
        else Changes()
        for side, player in ((offer.gives, maker), (offer.takes, taker))
    )
    return combine(
        _hand_over(given, acts.after(taker, taken), settings, asker),
        _hand_over(taken, acts.after(maker, given), settings, asker),
    )


def _hand_over(leaving: Changes, receiver: Player, settings: Settings, asker: Person) -> Changes:
    """What would have left the game goes to the receiver instead."""
    handed = []
    for payment in leaving.payments:
        try:
            firm.check_balance(receiver, payment.resource, payment.amount)
        except Refusal as refusal:
            raise Refusal("{cause}", cause=refusal.cause) from None
        handed.append(Changes(payments=(payment._replace(target=receiver.person.account),)))
        receiver = acts.after(receiver, handed[-1])
    for bacterium, dish, _ in leaving.moves:
        if not receiver.has_room(settings):
            why = acts.no_room(receiver)
            step = why.step if receiver.person == asker else ""
            raise Refusal("{bacterium}: {cause}", step, bacterium=bacterium, cause=why.cause)
        handed.append(transfer(bacterium, dish, receiver))
        receiver = acts.after(receiver, handed[-1])
    return combine(*handed)
