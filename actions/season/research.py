"""G1 and G2: dealing Targets, and Research."""

import string

from actions.core.action import atomic
from actions.core.table import Table
from rules.channel import News
from rules.log import Record
from rules.season import research as rules


@atomic()
def research(table: Table, bacterium: int) -> Record:
    facts, changes = rules.research(table.active_player(), bacterium, table.settings)
    record = table.record(facts, changes)
    table.post(News(items=[record.number]))
    return record


def new_target(table: Table) -> str:
    return "".join(sorted(table.chance.sample(string.ascii_uppercase, rules.LETTERS_IN_A_TARGET)))


def deal_targets(table: Table) -> None:
    """To those who have none. A Target stays for the dynasty, also while `research` is off."""
    table.players.set_targets({one: new_target(table) for one in table.players.without_target()})
