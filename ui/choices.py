"""Autocomplete's choices. Discord's client may send a label in place of its value, so the label
of a text must also be read as that text."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from discord.app_commands import Choice

from actions.suggestions import MOST, Held, Suggestion
from actions.views import Listing
from rules import matching, renaming
from rules.game import Game
from rules.log import Deed, Record
from rules.market import Status
from rules.matching import Known
from rules.settings import RANGES, Switch, setting_name, shown
from ui import records, text
from ui.text import label

T = TypeVar("T")
_LONGEST = 100
_ENDED = {
    Status.SOLD: "sold",
    Status.RETURNED: "unsold",
    Status.DESTROYED: "unsold",
    Status.CANCELLED: "cancelled",
}


def _numbered(
    suggestions: Iterable[Suggestion[T]], describe: Callable[[T], str], unlisted: str
) -> list[Choice[int]]:
    choices = []
    for number, thing, refusal in suggestions:
        said = label(unlisted, number=number) if thing is None else describe(thing)
        if refusal:
            why = text.clip(label(refusal.cause), 64)
            what = text.clip(said, _LONGEST - text.length(why) - 3)
            said = text.join(" ⛔ ", [what, why])
        choices.append(Choice(name=text.clip(said, _LONGEST), value=number))
    return choices


def entries(suggestions: list[Suggestion[Listing]]) -> list[Choice[int]]:
    def describe(listing: Listing) -> str:
        said = label(
            "Entry #{number} · {name} · {price:,} {Agar} · from {seller}",
            number=listing.number,
            name=listing.bacterium.name,
            price=listing.price,
            seller=listing.seller,
        )
        return text.join(" · ", [said, label(_ENDED.get(listing.status, ""))])

    return _numbered(suggestions, describe, "Entry #{number}")


def bacteria(suggestions: list[Suggestion[Held]]) -> list[Choice[int]]:
    def describe(held: Held) -> str:
        who, bacterium, dish = held
        return label(
            "{bacterium} · {dish} {label} of {who}", bacterium=bacterium, label=dish, who=who
        )

    return _numbered(suggestions, describe, "{Bacterium} #{number}")


def actions(suggestions: list[Suggestion[Record]]) -> list[Choice[int]]:
    def describe(record: Record) -> str:
        with text.speaking(style=text.Style.LABEL):
            # A grant's sentence says what moved. For the rest, their first change does.
            lines = [] if record.deed is Deed.GRANT else records.change_lines(record)[:1]
            said = text.join(" · ", [records.sentence(replace(record, reason=None)), *lines])
        return text.join(" · ", [label("Action #{number}", number=record.number), said])

    return _numbered(suggestions, describe, "Action #{number}")


def opportunities(last: int, typed: str) -> list[Choice[int]]:
    exact = matching.number(typed, after_words=True)
    numbers = [exact] if exact and exact <= last else [] if exact else range(last, 0, -1)[:MOST]
    return [Choice(name=label("Opportunity #{number}", number=n), value=n) for n in numbers]


def texts(labels: Mapping[str, str], typed: str) -> list[Choice[str]]:
    """`labels` has each value's label. One too long for Discord to send back is not offered."""
    fitting = (value for value in labels if text.length(value) <= _LONGEST)
    best = matching.best(typed, fitting, lambda value: Known(labels[value], also=value))
    return [Choice(name=text.clip(labels[value], _LONGEST), value=value) for value in best[:MOST]]


def words(options: Iterable[str], typed: str) -> list[Choice[str]]:
    return texts({option: option for option in options}, typed)


def resources(game: Game, typed: str) -> list[Choice[str]]:
    return texts({one: game.settings.name(one) for one in game.settings.all_resources}, typed)


def terms(game: Game, typed: str) -> list[Choice[str]]:
    return texts({one: game.settings.name(one) for one in renaming.renamable(game.settings)}, typed)


def names_for(typed_term: str, game: Game, typed: str) -> list[Choice[str]]:
    """What is being typed, so that Enter keeps it; then the term's own name, which undoes it."""
    term = renaming.term_named(typed_term, game.settings)
    own = [term] if game.settings.name(term) != term else []
    return words([typed.strip(), *own] if typed.strip() else own, typed)


def settings(game: Game, typed: str) -> list[Choice[str]]:
    def describe(name: str) -> str:
        value = shown(getattr(game.settings, name))
        return label("{name} = {value} ({range})", name=name, value=value, range=str(RANGES[name]))

    wanted = typed.partition(" = ")[0].strip().replace(" ", "_")
    best = matching.best(wanted, RANGES, Known)[:MOST]
    return [Choice(name=text.clip(describe(name), _LONGEST), value=name) for name in best]


def setting_values(typed_name: str, game: Game, typed: str) -> list[Choice[str]]:
    name = setting_name(typed_name)
    if isinstance(RANGES[name], Switch):
        return words(["on", "off"], typed)
    # Once something is typed, Enter must send that: 2 is not to become the present 24.
    now = shown(getattr(game.settings, name)).plain(game.settings.names)
    return words([typed.strip() or now], "")
