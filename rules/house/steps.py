"""Reads, stores and shows steps, such as `+3 Agar` or `remove #3`. They are data, never code (H1).

`acts.py` performs them, and each side of a trade in `trades.py` is made of them too.
"""

import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from rules.core import terms, values
from rules.core.limits import LONGEST_STEPS, MAX_AMOUNT, MAX_STEPS
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence, Term, amount_of, joined
from rules.core.settings import Settings
from rules.house import dice, step_text
from rules.house.dice import Dice

IT = 0  # in a house rule, in place of a number: the Bacterium that is chosen with `/do`

# A comma between two digits is part of a number, as in -1,000 Agar.
_COMMA = re.compile(r"(?<!\d)[,，]|[,，](?!\d)|\n")
_VERB = r"(?:add|remove|rename|move)\b"
# What follows a Bacterium's number where it is shown to someone who has a Target (G2).
_WORTH = re.compile(r"([#＃]\d+), (?:worth [^#]{1,80}?|of no use) to you\)")
# Where one step might end and the next begin, with no comma between them.
_GAP = re.compile(r"[ ;；&]+(?:(?:and|then) )*|(?=[-+−#＃])", re.IGNORECASE)
_AMOUNT = r"(?:(?:dice|d) ?)?\d"  # how one begins
_MAX_CUTS = 12  # places in one step at which the reader tries to divide it


@dataclass(frozen=True)
class Adjust:
    sign: int
    amount: int | Dice
    resource: str

    def quantity(self) -> Sentence:
        if isinstance(self.amount, int):
            return amount_of(self.resource, self.amount)
        return Sentence("{dice} {resource}", dice=str(self.amount), resource=Term(self.resource))

    def written(self) -> Sentence:
        return joined("", [Sentence("+") if self.sign > 0 else Sentence("-"), self.quantity()])


@dataclass(frozen=True)
class Add:
    name: str | None

    def written(self) -> Sentence:
        return Sentence(N_("add {name}") if self.name else N_("add"), name=self.name)


@dataclass(frozen=True)
class Remove:
    bacterium: int

    def written(self) -> Sentence:
        return Sentence("remove {which}", which=_which(self.bacterium))


@dataclass(frozen=True)
class Rename:
    bacterium: int
    name: str

    def written(self) -> Sentence:
        return Sentence("rename {which} {name}", which=_which(self.bacterium), name=self.name)


@dataclass(frozen=True)
class Move:
    bacterium: int
    label: str

    def written(self) -> Sentence:
        return Sentence("move {which} {label}", which=_which(self.bacterium), label=self.label)


@dataclass(frozen=True)
class Unknown:
    """A stored step that this version cannot read. It is kept as it is, and never performed."""

    data: str  # as JSON

    def written(self) -> Sentence:
        text = json.loads(self.data)
        return Sentence("{step}", step=text if isinstance(text, str) else self.data)


Step = Adjust | Add | Remove | Rename | Move | Unknown
Steps = tuple[Step, ...]


def _which(bacterium: int) -> Sentence:
    return Sentence(N_("it") if bacterium == IT else N_("#{number}"), number=bacterium)


def written(steps: Sequence[Step]) -> Sentence:
    """Write steps in the standard form: logged in the original terms, shown in the game's names."""
    return joined(", ", (step.written() for step in steps))


def dice_in(steps: Sequence[Step]) -> list[Dice]:
    return [
        step.amount for step in steps if isinstance(step, Adjust) and isinstance(step.amount, Dice)
    ]


def bacteria_in(steps: Sequence[Step]) -> list[int]:
    return [step.bacterium for step in steps if isinstance(step, Remove | Rename | Move)]


def uses(steps: Sequence[Step], resource: str) -> bool:
    wanted = values.fold(resource)
    return any(isinstance(step, Adjust) and values.fold(step.resource) == wanted for step in steps)


def first_unknown(steps: Sequence[Step]) -> Unknown | None:
    return next((step for step in steps if isinstance(step, Unknown)), None)


def to_json(steps: Sequence[Step]) -> str:
    """Serialise a house rule's or an offer's steps. Resources keep their original terms."""
    return json.dumps([_to_data(step) for step in steps], ensure_ascii=False)


def from_json(text: str) -> Steps:
    """Load stored steps. It never refuses, so that one unknown step stops nothing else."""
    with suppress(ValueError):
        if isinstance(data := json.loads(text), list):
            return tuple(map(_from_data, data))
    return stored(text)


def stored(text: str) -> Steps:
    """Load steps from the log's standard form. A Resource in them may have been dropped since."""
    return from_json(step_text.as_json(text))


def _to_data(step: Step) -> object:
    match step:
        case Adjust(sign, amount, resource):
            size = amount if isinstance(amount, int) else amount._asdict()
            return {"do": "adjust", "sign": sign, "amount": size, "resource": resource}
        case Add(name):
            return {"do": "add", "name": name}
        case Remove(bacterium):
            return {"do": "remove", "bacterium": bacterium}
        case Rename(bacterium, name):
            return {"do": "rename", "bacterium": bacterium, "name": name}
        case Move(bacterium, label):
            return {"do": "move", "bacterium": bacterium, "label": label}
        case Unknown(data):
            return json.loads(data)


def _from_data(data: object) -> Step:
    step: Step | None = None
    match data:
        case {"do": "adjust", "sign": 1 | -1 as sign, "amount": size, "resource": str(resource)}:
            match size:
                case int():
                    step = Adjust(sign, size, resource)
                case {"number": int(number), "sides": int(sides), "plus": int(plus)}:
                    step = Adjust(sign, Dice(number, sides, plus), resource)
        case {"do": "add", "name": str() | None as given}:
            step = Add(given)
        case {"do": "remove", "bacterium": int(number)}:
            step = Remove(number)
        case {"do": "rename", "bacterium": int(number), "name": str(name)}:
            step = Rename(number, name)
        case {"do": "move", "bacterium": int(number), "label": str(label)}:
            step = Move(number, label)
    # A field that this version does not know may change what the step means.
    if step and _to_data(step) == data:
        return step
    return Unknown(json.dumps(data, ensure_ascii=False))


def read(text: str, settings: Settings, *, with_it: bool = False) -> Steps:
    read_one = partial(_read_step, settings=settings, with_it=with_it)

    def read_or_explain(part: str) -> Step:
        try:
            return read_one(part)
        except Refusal:
            if not re.match("(add|rename) ", part, re.IGNORECASE):  # a name is checked on its own
                check_commas(part, read_one)
            raise

    return read_each(text, read_or_explain)


def read_each(text: str, read_one: Callable[[str], Step]) -> Steps:
    if len(text) > LONGEST_STEPS:
        raise Refusal(
            "That is {length:,} characters of steps, and the limit is {limit:,}.",
            N_("Use fewer steps, or shorter names."),
            length=len(text),
            limit=LONGEST_STEPS,
        )
    parts = parts_of(text)
    if len(parts) > MAX_STEPS:
        raise Refusal(
            "That is {count:,} steps, and the limit is {limit}.",
            N_("Leave out “{step}”, the first too many, and those after it."),
            count=len(parts),
            limit=MAX_STEPS,
            step=parts[MAX_STEPS],
        )
    if not parts:
        raise Refusal("There is no step in that.", N_("Write one like “+3 {Agar}”."))
    steps = []
    for number, part in enumerate(parts, start=1):
        with naming(number, part):
            steps.append(read_one(part))
    return tuple(steps)


def split(text: str) -> list[str]:
    return _COMMA.split(_WORTH.sub(r"\1)", text))


def parts_of(text: str) -> list[str]:
    return [part for typed in split(text) if (part := values.one_line(typed))]


def check_commas(
    text: str, read_one: Callable[[str], Step], second: str = rf"{_VERB}|.*\d"
) -> None:
    """Refuse text that is one whole step or item, and then more that begins like `second`."""
    for first, rest in _cuts(text):
        if re.match(second, rest, re.IGNORECASE):
            try:
                read_one(first)
            except Refusal:
                continue
            raise _missing_comma(first, rest)


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    for gap in itertools.islice(_GAP.finditer(text, 1), _MAX_CUTS):
        yield text[: gap.start()], text[gap.end() :]


def _missing_comma(first: str, rest: str) -> Refusal:
    return Refusal(
        "a comma is missing before “{rest}”.",
        N_("Put one between each two, like “{first}, {rest}”."),
        first=first,
        rest=rest,
    )


@contextmanager
def naming(number: int, step: str | Sentence) -> Iterator[None]:
    """Add the step's number and text to a refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        words = N_("Step {number}, “{step}”: {cause}")
        raise Refusal(words, refusal.step, number=number, step=step, cause=refusal.cause) from None


def _read_step(text: str, settings: Settings, *, with_it: bool) -> Step:
    sign, rest = values.split_sign(text)
    if sign:
        return Adjust(sign, *read_amount(rest, settings))
    verb, _, rest = re.sub(r"^([^\W\d]+)(?=[#＃])", r"\1 ", text).partition(" ")
    verb = values.fold(verb)
    if verb in ("add", "remove") and rest[:1].isalnum() and _is_an_amount(rest, settings):
        raise Refusal(
            "that word is for {Bacteria}, and an amount takes a sign in its place.",
            N_("Write it like “{right}”."),
            right=f"+{rest}" if verb == "add" else f"-{rest}",
        )
    if verb == "add":
        return Add(_read_name(text, rest, settings) if rest else None)
    if verb not in ("remove", "rename", "move"):
        if re.match(r"\d|d(ice)? ?\d", verb):
            raise Refusal(
                "it needs a sign, to give or to take.",
                N_("Write it like “+3 {Agar}” or “-3 {Agar}”."),
            )
        raise Refusal(
            "that is not a step.",
            N_("Write it like “+3 {Agar}”, “add”, “remove #3”, “rename #3 NAME” or “move #3 B”."),
        )
    number, after = find_bacterium(rest, settings, alone=verb == "remove") or (None, "")
    if number == IT and not with_it:
        raise Refusal(
            "“it” means something only in a house rule.", N_("Give a number, like “remove #3”.")
        )
    if number is None:
        right = f"{verb} #3" + {"rename": " NAME", "move": " B"}.get(verb, "")
        raise Refusal("that is not how it is written.", N_("Write it like “{right}”."), right=right)
    if verb == "remove":
        check_is_one(rest, settings)
        return Remove(number)
    if verb == "rename":
        return Rename(number, _read_name(text, after, settings))
    return Move(number, values.read_label(after, settings.name(terms.DISH)))


def find_bacterium(text: str, settings: Settings, *, alone: bool) -> tuple[int, str] | None:
    """Return the Bacterium that begins the text, and the rest, which is empty just if `alone`.

    It may be `3`, `#3`, `it`, or as the bot writes one: `Bacterium #3` or `Rex (Bacterium #3)`.
    """
    nouns = "|".join(map(re.escape, (terms.BACTERIUM, settings.name(terms.BACTERIUM))))
    noun = f"(?:(?:{nouns}) ?)?"
    # A suggestion's label goes on to say where it is: “Rex (Bacterium #3) · dish A of Ada”.
    tail = r"(?:(?<=\)) · .+ of .+)?()" if alone else " (.+)"
    marked = rf"{noun}[#＃] ?(\d{{1,18}})"
    named = rf".{{0,100}}?\({marked}\)"
    for form in (marked, named, rf"{noun}(\d{{1,18}})", "it()"):
        if found := re.fullmatch(form + tail, text, re.IGNORECASE):
            # A larger one may be a member's id, which erasure could not take out of a step (D7).
            fits = not found[1] or 0 < int(found[1]) <= MAX_AMOUNT
            return (int(found[1] or IT), found[2]) if fits else None
    return None


def check_is_one(text: str, settings: Settings) -> None:
    """Refuse `#3 Rex (#4)` and `5 Agar Rex (#4)`, in which the name has swallowed something else."""
    for first, rest in _cuts(text.rpartition("(")[0].strip()):
        is_a_bacterium = re.search("[#＃]", first) and find_bacterium(first, settings, alone=True)
        if rest and (is_a_bacterium or _is_an_amount(first.lstrip("+-"), settings)):
            raise _missing_comma(first, text[text.index(rest, len(first)) :])


def _read_name(step: str, name: str, settings: Settings) -> str:
    """Read the name that ends a step. Refuse one that has swallowed the next step."""
    start = len(step) - len(name)
    for first, rest in _cuts(step):
        if len(step) - len(rest) < start or step[len(first) :] == rest:
            continue  # it is before the name, or within a word, as in X-2
        sign, amount = values.split_sign(rest)
        verb, _, which = rest.lower().partition(" ")
        if (
            (sign and re.fullmatch(rf"{_AMOUNT}\S* .+", rest[1:], re.IGNORECASE))
            or (sign and _is_an_amount(amount, settings))
            or (verb == "add" and (len(first) > start or first.lower() == "add"))
            or (
                re.fullmatch(_VERB, verb)
                and find_bacterium(which, settings, alone=verb == "remove")
            )
        ):
            raise _missing_comma(first, rest)
    return values.read_bacterium_name(name)


def _is_an_amount(text: str, settings: Settings) -> bool:
    with suppress(Refusal):
        return bool(read_amount(text, settings))
    return False


def read_amount(text: str, settings: Settings | None) -> tuple[int | Dice, str]:
    """Read an amount and its Resource. Either may hold spaces, so each split is tried in turn."""
    spaces = itertools.islice(re.finditer(" ", text), _MAX_CUTS)
    cuts = [(text[: space.start()], text[space.end() :]) for space in spaces]
    cuts += re.findall(r"^([\d,]+)([^\d,].*)", text)  # as in 3Fame
    cuts += re.findall(r"^(\S*\d)(\D+)$", text)  # as in 2d6Fame
    for amount, typed in cuts:
        if resource := settings.find_resource(typed) if settings else typed:
            return _read_quantity(amount), resource
    typed = re.sub(rf"(?i)^(?:{_AMOUNT}|[ ,.+-])+", "", text)
    if not settings or typed in ("", text):
        raise Refusal("it needs an amount and then a Resource.", N_("Write it like “+3 {Agar}”."))
    raise Refusal(
        "there is no Resource called “{typed}”.",
        N_("Choose from {known}, like “+3 {Agar}”."),
        typed=typed,
        known=tuple(map(Term, settings.all_resources)),
    )


def _read_quantity(text: str) -> int | Dice:
    is_meant_as_dice = re.match(r"[\d ]*(dice|die|d)(?![a-z])", text, re.IGNORECASE)
    if rolled := dice.read(text) if is_meant_as_dice else dice.find(text):
        if rolled.lowest < 0:
            raise Refusal(
                "that roll could come out below 0.", N_("Take less off it, like “2d6-2”.")
            )
        return rolled
    amount = values.read_whole(text, Sentence("the amount"))
    values.check_range(amount, 1, MAX_AMOUNT, Sentence("the amount"))
    return amount
