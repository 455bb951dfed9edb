"""Turns one parsed step into data, and says what is wrong with one that makes no sense (H1)."""

import re
from dataclasses import dataclass, replace
from typing import Any

from lark import Token

from rules.core import values
from rules.core.limits import MAX_SIDES
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence
from rules.core.settings import Settings
from rules.house import dice, formula_reader, formulas, grammar, phrases
from rules.house.dice import Dice, Kept
from rules.house.forms import (
    Add,
    Adjust,
    Hand,
    If,
    Move,
    Needs,
    Remove,
    Rename,
    Row,
    Set,
    Size,
    Step,
    Table,
    They,
)
from rules.house.formulas import Condition, Formula, Value
from rules.house.grammar import Node, Parse

_COMPARISONS = {"==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}


def read(text: str, settings: Settings) -> Step:
    parsed = grammar.parse(text, "step")
    parsed.check_size()
    if not parsed.tree:
        raise parsed.mistake()
    return _Reader(parsed, settings).explaining(parsed.tree)


@dataclass(frozen=True)
class _Reader:
    parsed: Parse
    settings: Settings
    inner: bool = False  # inside [ ], where a name may be in quotation marks

    def explaining(self, tree: Node) -> Step:
        """Read a step. If it is refused, look for a missing comma, which says more."""
        if tree.data in ("branch", "table"):
            return self._with_rows(tree)
        text = self.parsed.typed(tree)
        try:
            try:
                return self._step(tree)
            except Refusal:
                if not re.match("(?i)((they )?add|rename) ", text):  # those check their names
                    # In a condition or after `set`, a digit is more likely part of a formula.
                    second = r"[-+−]\S+ \w" if tree.data in ("needs", "set") else r".*\d"
                    phrases.check_commas(text, self.settings, self._alone, second)
                raise
        except Refusal as refusal:
            if not self.inner:
                raise
            words = N_("in “{part}”, {cause}")
            raise Refusal(words, refusal.step, part=text, cause=refusal.cause) from None

    def _alone(self, text: str) -> Step:
        parsed = grammar.parse(text, "step")
        if not parsed.tree:
            raise _not_a_step(text)
        return replace(self, parsed=parsed)._step(parsed.tree)

    def _step(self, tree: Node) -> Step:
        children: list[Any] = tree.children
        match tree.data, children:
            case "adjust", [sign, formula, text]:
                return Adjust(1 if sign == "+" else -1, *self._amount(formula, text))
            case "hand", [verb, formula, text]:
                return Hand(1 if verb == "take" else -1, *self._amount(formula, text))
            case "add" | "on_a_bacterium", _:
                return self._on_a_bacterium(self.parsed.typed(tree))
            case "set", [_, target, value]:
                return self._set(self.parsed.typed(target), self._operand(value))
            case "they", [_, step]:
                done = self._step(step)
                return They(done) if isinstance(done, Adjust | Add | Set) else done
            case "needs", [_, condition]:
                return Needs(self._condition(condition))
        raise _not_a_step(self.parsed.typed(tree))

    def _amount(self, formula: Node | None, words: Token | None) -> tuple[Size, str]:
        if not words:
            raise phrases.no_amount()
        text = self.parsed.typed(words)
        if formula:
            return Formula(self._operand(formula)), phrases.read_resource(text, self.settings)
        amount, resource = phrases.split_amount(text, self.settings)
        if isinstance(kept := dice.find_any(amount), Kept):
            return Formula(kept), resource
        if not kept:
            self._check_is_no_formula(amount, resource)
        return phrases.read_quantity(amount), resource

    def _check_is_no_formula(self, amount: str, resource: str) -> None:
        """Refuse a range, a formula or a share that stands where a number should."""
        plain = grammar.folded(amount)
        if ends := re.fullmatch(r"(\d{1,9}) ?(?:-|to) ?(\d{1,9})", plain):
            low, high = map(int, ends.groups())
            if 0 < high - low < MAX_SIDES:
                raise Refusal(
                    "“{text}” is a range.",
                    N_("To roll a number in it, write “{roll}”."),
                    text=amount,
                    roll=str(Dice(1, high - low + 1, low - 1)),
                )
        if plain.endswith(" their"):
            raise _not_written_so(Sentence(grammar.EXAMPLES["THEY"]))
        bare, name = grammar.parse(amount, "sum").tree, re.sub("^(their|most) ", "", plain)
        is_a_name = name == "amount" or formula_reader.holding(name, self.settings) is not None
        if is_a_name or (bare and bare.data == "operation"):
            raise Refusal(
                "“{text}” is not a roll or a number, and a formula stands in brackets.",
                N_("Write it like “({text})”."),
                text=amount,
            )
        if plain.endswith("%") or not re.search(r"\d|^d(ic?e)?$", plain):
            raise Refusal(
                "“{text}” is not a whole number, a roll or a formula in brackets.",
                N_("Write “3” or “2d6”, “({name})” for all, or “({name} * 5 / 100)” for a share."),
                text=amount,
                name=formulas.named(resource),
            )

    def _set(self, target: str, value: Value) -> Step:
        word, _, rest = target.partition(" ")
        if values.fold(word) == "their" and (theirs := phrases.find_resource(rest, self.settings)):
            return They(Set(theirs, value))
        return Set(phrases.read_resource(target, self.settings), value)

    def _on_a_bacterium(self, text: str) -> Step:
        settings = self.settings
        verb, _, rest = re.sub(r"^([^\W\d]+)(?=[#＃])", r"\1 ", text).partition(" ")
        verb = values.fold(verb)
        if verb not in ("add", "remove", "rename", "move"):  # as in add-2
            raise _not_a_step(text)
        if (
            verb in ("add", "remove")
            and rest[:1].isalnum()
            and phrases.is_an_amount(rest, settings)
        ):
            raise Refusal(
                "that word is for {Bacteria}, and an amount takes a sign in its place.",
                N_("Write it like “{right}”."),
                right=f"+{rest}" if verb == "add" else f"-{rest}",
            )
        if verb == "add" and not phrases.counts_bacteria(rest, settings):
            return Add(self._name(text, rest) if rest else None)
        found = verb != "add" and phrases.find_bacterium(rest, settings, alone=verb == "remove")
        if not found or found[1].startswith("to "):  # `rename #3 to Rex` does not mean “to Rex”
            parts = {"add": "", "rename": " #3 NAME", "move": " #3 B"}
            raise _not_written_so(verb + parts.get(verb, " #3"))
        number, after = found
        if verb == "remove":
            phrases.check_is_one(rest, settings)
            return Remove(number)
        if verb == "rename":
            return Rename(number, self._name(text, after))
        return Move(number, values.read_label(after, *settings.dish_nouns))

    def _name(self, step: str, name: str) -> str:
        meant = phrases.unquoted(name) if self.inner else name
        # Quotation marks do not let a name hold a step, or it could not be written without them.
        phrases.check_name(step.removesuffix(name) + meant, meant, self.settings)
        return values.read_bacterium_name(meant)

    def _operand(self, part: Any) -> Value:
        return formula_reader.read_operand(part, self.parsed, self.settings)

    def _condition(self, tree: Node) -> Condition:
        left, sign, right = tree.children
        comparison = _COMPARISONS.get(str(sign), str(sign))
        return Condition(self._operand(left), comparison, self._operand(right))

    def _with_rows(self, tree: Node) -> If | Table:
        head, block = tree.children[1:]
        assert not isinstance(block, Token)
        if tree.data == "table":
            roll, rows = self._operand(head), _rows(block)
            if not rows or not all(label for label, _ in rows):
                raise Refusal(
                    "each row of a table begins with its totals and a colon.",
                    N_("Write it like “roll DICE6 [1-5: nothing; 6: +1 {Agar}]”."),
                )
            each = (Row(*_totals(label), self._inside(trees)) for label, trees in rows)
            return Table(roll, tuple(each))
        assert not isinstance(head, Token)
        condition, rows = self._condition(head), _rows(block)
        if [label for label, _ in rows] not in ([""], ["", "else"]):
            raise Refusal(
                "“if” takes some steps, and then at most one row, which begins with “else:”.",
                N_("Write it like “if {Agar} > 10 [-1 {Agar}; else: +1 {Agar}]”."),
            )
        return If(condition, *(self._inside(trees) for _, trees in rows))

    def _inside(self, trees: list[Node]) -> tuple[Step, ...]:
        """Read the steps of a row, in which `nothing` stands for none."""
        inner = replace(self, inner=True)
        steps = (one for one in trees if values.fold(self.parsed.typed(one)) != "nothing")
        return tuple(map(inner.explaining, steps))


def _rows(block: Node) -> list[tuple[str, list[Node]]]:
    """Return each row's label, which is empty if it has none, and its parsed steps."""
    rows: list[tuple[str, list[Node]]] = []
    is_open = False
    for part in block.children:
        if not isinstance(part, Token):
            if not is_open:
                rows.append(("", []))
            rows[-1][1].append(part)
        elif part.type == "LABEL":
            rows.append((part.rstrip(" :"), []))
        is_open = part != ";"
    if empty := next((label for label, trees in rows if not trees), None):
        raise Refusal(
            "the row “{label}” is empty.",
            N_("Give it steps, or write “{label}: nothing”."),
            label=empty,
        )
    return rows


def _totals(label: str) -> tuple[int | None, int | None]:
    """Read `3`, `1-3`, `4+` or `else`."""
    if label == "else":
        return None, None
    ends = [formula_reader.read_number(end) for end in label.rstrip("+").split("-")]
    return ends[0], None if label.endswith("+") else ends[-1]


def _not_written_so(right: str | Sentence) -> Refusal:
    return Refusal("that is not how it is written.", N_("Write it like “{right}”."), right=right)


def _not_a_step(text: str) -> Refusal:
    plain = grammar.folded(text)
    if found := re.search(r"^(else\b)|[<>=≤≥≠]", plain):
        return _not_written_so(Sentence(grammar.EXAMPLES["IF" if found[1] else "NEEDS"]))
    if re.match(r"\(|\d|d(ice)?\d", plain):
        return Refusal(
            "it needs a sign, to give or to take.", N_("Write it like “+3 {Agar}” or “-3 {Agar}”.")
        )
    return Refusal(
        "that is not a step.",
        N_("Write it like “+3 {Agar}”, “add”, “remove #3”, “rename #3 NAME” or “move #3 B”."),
    )
