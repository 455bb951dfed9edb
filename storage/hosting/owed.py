"""Works out again what a record's steps should have paid, for the audit.

It does not call `rules/house/acts.py`, so that a mistake there shows here.
"""

import itertools
from collections import Counter

from rules.core.limits import MAX_BALANCE
from rules.core.spelling import fold
from rules.house import forms, formulas
from rules.house.forms import Adjust, Hand, If, Needs, Set, Steps, Table, They
from rules.house.formulas import BACTERIA, COMPARISONS, Amount, Holding, Leaf, Whose
from rules.house.records import Acted

Amounts = Counter[tuple[int, str]]  # by player and folded Resource, as its spelling may change


class _Mismatch(Exception):
    """The record is not one that its steps could have made."""


def owed(facts: Acted, steps: Steps, before: Amounts) -> Amounts | None:
    """Return each player's gains, or None if the steps did not throw just the recorded dice."""
    gains: Amounts = Counter()
    throws, faces, seen = iter(facts.each_throw()), iter(facts.faces), iter(facts.seen)
    other = facts.other or 0

    def has(player: int, resource: str) -> int:
        return before[player, fold(resource)] + gains[player, fold(resource)]

    def fitted(player: int, resource: str, gain: int) -> int:
        balance = has(player, resource)
        return max(-balance, min(gain, max(0, MAX_BALANCE - balance)))

    def perform(these: Steps, player: int) -> None:
        def look_up(leaf: Leaf) -> int:
            match leaf:
                case Amount():
                    return facts.amount
                case Holding(resource, whose) if resource == BACTERIA or whose is Whose.MOST:
                    return next(seen, 0)  # the ledger does not show these
                case Holding(resource, whose):
                    return has(other if whose is Whose.THEIR else player, resource)
            if next(throws, None) != (player, leaf):
                raise _Mismatch
            return leaf.total(list(itertools.islice(faces, leaf.number)))

        for step in these:
            values = [max(0, formulas.evaluate(one, look_up)) for one in forms.values_of(step)]
            whom, step = (other, step.step) if isinstance(step, They) else (player, step)
            match step:
                case Adjust(sign, _, resource):
                    gains[whom, fold(resource)] += fitted(whom, resource, sign * values[0])
                case Set(resource):
                    gain = values[0] - has(whom, resource)
                    gains[whom, fold(resource)] += fitted(whom, resource, gain)
                case Hand(sign, _, resource):
                    gain = fitted(player, resource, -fitted(other, resource, -sign * values[0]))
                    gains[player, fold(resource)] += gain
                    gains[other, fold(resource)] -= gain
                case Needs(condition) if not COMPARISONS[condition.comparison](*values):
                    raise _Mismatch
                case If(condition, then, otherwise):
                    holds = COMPARISONS[condition.comparison](*values)
                    perform(then if holds else otherwise, player)
                case Table():
                    perform(step.steps_for(values[0]), player)

    try:
        for player in facts.rolled_for:
            perform(steps, player)
    except _Mismatch:
        return None
    return None if next(throws, None) else gains
