"""G1 and G2: dealing Targets, and Research."""

import string

from actions.core.action import atomic, query
from actions.core.suggestions import Held, Suggestion, held_by, known_bacterium, suggest
from actions.core.table import Table
from rules.channel import News
from rules.log import Record
from rules.season import research as season_research


@atomic()
def research(table: Table, bacterium: int) -> Record:
    facts, changes = season_research.research(table.active_player(), bacterium, table.settings)
    record = table.record(facts, changes)
    table.post(News(items=[record.number]))
    return record


def new_target(table: Table) -> str:
    return "".join(
        sorted(table.chance.sample(string.ascii_uppercase, season_research.LETTERS_IN_A_TARGET))
    )


def deal_targets(table: Table) -> None:
    """To those who have none. A Target stays for the dynasty, also while `research` is off."""
    table.players.set_targets({one: new_target(table) for one in table.players.without_target()})


@query()
def to_research(table: Table, typed: str) -> list[Suggestion[Held]]:
    """The most valuable first."""
    player = table.player(table.user_id)
    held = sorted(
        held_by(player),
        key=lambda one: -season_research.worth(one[1].name, player.target or "", table.settings),
    )
    return suggest(
        typed,
        held,
        known_bacterium,
        lambda n: season_research.research(table.active_player(), n, table.settings),
    )
