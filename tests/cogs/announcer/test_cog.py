import itertools

import discord
import pytest

from actions import opportunities, players
from actions.firm import holdings
from actions.market import sales
from tests.support.direct import query
from ui.market import sales as ui_market


async def sell(table):
    await table.arrange((table.ada, sales.list_bacterium(1, 4)), (table.bo, sales.place_bid(1)))


async def test_a_403_at_the_deadline_settles_on_time_backs_off_and_drops_nothing(
    table, monkeypatch
):
    await sell(table)
    other = table.env.create_guild("Other")
    elsewhere = other.create_text_channel("game")
    owner = other.add_member(
        table.firm.user, roles=[other.create_role("M", permissions=discord.Permissions.all())]
    )
    await table.wait(48, seconds=-1)
    await table.deny(send_messages=True)

    times, send = [], discord.PartialMessageable.send
    monkeypatch.setattr(
        discord.PartialMessageable,
        "send",
        lambda *a, **k: times.append(table.env.now()) or send(*a, **k),
    )
    before = len(table.requests("*"))
    await table.wait(seconds=2)
    assert await table.has("Agar", table.ada) == [13]
    await table.arrange(
        *((table.firm, holdings.grant("Fame", 1, f"number {n}")) for n in range(120))
    )
    await table.wait(1)
    assert len(table.requests("*")) - before < 20
    await table.wait(12)
    assert (
        max((b - a).total_seconds() for a, b in itertools.pairwise([*times, table.env.now()]))
        <= 3600
    )

    status = await table.do(table.firm, "game status")
    assert "121 waiting" in status
    assert "lacks permission" in status
    await owner.slash(elsewhere, "firm setup", channel=elsewhere)
    assert table.post("set up the game", elsewhere)

    await table.deny()
    assert table.post("Entry #1 is sold")
    assert [one.embeds[0].description.split()[-1] for one in table.posts("gave 1 Fame")] == [
        *map(str, range(120))
    ]
    assert "None waiting" in await table.do(table.firm, "game status")


async def test_a_deleted_channel_is_mended_by_moving(table):
    await sell(table)
    await table.wait(10)
    await table.do(table.cy, "market list", bacterium=5, price=2)
    table.env.backend.delete_channel(table.channel.id)
    table.channel = table.guild.create_text_channel("new")
    await table.wait(39)
    assert "has been deleted" in await table.do(table.firm, "game status")
    await table.do(table.firm, "firm setup", channel=table.channel)
    assert table.post("Entry #1 is sold")
    await table.press(table.di, table.post("Market Entry #2"), "Bid")
    assert "Bidders (1): Di" in table.read("Market Entry #2")
    assert "None waiting" in await table.do(table.firm, "game status")


async def test_without_embed_links_nothing_is_posted_half(table):
    await table.deny(embed_links=True)
    await sell(table)
    assert "Embed Links" in await table.do(table.firm, "game status")
    await table.deny()
    assert "Bidders (1): Bo" in table.read("Market Entry #1")


async def test_a_deleted_card_is_posted_anew(table):
    await sell(table)
    table.env.backend.delete_message(table.channel.id, table.post("Market Entry #1").id)
    await table.do(table.cy, "market bid", entry=1)
    assert "Bidders (2)" in table.read("Market Entry #1")


@pytest.mark.parametrize("blocked", [1, 2])
async def test_automod_gets_plain_words_or_the_row_is_set_aside(table, blocked):
    await sell(table)
    table.fail("POST", "/channels/*/messages", 400, 200000, times=blocked)
    await table.wait(49)
    await table.do(table.eve, "join")
    assert table.post("Eve joined")
    if blocked == 1:
        assert table.pinged("news of Entry #1") == {table.ada.id, table.bo.id}
    else:
        assert "1 set aside" in await table.do(table.firm, "game status")


async def test_a_fault_in_the_wording_holds_up_nothing(table, monkeypatch, errors):
    await sell(table)
    monkeypatch.setattr(ui_market, "result", lambda _: 1 / 0)
    await table.wait(49)
    assert table.post("news of Entry #1")
    assert len(errors.take()) == 1


async def test_a_nonce_whose_message_was_deleted_counts_as_sent(table):
    table.fail("POST", "/channels/*/messages", 404, 10008, times=1)
    await table.do(table.eve, "join")
    assert query(table.path, "SELECT * FROM outbox") == []


async def test_results_go_out_ahead_of_edits(table):
    await sell(table)
    await table.arrange(
        (table.cy, sales.list_bacterium(5, 1)), (table.di, sales.list_bacterium(7, 1))
    )
    before = len(table.requests("*"))
    await table.wait(49)
    assert [one.method for one in table.requests("*")[before:]] == ["POST"] * 3 + ["PATCH"] * 3


async def test_the_bot_says_once_how_to_start(bare):
    async def join():
        bare.env.bot.dispatch("guild_join", bare.env.bot.get_guild(bare.guild.id))

    for _ in range(2):
        await bare.as_the_bot(join())
        await bare.restart()
    assert bare.post("`/firm setup`")


async def test_nothing_passes_discords_limits_however_full_the_game_is(table):
    """The harness checks every request when the test ends."""
    long = "*_" * 8 + "🦠" * 4
    crowd = [table.member(f"{number}{long}{long}"[:32]) for number in range(130)]
    resources = ", ".join(f"{letter}{long}|||" for letter in "abcdefghijkl")
    await table.set(
        resources=resources,
        dish_capacity=10,
        starting_dishes=10,
        starting_bacteria=99,
        tension=10**6,
    )
    await table.set(
        starting_agar=10**9,
        starting_wealth=10**9,
        payday_hours=48,
        grace_hours=720,
        payday_bacteria=0,
    )
    await table.arrange((crowd[0], players.join()))
    await table.set(starting_bacteria=0)
    await table.arrange(*((one, players.join()) for one in crowd[1:]))
    table.fail(
        "*", "/channels/*", 403, 50013
    )  # so that the scene is set without an edit for each step
    await table.arrange(
        (table.firm, holdings.add_bacterium("*" * 500, None, long * 2)),
        *((table.firm, holdings.grant(name, 10**9, "_" * 500)) for name in resources.split(", ")),
        *((one, sales.list_bacterium(112 + n, 10**7)) for n, one in enumerate(crowd[:30])),
        *((one, sales.place_bid(1)) for one in crowd),
        *((crowd[1], sales.place_bid(number)) for number in range(2, 31)),
        (table.firm, opportunities.open_opportunity()),
        *((one, opportunities.raise_bid(10**8 + n)) for n, one in enumerate(crowd)),
    )
    table.mend()
    await table.wait(1)

    async def look(command, **options):
        answer, pages = await table.do(table.firm, command, **options), 1
        while not answer.buttons.get("Next", {"disabled": True})["disabled"] and pages < 15:
            answer, pages = await table.press(table.firm, answer, "Next"), pages + 1
        return pages

    assert await look("market view", entry=1) > 2
    assert await look("market browse", search=(long * 2)[:36], max_price=10**9, sort="newest") == 3
    assert (
        await look("market browse", search=(long * 2)[:36], max_price=10**9, seller=crowd[0]) == 1
    )
    assert await look("opportunity view") == 13
    assert await look("leaderboard", resource=resources.split(", ")[0]) == 7
    assert await look("profile", player=crowd[1]) == 1
    assert len(await table.offered(crowd[40], "market bid", "entry")) == 25
    for command, option in (
        ("firm bacterium remove", "bacterium"),
        ("firm undo", "action"),
        ("firm set", "name"),
    ):
        assert await table.offered(table.firm, command, option)
    await look(
        "firm undo",
        action=(await table.offered(table.firm, "firm undo", "action")).popitem()[0],
        reason="r",
    )
    await table.wait(48)
    for command in (
        "history",
        "game rules",
        "game status",
        "game verify",
        "market prices",
        "opportunity close",
    ):
        await look(command)
    await look("game verify", entry=1)
    await look("history", player=crowd[0])
    await table.confirmed(table.firm, "firm new-dynasty", name=long * 2)

    sold = table.post("Entry #1 is sold")
    following = [one for one in table.posts() if one.id >= sold.id][:3]
    assert {int(user) for one in following for user in one.raw_mentions} == {
        one.id for one in crowd
    }


async def test_a_400_that_is_not_the_messages_fault_drops_nothing(table):
    table.fail("POST", "/channels/*/messages", 400, 40004)
    await table.do(table.eve, "join")
    assert "code 40004" in await table.do(table.firm, "game status")
    table.mend()
    await table.wait(seconds=31)
    assert table.post("Eve joined")


async def test_standings_go_without_their_file_where_uploads_are_limited(table):
    asked = await table.do(table.firm, "firm new-dynasty", name="Next")
    table.fail("POST", "/channels/*/messages", 403, 400001, times=1)
    await table.press(table.firm, asked, "Confirm")
    assert table.post("Final standings").attachments == []
    assert table.post("Next begins")


async def test_a_card_that_cannot_be_drawn_holds_up_no_other(table, monkeypatch, errors):
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 1)), (table.bo, sales.list_bacterium(3, 1))
    )
    card = ui_market.card
    monkeypatch.setattr(
        ui_market, "card", lambda view: card(view) if view.entry.number == 2 else 1 / 0
    )
    for entry in (1, 2):
        await table.do(table.cy, "market bid", entry=entry)
    assert ("Bidders (1)" in table.read("Market Entry #2"), len(errors.take())) == (True, 1)
