import re

from actions import opportunities
from actions.firm import holdings
from actions.market import sales
from tests.support.simulated import Answer


async def test_joining_idling_and_the_profile(table):
    eve = table.eve
    await table.refused(eve, "profile", "`/join`")
    await table.refused(table.ada, "profile", "not a player", player=eve)
    assert "10 Agar\n100 Wealth\n0 Fame" in await table.do(eve, "join")
    await table.refused(eve, "join", "already joined")
    await table.refused(eve, "unidle", "not idle")
    await table.do(eve, "market list", bacterium=9, price=3)
    await table.do(eve, "market bid", entry=1)
    profile = await table.do(table.ada, "profile", player=eve)
    assert "6 Agar (and 3 held in bids)" in profile
    assert "Selling: Entry #1" in profile
    assert "You are idle" in await table.do(eve, "idle")
    assert table.post("Eve went idle")
    await table.refused(eve, "unidle", "may return <t:")
    await table.wait(96)
    assert "Welcome back" in await table.do(eve, "unidle")


async def test_a_player_who_left_the_server_can_still_be_named(table):
    await table.arrange((table.ada, sales.list_bacterium(1, 1)), (table.di, sales.place_bid(1)))
    table.guild.remove_member(table.di)
    assert "Di" in await table.do(table.ada, "profile", player=table.di.user)
    assert "Mod idled Di" in await table.do(
        table.firm, "firm idle", player=table.di.user, reason="left"
    )
    assert "The bid of Di on Entry #1 was returned, as Mod idled" in await table.do(
        table.ada, "history"
    )


async def test_discard_asks_first(table):
    await table.refused(table.ada, "discard", "none of your dishes", bacterium=3)
    asked = await table.do(table.ada, "discard", bacterium=1)
    assert len((await table.player(table.ada))["dishes"]["A"]) == 1
    done = await table.press(table.ada, asked, "Confirm")
    assert ("You discarded" in done, done.buttons) == (True, {})
    assert (await table.player(table.ada))["dishes"]["A"] == []


async def test_notices_go_as_each_player_asked_in_one_channel_message(table):
    await table.refused(table.eve, "notify", "`/join`", mode="dm")
    for member, mode in ((table.ada, "dm"), (table.bo, "dm"), (table.cy, "off")):
        await table.do(member, "notify", mode=mode)
    table.fail("POST", f"/channels/{table.bo.user.dm_channel.id}/messages", 403, 50007)
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 4)),
        *((one, sales.place_bid(1)) for one in (table.bo, table.cy, table.di)),
    )
    before = len(table.posts())
    await table.wait(49)
    assert len(table.posts()) == before + 1
    assert {int(one) for one in re.findall(r"<@(\d+)>", table.posts()[-1].content)} == {
        table.bo.id,
        table.di.id,
    }
    assert table.post("You sold", table.ada.user.dm_channel)
    assert not any(one.user.dm_channel.history() for one in (table.bo, table.cy, table.di))


async def test_an_outbid_dm_has_a_raise_button_that_works_for_members_only(table):
    ada = table.ada.user
    await table.do(table.ada, "notify", mode="dm")
    await table.arrange(
        (table.ada, opportunities.open_opportunity()), (table.ada, opportunities.raise_bid(5))
    )
    await table.do(table.bo, "opportunity bid", total=9)
    notice = table.post("The Bid to beat is 9", ada.dm_channel)
    assert not table.posts("outbid")

    async def raise_to(total):
        return Answer(
            await ada.submit_modal(await ada.click(notice, label="Raise"), {"total": total})
        )

    assert "Your Bid is 10" in await raise_to("10")
    assert (await table.player(table.ada))["name"] == "Ada"
    table.guild.remove_member(table.ada)
    assert "no longer on that server" in await raise_to("11")


async def test_history_accounts_for_every_agar_across_pages_and_a_restart(table):
    ada = table.ada
    await table.arrange(
        (table.bo, sales.list_bacterium(3, 4)),
        (ada, sales.list_bacterium(1, 3)),
        (table.cy, sales.place_bid(2)),
        *[(ada, sales.place_bid(1)), (ada, sales.recall_bid(1))] * 6,
        (ada, sales.place_bid(1)),
        (table.firm, holdings.grant("Agar", 7, "bonus")),
    )
    await table.wait(49)
    pages = [await table.do(table.eve, "history", player=ada)]
    await table.restart()
    while not pages[-1].buttons["Next"]["disabled"]:
        pages.append(await table.press(table.eve, pages[-1], "Next"))
    everything = "\n".join(page.text for page in pages)
    moved = re.findall(r"Ada ([+−]\d+) Agar", everything)
    assert (
        [sum(int(amount.replace("−", "-")) for amount in moved)]
        == await table.has("Agar", ada)
        == [15]
    )
    numbers = [int(number) for number in re.findall(r"`#(\d+)`", everything)]
    assert numbers == sorted(set(numbers), reverse=True)
    assert (await table.press(table.eve, pages[-1], "Previous")).text == pages[-2].text

    assert len(re.findall("`#", (await table.do(ada, "history", entry=2)).text)) == 3
    assert (
        len(re.findall("`#", (await table.do(ada, "history", entry=2, player=table.cy)).text)) == 2
    )
    await table.refused(ada, "history", "no Entry #9", entry=9)
    await table.refused(ada, "history", "not a player", player=table.eve)


async def test_the_leaderboard_counts_what_is_held_in_bids(table):
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 4)),
        (table.bo, sales.place_bid(1)),
        (table.bo, opportunities.open_opportunity()),
        (table.cy, opportunities.raise_bid(60)),
    )
    board = await table.do(table.eve, "leaderboard")
    assert "`1.` Bo: 10 (4 held in bids)\n`1.` Cy: 10\n`1.` Di: 10\n`4.` Ada: 9" in board
    assert "Cy: 100 (60 held in bids)" in await table.do(
        table.eve, "leaderboard", resource="wealth"
    )
    await table.refused(table.eve, "leaderboard", "Choose from Agar, Wealth, Fame", resource="Gold")


async def test_help_works_before_setup_and_leads_to_privacy(bare):
    screen = await bare.do(bare.ada, "help")
    assert "`/firm setup`" in screen
    assert "`/game forget-me`" in await bare.press(bare.ada, screen, "Privacy")


async def test_new_items_mentions_those_who_asked_on_the_card_itself(table):
    ada, bo, cy, di = table.ada, table.bo, table.cy, table.di
    for member, mode in ((ada, "mention"), (bo, "dm"), (cy, "off")):
        await table.do(member, "notify", mode=mode, new_items=True)
    assert "will also be mentioned" in await table.do(bo, "notify")
    before = len(table.posts())
    await table.do(ada, "market list", bacterium=1, price=4)
    await table.do(di, "opportunity open")
    assert len(table.posts()) == before + 2
    assert table.pinged("Market Entry #1") == {bo.id}
    assert table.pinged("[Opportunity] #1") == {ada.id, bo.id}

    await table.do(bo, "notify", new_items=False)
    await table.do(ada, "idle")
    await table.do(di, "market list", bacterium=7, price=4)
    assert table.pinged("Market Entry #2") == set()
