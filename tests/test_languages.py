"""W4–W6: the bot in a made-up language. `rules/core/test_languages.py` has the details."""

import json
import re

import pytest

from cogs.desk import Desk
from rules.core.limits import LONGEST_RESOURCE
from rules.core.settings import RANGES
from rules.house import grammar
from tests.support import foreign
from tests.support.direct import dump
from tests.support.foreign import MADE_UP
from tests.support.simulated import words
from tests.support.tour import TERMS, Tour

# What is the same in every language: code, markup, hashes, ids, and the log file's keys and units.
FIXED = re.compile(r"`[^`]*`|<[^>]*>|\b[0-9a-f]{12,}\b|^wm:.*|^\{\| .*|^ +\w+: .*|\d+ min\b")
STEP_WORDS = {*grammar.VERBS.split("|"), "amount", "else", "it", "nothing", "their", "to"}


def latin_words(shown):
    prose = (FIXED.sub(" ", one.words) for one in shown)
    return {word: one for one in prose for word in re.findall(r"[A-Z]?[a-z]{2,}(?:_[a-z]+)*", one)}


async def test_a_made_up_language_shows_no_english_and_breaks_no_limit(
    table, monkeypatch, errors, tmp_path
):
    """With the longest names too. The harness holds each request to Discord's limits."""
    foreign.offer(monkeypatch, tmp_path / "locales", ru=foreign.made_up_catalog())
    await table.restart()  # to register the commands anew
    typed, is_new = set(), Desk.is_new

    def noting(desk, interaction):
        options = json.dumps([interaction.data.get(key) for key in ("options", "components")])
        for value in re.findall(r'"value": "([^"]*)"', options):
            typed.update(re.findall("[A-Za-z]+", value))
        return is_new(desk, interaction)

    monkeypatch.setattr(Desk, "is_new", noting)
    names = {term: chr(0x5D0 + n).ljust(LONGEST_RESOURCE, "*") for n, term in enumerate(TERMS)}
    tour = await Tour(table, monkeypatch, errors, names, filler="_", language=MADE_UP).play()
    assert tour.not_played() == []
    members = table.env.backend.get_guild(table.guild.id).members.values()
    people = {"Gone", "Mods", "Champion", *(one.nick.split()[0] for one in members if one.nick)}
    in_rosters = {"Nobody", "Notes", "Specimen", "new"}
    # The moderator's Discord is in English, so `/firm setup` offers that.
    shown = [one for one in tour.shown() if "English" not in one.words]
    allowed = typed | people | in_rosters | STEP_WORDS | {*RANGES, MADE_UP, "en"}
    left = {word: where for word, where in latin_words(shown).items() if word not in allowed}
    assert left == {}


@pytest.fixture
def speaks_made_up(monkeypatch, tmp_path):
    foreign.offer(monkeypatch, tmp_path / "locales", ru=foreign.made_up_catalog())


def is_english(said):
    return not re.search("[а-я]", said)


async def test_a_change_redraws_all_and_alters_no_export_or_other_data(table, speaks_made_up):
    await table.confirmed(table.firm, "firm new-dynasty", name="Second")
    await table.do(table.ada, "join")
    await table.do(table.ada, "market list", bacterium=1, price=4)
    await table.do(table.ada, "opportunity open")
    cards = {table.board().id, table.post("Market Entry #1").id, table.post("[Opportunity] #1").id}
    before = [await table.exported(form) for form in ("json", "csv")]

    async def all_said():
        posts = [words(one) for one in [table.board(), *table.posts()] if one.id in cards]
        old = await table.do(table.ada, "game export", format="wiki", dynasty=1)
        return [*posts, (await table.do(table.ada, "history")).text, (await old.file()).decode()]

    assert [*map(is_english, await all_said())] == [True] * 5
    await table.do(table.firm, "firm set", name="language", value="Russian")
    assert [*map(is_english, await all_said())] == [False] * 5
    assert [await table.exported(form) for form in ("json", "csv")] == before
    assert is_english(str(dump(table.path)))


async def test_setup_offers_the_moderator_s_language(bare, monkeypatch, speaks_made_up):
    assert len((await bare.do(bare.firm, "firm setup", channel=bare.channel)).buttons) == 3
    bare.use_discord_in(monkeypatch, MADE_UP)
    offer = await bare.do(bare.firm, "firm setup", channel=bare.channel)
    styles = await bare.press(bare.firm, offer, [*offer.buttons][3])
    assert not any(map(is_english, [*styles.buttons, words(bare.board())]))
    assert len((await bare.do(bare.firm, "firm setup", channel=bare.channel)).buttons) == 3


async def test_a_game_whose_catalog_has_gone_is_in_english(
    table, monkeypatch, tmp_path, speaks_made_up
):
    assert not is_english(
        (await table.do(table.firm, "firm set", name="language", value=MADE_UP)).text
    )
    foreign.offer(monkeypatch, tmp_path / "none")
    await table.restart()
    assert "Entry #1" in await table.do(table.ada, "market list", bacterium=1, price=4)
    await table.set(language="en")
