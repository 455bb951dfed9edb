"""The race: each player's Score over time, up to any action."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.people import Person
from rules.season import victory as rules
from storage.stores import Stores

LEADERS_CHARTED = 10
Course = Sequence[tuple[int, int]]  # (time, Score) at each change


@dataclass(frozen=True, slots=True)
class Chart:
    """What a chart of the race shows."""

    start: int
    end: int
    courses: Mapping[Person, Course]  # of the leaders, best first
    players: int  # how many are in the race
    first: Sequence[Person]  # the winners, or else those who lead


def courses(stores: Stores, up_to: int) -> Mapping[int, Course]:
    """Return the course of each player who is active now, up to this action and best first."""
    scored = stores.game.settings.scored
    active = list(stores.players.scores(scored))
    found = rules.race(stores.ledger.payments(scored, up_to), active, stores.game.started_at)
    return dict(sorted(found.items(), key=lambda one: -one[1][-1][1]))


def chart(stores: Stores, everyone: Mapping[int, Course], end: int) -> Chart:
    """Pick the leaders from `courses`, for a chart that runs to the moment `end`."""
    numbers = list(everyone)[:LEADERS_CHARTED]
    people = stores.people.numbered(numbers)
    first = rules.highest({number: everyone[number][-1][1] for number in numbers})
    leaders = {people[number]: everyone[number] for number in numbers}
    return Chart(stores.game.started_at, end, leaders, len(everyone), [people[n] for n in first])
