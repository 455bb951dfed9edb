"""Roles, timeouts, threads and channels: the parts of a server that the sandbox cannot show."""

from datetime import timedelta

import pytest

from actions import opportunities
from actions.market import sales
from tests.support.buttons import press_id
from tests.support.simulated import Answer


async def test_the_role_alone_makes_the_firm_until_it_is_taken_away(table):
    role = table.guild.create_role("Referees")
    referee, grant = table.member("Ref", role), {"resource": "Agar", "amount": 5, "reason": "r"}
    await table.refused(referee, "firm grant", "Only the Firm", **grant)
    await table.do(table.firm, "firm setup", channel=table.channel, role=role)
    await table.do(referee, "firm grant", **grant)
    assert list(await table.offered(referee, "firm undo", "action")) == [7]
    preview = await table.do(referee, "firm undo", action=7, reason="r")

    await table.edit_member(referee, role_ids=[])
    assert role.mention in await table.press(referee, preview, "Confirm")
    assert await table.offered(referee, "firm undo", "action") == {}
    assert await table.has("Agar", table.ada) == [15]


@pytest.mark.parametrize("mentionable", [True, False])
async def test_setup_says_when_an_alert_would_ping_nobody(table, mentionable):
    await table.deny(mention_everyone=True)
    role = table.guild.create_role("Referees", mentionable=mentionable)
    await table.env.settle()
    for options in ({"role": role}, {}):
        answer = await table.do(table.firm, "firm setup", channel=table.channel, **options)
        assert (f"{role.mention} is not mentionable" in answer) != mentionable


async def test_a_confirm_outlives_a_restart_but_not_its_quarter_of_an_hour(table):
    first, second = [await table.do(table.ada, "discard", bacterium=n) for n in (1, 2)]
    await table.restart(down_hours=0.1)
    assert "You discarded" in await table.press(table.ada, first, "Confirm")
    await table.restart(down_hours=0.2)
    assert "15 minutes old" in await table.press(table.ada, second, "Confirm")
    assert list(await table.holds(table.ada)) == [2]


async def test_moving_the_game_takes_its_cards_comments_and_results_along(table):
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 4)),
        (table.ada, opportunities.open_opportunity()),
        (table.ada, opportunities.raise_bid(5)),
    )
    old, table.channel = table.channel, table.guild.create_text_channel("new")
    left = len(old.history()) - 1, len(old.threads[0].history())  # the board is taken down
    answer = await table.do(table.firm, "firm setup", channel=table.channel)
    assert f"The game is in <#{table.channel.id}>" in answer
    await table.wait(seconds=5)
    await table.press(table.bo, table.post("Market Entry #1"), "Bid")
    await table.raise_by_form(table.bo, table.post("[Opportunity]"), "9")
    await table.wait(seconds=5)
    assert "Bidders (1): Bo" in table.read("Market Entry #1")
    assert table.post("Bo: My Bid is 9", table.channel.threads[0])
    await table.wait(48)
    assert table.post("Entry #1 is sold")
    assert table.post("Opportunity #1 is closed")
    assert (len(old.history()), len(old.threads[0].history())) == left


async def test_an_opportunitys_thread_has_a_raise_button(table):
    await table.arrange(
        (table.ada, opportunities.open_opportunity()), (table.ada, opportunities.raise_bid(5))
    )
    comment = table.post("My Bid is 5", table.channel.threads[0])
    assert "Your Bid is 6" in await table.raise_by_form(table.bo, comment, "6")


async def test_raise_from_a_dm_waits_out_a_timeout_and_survives_a_restart(table):
    ada = table.ada.user
    await table.do(table.ada, "notify", mode="dm")
    await table.arrange(
        (table.ada, opportunities.open_opportunity()),
        (table.ada, opportunities.raise_bid(5)),
        (table.bo, opportunities.raise_bid(9)),
    )

    async def raise_to_10():
        form = await ada.click(table.post("outbid", ada.dm_channel), label="Raise")
        return Answer(await ada.submit_modal(form, {"total": "10"}))

    until = table.env.now() + timedelta(hours=1)
    await table.edit_member(table.ada, timed_out_until=until.isoformat())
    answer = await raise_to_10()
    assert ("in timeout" in answer, f"<t:{int(until.timestamp())}:" in answer) == (True, True)
    assert await table.has("Wealth", table.ada) == [95]
    await table.restart(down_hours=1.1)
    assert "Your Bid is 10" in await raise_to_10()


@pytest.mark.parametrize("by_everyone", [False, True])
async def test_a_player_role_limits_joining_until_it_is_lifted(table, by_everyone):
    role = table.guild.create_role("Players")
    await table.do(table.firm, "firm setup", channel=table.channel, player_role=role)
    await table.do(table.firm, "firm setup", channel=table.channel)
    await table.refused(table.eve, "join", role.mention)
    assert "Join" not in (await table.do(table.eve, "play")).buttons
    assert "takes the role @Players on this server" in await press_id(table, table.eve, "wm:join")
    assert "Welcome" in await table.do(table.member("Fy", role), "join")
    assert "You opened" in await table.do(table.ada, "opportunity open")  # she played already

    lift = {"player_role": table.guild.default_role} if by_everyone else {"no_player_role": True}
    await table.do(table.firm, "firm setup", channel=table.channel, **lift)
    assert "Welcome" in await table.do(table.eve, "join")
