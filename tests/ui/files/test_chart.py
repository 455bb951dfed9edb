import io
import subprocess
import sys

import pytest
from PIL import Image

from actions.views import Sale
from rules.books import Bacterium
from rules.clock import HOUR
from tests.support.direct import START
from tests.support.process import ROOT
from ui.files import chart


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
