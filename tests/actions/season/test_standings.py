"""The Scores and the last day that players are shown are the ones that decide the game (G3, G4)."""

import pytest

from actions import opportunities, profiles
from actions.core import lookups
from actions.firm import dynasty, holdings, moderation, settings, undo
from actions.game import status
from rules.core.clock import HOUR
from tests.support.direct import ADA, BO, CY, FIRM, START


async def test_the_last_day_that_is_shown_after_a_hiatus_is_the_one_that_decides(game):
    await game.do(FIRM, holdings.grant("Fame", 1, "r", BO))
    await game.set(goal_days=2)
    await game.do(FIRM, dynasty.pause("r"))
    await game.wait(100)
    await game.do(FIRM, dynasty.resume())
    shown = (await game.do(ADA, status.status())).game.last_day
    assert shown == START + 148 * HOUR
    await game.wait(200)
    assert (await game.do(ADA, lookups.game())).paused_at == shown


async def test_what_is_held_in_bids_counts_on_a_profile_and_toward_the_goal(game):
    await game.set(score="Agar, Wealth", goal_score=120)
    await game.sale(ADA, 4, CY)
    await game.do(CY, opportunities.open_opportunity())
    await game.do(CY, opportunities.raise_bid(60))
    assert (await game.do(CY, profiles.profile(CY))).score == 110
    await game.do(FIRM, holdings.grant("Wealth", 10, "r", CY))
    assert [one.name for one in (await game.do(CY, status.status())).winners] == ["Cy"]


async def winners(game):
    return [one.name for one in (await game.do(FIRM, status.status())).winners]


async def test_a_last_day_that_passed_under_a_victory_counts_from_its_withdrawal(game):
    await game.set(goal_score=10, goal_days=1)
    await game.do(FIRM, holdings.grant("Fame", 1, "r", BO))
    winning = await game.do(FIRM, holdings.grant("Fame", 10, "r", ADA))
    await game.do(FIRM, dynasty.resume())
    await game.wait(72)
    await game.confirmed(FIRM, undo.preview_undo(winning.number, "r"))
    await game.wait()
    assert await winners(game) == ["Bo"]
    assert (await game.do(FIRM, lookups.game())).paused_at == game.now


async def test_whoever_has_reached_the_goal_since_wins_when_a_victory_is_withdrawn(game):
    await game.set(goal_score=10)
    winning = await game.do(FIRM, holdings.grant("Fame", 10, "r", ADA))
    await game.do(FIRM, holdings.grant("Fame", 10, "r", BO))
    await game.confirmed(FIRM, undo.preview_undo(winning.number, "r"))
    assert await winners(game) == ["Bo"]


@pytest.mark.parametrize(
    "meanwhile",
    [moderation.idle_player(ADA, "r", suspend=True), settings.set_setting("score", "Savvy")],
)
async def test_undoing_an_earlier_gain_withdraws_the_victory_whatever_has_changed(game, meanwhile):
    await game.set(goal_score=50)
    earlier = await game.do(FIRM, holdings.grant("Fame", 40, "r", ADA))
    await game.do(FIRM, holdings.grant("Fame", 10, "r", ADA))
    await game.do(FIRM, meanwhile)
    await game.confirmed(FIRM, undo.preview_undo(earlier.number, "r"))
    assert await winners(game) == []
