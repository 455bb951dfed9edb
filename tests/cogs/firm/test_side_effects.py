"""The Firm is told what a change or an undo moves, and what it leaves as it was."""

from actions import opportunities
from actions.firm import holdings
from actions.market import sales


async def set_to(table, name, value):
    return await table.do(table.firm, "firm set", name=name, value=value)


async def undo_latest(table):
    latest = max(await table.offered(table.firm, "firm undo", "action"))
    return await table.do(table.firm, "firm undo", action=latest, reason="r")


async def test_new_times_and_terms_leave_what_is_open_alone(table):
    for name in ("sale_hours", "quiet_hours"):
        assert "keep" not in await set_to(table, name, "30")
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 2)), (table.ada, opportunities.open_opportunity())
    )
    before = await table.state()
    for name, value in (("sale_hours", "1"), ("loser_refund", "off")):
        assert "Entries that are open keep" in await set_to(table, name, value)
    for name in ("quiet_hours", "opportunity_hours"):
        assert "The open Opportunity keeps" in await set_to(table, name, "1")
    await table.wait(10)
    await table.do(table.bo, "opportunity bid", total=5)
    after = await table.state()
    assert after["market"] == before["market"]
    assert after["opportunity"]["closes_at"] == before["opportunity"]["closes_at"]


async def test_an_extension_past_the_seasons_end_says_so(table):
    await table.set(goal_days=3)
    await table.arrange((table.ada, sales.list_bacterium(1, 2)))
    for is_late in (False, True):
        answer = await table.do(table.firm, "firm extend", entry=1, hours=20.0, reason="r")
        assert ("too late to count" in answer) == is_late


async def test_after_a_victory_a_goal_is_for_the_next_dynasty_and_an_undo_does_not_resume(table):
    assert "next one" not in await set_to(table, "goal_score", "5")
    await table.arrange((table.firm, holdings.grant("Fame", 5, "r", table.ada.id)))
    for name in ("goal_days", "goal_score"):
        assert "that goal is for the next one" in await set_to(table, name, "+1")
    assert "stays in Hiatus until `/firm resume`" in await undo_latest(table)


async def test_an_undo_says_that_the_cooldown_goes_on(table):
    rule = {"name": "Day Wages", "text": "t", "changes": "+3 Agar", "cooldown_hours": 24.0}
    await table.do(table.firm, "firm rule add", **rule)
    await table.do(table.ada, "do", rule="Day Wages")
    await table.wait(24 - 20 / 3600)
    assert "Ada still has to wait" in await undo_latest(table)
    await table.refused(table.ada, "do", "again in 20 seconds", rule="Day Wages")
    await table.wait(seconds=21)
    assert "still has to wait" not in await undo_latest(table)
