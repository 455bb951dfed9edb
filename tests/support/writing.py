"""Writes random steps of every form, as a moderator might type them."""

from dataclasses import dataclass
from random import Random


@dataclass
class Writer:
    chance: Random
    resources: list
    chooses: bool = True  # whether it may use `it`, `amount` and another player
    with_it: bool = True
    names: tuple = ("Rex",)

    def pick(self, *always, chosen=()):
        return self.chance.choice([*always, *(chosen if self.chooses else ())])

    def leaf(self):
        counted = self.pick(*self.resources, "Bacteria")
        plain = self.chance.randrange(6), self.chance.randrange(6), counted, counted
        rolled = self.pick("d4", "2d3", "3d6kh2", "2d20kl1")
        return self.pick(*plain, rolled, f"most {counted}", chosen=["amount", f"their {counted}"])

    def formula(self, depth=2):
        if not depth or self.chance.random() < 0.3:
            return f"({self.leaf()})" if depth == 2 else self.leaf()
        left, right = self.formula(depth - 1), self.formula(depth - 1)
        sign = self.pick(*"+-*/", "min", "max")
        return f"{sign}({left}, {right})" if sign.isalpha() else f"({left} {sign} {right})"

    def quantity(self):
        amount = self.pick(self.formula(), self.formula(), self.chance.randint(1, 6), "2d3-1")
        return f"{amount} {self.pick(*self.resources)}"

    def hand(self):
        return f"{self.pick('take', 'give')} {self.quantity()}"

    def condition(self):
        return f"{self.leaf()} {self.pick('<', '<=', '=', '!=', '>=', '>')} {self.formula(1)}"

    def step(self, depth):
        def inner():
            return "nothing" if self.chance.random() < 0.2 else self.steps(depth - 1, most=2)

        whom, whose = self.pick(("", ""), ("", ""), chosen=[("they ", "their ")])
        simple = [
            *[lambda: f"{whom}{self.pick(*'+-')}{self.quantity()}"] * 3,
            lambda: f"set {whose}{self.pick(*self.resources)} to {self.formula()}",
            lambda: f"{whom}add {self.pick('', *self.names)}",
            lambda: f"needs {self.condition()}",
        ]
        branching = [
            lambda: f"if {self.condition()} [{inner()}; else: {inner()}]",
            lambda: f"roll d6 [1-2: {inner()}; 3: nothing; 4+: {inner()}]",
            lambda: f"roll (d4 + Bacteria) [2-4: {inner()}; else: {inner()}]",
        ]
        chosen = [self.hand, self.hand]
        if self.with_it:
            chosen.append(lambda: self.pick("remove it", "move it B", "rename it Z"))
        return self.pick(*simple, *(branching if depth else ()), chosen=chosen)()

    def steps(self, depth=2, most=3):
        return ", ".join(self.step(depth) for _ in range(self.chance.randint(1, most)))
