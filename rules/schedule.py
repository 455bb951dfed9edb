"""The records of what the bot does by itself: paydays, grace after an outage, and freezing."""

from dataclasses import dataclass

from rules.core.clock import When
from rules.core.sentences import N_, Sentence, counted
from rules.log import Deed, Facts, Record


@dataclass(frozen=True)
class GraceGiven(Facts, deed=Deed.GRACE):
    until: int

    def sentence(self, record: Record) -> Sentence:
        words = N_(
            "The bot was down at the deadline of Opportunity #{opportunity}, which moved to {moment}."
        )
        if record.entry:
            words = N_(
                "The bot was down at the deadline of Entry #{entry}, which moved to {moment}."
            )
        return Sentence(words, moment=When(self.until))


class Froze(Facts, deed=Deed.FREEZE):
    def sentence(self, record: Record) -> Sentence:
        if record.entry:
            return Sentence("Entry #{entry} could not be settled, and was frozen.")
        return Sentence("Opportunity #{opportunity} could not be settled, and was frozen.")


@dataclass(frozen=True)
class Payday(Facts, deed=Deed.PAYDAY):
    agar: int
    wealth: int
    bacteria: int
    paydays: int = 1  # the amounts are of all these together

    def sentence(self, record: Record) -> Sentence:
        if self.paydays > 1 and self.bacteria:
            return Sentence(
                "{paydays:,} paydays at once, as the bot was late: {agar:,} {Agar}, {wealth:,} {Wealth} "
                "and, where there is room to spare, up to {bacteria:,} {Bacteria} for every "
                "active {player}."
            )
        if self.paydays > 1:
            return Sentence(
                "{paydays:,} paydays at once, as the bot was late: {agar:,} {Agar} and {wealth:,} "
                "{Wealth} for every active {player}."
            )
        if not self.bacteria:
            return Sentence(
                "Payday: {agar:,} {Agar} and {wealth:,} {Wealth} for every active {player}."
            )
        return counted(
            "Payday: {agar:,} {Agar}, {wealth:,} {Wealth} and, where there is room to spare, "
            "{count} {Bacterium} for every active {player}.",
            "Payday: {agar:,} {Agar}, {wealth:,} {Wealth} and, where there is room to spare, "
            "{count} {Bacteria} for every active {player}.",
            self.bacteria,
        )
