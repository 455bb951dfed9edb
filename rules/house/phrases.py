"""Reads the parts of a step that are in a game's own words: amounts, names and Bacteria (H1, W3).

The grammar cannot, as a name may hold spaces, digits and signs. Trades are made of these parts too.
"""

import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from rules.core import terms, values
from rules.core.english import ENGLISH, Language
from rules.core.limits import MAX_AMOUNT
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence, Term
from rules.core.settings import Settings, find_term, spellings
from rules.core.spelling import loosely
from rules.house import dice, grammar
from rules.house.dice import Dice
from rules.house.forms import IT, Step
from rules.house.grammar import missing_comma
from rules.season.research import WORTH, WORTHLESS

# Where one step might end and the next begin, with no comma between them.
_GAP = r"(?i)(?:%s|[ ;；&])+(?:(?:and|then) |\+ (?=[#＃]))*|(?=[-+−#＃])"
_AMOUNT = r"(?:(?:dice|d) ?)?\d"  # how one begins
_MAX_CUTS = 12  # places in one step at which the reader tries to divide it


def unquoted(text: str) -> str:
    """Take the quotation marks off a name. Inside them, two marks stand for one."""
    plain = grammar.folded(text)
    if not re.fullmatch(r'"([^"]|"")+"', plain):
        return text
    return "".join(text[letter.start() + 1] for letter in re.finditer(r'""|.', plain[1:-1]))


def find_resource(text: str, settings: Settings) -> str | None:
    return settings.find_resource(text) or settings.find_resource(unquoted(text))


def read_resource(text: str, settings: Settings) -> str:
    if resource := find_resource(text, settings):
        return resource
    raise Refusal(
        "there is no Resource called “{typed}”.",
        N_("Choose from {known}, like “+3 {Agar}”."),
        typed=text,
        known=tuple(map(Term, settings.all_resources)),
    )


def read_amount(
    text: str, settings: Settings | None, language: Language = ENGLISH
) -> tuple[int | Dice, str]:
    amount, resource = split_amount(text, settings)
    return read_quantity(amount, language), resource


def split_amount(text: str, settings: Settings | None) -> tuple[str, str]:
    """Part an amount from its Resource. Either may hold spaces, so each split is tried in turn."""
    spaces = itertools.islice(re.finditer(" ", text), _MAX_CUTS)
    cuts = [(text[: space.start()], text[space.end() :]) for space in spaces]
    cuts += re.findall(r"^([\d,]+)([^\d,].*)", text)  # as in 3Fame
    cuts += re.findall(r"^(\S*\d)(\D+)$", text)  # as in 2d6Fame
    for amount, typed in cuts:
        if resource := find_resource(typed, settings) if settings else typed:
            return amount, resource
    typed = re.sub(rf"(?i)^(?:{_AMOUNT}|[ ,.+-])+", "", text)
    if settings and typed not in ("", text):
        read_resource(typed, settings)
    raise no_amount()


def no_amount() -> Refusal:
    return Refusal("it needs an amount and then a Resource.", N_("Write it like “+3 {Agar}”."))


def read_quantity(text: str, language: Language = ENGLISH) -> int | Dice:
    if rolled := dice.find(text):
        if rolled.lowest < 0:
            raise Refusal(
                "that roll could come out below 0.", N_("Take less off it, like “2d6-2”.")
            )
        return rolled
    if re.match(r"[\d ]*(dice|die|d)(?![a-z])", text, re.IGNORECASE):
        raise dice.not_a_roll(text)
    amount = values.read_whole(text, Sentence("the amount"), language=language)
    values.check_range(amount, 1, MAX_AMOUNT, Sentence("the amount"))
    return amount


def is_an_amount(text: str, settings: Settings) -> bool:
    with suppress(Refusal):
        return bool(read_amount(text, settings))
    return False


def without_worth(text: str, settings: Settings) -> str:
    """Drop what the game's language says that a Bacterium is worth. `grammar.tidied` drops English's."""
    if settings.spoken is ENGLISH:
        return text
    said = (re.escape(settings.spoken.translate(words)) for words in (WORTH, WORTHLESS))
    worth = re.sub(r"\\\{.*?\\\}", "[^#]{1,80}?", "|".join(said))
    return re.sub(rf"([#＃]\d+), (?:{worth})\)", r"\1)", text)


def find_bacterium(text: str, settings: Settings, *, alone: bool) -> tuple[int, str] | None:
    """Return the Bacterium that begins the text, and the rest, which is empty just if `alone`.

    It may be `3`, `#3`, `it`, or as the bot writes one: `Bacterium #3` or `Rex (Bacterium #3)`.
    """
    nouns = [terms.BACTERIUM, name := settings.name(terms.BACTERIUM)]
    if settings.spoken is not ENGLISH:  # without its accents, and with the article that it may have
        numbered = Sentence("{Bacterium} #{number}", number="")
        nouns += [loosely(name), numbered.plain(settings.vocabulary, settings.spoken).rstrip(" #")]
    noun = f"(?:(?:{'|'.join(map(re.escape, nouns))}) ?)?"
    # A suggestion's label goes on to say where it is: “Rex (Bacterium #3) · dish A of Ada”.
    place = ".+ of .+" if settings.spoken is ENGLISH else ".+"
    tail = rf"(?:(?<=\)) · {place})?()" if alone else " (.+)"
    marked = rf"{noun}[#＃] ?(\d{{1,18}})"
    named = rf".{{0,100}}?\({marked}\)"
    for form in (marked, named, rf"{noun}(\d{{1,18}})", "it()"):
        if found := re.fullmatch(form + tail, text, re.IGNORECASE):
            # A larger one may be a member's id, which erasure could not take out of a step (D7).
            fits = not found[1] or 0 < int(found[1]) <= MAX_AMOUNT
            return (int(found[1] or IT), found[2]) if fits else None
    return None


def counts_bacteria(text: str, settings: Settings) -> bool:
    """Return whether the text is like `2d6 Bacteria` or `a Bacterium`, which is meant as no name."""
    found = re.fullmatch(rf"(?:{_AMOUNT}[\d+dice]*|\(.+\)|an?|one) (.+)", text, re.IGNORECASE)
    return bool(found and find_term(found[1], spellings(settings), settings) == terms.BACTERIUM)


def check_is_one(text: str, settings: Settings) -> None:
    """Refuse `#3 Rex (#4)` and `5 Agar Rex (#4)`, in which the name has swallowed something else."""
    for first, rest in _cuts(text.rpartition("(")[0].strip(), settings):
        is_a_bacterium = re.search("[#＃]", first) and find_bacterium(first, settings, alone=True)
        if rest and (is_a_bacterium or is_an_amount(first.lstrip("+-"), settings)):
            raise missing_comma(first, text[text.index(rest, len(first)) :])


def check_name(step: str, name: str, settings: Settings) -> None:
    """Refuse a name at the end of a step that has swallowed the next step."""
    start = len(step) - len(name)
    if (cost := re.search(r" \(([-+−](.+))\)$", step)) and is_an_amount(cost[2].strip(), settings):
        raise missing_comma(step[: cost.start()], cost[1])
    for first, rest in _cuts(step, settings):
        if len(step) - len(rest) < start or step[len(first) :] == rest:
            continue  # it is before the name, or within a word, as in X-2
        sign, amount = values.split_sign(rest)
        verb, _, which = rest.lower().partition(" ")
        if (
            (sign and re.fullmatch(rf"{_AMOUNT}\S* .+", rest[1:], re.IGNORECASE))
            or (sign and is_an_amount(amount, settings))
            or (sign and amount[:1] == "(" and settings.find_resource(amount.rpartition(")")[2]))
            or _is_a_worded_step(rest, settings)
            or (verb == "add" and (len(first) > start or first.lower() == "add"))
            or (
                verb in ("remove", "rename", "move")
                and find_bacterium(which, settings, alone=verb == "remove")
            )
        ):
            raise missing_comma(first, rest)


def _is_a_worded_step(text: str, settings: Settings) -> bool:
    """Return whether this is a step of H8 to H10, and not a name such as `Set Sail to Spain`."""
    parsed = grammar.parse(text, "step")
    if not parsed.tree:
        return False
    parts: list[Any] = parsed.tree.children
    match parsed.tree.data, parts:
        case "hand", [_, formula, words] if words:
            return bool((find_resource if formula else is_an_amount)(parsed.typed(words), settings))
        case "set", [_, target, _]:
            return bool(find_resource(re.sub("(?i)^their ", "", parsed.typed(target)), settings))
    return parsed.tree.data in ("they", "needs", "branch", "table")


def check_commas(
    text: str, settings: Settings, read_one: Callable[[str], Step], second: str = r".*\d"
) -> None:
    """Refuse text that is one whole step or item, and then a verb or more that begins like `second`."""
    for first, rest in _cuts(text, settings):
        if re.match(rf"(?:{grammar.VERBS})\b|{second}", rest, re.IGNORECASE):
            try:
                read_one(first)
            except Refusal:
                continue
            verb = first.partition(" ")[0]
            repeats = verb.lower() == "remove" and rest[0] in "#＃"  # as in `remove #3 #4`
            raise missing_comma(first, f"{verb} {rest}" if repeats else rest)


def _cuts(text: str, settings: Settings) -> Iterator[tuple[str, str]]:
    gaps = re.compile(_GAP % settings.spoken.conjunction).finditer(text, 1)
    for gap in itertools.islice(gaps, _MAX_CUTS):
        yield text[: gap.start()], text[gap.end() :]
