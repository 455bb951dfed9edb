"""W4: a league season and a nomic game in each language that the bot ships, with no English."""

import re

import pytest

from rules.core import languages, values
from tests.support.foreign import Interpreter
from tests.support.tour import shown_since
from tests.test_languages import latin_words

SHIPPED = ("es", "pt-BR")


@pytest.fixture(params=SHIPPED)
async def abroad(request, bare, monkeypatch):
    """A server with no game yet. Whatever the bot shows on it is then searched for English."""
    Interpreter(monkeypatch, bare)
    bare.language = languages.get(request.param)
    start, translate, missed = len(bare.env.http_requests), bare.language.translate, set()

    def translating(said, count=None):
        if (found := translate(said, count)) is said and re.search(r"(^|\})[^{]*[a-z]{2}", said):
            missed.add(said)
        return found

    monkeypatch.setattr(bare.language, "translate", translating, raising=False)
    yield bare
    assert missed == set(), "Translate these: see docs/languages.md."
    english = {"the", "The", "you", "You", "your", "and", "is", "of", "with", "hours", "Dynasty"}
    english |= {"Wealth", "Fame", "Bacterium", "dish", "player", "Firm", "Season", "off"}
    found = latin_words(shown_since(bare, start))
    assert {word: found[word] for word in english & found.keys()} == {}


async def begin(table, style):
    setup = await table.do(
        table.firm, "firm setup", channel=table.channel, language=table.language.name
    )
    assert "Done" in await table.press(
        table.firm, await table.press(table.firm, setup, style), "Confirm"
    )
    for member in (table.ada, table.bo):
        assert "You have joined" in await table.press(
            member, await table.press(member, table.board(), "Play"), "Join"
        )
    return {name.term: name.many for name in table.language.names}


async def look(table):
    for command in (
        "play",
        "help",
        "profile",
        "history",
        "leaderboard",
        "game rules",
        "game status",
    ):
        await table.do(table.ada, command)
    for form in ("wiki", "log", "html"):
        exported = await table.exported(form)
    assert f'<html lang="{table.language.code}">' in exported


async def test_a_league_season_from_setup_to_the_next(abroad):
    table, ada, bo = abroad, abroad.ada, abroad.bo
    called = await begin(table, "League")
    await table.set(goal_days=table.language.duration(2, "day"), sale_hours="1,5")
    await table.do(bo, "notify", mode="dm")
    await table.do(table.firm, "firm grant", resource=called["Wealth"], amount=5000, reason="bono")
    target = (await table.player(bo))["target"]
    await table.do(table.firm, "firm bacterium add", player=ada, name=target, reason="bono")
    wanted = max(await table.holds(ada))
    assert "Entry #1" in await table.do(ada, "market list", bacterium=wanted, price=3)
    assert "You are a Bidder" in await table.do(bo, "market bid", entry=1)
    screen = (await table.do(bo, "play")).message
    assert "thousands or a fraction" in await table.raise_by_form(bo, screen, "1,200")
    assert "**1.200**" in str(
        (await table.raise_by_form(bo, screen, "1.200")).message.embeds[-1].description
    )
    await table.do(ada, "opportunity bid", total=2000)
    await table.wait(2)
    assert "You researched" in await table.do(bo, "research", bacterium=wanted)
    await table.do(bo, "market prices")
    await table.wait(46.1)
    assert table.posts("Victory in dynasty 1")
    await look(table)
    await table.wait((await table.state())["settings"]["break_hours"])
    assert (await table.state())["dynasty"] == {"number": 2, "name": "Season 2", "ended": False}
    await table.do(ada, "game champions")
    await table.do(ada, "game status")


async def test_a_nomic_game_from_setup_to_the_victory(abroad):
    table, ada, bo, firm = abroad, abroad.ada, abroad.bo, abroad.firm
    called = await begin(table, "Nomic")
    await table.set(goal_score="2.000", self_bidding=table.language.translate(values.OFF))
    steps = f"+1,000 {called['Fame']}, roll DICE6 [1-5: nothing; 6: +1 Wealth]"
    rule = {"name": "Cosecha", "text": "Según votación.", "changes": steps, "cooldown_hours": 1.5}
    assert f"+1,000 {called['Fame']}" in await table.do(firm, "firm rule add", **rule)
    (label,) = (await table.offered(ada, "do", "rule")).values()
    assert "Done" in await table.do(ada, "do", rule=label)
    assert "again in" in await table.do(ada, "do", rule="Cosecha")
    assert "Done" in await table.do(
        bo, "act", changes=f"+1000 {called['Fame']}, add", reason="regla"
    )
    hers = next(iter((await table.offered(ada, "discard", "bacterium")).values()))
    await table.do(ada, "trade", player=bo, give=hers, take=f"1.000 {called['Fame']}")
    assert "Done" in await table.press(bo, table.post("Offer #1"), "Accept")
    assert await table.has("Fame", ada, bo) == [2000, 0]
    assert table.posts("Victory in dynasty 1")
    await look(table)
