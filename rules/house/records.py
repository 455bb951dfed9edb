"""The records of Acts, rolls, house rules and trades, as in `rules/firm/records.py` (H2–H6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.core.clock import InHours
from rules.core.sentences import N_, Sentence, joined
from rules.house import dice, steps, trades
from rules.house.dice import Dice
from rules.log import Deed, Facts, Record


@dataclass(frozen=True, kw_only=True)
class MayRoll(Facts):
    seed: str | None = None  # None if it rolled no dice
    next_commitment: str | None = None
    faces: Sequence[int] = ()
    rolled_for: Sequence[int] = ()  # people, in the order that the dice were thrown for them

    @property
    def all_dice(self) -> list[Dice]:
        """The dice that are thrown for each person."""
        raise NotImplementedError

    def throws(self) -> list[dice.Throw]:
        """Work out the throws again from the seed."""
        return dice.throw(self.seed or "", self.all_dice * len(self.rolled_for))

    def follows_from_seed(self) -> bool:
        return [roll.face for throw in self.throws() for roll in throw.rolls] == list(self.faces)

    def results(self) -> list[Sentence]:
        """Describe each throw as it was recorded, in order."""
        faces, said = iter(self.faces), []
        for thrown in self.all_dice * len(self.rolled_for):
            shown = [next(faces) for _ in range(thrown.number)]
            words = N_("{dice}: {total:,} (the dice showed {faces})")
            if len(shown) == 1 and not thrown.plus:
                words = N_("{dice}: {total:,}")
            each = joined(" · ", (Sentence("{face:,}", face=face) for face in shown))
            total = sum(shown) + thrown.plus
            said.append(Sentence(words, dice=str(thrown), total=total, faces=each))
        return said


@dataclass(frozen=True)
class Rolled(MayRoll, deed=Deed.ROLL):
    dice: str

    @property
    def all_dice(self) -> list[Dice]:
        return [dice.read(self.dice)]

    def sentence(self, record: Record) -> Sentence:
        return Sentence("{actor} rolled {result}.", result=self.results()[0])


@dataclass(frozen=True)
class Acted(MayRoll, deed=Deed.ACT):
    steps: str

    @property
    def all_dice(self) -> list[Dice]:
        return steps.dice_in(steps.stored(self.steps))

    @property
    def written(self) -> Sentence:
        return steps.written(steps.stored(self.steps))

    def sentence(self, record: Record) -> Sentence:
        return Sentence("{actor} acted: {steps}.", steps=self.written)


@dataclass(frozen=True)
class FirmActed(Acted, deed=Deed.FIRM_ACT):
    players: int

    def sentence(self, record: Record) -> Sentence:
        words = N_("{actor} acted on every active {player} ({count:,}): {steps}.")
        if record.subject:
            words = N_("{actor} acted on {subject}: {steps}.")
        return Sentence(words, count=self.players, steps=self.written)


@dataclass(frozen=True)
class RuleUsed(Acted, deed=Deed.DO):
    rule: str

    def sentence(self, record: Record) -> Sentence:
        return Sentence("{actor} used the house rule “{rule}”: {steps}.", steps=self.written)


@dataclass(frozen=True)
class RuleWritten(Facts, deed=Deed.ADD_RULE):
    """A house rule was written or rewritten. Its text is the record's reason."""

    rule: str
    steps: str
    cooldown_hours: float
    replaced: bool
    dropped_steps: str = ""  # those of the rule that it replaced, if this one has none
    dropped_hours: float = 0  # and likewise its cooldown

    with_reason = N_("{said} It reads:\n{reason}")  # a list or a heading must begin its line

    def sentence(self, record: Record) -> Sentence:
        words = N_("{actor} wrote the house rule “{rule}”.")
        if self.replaced:
            words = N_("{actor} rewrote the house rule “{rule}”.")
        parts = [Sentence(words, actor=record.actor, rule=self.rule)]
        if self.steps:
            parts.append(what_do_does(steps.stored(self.steps), self.cooldown_hours))
        if self.dropped_steps:
            dropped = steps.written(steps.stored(self.dropped_steps))
            parts.append(Sentence("Its steps were dropped: {steps}.", steps=dropped))
        if self.dropped_hours:
            span = InHours(self.dropped_hours)
            parts.append(Sentence("Its cooldown of {span} was dropped.", span=span))
        return joined(" ", parts)


def what_do_does(performed: steps.Steps, cooldown_hours: float) -> Sentence:
    words = N_("With `/do`: {steps}.")
    if cooldown_hours:
        words = N_("With `/do`, once in {span}: {steps}.")
    return Sentence(words, span=InHours(cooldown_hours), steps=steps.written(performed))


@dataclass(frozen=True)
class RuleRepealed(Facts, deed=Deed.REMOVE_RULE):
    rule: str

    def sentence(self, record: Record) -> Sentence:
        return Sentence("{actor} repealed the house rule “{rule}”.")


@dataclass(frozen=True)
class Offered(Facts, deed=Deed.OFFER):
    offer: int
    gives: str
    takes: str

    def sentence(self, record: Record) -> Sentence:
        return Sentence(
            "{actor} made offer #{offer} to {subject}: {gives} for {takes}.",
            gives=trades.written(steps.stored(self.gives)),
            takes=trades.written(steps.stored(self.takes)),
        )


@dataclass(frozen=True)
class Traded(Facts, deed=Deed.TRADE):
    offer: int

    def sentence(self, record: Record) -> Sentence:
        return Sentence("{actor} accepted offer #{offer}, and traded with {subject}.")


@dataclass(frozen=True)
class Declined(Facts, deed=Deed.DECLINE):
    offer: int
    by_its_maker: bool

    def sentence(self, record: Record) -> Sentence:
        if self.by_its_maker:
            return Sentence("{actor} withdrew offer #{offer} to {subject}.")
        return Sentence("{actor} declined offer #{offer} from {subject}.")


class Lapse(StrEnum):
    TIME = "time"
    RENAMED = "renamed"
    FORGOTTEN = "forgotten"
    DYNASTY = "dynasty"


@dataclass(frozen=True)
class Lapsed(Facts, deed=Deed.LAPSE):
    offer: int
    why: str

    def sentence(self, record: Record) -> Sentence:
        words = {
            Lapse.TIME: N_("Offer #{offer} lapsed, as its time was up."),
            Lapse.RENAMED: N_("Offer #{offer} lapsed, as {a Bacterium} in it was renamed."),
            Lapse.FORGOTTEN: N_("Offer #{offer} lapsed, as one side left the game."),
            Lapse.DYNASTY: N_("Offer #{offer} lapsed with the dynasty."),
        }
        return Sentence(words[Lapse(self.why)])
