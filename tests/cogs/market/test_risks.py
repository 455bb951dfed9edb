"""Nobody loses a Bacterium or a place in a draw without notice in time to act."""

import pytest

from actions.firm import holdings
from actions.market import sales
from tests.support.simulated import words


def gifts(table, member, count):
    return [(table.firm, holdings.add_bacterium("r", member.id))] * count


def warnings(table, member):
    """The channel's lines that warn this member."""
    lines = (line for post in table.posts("⚠️") for line in words(post).splitlines())
    return [line for line in lines if member.mention in line]


async def test_a_payday_leaves_a_place_for_each_entry_that_one_sells_or_bids_on(table):
    ada, bo, cy = table.ada, table.bo, table.cy
    await table.set(payday_hours=12, payday_bacteria=10)
    await table.arrange(
        (ada, sales.list_bacterium(1, 9)),
        (bo, sales.list_bacterium(3, 1)),
        (ada, sales.place_bid(2)),
    )
    await table.wait(47)
    assert [len(await table.holds(one)) for one in (ada, bo, cy)] == [4, 5, 6]
    await table.wait(2)
    assert {1, 3} <= set(await table.holds(ada))
    assert not table.posts("⚠️")


@pytest.mark.parametrize("last", ["list", "bid", "button"])
async def test_the_action_that_lets_a_win_take_the_last_place_warns(table, last):
    ada = table.ada
    await table.arrange((table.bo, sales.list_bacterium(3, 1)), *gifts(table, ada, 4))
    await table.wait(1)
    if last == "list":
        await table.arrange((ada, sales.place_bid(1)))
    answer = await table.do(ada, "market list", bacterium=1, price=9)
    if last != "list":
        assert "⚠️" not in answer
        view = await table.do(ada, "market view", entry=1)
        bid = table.do(ada, "market bid", entry=1) if last == "bid" else None
        answer = await (bid or table.press(ada, view, "Bid"))
    (warning,) = [line for line in answer.text.splitlines() if "⚠️" in line]
    assert all(part in warning for part in ("Entry #2", "(Bacterium #1) destroyed", "`/discard`"))

    assert "Entry #2 ends" in await table.do(ada, "profile")
    await table.confirmed(ada, "discard", bacterium=2)
    assert "At risk" not in await table.do(ada, "profile")
    await table.wait(49)
    assert {1, 3} <= set(await table.holds(ada))
    assert not warnings(table, ada)


@pytest.mark.parametrize("by", ["gift", "capacity", "dish", "import", "undo", "extend", "by hand"])
async def test_a_risk_that_the_firm_makes_is_told_to_both_at_once(table, by):
    ada, mod = table.ada, table.firm
    await table.arrange((ada, sales.list_bacterium(1, 9)), (table.bo, sales.list_bacterium(3, 1)))
    if by == "dish":  # A is empty, and B is full
        await table.press(mod, await table.send_roster('player,Dish B\nAda,"a,b,c"'), "Confirm")
    elif by == "undo":
        await table.arrange(*gifts(table, ada, 4), (mod, holdings.remove_bacterium(2, "r")))
        await table.arrange(*gifts(table, ada, 1))
    else:
        await table.arrange(*gifts(table, ada, 4))
    if by in ("extend", "by hand"):  # one place, and her own Entry ends first
        await table.arrange((ada, sales.place_bid(2)))
    assert not warnings(table, ada)

    match by:
        case "gift":
            answer = await table.do(mod, "firm bacterium add", reason="r")
        case "capacity":
            answer = await table.do(mod, "firm set", name="dish_capacity", value="2")
        case "dish":
            answer = await table.do(mod, "firm dish remove", player=ada, label="A", reason="r")
        case "import":
            preview = await table.send_roster('player,Dish A,Dish B\nAda,"a,b,c","d,e,f"')
            assert "Put at risk: ⚠️ Ada" in preview
            answer = await table.press(mod, preview, "Confirm")
        case "undo":
            answer = await table.confirmed(mod, "firm undo", action=12, reason="r")
        case "extend":
            answer = await table.do(mod, "firm extend", entry=1, hours=1.0, reason="r")
        case _:
            answer = await table.do(mod, "firm set", name="auto_settle", value="off")
    assert "Ada may have no room when Entry #1 ends" in answer
    (warning,) = warnings(table, ada)
    assert "Entry #1" in warning
    assert "destroyed" in warning


async def test_each_is_warned_in_their_own_words_at_once_and_again_near_the_end(table):
    ada, bo, cy, di = table.ada, table.bo, table.cy, table.di
    await table.do(di, "notify", mode="dm")
    await table.arrange(
        (ada, sales.list_bacterium(1, 2)),
        *((one, sales.place_bid(1)) for one in (bo, cy, di)),
        *gifts(table, ada, 1),
    )
    await table.set(dish_capacity=1)
    assert table.pinged("As the Seller") == {ada.id, bo.id, cy.id}
    for member, own, other in ((ada, "destroyed", "dropped"), (bo, "dropped", "destroyed")):
        (line,) = warnings(table, member)
        assert (own in line, other in line) == (True, False)
    assert table.post("dropped", di.user.dm_channel)

    await table.do(cy, "market recall", entry=1)
    await table.wait(46.9)
    assert [len(warnings(table, one)) for one in (ada, bo, cy)] == [1, 1, 1]
    await table.wait(0.2)
    assert [len(warnings(table, one)) for one in (ada, bo, cy)] == [2, 2, 1]


async def test_whoever_wants_no_notices_is_named_in_the_warning_and_not_pinged(table):
    await table.do(table.ada, "notify", mode="off")
    await table.arrange((table.ada, sales.list_bacterium(1, 2)), *gifts(table, table.ada, 5))
    assert table.read("As the Seller").startswith("Ada ⚠️")
    assert table.pinged("As the Seller") == set()


async def test_help_the_card_and_the_receipt_say_what_a_listing_commits_one_to(table):
    await table.set(listing_fee=7)
    receipt = await table.do(table.ada, "market list", bacterium=1, price=2)
    for said in (receipt, table.read("Market Entry #1"), await table.do(table.bo, "help")):
        assert "Listing Fee of 7" in said or "Listing Fee was 7" in said
        assert "is final" in said
        assert "destroyed" in said
