"""Missed paydays have the outcome that they would have had on time (D3)."""

from actions import opportunities
from actions.core import lookups
from actions.game import status as views
from rules.core.clock import HOUR
from tests.support.direct import ADA, BO, FIRM, START, query


async def test_a_close_comes_before_a_missed_payday_of_the_same_moment(game):
    await game.set(reminder_minutes=0)  # or a reminder would come between the two paydays
    await game.set(payday_hours=24, score="Wealth", goal_score=140)
    await game.do(ADA, opportunities.open_opportunity())
    await game.do(ADA, opportunities.raise_bid(90))
    game.now += 50 * HOUR
    await game.wait()
    # Paid first, Ada would reach the goal with the Wealth that the close then takes from her.
    status = await game.do(FIRM, views.status())
    assert [one.name for one in status.winners] == ["Bo", "Cy", "Di"]
    deeds = query(game.path, "SELECT deed FROM log WHERE actor IS NULL ORDER BY number")
    assert deeds == [("payday",), ("close",), ("payday",), ("victory",)]


async def test_a_victory_counts_from_the_missed_payday_that_brought_it(game):
    await game.set(payday_hours=24, score="Agar", goal_score=18)
    game.now += 240 * HOUR
    await game.wait()
    assert await game.has("Agar", BO) == [19]
    assert (await game.do(FIRM, lookups.game())).paused_at == START + 72 * HOUR
