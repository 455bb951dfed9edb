"""Parses text by `grammar.lark`, and says where and why a text does not fit it."""

import functools
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from rules.core import spelling, values
from rules.core.limits import MAX_NESTING, MAX_OPERATIONS
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence

Node = Tree[Token]

# A comma between two digits is part of a number, as in -1,000 Agar.
COMMA = re.compile(r"(?<!\d)[,，]|[,，](?!\d)|\n")
# What follows a Bacterium's number where it is shown to someone who has a Target (G2).
_WORTH = re.compile(r"([#＃]\d+), (?:worth [^#]{1,80}?|of no use) to you\)")
VERBS = "add|remove|rename|move|set|they|take|give|needs|if|roll"  # which begin a step
_DEPTH = {"_OPEN": 1, "_OPEN_BLOCK": 1, "_CLOSE": -1, "_CLOSE_BLOCK": -1}
_CONTEXT = 30  # characters that a refusal quotes from before a mistake

# A form that works, for the word that the parser passed last.
EXAMPLES = {
    "SET": N_("set {Agar} to 0"),
    "THEY": N_("they -1 {Agar}"),
    "HAND": N_("take (their {Agar} / 2) {Agar}"),
    "NEEDS": N_("needs {Agar} >= 5"),
    "IF": N_("if {Agar} > 10 [-1 {Agar}; else: +1 {Agar}]"),
    "ROLL": N_("roll DICE6 [1-5: nothing; 6: +1 {Agar}]"),
}
_A_FORMULA = N_("+(2 * min({Wealth}, 1000)) {Agar}")
_EITHER = N_("if {Agar} < 5 [+1 {Agar}; else: if {Wealth} < 50 [+1 {Agar}]]")
# What is missing, by the first of these terminals that could have come next.
_MISSING = {
    "_CLOSE": N_("“)” or one of + - * / is missing after “{before}”."),
    "_NEXT": N_("a comma and a second value are missing after “{before}”."),
    "NUMBER": N_("a number, a roll or a name is missing after “{before}”."),
    "BARE": N_("a number, a roll or a name is missing after “{before}”."),
    "TARGET": N_("a Resource and “to” are missing after “{before}”."),
    "COMPARISON": N_("a comparison such as >= is missing after “{before}”."),
    "_OPEN_BLOCK": N_("“[” is missing after “{before}”."),
    "_CLOSE_BLOCK": N_("a comma, a semicolon or “]” is missing after “{before}”."),
}


@functools.cache
def _parser() -> Lark:
    """It is built at its first use, so that the bot starts without waiting for it."""
    return Lark.open_from_package(
        "rules.house",
        "grammar.lark",
        start=["step", "sum"],
        parser="lalr",
        propagate_positions=True,
    )


@functools.lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    if spelling.BLANK.match(letter):
        return "\u200b"
    plain = spelling.with_plain_digits(letter)
    return plain if len(plain) == 1 and (plain != "," or letter in ",，") else letter


def folded(text: str) -> str:
    """Fold each letter to one letter, so that a place in the result is that place in the text."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


@dataclass
class Parse:
    """How far a text fits the grammar."""

    text: str
    tree: Node | None = None  # None if it does not fit
    tokens: list[Token] = field(default_factory=list)  # those that fitted

    @property
    def end(self) -> int:
        return (self.tokens[-1].end_pos or 0) if self.tokens else 0

    @property
    def depths(self) -> list[int]:
        """How many brackets are open at the start, and after each token."""
        depths = [0]
        for token in self.tokens:
            depths.append(depths[-1] + _DEPTH.get(token.type, 0))
        return depths

    @functools.cached_property
    def expected(self) -> set[str]:
        """The terminals that could have come next in a step. Finding them is slow."""
        parser: Any = _parser().parse_interactive("", "step")
        for token in self.tokens:
            parser.feed_token(token)
        return set(parser.accepts())

    def typed(self, part: Token | Node) -> str:
        """Return a part as it was typed, before folding."""
        place = part if isinstance(part, Token) else part.meta
        return values.one_line(self.text[place.start_pos : place.end_pos])

    def check_size(self) -> None:
        """Refuse a tree that is too deep to walk."""
        operations = sum(token.type in ("PLUS", "TIMES", "_NEXT") for token in self.tokens)
        if max(self.depths) > MAX_NESTING or operations > MAX_OPERATIONS:
            raise Refusal(
                "that has brackets {depth:,} deep and {count:,} operations, and the limits are "
                "{deepest} and {most}.",
                N_("Write it with fewer."),
                depth=max(self.depths),
                count=operations,
                deepest=MAX_NESTING,
                most=MAX_OPERATIONS,
            )

    def mistake(self) -> Refusal:
        """Say why a step does not fit."""
        before, rest = self.text[: self.end], self.text[self.end :]
        following = folded(rest).strip("; ")
        if "$END" in self.expected and re.match(rf"[+-]|({VERBS})\b", following):
            return missing_comma(values.one_line(before), values.one_line(rest).lstrip("; "))
        wanted = next((kind for kind in _MISSING if kind in self.expected), "")
        words = _MISSING.get(wanted, N_("it cannot be read after “{before}”."))
        in_formula = self.expected & {"_CLOSE", "_NEXT", "NUMBER", "NAME"}
        begun = [one.type for one in self.tokens if one.type in EXAMPLES]
        example = EXAMPLES[begun[-1]] if begun and not in_formula else _A_FORMULA
        if in_formula and "_NEXT" not in self.expected and re.match(r",\d", rest):
            words = N_(
                "inside brackets a number takes no comma, and there is one after “{before}”."
            )
        elif in_formula and re.match(r"%|\.\d", following):
            words = N_("a formula has no fractions or percentages, and “{before}” begins one.")
            example = N_("+({Wealth} * 5 / 100) {Wealth}")
        elif re.match("!?[<>=≤≥≠]", following) and not in_formula:
            words = N_("a condition has one comparison, and another comes after “{before}”.")
            example = N_("needs {Agar} >= 5, needs {Wealth} < 500")
            if " or " in self.tokens[-1]:
                example = _EITHER
            elif begun[-1:] == ["IF"]:
                example = N_("if {Agar} < 5 [if {Wealth} < 50 [+1 {Agar}]]")
        elif "IF" in begun and re.search(r"\belse if\b", self.tokens[-1]):
            example = _EITHER
        return Refusal(
            words,
            N_("Write it like “{example}”."),
            before=("…" if len(before) > _CONTEXT else "") + values.one_line(before[-_CONTEXT:]),
            example=Sentence(example),
        )


def parse(text: str, start: str) -> Parse:
    """Parse a `step`, or a `sum`, which is a formula without its brackets."""
    found = Parse(text)
    parser: Any = _parser().parse_interactive(folded(text), start)  # Lark has no types for it
    with suppress(UnexpectedInput):
        for token in parser.lexer_thread.lex(parser.parser_state):
            parser.feed_token(token)
            found.tokens.append(token)
        found.tree = parser.feed_eof()
    return found


def tidied(text: str) -> str:
    """Drop spare spaces, control characters, and what the bot says that a Bacterium is worth."""
    return "\n".join(map(values.one_line, _WORTH.sub(r"\1)", text).split("\n")))


def split(text: str) -> list[str]:
    """Part a text into its steps, which may be wrong or unfinished."""
    text, parts = tidied(text), []
    while comma := COMMA.search(text):
        # Only a bracket can carry a step past a comma. One that is never closed takes the rest.
        if re.search(r"[(\[]", folded(text[: comma.end() + 1])):
            first = parse(text, "step")
            comma = None if first.tree or first.depths[-1] else COMMA.search(text, first.end)
            if not comma:
                break
        parts.append(text[: comma.start()])
        text = text[comma.end() :]
    return [*parts, text]


def missing_comma(first: str, rest: str) -> Refusal:
    return Refusal(
        "a comma is missing before “{rest}”.",
        N_("Put one between each two, like “{first}, {rest}”."),
        first=first,
        rest=rest,
    )
