"""What importing a roster changes: the difference between a row and the player as they are."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from rules import firm
from rules.books import FIRM, UNNUMBERED, Account, Bacterium, Changes, DishChange, combine, move
from rules.players import Player
from rules.refusal import Refusal
from rules.settings import Settings
from rules.values import fold

REFUSED = "Nothing was imported. Mend the file and send it again:"


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet counts them
    player: str  # as written: an id, a mention or a name
    resources: Mapping[str, int]  # without those whose cell is empty
    dishes: Mapping[str, list[str]]  # label: the names of its Bacteria


@contextmanager
def cell(row: int, column: str) -> Iterator[None]:
    """Says where in the file a refusal comes from."""
    try:
        yield
    except Refusal as cause:
        raise Refusal(
            "Row {row}, column {column}: {cause}", row=row, column=column, cause=cause
        ) from None


def apply_row(row: Row, player: Player, settings: Settings) -> Changes:
    steps = []
    for column, amount in row.resources.items():
        with cell(row.number, column):
            resource = settings.resource(column)
            steps.append(firm.adjust(player, resource, amount - player.has(resource)))

    leaving: list[tuple[Bacterium, Account]] = []
    arriving: list[tuple[str, Account]] = []
    new_dishes: list[DishChange] = []
    for typed, names in row.dishes.items():
        label = player.label(typed)
        if not label and not names:
            continue
        with cell(row.number, f"Dish {typed}"):
            if not label:
                label = typed
                new_dishes.append(DishChange(player.person.number, label, added=True))
                firm.check_dish_count(player, more=len(new_dishes))
            dish = player.person.dish(label)
            held = [(bacterium, dish) for bacterium in player.dishes.get(label, ())]
            # Exact spellings pair off first, so that `abc` and `ABC` each keep their number.
            unmatched = [name for name in names if not _take(held, name, exactly=True)]
            missing = [name for name in unmatched if not _take(held, name)]
            if missing and len(names) > settings.dish_capacity:
                raise Refusal(
                    "{count} Bacteria would overfill a dish that holds {capacity}. "
                    "Move some to another dish, or raise `dish_capacity`.",
                    count=len(names),
                    capacity=settings.dish_capacity,
                )
        leaving += held
        arriving += [(name, dish) for name in missing]

    for name, dish in arriving:
        # A name that leaves one of the player's dishes for another is the same Bacterium.
        bacterium, source = _take(leaving, name) or (Bacterium(UNNUMBERED, name), FIRM)
        steps.append(move(bacterium, source, dish))
    steps += [move(bacterium, source, FIRM) for bacterium, source in leaving]
    return combine(Changes(dishes=tuple(new_dishes)), *steps)


def _take(
    held: list[tuple[Bacterium, Account]], name: str, *, exactly: bool = False
) -> tuple[Bacterium, Account] | None:
    for index, (bacterium, _) in enumerate(held):
        if bacterium.name == name or (not exactly and fold(bacterium.name) == fold(name)):
            return held.pop(index)
    return None
