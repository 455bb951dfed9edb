"""Reads steps back in plain words, so that whoever writes a rule can see what it will do (H12)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.core.sentences import N_, Sentence, Term, joined
from rules.core.values import tidy
from rules.house import forms, formulas, tables
from rules.house.forms import (
    IT,
    Add,
    Adjust,
    Hand,
    If,
    Move,
    Needs,
    Remove,
    Rename,
    Row,
    Set,
    Step,
    Table,
    They,
)
from rules.house.formulas import Amount, Condition, Formula, Holding, Operation, Value, Whose

# These have no verb, which would have to agree with a game's name for a Resource.
_COMPARED = {
    "<": N_("{left} below {right}"),
    "<=": N_("{left} at or below {right}"),
    "=": N_("{left} equal to {right}"),
    "!=": N_("{left} different from {right}"),
    ">=": N_("{left} at or above {right}"),
    ">": N_("{left} above {right}"),
}
_WORKED_OUT = {
    "+": N_("{left} plus {right}"),
    "-": N_("{left} minus {right}"),
    "*": N_("{left} times {right}"),
    "/": N_("{left} divided by {right}, rounded down"),
    "min": N_("the lowest of {left} and {right}"),
    "max": N_("the highest of {left} and {right}"),
}
_HELD = {
    Whose.OWN: N_("your {resource}"),
    Whose.THEIR: N_("the other {player}'s {resource}"),
    Whose.MOST: N_("the most {resource} that any active {player} has"),
}
_BACTERIA_HELD = {
    Whose.OWN: N_("your number of {Bacteria}"),
    Whose.THEIR: N_("the other {player}'s number of {Bacteria}"),
    Whose.MOST: N_("the most {Bacteria} that any active {player} has"),
}


def explained(steps: Sequence[Step]) -> list[Sentence]:
    """Return the lines of a Markdown list, in which a branch's steps are indented."""
    return [joined("  " * depth + "- ", ("", line)) for depth, line in _lines(steps, 0)]


def _lines(steps: Sequence[Step], depth: int) -> Iterator[tuple[int, Sentence]]:
    for step in steps:
        if isinstance(step, If):
            yield depth, Sentence("With {condition}:", condition=_condition(step.condition))
            yield from _lines(step.then, depth + 1)
            if step.otherwise:
                yield depth, Sentence("Otherwise:")
                yield from _lines(step.otherwise, depth + 1)
        elif isinstance(step, Table):
            yield depth, Sentence("Roll {roll}:", roll=_value(step.roll))
            chances = tables.chances(step)
            for index, row in enumerate(step.rows):
                heading = _heading(row, chances[index] if chances else None)
                lines = list(_lines(row.steps, depth + 2))
                if len(lines) == 1:
                    heading, lines = joined(" ", (heading, lines[0][1])), []
                yield depth + 1, heading
                yield from lines
        else:
            yield depth, _step(step)
    if not steps:
        yield depth, Sentence("Nothing happens.")


def _heading(row: Row, chance: Fraction | None) -> Sentence:
    if row.low is None:
        totals = Sentence("any other total")
    elif row.high is None:
        totals = Sentence("{low:,} or more", low=row.low)
    else:
        words = N_("{low:,}") if row.low == row.high else N_("{low:,} to {high:,}")
        totals = Sentence(words, low=row.low, high=row.high)
    if chance is None:
        return Sentence("On {totals}:", totals=totals)
    percent = tidy(round(float(100 * chance), 1))
    words = N_("On {totals} ({percent}%):")
    if percent in (0, 100) and 0 < chance < 1:
        words = N_("On {totals} (under 0.1%):") if percent == 0 else N_("On {totals} (over 99.9%):")
    return Sentence(words, totals=totals, percent=percent)


def _step(step: Step) -> Sentence:
    theirs = isinstance(step, They)
    match step.step if isinstance(step, They) else step:
        case Adjust(sign, size, resource):
            words = N_("You gain {what}.") if sign > 0 else N_("You lose {what}.")
            if theirs:
                words = N_("The other {player} loses {what}, or as much as they have.")
                words = N_("The other {player} gains {what}.") if sign > 0 else words
            return Sentence(words, what=_quantity(size, resource))
        case Hand(sign, size, resource):
            words = N_("You take {what} from the other {player}, or as much as they have.")
            words = words if sign > 0 else N_("You give {what} to the other {player}.")
            return Sentence(words, what=_quantity(size, resource))
        case Set(resource, value):
            words = N_("The other {player}'s {resource} will be {value}.")
            words = words if theirs else N_("Your {resource} will be {value}.")
            return Sentence(words, resource=Term(resource), value=_value(value))
        case Needs(condition):
            return Sentence("This works only with {condition}.", condition=_condition(condition))
        case Add(name):
            words = N_("a new {Bacterium} called “{name}”") if name else N_("a new {Bacterium}")
            what = Sentence(words, name=name)
            words = N_("The other {player} gains {what}.") if theirs else N_("You gain {what}.")
            return Sentence(words, what=what)
        case Remove(number):
            return Sentence("You lose {what}.", what=_which(number))
        case Rename(number, name):
            return Sentence("You rename {what} to “{name}”.", what=_which(number), name=name)
        case Move(number, label):
            return Sentence("You move {what} to {dish} {label}.", what=_which(number), label=label)
    return Sentence("This version of the bot does not know “{step}”.", step=step.written())


def _which(number: int) -> Sentence:
    words = N_("the {Bacterium} that you choose") if number == IT else N_("{Bacterium} #{number}")
    return Sentence(words, number=number)


def _quantity(size: forms.Size, resource: str) -> Sentence:
    if not isinstance(size, Formula):
        return forms.quantity(size, resource)
    value = _value(size.value, inner=True)
    return Sentence("{resource} equal to {value}", resource=Term(resource), value=value)


def _condition(condition: Condition) -> Sentence:
    left, right = _value(condition.left, inner=True), _value(condition.right, inner=True)
    return Sentence(_COMPARED[condition.comparison], left=left, right=right)


def _value(value: Value, inner: bool = False) -> Sentence:
    match value:
        case Holding(resource, whose):
            return Sentence((_HELD if resource else _BACTERIA_HELD)[whose], resource=Term(resource))
        case Amount():
            return Sentence("the amount that you choose")
        case Operation(operator, operands):
            *first, last = (_value(one, inner=True) for one in operands)
            said = Sentence(_WORKED_OUT[operator], left=joined(", ", first), right=last)
            return Sentence("({formula})", formula=said) if inner else said
    return formulas.operand(value)
