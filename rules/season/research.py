"""Research pays for Bacteria by their letters. Targets differ, so selling pays too (G1, G2)."""

from dataclasses import dataclass

from rules import players
from rules.core.books import FIRM, Changes, Memo, combine, move, pay
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence, Term
from rules.core.settings import Settings
from rules.log import Deed, Facts, Record
from rules.players import Player, own_bacterium

LETTERS_IN_A_TARGET = 3


@dataclass(frozen=True)
class Researched(Facts, deed=Deed.RESEARCH):
    matched: str  # the letters of the Target that its name held
    resource: str
    amount: int

    def sentence(self, record: Record) -> Sentence:
        return Sentence(
            "{actor} researched {a Bacterium} with {letters}, for {amount:,} {what}.",
            letters=tuple(self.matched),
            what=Term(self.resource),
        )


def letters_in(name: str) -> set[str]:
    return {letter.upper() for letter in name if letter.isascii() and letter.isalpha()}


def worth(name: str, target: str, settings: Settings) -> int:
    """Return 1, 4 or 9 times `research_reward`, for one, two or three of the Target's letters."""
    return len(letters_in(name).intersection(target)) ** 2 * settings.research_reward


def worth_to_you(name: str, target: str, settings: Settings) -> Sentence:
    amount = worth(name, target, settings)
    words = N_("worth {amount:,} {resource} to you") if amount else N_("of no use to you")
    return Sentence(words, amount=amount, resource=Term(settings.resources[0]))


def research(player: Player, number: int, settings: Settings) -> tuple[Researched, Changes]:
    if not (settings.research and player.target):
        raise Refusal("Research is off on this server.", N_("{The Firm} can turn `research` on."))
    bacterium, dish = own_bacterium(player, number)
    resource, amount = settings.resources[0], worth(bacterium.name, player.target, settings)
    if not amount:
        raise Refusal(
            "“{name}” holds no letter of your Target, {target}.",
            N_("`/profile` shows what each of yours is worth."),
            name=bacterium.name,
            target=player.target,
        )
    try:
        players.check_balance(player, resource, amount)
    except Refusal as refusal:  # the usual advice is for whoever gives
        raise Refusal("{cause}", cause=refusal.cause) from None
    matched = "".join(letter for letter in player.target if letter in letters_in(bacterium.name))
    return Researched(matched, resource, amount), combine(
        move(bacterium, dish, FIRM),
        pay(resource, amount, FIRM, player.person.account, Memo.RESEARCH),
    )
