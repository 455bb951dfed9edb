"""Performs an Act at the table: reads `most`, throws the dice and spends their seed (H4, H8)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from actions.core.table import Table, new_seed
from rules.house import acts, steps
from rules.house.acts import Act, Outcome
from rules.house.records import MayRoll
from rules.players import Player

F = TypeVar("F", bound=MayRoll)


def perform(table: Table, act: Act, players: Sequence[Player], facts: F) -> tuple[F, Outcome]:
    """Throw the dice and work out the changes. Do every check first, as a throw must count."""
    act = with_most(table, act, players)
    outcome = act.outcome(players, table.genes(), table.game.roll_seed)
    return spend_seed(table, facts, outcome) if outcome.throws else facts, outcome


def with_most(table: Table, act: Act, players: Sequence[Player]) -> Act:
    """Return the Act with what `most` reads. One that is not for all follows its own players."""
    if act.for_all:
        return replace(act, most=acts.most_among(players, act.steps))
    followed = [one.person for one in (*players, act.other) if one]
    most = {
        name: table.house_rules.most(name and table.settings.still_resource(name), but=followed)
        for name in steps.most_in(act.steps)
    }
    return replace(act, most=most)


def spend_seed(table: Table, facts: F, outcome: Outcome) -> F:
    """Reveal the seed in the record that is about to be written, and commit to a new one."""
    seed, number = table.game.roll_seed, table.log.last_number() + 1
    table.save_game(replace(table.game, roll_seed=new_seed(table.chance), last_roll=number))
    return replace(facts.with_dice(outcome), seed=seed, next_commitment=table.game.roll_commitment)
