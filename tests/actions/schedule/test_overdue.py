"""What has waited past its deadline with `auto_settle` off is settled in order (T1, D8, G4)."""

from actions import opportunities
from actions.firm import dynasty, settings
from actions.game import status
from actions.market import sales
from tests.support.direct import ADA, BO, CY, DI, FIRM, query


def settled(game):
    ended = "SELECT deed, entry FROM log WHERE deed IN ('resolve', 'close', 'cancel', 'victory')"
    return query(game.path, f"{ended} ORDER BY game_id, number")


async def two_sales_of_which_the_first_wins(game):
    await game.set(auto_settle="off", score="Agar", goal_score=12)
    await game.sale(ADA, 3, CY)
    await game.sale(BO, 9, DI)
    await game.wait(49)


async def test_the_earliest_deadline_is_settled_first(game):
    await game.set(auto_settle="off")
    await game.do(ADA, opportunities.open_opportunity())
    await game.sale(ADA, 4)
    await game.sale(BO, 4)
    await game.do(FIRM, sales.extend_entry(1, 1, "r"))
    await game.wait(50)
    await game.do(FIRM, settings.set_setting("auto_settle", "on"))
    assert settled(game) == [("close", None), ("resolve", 2), ("resolve", 1)]


async def test_a_victory_makes_the_rest_wait_until_the_resume(game):
    await two_sales_of_which_the_first_wins(game)
    await game.set(auto_settle="on")
    assert settled(game) == [("resolve", 1), ("victory", None)]
    await game.do(FIRM, dynasty.resume())
    assert settled(game)[2:] == [("resolve", 2)]
    assert [one.name for one in (await game.do(FIRM, status.status())).winners] == ["Ada"]


async def test_a_new_dynasty_settles_the_rest_even_after_a_victory(game):
    await two_sales_of_which_the_first_wins(game)
    await game.confirmed(FIRM, dynasty.preview_new_dynasty("Next"))
    assert settled(game) == [("resolve", 1), ("victory", None), ("resolve", 2)]
