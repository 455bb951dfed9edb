"""Writes thousands of records in one action, together. For a single one, use `Table.record`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from actions.core.table import Table
from rules.core.books import Changes
from rules.log import Facts, Record


class Draft(NamedTuple):
    facts: Facts
    involving: Collection[int]  # besides the actor
    changes: Changes = Changes()
    entry: int | None = None
    reason: str | None = None


def record_all(table: Table, drafts: Sequence[Draft]) -> range:
    """Write the records of a dynasty's ending, and return their numbers.

    Unlike `Table.record`, this looks for no winner and no risks, so a live game may not use it.
    """
    if table.game.ended_at is None:
        raise RuntimeError("record_all skips the aftermath, so the dynasty must have ended.")
    first, actor = table.log.last_number() + 1, table.actor
    numbers = range(first, first + len(drafts))
    records = [
        (
            Record(n, table.now, facts.deed, actor, entry=entry, reason=reason, detail=vars(facts)),
            {*([actor.number] if actor else []), *involving},
        )
        for n, (facts, involving, _, entry, reason) in zip(numbers, drafts, strict=True)
    ]
    table.log.append_all(records)
    table.ledger.post_all({n: one.changes for n, one in zip(numbers, drafts, strict=True)})
    return numbers
