"""Dealing Targets, and researching a Bacterium against one (G1, G2)."""

import string

from actions.core.action import atomic, query
from actions.core.suggestions import Held, Suggestion, held_by, known_bacterium, suggest
from actions.core.table import Table
from rules.channel import News
from rules.core import draws
from rules.core.people import Person
from rules.log import Record
from rules.season import research as rules


@atomic()
def research(table: Table, bacterium: int) -> Record:
    player, seller = table.active_player(), None
    if table.settings.royalty_percent and player.find(bacterium):
        seller = table.market.last_sellers([bacterium]).get(bacterium)
    facts, changes = rules.research(player, bacterium, table.settings, seller)
    record = table.record(facts, changes, subject=seller if facts.royalty else None)
    return table.publish(News, record)


def research_what_is_left(table: Table) -> None:
    """Research every useful Bacterium for its owner, so that nobody must be online at the end (L4)."""
    owners = [one for one in table.players.everyone() if not one.person.erased]
    held = (one.number for owner in owners for dish in owner.dishes.values() for one in dish)
    if changes := rules.research_all(owners, table.market.last_sellers(held), table.settings):
        table.publish(News, table.record(rules.FinalResearch(len(changes.moves)), changes))


def new_target(table: Table, person: Person) -> str:
    """Deal a Target from the dynasty's seed, or by chance in a dynasty that has none (L8)."""
    if table.game.gene_seed:
        return draws.draw_target(table.game.gene_seed, person.number)
    return "".join(sorted(table.chance.sample(string.ascii_uppercase, rules.LETTERS_IN_A_TARGET)))


def deal_targets(table: Table) -> None:
    """Give a Target to each player without one. It lasts the dynasty, even if `research` is off."""
    people = table.people.numbered(table.players.without_target())
    table.players.set_targets({number: new_target(table, one) for number, one in people.items()})


@query()
def to_research(table: Table, typed: str) -> list[Suggestion[Held]]:
    """Suggest the caller's Bacteria, the most valuable first."""
    player, settings = table.player(table.user_id), table.settings

    def trial(number: int) -> None:
        rules.research(table.active_player(), number, settings)

    held = held_by(player)
    held.sort(key=lambda one: -rules.worth(one[1].name, player.target or "", settings))
    return suggest(typed, held, known_bacterium, trial)
