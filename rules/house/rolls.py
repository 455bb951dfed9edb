"""What `/roll` takes: dice and whole numbers, added up as players of other games write them (H13)."""

import functools
import re

from rules.core.limits import LONGEST_ROLL
from rules.core.refusal import Refusal
from rules.core.sentences import N_
from rules.core.settings import Settings
from rules.core.values import one_line
from rules.house import dice, formula_reader, formulas, grammar
from rules.house.formulas import Value


@functools.lru_cache(maxsize=256)
def read(text: str) -> Value:
    if plain := dice.find(text):
        return plain
    if len(text) > LONGEST_ROLL:
        raise Refusal(
            "That is {length:,} characters of dice, and the limit is {limit:,}.",
            N_("Use fewer, like “2d6+1”."),
            length=len(text),
            limit=LONGEST_ROLL,
        )
    line = one_line(text)
    parsed = grammar.parse(line if "(" in line else re.sub(r"(?<=\d),(?=\d{3})", "", line), "sum")
    kinds = {token.type for token in parsed.tokens}
    if not parsed.tree or "NAME" in kinds or "_DIE" not in kinds:
        raise dice.not_a_roll(text)
    try:
        parsed.check_size()
        return formula_reader.read(parsed.tree, parsed, Settings())
    except Refusal as refusal:
        words = N_("That cannot be rolled: {cause}")
        raise Refusal(words, refusal.step, cause=refusal.cause) from None


def written(roll: Value) -> str:
    return str(formulas.written(roll))
