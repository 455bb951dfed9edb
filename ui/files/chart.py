"""`/market prices`: past sales as a chart and as figures. It takes a while: call it off the loop."""

import io
import statistics
import threading

from actions.views import Sale
from rules import clock
from ui import message, text
from ui.message import File, Message

_NAME = "prices.png"
_LATEST = 8
_FEW = 100  # more sales than this get smaller dots
# An opaque ground of its own, so that it reads the same in the light theme and the dark.
_GROUND, _INK, _GRID, _DOT, _MEDIAN = "#1e2127", "#f2f3f5", "#3c414b", "#4fd1b0", "#f0b232"
_DRAWING = threading.Lock()  # matplotlib is not thread-safe


def prices(sales: list[Sale], search: str) -> Message:
    matching = f" of a Bacterium named like “{text.escape(search)}”" if search else ""
    if not sales:
        return Message(
            f"There has been no sale{matching} yet. A Seller's own purchase does not count."
        )
    amounts = [sale.price for sale in sales]
    median = statistics.median(amounts)
    latest = [
        f"`#{sale.entry}` **{text.escape(sale.bacterium.name)}** for {sale.price:,}, "
        f"{text.stamp(sale.at, 'd')}"
        for sale in reversed(sales[-_LATEST:])
    ]
    embed = message.embed(
        "Market prices",
        f"{text.count(len(sales), 'sale')}{matching}, in Agar. Self-sales are left out.",
        message.MARKET,
        Lowest=f"{min(amounts):,}",
        Median=f"{median:,.1f}".removesuffix(".0"),
        Highest=f"{max(amounts):,}",
        Latest=text.fit(latest),
    )
    with _DRAWING:
        picture = _draw(sales, median)
    return Message(embeds=[embed.set_image(url=f"attachment://{_NAME}")], file=File(_NAME, picture))


def _draw(sales: list[Sale], median: float) -> bytes:
    # Loaded on first use: it is most of a second and tens of megabytes.
    from matplotlib import dates, ticker
    from matplotlib.figure import Figure

    days = [sale.at / (24 * clock.HOUR) for sale in sales]  # matplotlib's dates count from 1970 too
    amounts = [sale.price for sale in sales]
    figure = Figure(figsize=(5, 3.4), dpi=160, facecolor=_GROUND, layout="constrained")
    axes = figure.add_subplot(facecolor=_GROUND)
    axes.scatter(days, amounts, s=60 if len(sales) <= _FEW else 12, color=_DOT, zorder=3)
    axes.axhline(median, color=_MEDIAN, linestyle="--", linewidth=1.5)
    axes.set_title("Price in Agar", color=_INK, fontsize=15, loc="left")
    axes.set_title("- - median", color=_MEDIAN, fontsize=13, loc="right")

    margin = max((max(days) - min(days)) * 0.06, 0.5)
    axes.set_xlim(min(days) - margin, max(days) + margin)
    if max(amounts) > 100 * min(amounts):
        axes.set_yscale("log")
        axes.minorticks_off()
    else:
        axes.set_ylim(0, max(amounts) * 1.15)
        axes.yaxis.set_major_locator(ticker.MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    short = max(days) - min(days) + 2 * margin < 2
    axes.xaxis.set_major_formatter(
        dates.DateFormatter("%d %b\n%H:%M UTC" if short else "%d %b\n%Y")  # type: ignore[no-untyped-call]
    )
    axes.tick_params(colors=_INK, labelsize=12, length=0, pad=6)
    axes.grid(color=_GRID)
    axes.spines[:].set_visible(False)

    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
