"""A step that cannot be undone is never a surprise."""

import pytest

from actions import opportunities
from actions.firm import dynasty, moderation
from actions.market import sales


@pytest.fixture
async def disputed(table):
    await table.set(auto_settle="off", sale_hours=1, opportunity_hours=1, quiet_hours=0)
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 4)),
        (table.bo, sales.place_bid(1)),
        (table.ada, opportunities.open_opportunity()),
    )
    return table


async def test_what_is_overdue_waits_through_a_hiatus_so_that_it_can_be_cancelled(disputed):
    table = disputed
    await table.wait(2)
    await table.do(table.firm, "firm pause", reason="in dispute")
    await table.restart(down_hours=5)
    assert "Hiatus" in await table.do(table.bo, "market resolve", entry=1)
    await table.do(table.firm, "firm resume")
    await table.wait(1)
    state = await table.state()
    assert (len(state["market"]), state["opportunity"]["id"]) == (1, 1)
    await table.do(table.firm, "firm cancel", entry=1, reason="upheld")
    assert await table.has("Agar", table.ada, table.bo) == [10, 10]


async def test_auto_settle_turned_on_in_a_hiatus_says_what_resuming_will_draw(disputed):
    table = disputed
    await table.wait(2)
    await table.do(table.firm, "firm pause", reason="in dispute")
    answer = await table.do(table.firm, "firm set", name="auto_settle", value="on")
    assert "(2) will be settled at `/firm resume`" in answer
    assert not table.posts("is sold")
    await table.do(table.firm, "firm resume")
    assert table.post("Entry #1 is sold")


async def test_a_new_dynasty_draws_nothing_that_its_preview_did_not_say(disputed):
    table = disputed
    await table.wait(0.9)
    preview = await table.do(table.firm, "firm new-dynasty", name="Next")
    assert "settled" not in preview
    await table.wait(0.2)
    assert "moved on" in await table.press(table.firm, preview, "Confirm")
    assert "(2) is settled first" in await table.do(table.firm, "firm new-dynasty", name="Next")


async def test_a_new_dynasty_names_the_suspensions_and_the_hiatus_that_it_ends(table):
    await table.arrange(
        (table.firm, moderation.idle_player(table.bo.id, "r", suspend=True)),
        (table.firm, moderation.idle_player(table.cy.id, "r")),
        (table.firm, dynasty.pause("r")),
    )
    preview = await table.do(table.firm, "firm new-dynasty", name="Next")
    assert "suspensions end: Bo." in preview
    assert "Hiatus ends" in preview
    await table.press(table.firm, preview, "Confirm")
    post = table.read("Next begins")
    assert all(part in post for part in ("suspensions ended: Bo.", "ended the Hiatus", "`/join`"))
    assert "Welcome" in await table.do(table.bo, "join")


async def test_a_new_dynasty_with_joining_off_invites_nobody(table):
    await table.set(joining="off")
    preview = await table.do(table.firm, "firm new-dynasty", name="Next")
    assert "nobody can `/join`" in preview
    await table.press(table.firm, preview, "Confirm")
    post = table.read("Next begins")
    assert ("Joining is closed" in post, "`/join`" in post) == (True, False)
