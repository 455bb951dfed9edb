"""Verifying a whole dynasty: its latest draw, and its Genes and Targets (L8)."""

from collections.abc import Sequence
from dataclasses import dataclass

from actions.core import lookups
from actions.core.action import query
from actions.core.table import Table
from actions.game import history
from rules.core.game import Game
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.log import Record
from rules.market.sales import Entry
from rules.opportunities import Opportunity
from storage.genes import Genes


@dataclass(frozen=True, slots=True)
class Verified:
    game: Game
    latest: Entry | Opportunity | Record | None
    # These stay empty while the seed is secret.
    bacteria: int = 0
    targets: int = 0
    wrong_genes: Sequence[int] = ()
    wrong_targets: Sequence[Person] = ()


@query(heavy=True)
def verify_dynasty(table: Table, dynasty: int) -> Verified:
    lookups.turn_to_dynasty(table, dynasty)
    try:
        latest = history.draw(None, None).work(table)
    except Refusal:
        if not table.game.gene_seed:
            raise
        latest = None
    if not table.game.revealed_gene_seed:
        return Verified(table.game, latest)
    genes = Genes(table)
    bacteria, targets = genes.check_bacteria(), genes.check_targets()
    people = list(table.people.numbered(targets.wrong).values())
    return Verified(table.game, latest, bacteria.drawn, targets.drawn, bacteria.wrong, people)
