"""A message is a whole sentence with named figures, and `Sentence.tell` is what fills it in.

    Sentence("{who} has no {dish} with room for {count:,} more.", who=person, count=2)

A field with no figure of its name is one of the game's terms (see `terms.placeholders`). The
words are always a literal, so that gettext can extract them.
"""

from collections.abc import Callable, Iterable, Mapping

from rules import terms


class Term(str):
    """A Resource or another term by its original name. It is shown by the game's name for it."""


class Code(str):
    """The name of a setting, a hash or the like, shown as code. Never what a user typed."""


class Prose(str):
    """What a user typed at length, such as a reason. It is shown whole."""


class Markdown(str):
    """The Firm's text of a house rule. It is shown as it was written, so give it its line's end."""


class Sentence:
    def __init__(self, words: str, /, **figures: object) -> None:
        self.words = words
        self.figures = figures

    def tell(self, show: Callable[[object], object], names: terms.Names = ()) -> str:
        """`show` makes each figure and each name fit to be seen, as by escaping users' text."""
        return self.words.format_map(_Fields(self.figures, show, names))

    def plain(self, names: terms.Names = ()) -> str:
        return self.tell(lambda figure: figure, names)

    def __str__(self) -> str:
        return self.plain()


class _Fields:
    def __init__(
        self, figures: Mapping[str, object], show: Callable[[object], object], names: terms.Names
    ) -> None:
        self._figures = figures
        self._show = show
        self._names = names

    def __getitem__(self, field: str) -> object:
        if field in self._figures:
            return self._fill(self._figures[field])
        article, name = terms.placeholders(self._names)[field]
        return f"{article}{self._show(name)}"

    def _fill(self, figure: object) -> object:
        if isinstance(figure, Sentence):
            return figure.tell(self._show, self._names)
        if isinstance(figure, Term):
            return self._show(terms.name_of(figure, self._names))
        if isinstance(figure, Code):
            return f"`{figure}`"
        if type(figure) is tuple:  # a list of things; a Bacterium is a tuple too, but a named one
            return ", ".join(str(self._fill(item)) for item in figure)
        return self._show(figure)


def counted(one: str, many: str, count: float, /, **figures: object) -> Sentence:
    """A sentence in the singular or the plural, as gettext's ngettext takes it."""
    return Sentence(one if count == 1 else many, count=count, **figures)


def joined(joint: str, parts: Iterable[object]) -> Sentence:
    """Whole sentences, or the items of a list, one after another."""
    figures = {f"part{index}": part for index, part in enumerate(parts)}
    return Sentence(joint.join(f"{{{name}}}" for name in figures), **figures)


def amounts(resources: Mapping[str, int]) -> Sentence:
    return joined(
        " and ",
        (
            Sentence("{amount:,} {resource}", amount=amount, resource=Term(resource))
            for resource, amount in resources.items()
        ),
    )
