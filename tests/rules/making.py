"""Players to try the pure rules on, and what a rule's changes come to."""

from collections import Counter

from rules.core.books import Bacterium, Holder
from rules.core.people import Person
from rules.core.settings import Settings
from rules.players import Player

DEFAULTS = Settings()
SEED = "ab" * 32


def player(number, agar=10, wealth=100, dishes=(1, 1), **fields):
    if not isinstance(dishes, dict):
        dishes = dict(zip("ABCDEFGHIJ", dishes, strict=False))
    numbers = iter(range(100 * number, 100 * number + 100))
    held = {
        label: tuple(Bacterium(next(numbers), "GENE") for _ in range(n))
        for label, n in dishes.items()
    }
    return Player(
        Person(number, f"P{number}"),
        resources={"Agar": agar, "Wealth": wealth},
        dishes=held,
        **fields,
    )


def net(*changes, resource="Agar"):
    """What each account gains or loses: players by number, the rest by kind."""
    totals = Counter()
    for payment in (payment for step in changes for payment in step.payments):
        assert payment.amount > 0
        if payment.resource == resource:
            for account, sign in ((payment.source, -1), (payment.target, 1)):
                key = account.number if account.holder is Holder.PLAYER else account.holder.value
                totals[key] += sign * payment.amount
    return {key: total for key, total in totals.items() if total}
