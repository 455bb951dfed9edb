"""While a channel refuses the bot the game goes on. Only what is still true is posted afterwards."""

from contextlib import asynccontextmanager

import pytest

from actions import opportunities, players
from actions.firm import dynasty, holdings
from actions.market import sales
from actions.schedule import settling
from rules.market import sales as market_rules


@asynccontextmanager
async def shut(table):
    await table.deny(send_messages=True, send_messages_in_threads=True)
    before = len(table.posts())
    yield
    assert len(table.posts()) == before
    await table.deny()
    assert "None waiting" in await table.do(table.firm, "game status")


@pytest.fixture
async def auction(table):
    await table.set(opportunity_hours=3, quiet_hours=2)
    await table.arrange(
        (table.ada, opportunities.open_opportunity()), (table.ada, opportunities.raise_bid(10))
    )
    return table


@pytest.mark.parametrize("since", ["nothing", "a raise", "a pause", "the close"])
async def test_a_reminder(auction, since):
    table = auction
    async with shut(table):
        await table.wait(2.5)
        if since == "a raise":
            await table.arrange((table.bo, opportunities.raise_bid(20)))
        elif since == "a pause":
            await table.arrange((table.firm, dynasty.pause("r")))
        elif since == "the close":
            await table.wait(1)
    assert len(table.posts("can close")) == (since == "nothing")
    assert len(table.posts("is closed")) == (since == "the close")


async def test_an_outbid_notice_goes_only_to_who_is_still_behind(auction):
    table = auction
    async with shut(table):
        await table.arrange(
            (table.bo, opportunities.raise_bid(20)),
            (table.cy, opportunities.raise_bid(30)),
            (table.ada, opportunities.raise_bid(40)),
            (table.cy, players.idle()),
        )
    notice = table.read("outbid")
    assert (table.post("outbid").raw_mentions, "beat is 40" in notice) == ([table.bo.id], True)
    assert table.post("Cy: My Bid is 30", table.channel.threads[0])


async def test_an_outbid_notice_after_the_close(auction):
    table = auction
    async with shut(table):
        await table.arrange((table.bo, opportunities.raise_bid(20)))
        await table.wait(4)
    assert not table.posts("outbid")
    assert "Bo is the Purchaser" in table.read("#1 is closed")
    assert not table.post("Bo: My Bid is 20", table.channel.threads[0]).components


@pytest.mark.parametrize("since", ["nothing", "a raise", "the close"])
async def test_you_lead(auction, since):
    table = auction
    await table.arrange((table.bo, opportunities.raise_bid(20)))
    async with shut(table):
        await table.arrange((table.bo, players.idle()))
        if since == "a raise":
            await table.arrange((table.cy, opportunities.raise_bid(30)))
        await table.wait(4 if since == "the close" else 1)
    assert len(table.posts("You lead")) == (since == "nothing")


async def test_a_warning_goes_only_to_who_is_still_at_risk(table):
    ada, bo, cy = table.ada, table.bo, table.cy
    await table.arrange(
        (ada, sales.list_bacterium(1, 1)),
        (table.di, sales.list_bacterium(7, 1)),
        *((one, sales.place_bid(1)) for one in (bo, cy)),
    )
    async with shut(table):
        await table.arrange(*[(table.firm, holdings.add_bacterium("r"))] * 5)
        await table.wait(3)
        await table.confirmed(ada, "discard", bacterium=2)
        await table.arrange((bo, sales.recall_bid(1)), (table.firm, sales.cancel_entry(2, "r")))
    assert table.post("⚠️").raw_mentions == [cy.id]


async def test_may_now_be_resolved_or_closed(table):
    await table.set(auto_settle="off", sale_hours=1, opportunity_hours=1, quiet_hours=1)
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 1)),
        (table.bo, sales.list_bacterium(3, 1)),
        (table.cy, sales.list_bacterium(5, 1)),
        (table.ada, opportunities.open_opportunity()),
    )
    async with shut(table):
        await table.wait(3)
        await table.arrange(
            (table.di, settling.resolve_sale(1)),
            (table.firm, sales.extend_entry(2, 9, "r")),
            (table.di, opportunities.raise_bid(5)),
        )
    assert "Entry #3" in table.read("may now be")
    await table.wait(1.1)
    assert table.post("Opportunity #1 may now be closed")


async def test_what_a_hiatus_kept_from_being_said_is_said_after_it(table):
    await table.set(auto_settle="off", sale_hours=1)
    await table.arrange((table.ada, sales.list_bacterium(1, 1)))
    async with shut(table):
        await table.wait(2)
        await table.arrange((table.firm, dynasty.pause("r")))
    assert not table.posts("may now be resolved")
    await table.do(table.firm, "firm resume")
    await table.wait(seconds=61)
    assert table.post("Entry #1 may now be resolved")


@pytest.mark.parametrize("since", ["nothing", "a retry", "a cancel"])
async def test_a_frozen_alert(table, monkeypatch, errors, since):
    await table.set(sale_hours=1)
    await table.arrange((table.ada, sales.list_bacterium(1, 1)))
    resolve = market_rules.resolve_sale
    monkeypatch.setattr(market_rules, "resolve_sale", lambda *_: 1 / 0)
    async with shut(table):
        await table.wait(2)
        if since == "a retry":
            monkeypatch.setattr(market_rules, "resolve_sale", resolve)
        elif since == "a cancel":
            await table.arrange((table.firm, sales.cancel_entry(1, "r")))
        await table.wait(2)
    assert len(errors.take()) == 1
    assert len(table.posts("is frozen")) == (since == "nothing")
    assert len(table.posts("Entry #1 is ")) == (since != "nothing")
