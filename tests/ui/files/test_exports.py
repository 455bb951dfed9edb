import csv
import gzip
import html
import io
from dataclasses import replace

import pytest

from actions import opportunities
from actions.firm import holdings
from actions.game import history, status
from rules.core.people import Person
from tests.support.direct import ADA, BO, FIRM, NAMES
from ui.files import exports, roster


@pytest.fixture
async def state(game, monkeypatch):
    monkeypatch.setitem(NAMES, ADA, "=1+1")
    monkeypatch.setitem(NAMES, BO, "|} [[x]] {{y}} <b> '''")
    await game.set(resources="@Fame || x")
    for label, name in zip("CDEFG", ("+cmd", "007", "Mar 1", "true", "Strain 5"), strict=True):
        await game.do(FIRM, holdings.add_dish(label, "r", ADA))
        await game.do(FIRM, holdings.add_bacterium("r", ADA, name))
    await game.sale(BO, 4, ADA)
    await game.do(BO, opportunities.open_opportunity())
    await game.do(BO, opportunities.raise_bid(3))
    return await game.do(FIRM, status.gamestate())


def test_names_stay_text_in_a_spreadsheet(state):
    header, ada, *_ = csv.reader(
        io.StringIO(exports.gamestate(state, "csv", 10**6).file.data.decode("utf-8-sig"))
    )
    assert header[:6] == ["player", "name", "Agar", "Wealth", "'@Fame || x", "Dish A"]
    assert ada[:5] == [f"<@{ADA}>", "'=1+1", "6", "100", "0"]
    assert ada[-5:] == ["'+cmd", "'007", "'Mar 1", "'true", "Strain 5"]


def test_a_semicolon_starts_no_formula_and_a_long_amount_is_not_rounded(state):
    ada = replace(
        state.players[0], person=Person(2, "x; =1+1", ADA), resources={"Agar": 10**11 + 1}
    )
    saved = exports.gamestate(replace(state, players=[ada]), "csv", 10**6).file.data
    assert b",x;' =1+1,'100000000001," in saved
    assert roster.read(saved, state.game.settings).rows[0].resources["Agar"] == 10**11 + 1


def test_names_stay_text_in_a_wiki(state):
    page = exports.gamestate(state, "wiki", 10**6).file.data.decode()
    assert page.count("{|") == page.count("|}") == 4
    assert not any(markup in page for markup in ("[[", "{{", "<b>", "''"))
    header, _, bo = [line for line in page.splitlines() if line[:2] in ("! ", "| ")][:3]
    assert len(header.split(" !! ")) == len(bo.split("||"))
    assert html.unescape(bo[2:].split(" || ")[0]) == NAMES[BO]
    assert "2027-01-03 00:00 UTC" in page


def test_what_would_pass_the_upload_limit_is_compressed_or_explained(state):
    whole = exports.gamestate(state, "json", 10**6).file
    assert exports.gamestate(state, "json", len(whole.data)).file == whole
    packed = exports.gamestate(state, "json", len(whole.data) - 1).file
    assert (packed.name, gzip.decompress(packed.data)) == (f"{whole.name}.gz", whole.data)
    hopeless = exports.gamestate(state, "json", 100)
    assert (hopeless.file, "stop at 100" in hopeless.content) == (None, True)


async def test_the_log_has_every_action_with_its_changes(game):
    await game.sale(ADA, 4, BO)
    await game.wait(49)
    log = (
        await game.do(BO, history.whole_log().then(lambda log: exports.log(*log, 10**6)))
    ).file.data.decode()
    assert [line.split()[0] for line in log.splitlines() if line[0] == "#"] == [
        f"#{n}" for n in range(1, 9)
    ]
    assert "Entry #1 was resolved: sold to Bo.\n    Ada +4 Agar (the Price)\n" in log
    assert f"seed: {(await game.entry(1)).seed}" in log
