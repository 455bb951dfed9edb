"""What our charts share: the colours, the font and the axis of dates. Draw off the event loop."""

import io
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from anyascii import anyascii

from rules.core import clock

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# An opaque ground of its own, so that a chart reads the same in the light theme and the dark.
BACKGROUND, INK, GRID = "#1e2127", "#f2f3f5", "#3c414b"
DAY = 24 * clock.HOUR  # matplotlib counts dates in days, and from 1970 too
_DRAWING = threading.Lock()  # matplotlib is not thread-safe


def picture(draw: Callable[["Axes"], None], *, height: float, most_dates: int = 5) -> bytes:
    """A PNG, 800 pixels wide, with letters large enough for a phone."""
    with _DRAWING:
        # Loaded on first use: it is most of a second and tens of megabytes.
        from matplotlib import dates
        from matplotlib.figure import Figure

        figure = Figure(figsize=(5, height), dpi=160, facecolor=BACKGROUND, layout="constrained")
        axes = figure.add_subplot(facecolor=BACKGROUND)
        draw(axes)
        first, last = axes.get_xlim()
        locator = dates.AutoDateLocator(minticks=2, maxticks=most_dates)  # type: ignore[no-untyped-call]
        form = "%d %b\n%H:%M UTC" if last - first < 2 else "%d %b\n%Y"
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.DateFormatter(form))  # type: ignore[no-untyped-call]
        axes.yaxis.set_major_formatter(lambda value, _: short(value))
        axes.tick_params(colors=INK, labelsize=12, length=0, pad=6)
        axes.grid(color=GRID)
        axes.spines[:].set_visible(False)
        saved = io.BytesIO()
        figure.savefig(saved, format="png")
        return saved.getvalue()


def short(number: float) -> str:
    """From a million up, three digits and a suffix. The message beside a chart has exact figures."""
    for size, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if number >= size * 0.9995:
            return f"{float(f'{number / size:.3g}'):g}{suffix}"
    return f"{number:,.0f}"


def elided(words: str, points: float, size: float) -> str:
    """The words in at most that width, in bold. They lose their middle, as an end may tell two apart."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font, whole = FontProperties(size=size, weight="bold"), drawable(words)
    for kept in range(len(whole), 0, -1):
        shown = (
            f"{whole[: kept - kept // 3]}…{whole[len(whole) - kept // 3 :]}"
            if kept < len(whole)
            else whole
        )
        if text_to_path.get_text_width_height_descent(shown, font, ismath=False)[0] <= points:
            return shown
    return ""


def drawable(words: str) -> str:
    """The one font lacks many scripts. What it lacks is spelt in Latin letters."""
    from matplotlib import font_manager

    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    return "".join(one if font.get_char_index(ord(one)) else anyascii(one) for one in words)
