"""Reads dice as they are written, and rolls them verifiably from a seed (H4, D9)."""

import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core import draws
from rules.core.limits import MAX_AMOUNT, MAX_DICE, MAX_SIDES
from rules.core.refusal import Refusal
from rules.core.sentences import N_
from rules.core.spelling import with_plain_digits

_DICE = re.compile(r"(\d{0,12})(?:dice|d)(\d{1,12})([+-]\d{1,12})?")


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    @property
    def lowest(self) -> int:
        return self.number + self.plus

    @property
    def highest(self) -> int:
        return self.number * self.sides + self.plus

    def __str__(self) -> str:
        number, plus = self.number if self.number > 1 else "", f"{self.plus:+}" if self.plus else ""
        return f"{number}DICE{self.sides}{plus}"


class Throw(NamedTuple):
    dice: Dice
    rolls: tuple[draws.Roll, ...]

    @property
    def total(self) -> int:
        return sum(roll.face for roll in self.rolls) + self.dice.plus


def find(text: str) -> Dice | None:
    """Read dice, or return None if the text is not dice. Refuse dice that are past the limits."""
    # Spaces do not matter, except between digits, where dropping one would make another number.
    compact = re.sub(r"(?<!\d) | (?!\d)|(?<=\d),(?=\d{3})", "", with_plain_digits(text))
    match = _DICE.fullmatch(compact)
    if not match:
        return None
    dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    can_be_thrown = 1 <= dice.number <= MAX_DICE and 1 <= dice.sides <= MAX_SIDES
    if not can_be_thrown or abs(dice.plus) > MAX_AMOUNT:
        raise Refusal(
            "A roll has 1 to {dice} dice of 1 to {sides:,} sides, and adds at most {plus:,}. "
            "“{text}” is past that.",
            N_("Write it like “2d6+1”."),
            dice=MAX_DICE,
            sides=MAX_SIDES,
            plus=MAX_AMOUNT,
            text=text.strip(),
        )
    return dice


def read(text: str) -> Dice:
    if dice := find(text):
        return dice
    step = N_("Write it like “DICE6” or “2d6+1”.")
    raise Refusal("“{text}” is not a roll.", step, text=text.strip())


def throw(seed: str, all_dice: Iterable[Dice]) -> list[Throw]:
    """Roll all the dice of an action. Each die is its own step of the draw, counted from 1."""
    steps = itertools.count(1)
    return [
        Throw(dice, tuple(draws.roll(seed, next(steps), dice.sides) for _ in range(dice.number)))
        for dice in all_dice
    ]
