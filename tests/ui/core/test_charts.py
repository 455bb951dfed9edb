import io
import subprocess
import sys

import pytest
from matplotlib.figure import Figure
from PIL import Image

from actions.market.browsing import Sale
from actions.season.victory import Race
from rules.core.books import Bacterium
from rules.core.clock import HOUR
from rules.core.game import Game
from rules.core.people import Person
from rules.core.settings import Settings
from rules.log import Deed, Record
from rules.season.victory import Won
from tests.support.direct import START
from tests.support.process import ROOT
from ui.market import prices as chart
from ui.season import race


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("prices", [[4], [1, 10**9], list(range(1, 500))], ids=len)
def test_the_chart_is_opaque_so_that_it_reads_in_both_themes(prices):
    sales = [
        Sale(n, START + n * HOUR, price, Bacterium(n, "$\\bad{")) for n, price in enumerate(prices)
    ]
    picture = Image.open(io.BytesIO(chart.prices(sales, "").file.data)).convert("RGBA")
    assert (picture.size, picture.getextrema()[3]) == ((800, 544), (255, 255))


def test_matplotlib_is_not_loaded_until_a_chart_is_drawn():
    check = "import bot, sys; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("score", [7, 999_999, 10**9, 14 * 10**12])
def test_the_races_labels_fit_however_wide_they_are(monkeypatch, score):
    people = [Person(n, name * 32) for n, name in enumerate("W@漢‱iMm_%$")]
    won = Won("days", [0], leaders=range(10), players=10_000)
    record = Record(9, START + 28 * 24 * HOUR, Deed.VICTORY, detail=vars(won))
    game = Game(1, 1, 1, None, 1, "", Settings(), START, None, None, "", "")
    figures, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda *a, **k: figures.append(a[0]) or save(*a, **k))
    race.draw(Race(game, record, people[:1], {one: [(START, score)] for one in people}).chart)
    (axes,) = figures[0].axes
    assert len(axes.texts) == 10
    drawn = axes.get_tightbbox()
    assert figures[0].bbox.contains(*drawn.min)
    assert figures[0].bbox.contains(*drawn.max)
    assert axes.get_position().width > 0.3
