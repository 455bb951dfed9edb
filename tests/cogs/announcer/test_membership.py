"""A server that removes the bot, and invites it back."""

import pytest

from actions import players
from actions.market import sales
from rules.core.people import Notify
from tests.support.removal import kick
from tests.support.simulated import words


@pytest.fixture
async def selling(table):
    await table.arrange(
        (table.bo, players.notify(Notify.DM)),
        (table.ada, sales.list_bacterium(1, 4)),
        (table.bo, sales.place_bid(1)),
    )
    table.hurry()
    return table


def assert_all_was_sent(table):
    assert table.post("Entry #1 is sold")
    assert table.post("Entry #1", table.bo.user.dm_channel)
    assert not table.post("Market Entry #1").components
    assert "Nothing is for sale" in words(table.board())


@pytest.mark.parametrize("while_down", [False, True])
async def test_nothing_is_sent_until_it_is_invited_back(selling, while_down):
    table = selling
    if while_down:
        await table.env.bot.close()
    invite = await kick(table, told=not while_down)
    if while_down:
        await table.restart()
    before = len(table.env.http_requests)
    await table.wait(49)
    assert table.env.http_requests[before:] == []
    await table.restart()
    await table.wait(2)
    paths = [one.path for one in table.env.http_requests[before:]]
    assert [one for one in paths if one.startswith(("/channels", "/guilds", "/users/@me/"))] == []
    await invite()
    assert_all_was_sent(table)


async def test_a_removal_that_the_gateway_missed_is_learned_from_the_first_refusal(selling):
    table = selling
    invite = await kick(table, told=False)
    await table.wait(49)
    assert len([one for one in table.env.http_requests if one.path.startswith("/guilds")]) == 1
    before = len(table.env.http_requests)
    await table.wait(12)
    assert table.env.http_requests[before:] == []
    await invite()
    assert_all_was_sent(table)


async def test_a_hidden_channel_is_no_removal(selling):
    selling.fail("*", "/channels/*", 403, 50001)
    await selling.wait(49)
    selling.mend()
    await selling.wait(1)
    assert selling.post("Entry #1 is sold")


async def test_an_outage_of_the_server_is_no_removal(selling):
    selling.env.backend.emit("GUILD_DELETE", {"id": str(selling.guild.id), "unavailable": True})
    await selling.wait(49)
    assert_all_was_sent(selling)
