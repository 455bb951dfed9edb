"""The game's terms, and the names that a server gives them (W1–W3)."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from anyascii import anyascii

AGAR = "Agar"
WEALTH = "Wealth"
BACTERIUM = "Bacterium"
DISH = "Petri Dish"
PLAYER = "player"
FIRM = "Firm"

# The terms that are not Resources, with their plurals. A Resource has one only if it is given one.
NOUNS = {BACTERIUM: "Bacteria", DISH: "Petri Dishes", PLAYER: "players", FIRM: "Firms"}

# Words with a meaning of their own: an empty list, a trade's empty side, a step's target, a ranking.
KEYWORDS = ("none", "off", "nothing", "it", "score")

# "An" goes by sound. Capitals with no vowel to say (NPC, X) are taken to be spelt out.
_VOWEL_SOUND = re.compile(
    r"""(?!(?i:eu|ewe|onc?e\b|u[bfklrstv][aeiou]|uni(?![dmn])|u\b))
    (?: (?i:[aeiou]|heir|honest|hono|hour) | 8 | 1[18](?:,\d{3})*\b | [FHLMNRSX][B-DF-HJ-NP-TV-XZ]*\b )""",
    re.VERBOSE,
)


class Name(NamedTuple):
    """What one game calls a term."""

    term: str
    one: str
    many: str


Names = tuple[Name, ...]  # only for the terms that have been renamed


def name_of(term: str, names: Names) -> str:
    return next((name.one for name in names if name.term == term), term)


def mention(term: str, names: Names) -> str:
    """Return a term's name for use with no amount. A Resource is plural: "Bids, in Doubloons"."""
    if term in NOUNS:
        return name_of(term, names)
    return next((name.many for name in names if name.term == term), term)


def article(noun: str) -> str:
    spoken = re.sub(r"^[\W_]+", "", anyascii(noun))
    return "an" if _VOWEL_SOUND.match(spoken) else "a"


@functools.lru_cache(maxsize=256)
def placeholders(names: Names) -> Mapping[str, tuple[str, str]]:
    """Return every field by which a sentence may write a term, such as {Bacteria} or {a dish}.

    Each stands for an article, which may be empty, and the game's name for the term.
    """
    given = {name.term: name for name in names}
    found = {resource: ("", mention(resource, names)) for resource in (AGAR, WEALTH)}
    nouns = [(term, term, many) for term, many in NOUNS.items()] + [(DISH, "dish", "dishes")]
    for term, one, many in nouns:
        _, name, plural = given.get(term, (term, one, many))
        # A name such as "The Crown" brings its own article.
        a, the = ("", "") if name.lower().startswith("the ") else (f"{article(name)} ", "the ")
        found |= {_capital(one): ("", _capital(name)), _capital(many): ("", _capital(plural))}
        found |= {one: ("", name), many: ("", plural)}
        found |= {f"a {one}": (a, name), f"A {one}": (_capital(a), name)}
        found |= {f"the {one}": (the, name), f"The {one}": (_capital(the), name)}
    return found


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
