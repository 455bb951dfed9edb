"""A name shows one person or thing, can be seen, leaves its line as it is, and does nothing."""

import json
import re

import pytest

from actions import opportunities, players
from actions.firm import holdings
from actions.market import sales
from tests.support.simulated import words

BLANKS = ("\u3164", "\u200b", "\u2800 \u2800", "\ufe0f", "\u0301")


async def ranked(table):
    board = await table.do(table.firm, "leaderboard")
    return re.findall(r"`\d+\.` (.*): \d", board.text)


async def test_namesakes_are_told_apart_wherever_both_appear(table):
    one, other = table.member("Moss"), table.member("Moss")
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 1)),
        (table.ada, opportunities.open_opportunity()),
        *((moss, step) for moss in (one, other) for step in (players.join(), sales.place_bid(1))),
        (one, opportunities.raise_bid(1)),
        (other, opportunities.raise_bid(2)),
    )
    await table.wait(seconds=2)
    for said in (
        table.read("Market Entry #1"),
        table.read("Closing time"),
        *[(await table.do(table.eve, command)).text for command in ("leaderboard", "history")],
        *[await table.exported(form) for form in ("csv", "wiki", "log")],
        str(await table.offered(table.firm, "firm bacterium remove", "bacterium")),
    ):
        assert set(re.findall(r"Moss(?: \(no\. \d\))?", said)) == {"Moss (no. 6)", "Moss (no. 7)"}

    await table.edit_member(other, nick="Fern")
    await table.do(other, "profile")
    assert {"Moss", "Fern"} < set(await ranked(table))


@pytest.mark.parametrize(
    ("nickname", "like"),
    [
        ("ada", "Ada"),
        ("A\u200bda", "Ada"),
        ("Ａｄａ", "Ada"),
        ("\u0410da", "Ada"),
        ("\u0412\u043e", "Bo"),  # Cyrillic, and drawn just like the Latin
        ("\u0421\u0443", "Cy"),
        ("Ada (no. 2)", "Ada"),
    ],
)
async def test_a_name_that_only_looks_like_anothers_is_told_apart_too(table, nickname, like):
    await table.do(table.member(nickname), "join")
    names = await ranked(table)
    assert f"{nickname} (no. 6)" in names
    assert like not in names


async def test_nobody_passes_for_a_former_player(table):
    await table.confirmed(table.bo, "game forget-me")
    await table.do(table.member("Former player 3"), "join")
    assert "Former player 3 (no. 6)" in await ranked(table)


async def test_a_new_nickname_shows_as_soon_as_its_owner_looks(table):
    await table.arrange((table.ada, sales.list_bacterium(1, 1)))
    await table.edit_member(table.ada, nick="Fern")
    board = await table.do(table.ada, "leaderboard")
    assert ("Fern" in board, "Ada" in board) == (True, False)
    await table.wait(seconds=2)
    assert "from Fern." in table.read("Market Entry #1")


async def test_a_member_who_is_picked_in_an_option_is_shown_by_the_name_that_was_picked(table):
    await table.edit_member(table.ada, nick="Reed")
    await table.edit_member(table.bo, nick="Fern")
    assert "Reed" in await table.do(table.cy, "profile", player=table.ada)
    await table.do(table.firm, "firm idle", player=table.bo, reason="r", suspend=True)
    assert table.post("Mod suspended Fern")


async def test_a_blank_nickname_gives_way_to_the_username(table):
    for number, blank in enumerate(BLANKS):
        await table.do(table.member(blank, username=f"moss_{number}"), "join")
        assert table.post(f"moss\\_{number} joined")


async def test_nothing_else_can_be_given_a_blank_name(table):
    for blank in BLANKS:
        for command, options in (
            ("bacterium add", {"name": blank, "reason": "r"}),
            ("bacterium add", {"reason": blank}),
            ("set", {"name": "resources", "value": f"Fame, {blank}"}),
            ("rename", {"term": "Agar", "name": blank, "reason": "r"}),
            ("rename", {"term": "player", "name": "Elf", "plural": blank, "reason": "r"}),
            ("dish add", {"label": blank, "reason": "r"}),
            ("new-dynasty", {"name": blank}),
        ):
            before = await table.state()
            answer = await table.do(table.firm, f"firm {command}", **options)
            assert re.search("blank|1 to \\d+ (characters|letters)", answer.text), (options, answer)
            assert await table.state() == before


async def test_a_dish_is_labelled_in_any_script(table):
    for label in ("कि", "น้ำ", "皿", "é", "אב", "한"):
        await table.do(table.firm, "firm dish add", label=label, player=table.ada, reason="r")
        assert len((await table.player(table.ada))["dishes"]) == 3, label
        assert "nothing to change" in await table.send_roster(await table.exported("csv"))
        await table.do(table.firm, "firm dish remove", label=label, player=table.ada, reason="r")
        assert len((await table.player(table.ada))["dishes"]) == 2, label


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("https://a.example/x", "https\\://a.example/x"),
        ("discord.gg/abc", "discord\u200b.gg/abc"),
        ("</idle:1>", "\\</idle:1\\>"),
        (":smile:", "\\:smile:"),
        ("# big\\", "\\# big\\\\"),
        ("{Agar} {0}", "{Agar} {0}"),
        ("שרה", "\u2068שרה\u2069"),
        ("x" + "\u0489" * 20, "x" + "\u0489" * 4),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ],
    ids=ascii,
)
async def test_a_name_is_shown_as_text_whatever_it_names(table, name, shown):
    await table.edit_member(table.ada, nick=name)
    await table.set(resources=f"Fame, {name}", sale_hours=1)
    await table.arrange(
        (table.firm, holdings.add_bacterium(name, table.ada.id, name)),
        (table.firm, holdings.grant(name, 1, name)),
        (table.ada, sales.list_bacterium(9, 1)),
        (table.bo, sales.place_bid(1)),
    )
    answers = [await table.do(table.ada, one) for one in ("profile", "market browse", "history")]
    answers.append(await table.do(table.ada, "leaderboard", resource=name))
    await table.wait(1.1)
    answers.append(await table.confirmed(table.firm, "firm new-dynasty", name=name))
    answers.append(await table.do(table.ada, "game status"))
    everything = "\n".join(map(words, [*(one.message for one in answers), *table.posts()]))
    assert everything.count(shown) > 20
    assert name not in everything.replace(shown, "")
    past = await (await table.do(table.ada, "game export", dynasty=1)).file()
    assert json.loads(past)["players"][0]["name"] == name
