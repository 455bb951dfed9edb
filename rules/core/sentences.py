"""A message is a whole sentence with named figures, and `Sentence.tell` is what fills it in.

    Sentence("{who} has no {dish} with room for {count:,} more.", who=person, count=2)

A field with no figure of its name is one of the game's terms (see `terms.placeholders`). The
words are always a literal, so that gettext can extract them. A Resource agrees with the amount
before it: "{price:,} {Agar}" may be "1 Doubloon" or "5 Doubloons".
"""

import re
import string
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rules.core import terms
from rules.core.spelling import fold

# Words that end in an amount of one, such as "-1 ", "**1** " or "1 more ", but not "21 " or "d6+1 ".
_ENDS_IN_ONE = re.compile(r"(?<![\w#])(?<!\d[.,+-])1\** (?:more )?\**\Z")


def N_(words: str) -> str:
    """Mark a message for Babel to extract, where it is not the first argument of its call."""
    return words


class Term(str):
    """A Resource or another term, by its original name. It is shown under the game's name for it."""


class ListedTerm(Term):
    """A Term in a setting's list. One that is called None is quoted, so that it can be typed back."""


class Code(str):
    """The name of a setting, a hash or the like, shown as code. Never what a user typed."""


class Prose(str):
    """What a user typed at length, such as a reason. It is shown whole."""


class Markdown(str):
    """The Firm's text of a house rule. It is shown unescaped, so put nothing after it on its line."""


class Sentence:
    def __init__(self, words: str, /, **figures: object) -> None:
        self.words = words
        self.figures = figures

    def tell(self, show: Callable[[object], object], names: terms.Names = ()) -> str:
        """Fill in the fields. `show` prepares each figure and name, as by escaping users' text."""
        fields = _Fields(self.figures, show, names)
        if not names:  # no Resource has a plural, and this is faster
            return self.words.format_map(fields)
        told = ""
        for words, field, spec, _ in string.Formatter().parse(self.words):
            told += words
            if field:
                told += format(fields.after(told, field), spec or "")
        return told

    def plain(self, names: terms.Names = ()) -> str:
        return self.tell(lambda figure: figure, names)

    def __str__(self) -> str:
        return self.plain()


@dataclass(slots=True)
class _Fields:
    """Looks up a template's fields: first among its figures, then among the game's terms."""

    figures: Mapping[str, object]
    show: Callable[[object], object]
    names: terms.Names

    def __getitem__(self, field: str) -> object:
        if field in self.figures:
            return self._fill(self.figures[field])
        article, name = terms.placeholders(self.names)[field]
        return f"{article}{self.show(name)}"

    def after(self, told: str, field: str) -> object:
        """Return the field that follows `told`. A Resource is singular after an amount of one."""
        is_resource = field in (terms.AGAR, terms.WEALTH)
        figure = self.figures.get(field, Term(field) if is_resource else None)
        if isinstance(figure, Term) and _ENDS_IN_ONE.search(told):
            return self.show(terms.name_of(figure, self.names))
        return self[field]

    def _fill(self, figure: object) -> object:
        if isinstance(figure, Sentence):
            return figure.tell(self.show, self.names)
        if isinstance(figure, Term):
            name = terms.mention(figure, self.names)
            quoted = isinstance(figure, ListedTerm) and fold(name) == "none"
            return f"“{self.show(name)}”" if quoted else self.show(name)
        if isinstance(figure, Code):
            return f"`{figure}`"
        if type(figure) is tuple:  # a list of things; a Bacterium is a tuple too, but a named one
            return ", ".join(str(self._fill(item)) for item in figure)
        return self.show(figure)


def counted(one: str, many: str, count: float, /, **figures: object) -> Sentence:
    """Choose the singular or the plural sentence by `count`, as gettext's ngettext does."""
    return Sentence(one if count == 1 else many, count=count, **figures)


def joined(joint: str, parts: Iterable[object]) -> Sentence:
    """Join sentences, or the items of a list, with `joint` between them."""
    figures = {f"part{index}": part for index, part in enumerate(parts)}
    return Sentence(joint.join(f"{{{name}}}" for name in figures), **figures)


def amount_of(resource: str, amount: int) -> Sentence:
    return Sentence("{amount:,} {resource}", amount=amount, resource=Term(resource))


def amounts(resources: Mapping[str, int]) -> Sentence:
    return joined(" and ", (amount_of(*pair) for pair in resources.items()))
