"""H1: steps as typed values, read from what is typed and written back. They are data, never code.

`rules/acts.py` performs them, and a side of a trade (`rules/trades.py`) is made of them too.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rules import dice, matching, values
from rules.dice import Dice
from rules.limits import LONGEST_NAME, LONGEST_STEPS, MOST_AMOUNT, MOST_STEPS
from rules.refusal import Refusal
from rules.sentences import Sentence, Term, joined
from rules.settings import Settings

IT = 0  # in a house rule, in place of a number: the Bacterium that is chosen with `/do`

# A comma between two digits is part of a number, as in -1,000 Agar.
_COMMA = re.compile(r"(?<!\d)[,，]|[,，](?!\d)|\n")
_ON_A_BACTERIUM = re.compile(r"([#＃]? ?\d+|it)(?: (.+))?", re.IGNORECASE)


@dataclass(frozen=True)
class Adjust:
    sign: int
    amount: int | Dice
    resource: str

    def written(self) -> Sentence:
        return Sentence(
            "+{amount} {resource}" if self.sign > 0 else "-{amount} {resource}",
            amount=f"{self.amount:,}" if isinstance(self.amount, int) else str(self.amount),
            resource=Term(self.resource),
        )


@dataclass(frozen=True)
class Add:
    name: str | None

    def written(self) -> Sentence:
        return Sentence("add {name}" if self.name else "add", name=self.name)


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


Step = Adjust | Add | Remove | Rename | Move
Steps = tuple[Step, ...]


def _which(bacterium: int) -> Sentence:
    return Sentence("it" if bacterium == IT else "#{number}", number=bacterium)


def written(steps: Sequence[Step]) -> Sentence:
    """The standard form. It is stored with the original terms, and shown with the game's names."""
    return joined(", ", (step.written() for step in steps))


def dice_in(steps: Sequence[Step]) -> list[Dice]:
    return [
        step.amount for step in steps if isinstance(step, Adjust) and isinstance(step.amount, Dice)
    ]


def bacteria_in(steps: Sequence[Step]) -> list[int]:
    return [step.bacterium for step in steps if isinstance(step, Remove | Rename | Move)]


def read(text: str, settings: Settings, *, with_it: bool = False) -> Steps:
    return read_each(text, lambda part: _read_step(part, settings, with_it=with_it))


def stored(text: str) -> Steps:
    """Steps that were read once, and stored in the standard form. A Resource may have gone since."""
    return tuple(_read_step(part, None, with_it=True) for part in text.split(", ") if part)


def read_each(text: str, read_one: Callable[[str], Step]) -> Steps:
    if len(text) > LONGEST_STEPS:
        raise Refusal(
            "That is {length:,} characters of steps, and the limit is {limit:,}.",
            "Use fewer steps, or shorter names.",
            length=len(text),
            limit=LONGEST_STEPS,
        )
    parts = [part for typed in split(text) if (part := values.one_line(typed))]
    if len(parts) > MOST_STEPS:
        raise Refusal(
            "That is {count:,} steps, and the limit is {limit}.",
            "Leave out “{step}”, the first too many, and those after it.",
            count=len(parts),
            limit=MOST_STEPS,
            step=parts[MOST_STEPS],
        )
    if not parts:
        raise Refusal("There is no step in that.", "Write one like “+3 {Agar}”.")
    steps = []
    for number, part in enumerate(parts, start=1):
        with naming(number, part):
            steps.append(read_one(part))
    return tuple(steps)


def split(text: str) -> list[str]:
    return _COMMA.split(text)


@contextmanager
def naming(number: int, step: str | Sentence) -> Iterator[None]:
    """Says which step a refusal comes from."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            "Step {number}, “{step}”: {cause}",
            refusal.step,
            number=number,
            step=step,
            cause=refusal.cause,
        ) from None


def _read_step(text: str, settings: Settings | None, *, with_it: bool) -> Step:
    """Without `settings`, the text is trusted."""
    sign, rest = values.split_sign(text)
    if sign:
        return Adjust(sign, *read_amount(rest, settings))
    verb, _, rest = re.sub(r"^([^\W\d]+)(?=[#＃])", r"\1 ", text).partition(" ")
    verb = values.fold(verb)

    def name(typed: str) -> str:
        return values.read_bacterium_name(typed) if settings else typed[:LONGEST_NAME]

    if verb == "add":
        return Add(name(rest) if rest else None)
    if verb not in ("remove", "rename", "move"):
        if re.match(r"\d|d(ice)? ?\d", verb):
            raise Refusal(
                "it needs a sign, to give or to take.", "Write it like “+3 {Agar}” or “-3 {Agar}”."
            )
        raise Refusal(
            "that is not a step.",
            "Write it like “+3 {Agar}”, “add”, “remove #3”, “rename #3 NAME” or “move #3 B”.",
        )
    match = _ON_A_BACTERIUM.fullmatch(rest)
    number = matching.number(match[1]) if match else None
    is_it = bool(match and match[1].lower() == "it")
    if is_it and not with_it:
        raise Refusal(
            "“it” means something only in a house rule.", "Give a number, like “remove #3”."
        )
    if settings and number and number > MOST_AMOUNT:
        number = None  # such as a member's id, which D7 would erase from the stored steps
    if not (match and (number or is_it)) or bool(match[2]) == (verb == "remove"):
        right = {"remove": "remove #3", "rename": "rename #3 NAME", "move": "move #3 B"}[verb]
        raise Refusal("that is not how it is written.", "Write it like “{right}”.", right=right)
    if verb == "remove":
        return Remove(number or IT)
    if verb == "rename":
        return Rename(number or IT, name(match[2]))
    return Move(number or IT, values.read_label(match[2]))


def read_amount(text: str, settings: Settings | None) -> tuple[int | Dice, str]:
    """An amount and its Resource. Either may hold spaces, so the Resource says where it starts."""
    cuts = [(text[: space.start()], text[space.end() :]) for space in re.finditer(" ", text)]
    cuts += re.findall(r"^([\d,]+)([^\d,].*)", text)  # as in 3Fame
    for amount, typed in cuts:
        if resource := settings.find_resource(typed) if settings else typed:
            return _read_quantity(amount), resource
    typed = cuts[0][1] if cuts else ""
    if not (settings and re.search(r"\d", text) and typed):
        raise Refusal("it needs an amount and then a Resource.", "Write it like “+3 {Agar}”.")
    raise Refusal(
        "there is no Resource called “{typed}”.",
        "Choose from {known}, like “+3 {Agar}”.",
        typed=typed,
        known=tuple(map(Term, settings.all_resources)),
    )


def _read_quantity(text: str) -> int | Dice:
    if rolled := dice.find(text):
        if rolled.lowest < 0:
            raise Refusal("that roll could come out below 0.", "Take less off it, like “2d6-2”.")
        return rolled
    amount = values.read_whole(text, Sentence("the amount"))
    values.check_range(amount, 1, MOST_AMOUNT, Sentence("the amount"))
    return amount
