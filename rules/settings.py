"""The settings that the Firm changes in play, each with its range."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Any

from rules import values
from rules.limits import LONGEST_RESOURCE, MOST_AMOUNT, MOST_DISHES, MOST_RESOURCES
from rules.refusal import Refusal

AGAR = "Agar"
WEALTH = "Wealth"

# A roster's other columns, and anything that names a person, which D7 could not erase.
_RESERVED = re.compile(r"agar|wealth|player|name|dish \S+|.*(<@|\d{15}).*")


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def read(self, text: str, name: str) -> int:
        number = values.read_whole(text, name)
        values.check_range(number, self.low, self.high, name)
        return number

    def __str__(self) -> str:
        return f"{self.low:,}–{self.high:,}"


@dataclass(frozen=True)
class Hours:
    low: float
    high: float = 720

    def read(self, text: str, name: str) -> float:
        number = values.read_hours(text, name)
        values.check_range(number, self.low, self.high, name)
        return number

    def __str__(self) -> str:
        return f"{self.low}–{self.high}, fractions allowed"


class Switch:
    def read(self, text: str, name: str) -> bool:
        return values.read_switch(text, name)

    def __str__(self) -> str:
        return "on, off"


class Names:
    def read(self, text: str, name: str) -> tuple[str, ...]:
        parts = [part for part in re.split("[,;]", text) if part.strip()]
        values.check_range(len(parts), 1, MOST_RESOURCES, f"The number of {name}")
        names: dict[str, str] = {}
        for part in parts:
            resource = values.read_name(part, "A Resource's name", LONGEST_RESOURCE)
            key = values.fold(resource)
            if key in names:
                raise Refusal("“{name}” is there twice. Name each Resource once.", name=resource)
            if _RESERVED.fullmatch(key):
                raise Refusal(
                    "“{name}” cannot be one of the resources: Agar and Wealth are always there, and "
                    "player, name, Dish… and mentions mean other things in a roster. Leave it out.",
                    name=resource,
                )
            names[key] = resource
        return tuple(names.values())

    def __str__(self) -> str:
        return f"1–{MOST_RESOURCES} names of 1–{LONGEST_RESOURCE} characters"


Range = Whole | Hours | Switch | Names
Value = bool | int | float | tuple[str, ...]
SALE_HOURS = Hours(0.05)
_AMOUNT = Whole(0, MOST_AMOUNT)


def _setting(default: Value, within: Range) -> Any:
    return field(default=default, metadata={"range": within})


@dataclass(frozen=True, slots=True)
class Settings:
    listing_fee: int = _setting(1, _AMOUNT)
    sale_hours: float = _setting(48, SALE_HOURS)
    opportunity_hours: float = _setting(48, Hours(0.05))
    quiet_hours: float = _setting(24, Hours(0))
    dish_capacity: int = _setting(3, Whole(1, 10))
    tension: int = _setting(5, Whole(1, 10**6))
    resources: tuple[str, ...] = _setting(("Fame", "Savvy", "Influence"), Names())
    starting_agar: int = _setting(10, _AMOUNT)
    starting_wealth: int = _setting(100, _AMOUNT)
    starting_dishes: int = _setting(2, Whole(0, MOST_DISHES))
    starting_bacteria: int = _setting(2, Whole(0, 100))
    idle_hours: int = _setting(96, Whole(0, 720))
    reminder_minutes: int = _setting(60, Whole(0, 1440))
    self_bidding: bool = _setting(True, Switch())
    self_raise: bool = _setting(True, Switch())
    loser_refund: bool = _setting(True, Switch())
    full_dish_refund: bool = _setting(True, Switch())
    auto_settle: bool = _setting(True, Switch())
    joining: bool = _setting(True, Switch())
    grace_hours: int = _setting(0, Whole(0, 720))
    payday_hours: int = _setting(0, Whole(0, 720))
    payday_agar: int = _setting(3, _AMOUNT)
    payday_wealth: int = _setting(20, _AMOUNT)
    payday_bacteria: int = _setting(1, Whole(0, 10))

    @property
    def all_resources(self) -> tuple[str, ...]:
        return (AGAR, WEALTH, *self.resources)

    @property
    def three_tension(self) -> int:
        """The largest Reward (O1), and the most that a Purchaser gets back (O5)."""
        return 3 * self.tension

    def resource(self, text: str) -> str:
        for resource in self.all_resources:
            if values.fold(resource) == values.fold(text):
                return resource
        raise Refusal(
            "There is no Resource called “{text}”. Choose from {known}.",
            text=text.strip(),
            known=self.all_resources,
        )


RANGES: dict[str, Range] = {setting.name: setting.metadata["range"] for setting in fields(Settings)}


def setting_name(text: str) -> str:
    name = re.sub("[ -]", "_", values.fold(text))
    if name in RANGES:
        return name
    guesses = difflib.get_close_matches(name[:40], RANGES, n=1)
    step = f"Did you mean `{guesses[0]}`?" if guesses else "`/game rules` lists them all."
    raise Refusal("There is no setting called “{text}”. " + step, text=text.strip())


def change(settings: Settings, name: str, text: str, in_use: Collection[str]) -> Settings:
    """Set one setting. `in_use` names the Resources that are held or on offer."""
    value: Any = RANGES[name].read(text, name)
    if name == "resources":
        # The books know a Resource in use by its spelling, so `fame` must stay Fame.
        spelling = {values.fold(resource): resource for resource in in_use}
        value = tuple(spelling.get(values.fold(resource), resource) for resource in value)
        dropped = tuple(old for old in settings.resources if old in in_use and old not in value)
        if dropped:
            raise Refusal(
                "{dropped} cannot be dropped while held by a player or on offer. "
                "Keep it in the list, or see who holds it with `/leaderboard` and `/firm grant` it away.",
                dropped=dropped,
            )
    return replace(settings, **{name: value})
