"""What follows from any action or settlement, whatever it was. It is part of the same unit of work."""

from actions import risks, trades
from actions.table import Table
from rules.house_facts import Lapse
from rules.risks import Risk


def follow_up(table: Table) -> list[Risk]:
    """Returns the risks that the caller's answer must tell of."""
    if renamed := table.renamed:
        table.renamed = set()
        trades.lapse_all(table, Lapse.RENAMED, lambda offer: renamed.intersection(offer.bacteria))
    return risks.review(table)
