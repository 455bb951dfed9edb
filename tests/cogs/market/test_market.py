import re

import pytest

from actions.firm import holdings
from actions.market import sales
from tests.support.simulated import words


async def test_a_sale_from_listing_to_result(table):
    ada, bo, cy, di = table.ada, table.bo, table.cy, table.di
    assert "Entry #1" in await table.do(ada, "market list", bacterium=1, price=4)
    card = table.post("Market Entry #1")
    assert re.search(r"<t:\d+:R>", words(card))
    assert "holds 4 Agar, and you have 6 left" in await table.press(bo, card, "Bid")
    await table.do(cy, "market bid", entry=1)
    await table.do(di, "market bid", entry=1)
    assert "you have 10" in await table.press(di, card, "Recall")
    assert "Bidders (2): Bo, Cy" in table.read("Market Entry #1")
    await table.do(di, "market bid", entry=1)

    await table.wait(48, seconds=-1)
    assert not table.posts("is sold")
    await table.wait(seconds=1.5)
    agar = await table.has("Agar", bo, cy, di)
    assert (await table.has("Agar", ada), sorted(agar)) == ([13], [6, 10, 10])
    losers = [name for name, has in zip(("Bo", "Cy", "Di"), agar, strict=True) if has == 10]
    result = table.read("Entry #1 is sold")
    assert f"{('Bo', 'Cy', 'Di')[agar.index(6)]}, drawn from 3 Bidders" in result
    assert "Paid: 4 Agar to Ada" in result
    assert f"Got their 4 Agar back: {', '.join(losers)}" in result
    assert table.pinged("Entry #1 is sold") == {ada.id, bo.id, cy.id, di.id}
    assert table.post("Market Entry #1").components == []
    assert "the Buyer" in await table.do(table.eve, "market view", entry=1)
    assert "Entry #1 is sold" in await table.do(bo, "market resolve", entry=1)


async def test_refusals_are_private_and_change_nothing(table):
    await table.do(table.ada, "market list", bacterium=1, price=12)
    for member, command, options, says in (
        (table.bo, "list", {"bacterium": 2, "price": 1}, "none of your dishes"),
        (table.ada, "list", {"bacterium": 2, "price": 1}, "already the Seller"),
        (table.bo, "bid", {"entry": 1}, "costs 12 Agar and you have 10"),
        (table.bo, "bid", {"entry": 2}, "no Entry #2. The last is Entry #1"),
        (table.eve, "bid", {"entry": 1}, "`/join`"),
        (table.bo, "recall", {"entry": 1}, "not a Bidder"),
        (table.bo, "resolve", {"entry": 1}, "is past. That is <t:"),
        (table.bo, "view", {"entry": 0}, "no Entry #0"),
        (table.bo, "browse", {"search": "x" * 41}, "at most 40 characters"),
    ):
        await table.refused(member, f"market {command}", says, **options)


async def test_full_dishes_get_a_warning_when_bidding_and_a_mention_before_the_end(table):
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 2)),
        *[(table.firm, holdings.add_bacterium("r", table.bo.id))] * 4,
    )
    assert "no dish with room" in await table.do(table.bo, "market bid", entry=1)
    await table.wait(47.5)
    assert table.pinged("you would be dropped") == {table.bo.id}
    await table.wait(1)
    assert "Dropped for full dishes: Bo" in table.read("Entry #1 is unsold")


async def test_resolving_by_hand(table):
    await table.set(auto_settle="off", sale_hours=1)
    await table.do(table.ada, "market list", bacterium=1, price=2)
    assert "⛔" in (await table.offered(table.bo, "market resolve", "entry"))[1]
    await table.wait(5)
    assert table.post("Entry #1 may now be resolved")
    assert "⛔" not in (await table.offered(table.bo, "market resolve", "entry"))[1]
    assert "Resolved by Bo" in await table.do(table.bo, "market resolve", entry=1)


@pytest.fixture
async def stocked(table):
    await table.arrange(
        (table.firm, holdings.add_bacterium("r", table.cy.id, "Été: 100%")),
        (table.ada, sales.list_bacterium(1, 30)),
        (table.bo, sales.list_bacterium(3, 5)),
        (table.cy, sales.list_bacterium(9, 2)),
        (table.firm, sales.extend_entry(1, 1, "r")),
        (table.ada, sales.place_bid(3)),
    )
    return table


async def test_browse_filters_and_sorts(stocked):
    for options, expected in (
        ({}, "231"),
        ({"sort": "price"}, "321"),
        ({"sort": "newest"}, "321"),
        ({"search": " éTÉ"}, "3"),
        ({"search": "%"}, "3"),
        ({"seller": stocked.bo}, "2"),
        ({"max_price": 5}, "23"),
        ({"mine": True}, "31"),
        ({"mine": True, "max_price": 1}, ""),
    ):
        answer = await stocked.do(stocked.ada, "market browse", **options)
        assert "".join(re.findall(r"Entry #(\d)", answer.text)) == expected, options


async def test_autocomplete_puts_what_can_be_used_first_and_says_why_the_rest_cannot(stocked):
    ada = stocked.ada

    async def refusals(member, command, option):
        offered = await stocked.offered(member, command, option)
        return [(value, label.partition(" ⛔ ")[2]) for value, label in offered.items()]

    assert await refusals(ada, "market bid", "entry") == [
        (2, ""),
        (3, "You are already a Bidder on Entry #3, with 2 Agar held."),
        (1, "Entry #1 costs 30 Agar and you have 7."),
    ]
    recalls = await stocked.offered(ada, "market recall", "entry")
    assert next(iter(recalls.items())) == (3, "Entry #3 · Été: 100% · 2 Agar · from Cy")
    assert await refusals(ada, "discard", "bacterium") == [(2, "")]
    assert await refusals(ada, "market list", "bacterium") == [
        (2, "You are already the Seller of Entry #1.")
    ]
    assert await refusals(stocked.di, "market list", "bacterium") == [(7, ""), (8, "")]
    assert list(await stocked.offered(ada, "market view", "entry", "été")) == [3]
    assert (await refusals(stocked.eve, "market bid", "entry"))[0][
        1
    ] == "You have not joined this game."
    assert await stocked.offered(ada, "firm cancel", "entry") == {}


async def test_prices_charts_sales_from_the_first_and_leaves_out_self_sales(stocked):
    assert "no sale yet" in await stocked.do(stocked.eve, "market prices")
    await stocked.do(stocked.bo, "market bid", entry=2)
    await stocked.wait(50)
    answer = await stocked.do(stocked.eve, "market prices")
    assert "1 sale," in answer
    assert "Highest: 2" in answer
    assert (await answer.file()).startswith(b"\x89PNG")
    assert "no sale that matches" in await stocked.do(stocked.eve, "market prices", search="zzzzz")
