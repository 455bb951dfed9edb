"""What each column of a roster means, by the original terms or by the game's names (W3)."""

import difflib
import re
from dataclasses import dataclass, field

from rules.core import spelling, terms, values
from rules.core.limits import LONGEST_ROSTER_CELL, MAX_ROSTER_COLUMNS
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Term
from rules.core.settings import Settings, spellings
from rules.firm.roster import cell
from ui.files.roster.cells import unguard

_ALIKE = 0.75  # of difflib's ratio: one typo in four letters


@dataclass
class Columns:
    """The meaning of each column, by its index in a row."""

    headings: dict[int, str]
    player: int = -1
    resources: dict[int, str] = field(default_factory=dict)
    dishes: dict[int, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)


def player_headings(settings: Settings) -> tuple[set[str], set[str]]:
    """Return the singular and the plural headings for the player column. A singular one wins."""
    singular = {terms.PLAYER, values.fold(settings.name(terms.PLAYER))}
    words = {
        values.fold(word) for word, term in spellings(settings).items() if term == terms.PLAYER
    }
    return singular, words - singular


def read_header(number: int, cells: list[str], settings: Settings) -> Columns:
    if (count := sum(map(bool, cells))) > MAX_ROSTER_COLUMNS:
        raise Refusal(
            "Row {row} heads {count:,} columns, and the limit is {limit:,}.",
            N_("Remove some: what has no column stays as it is."),
            row=number,
            count=count,
            limit=MAX_ROSTER_COLUMNS,
        )
    columns = Columns({index: unguard(words) for index, words in enumerate(cells) if words})
    singular, plural = player_headings(settings)
    for_player = singular & set(map(values.fold, columns.headings.values())) or plural
    seen = set()
    for index, heading in columns.headings.items():
        with cell(number, heading):
            term, label = _meaning(heading, for_player, settings)
            if term and (term, values.fold(label)) in seen:
                raise Refusal("that column is there twice.", N_("Keep one."))
        seen.add((term, values.fold(label)))
        if term == terms.PLAYER:
            columns.player = index
        elif label:
            columns.dishes[index] = label
        elif term:
            columns.resources[index] = term
        elif heading.casefold() != "name" and heading not in columns.ignored:
            columns.ignored.append(heading)
    return columns


def _meaning(heading: str, for_player: set[str], settings: Settings) -> tuple[str, str]:
    """Return the column's term (empty if it is to be ignored) and, for a dish, its label."""
    if len(heading) > LONGEST_ROSTER_CELL:
        return "", ""
    key = values.fold(heading)
    if heading in settings.all_resources:
        return heading, ""
    if key in for_player:
        return terms.PLAYER, ""
    if key == "name":  # an export has it, for people to read
        return "", ""
    *first, last = heading.split() or [""]
    noun = values.fold(" ".join(first))
    # A Resource may be called "Petri Dish A", but never "Dish A".
    if noun != "dish" and (resource := settings.find_resource(heading)):
        return resource, ""
    if noun in map(values.fold, ("dish", terms.DISH, *settings.dish_nouns)):
        return terms.DISH, values.read_label(last)
    _refuse_typo(heading, settings)
    return "", ""


def _refuse_typo(heading: str, settings: Settings) -> None:
    """Refuse a near miss such as `Agra` or `Agar (new)`, as ignoring it would drop wanted data."""
    known = {
        _words(word): term
        for word, term in spellings(settings).items()
        if term not in (terms.PLAYER, terms.FIRM)
    }
    typed = _words(heading)
    unlabelled = re.sub(r" \w{1,2}$", "", typed)
    alike = [word for word in known if f" {word} " in f" {typed} "]
    alike += difflib.get_close_matches(unlabelled, known, n=1, cutoff=_ALIKE)
    if not alike:
        return
    if (term := known[alike[0]]) in terms.NOUNS:
        raise Refusal(
            "a roster has no such column.",
            N_("Did you mean {a dish}? Head it like `Dish A`, or remove the column."),
        )
    raise Refusal(
        "a roster has no such column.",
        N_("Did you mean {guess}? Head it so, or remove the column."),
        guess=Term(term),
    )


def _words(heading: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", spelling.loosely(heading))) or heading
