"""The chart of the leaders' Scores over time, which is posted daily and with a victory (G4, L6)."""

from functools import partial
from typing import TYPE_CHECKING

from actions.season.race import Chart
from ui.core import canvas
from ui.core.canvas import DAY, INK
from ui.core.text import label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The first is the winner's gold. Each line is also named at its end, so none rests on colour alone.
_COLOURS = (
    *("#f0b232", "#4fd1b0", "#6cb4ff", "#f27ba7", "#b79cff"),
    *("#a3d860", "#ff9466", "#5fd6e8", "#d9c7a1", "#aab0bb"),
)
_NAME_POINTS = 95  # the widest that a name may be, of the chart's 360


def draw(race: Chart) -> bytes:
    return canvas.picture(partial(_draw, race), height=4.4, most_dates=4)


def _draw(race: Chart, axes: "Axes") -> None:
    from matplotlib import ticker

    end = race.end / DAY
    top = max(max(score for course in race.courses.values() for _, score in course), 1) * 1.06
    axes.set_xlim(min(race.start / DAY, end - 0.25), end)
    axes.set_ylim(0, top)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(5, integer=True))
    title, count = label("Score"), len(race.courses)
    if race.players > count:
        title = label("Score: the first {count} of {all:,}", count=count, all=race.players)
    axes.set_title(title, color=INK, fontsize=14, loc="left")

    finals = [course[-1][1] for course in race.courses.values()]
    heights = _spread([final / top for final in finals])
    for place, (person, course) in enumerate(race.courses.items()):
        colour, wins = _COLOURS[place], person in race.first
        days, scores = [at / DAY for at, _ in course], [score for _, score in course]
        axes.step(
            [*days, end],
            [*scores, finals[place]],
            where="post",
            color=colour,
            linewidth=3 if wins else 1.5,
            zorder=20 - place,
            clip_on=False,
        )
        name = canvas.elided(label("{who}", who=person), _NAME_POINTS, size=12)
        axes.annotate(
            f"{canvas.short(finals[place])} {name}",
            (1, finals[place] / top),
            xytext=(1.07, heights[place]),
            xycoords="axes fraction",
            color=colour,
            fontsize=12,
            fontweight="bold" if wins else "normal",
            va="center",
            parse_math=False,
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.8, "relpos": (0, 0.5)},
        )


def _spread(wanted: list[float], gap: float = 0.075) -> list[float]:
    """Return heights for the labels, top down, as near to `wanted` as keeps them `gap` apart."""
    heights: list[float] = []
    for index, height in enumerate(wanted):
        room_below = gap * (len(wanted) - 1 - index)
        heights.append(max(min(height, heights[-1] - gap if heights else 1), room_below))
    return heights
