"""Autocomplete's choices: what a person recognises, narrowed by what they have typed."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from discord.app_commands import Choice

from actions.suggestions import MOST
from actions.views import Listing
from rules.books import Bacterium
from rules.game import Game
from rules.log import Record
from rules.market import Status
from rules.players import Person
from rules.settings import RANGES, Switch, setting_name
from rules.values import fold
from ui import records, text

V = TypeVar("V", int, str)
_LONGEST = 100


def matching(labelled: Iterable[tuple[str, V]], typed: str) -> list[Choice[V]]:
    wanted = fold(typed)
    found = ((label, value) for label, value in labelled if wanted in fold(label))
    return [
        Choice(name=text.clip(label, _LONGEST), value=value) for label, value in islice(found, MOST)
    ]


def entries(listings: list[Listing]) -> Iterable[tuple[str, int]]:
    for listing in listings:
        ended = "" if listing.status is Status.OPEN else f" · {listing.status}"
        label = f"#{listing.number} {listing.bacterium.name} · {listing.price:,} Agar{ended}"
        yield f"{label} · from {listing.seller}", listing.number


def bacteria(held: list[tuple[Person, Bacterium, str]]) -> Iterable[tuple[str, int]]:
    for person, (number, name), dish in held:
        yield f"#{number} {name} · dish {dish} of {person}", number


def opportunities(last: int) -> Iterable[tuple[str, int]]:
    return ((f"Opportunity #{number}", number) for number in range(last, 0, -1))


def actions(undoable: list[Record]) -> Iterable[tuple[str, int]]:
    for record in undoable:
        yield f"#{record.number} {records.sentence(record, records.PLAIN)}", record.number


def resources(game: Game) -> Iterable[tuple[str, str]]:
    return words(game.settings.all_resources)


def words(options: Iterable[str]) -> Iterable[tuple[str, str]]:
    return ((option, option) for option in options)


def settings(game: Game) -> Iterable[tuple[str, str]]:
    for name, within in RANGES.items():
        yield f"{name} = {text.setting(getattr(game.settings, name))} ({within})", name


def setting_values(typed_name: str, game: Game) -> Iterable[tuple[str, str]]:
    name = setting_name(typed_name)
    if isinstance(RANGES[name], Switch):
        return words(["on", "off"])
    now = text.setting(getattr(game.settings, name))
    return [(f"{now} (as it is now)", now)] if text.length(now) <= _LONGEST else []
