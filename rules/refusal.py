"""The game's way of saying no."""

from collections.abc import Callable, Sequence

_MOST_CAUSES = 5


class Refusal(Exception):
    """A cause, its figures and the next step. Whatever raised it has changed nothing.

    The figures stay apart from the words, so that what a user typed can be shown as text.
    """

    def __init__(self, words: str, /, **figures: object) -> None:
        super().__init__(words)
        self.words = words
        self.figures = figures

    def tell(self, show: Callable[[object], object]) -> str:
        return self.words.format_map(
            {
                name: figure.tell(show) if isinstance(figure, Refusal) else show(figure)
                for name, figure in self.figures.items()
            }
        )

    def __str__(self) -> str:
        return self.tell(lambda figure: figure)


def together(heading: str, causes: Sequence[Refusal]) -> Refusal:
    """One refusal that lists the first few of many causes."""
    shown = {f"cause{index}": cause for index, cause in enumerate(causes[:_MOST_CAUSES])}
    lines = [heading, *("- {" + name + "}" for name in shown)]
    if len(causes) > len(shown):
        lines.append(f"…and {len(causes) - len(shown):,} more.")
    return Refusal("\n".join(lines), **shown)
