"""Grants, Bacteria, dishes, settings and D5."""

import pytest

from actions import confirming, opportunities, players
from actions.firm import settings
from actions.game import status
from tests.support.direct import ADA, BO, CY, DI, EVE, FIRM


async def holdings(game):
    everyone = (await game.do(FIRM, status.gamestate())).players
    return [({key: n for key, n in one.resources.items() if n}, one.dishes) for one in everyone]


async def test_a_grant_goes_to_every_active_player_or_to_none(game):
    await game.do(DI, players.idle())
    await game.do(FIRM, settings.grant("agar", 5, "bonus"))
    await game.do(FIRM, settings.grant("Agar", -12, "fine", CY))
    await game.refused(
        FIRM, settings.grant("Agar", -4, "tax"), "Cy has 3 Agar, so 4 cannot be taken"
    )
    assert await game.has("Agar", ADA, BO, CY, DI) == [15, 15, 3, 10]


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (settings.grant("Agar", 0, "r"), "changes nothing"),
        (settings.grant("Agar", 10**9 + 1, "r"), "1,000,000,000"),
        (settings.grant("Gold", 1, "r"), "no Resource called “Gold”"),
        (settings.grant("Agar", 1, " "), "A reason takes 1 to 500"),
        (settings.grant("Agar", 1, "r" * 501), "this has 501"),
        (settings.grant("Agar", 1, "r", EVE), "not a player"),
        (settings.add_bacterium("r", ADA, "a,b"), "comma"),
        (settings.remove_bacterium(99, "r"), "in nobody's dish"),
        (settings.remove_bacterium(2**70, "r"), "in nobody's dish"),
        (settings.add_dish("a", "r", ADA), "already has a dish"),
        (settings.remove_dish(ADA, "a", "r"), "only an empty dish"),
        (settings.remove_dish(ADA, "Z", "r"), "has no dish Z"),
        (settings.unidle_player(ADA, "r"), "not idle"),
        (confirming.undo(2, "r"), "not of a kind that can be undone"),
        (confirming.undo(99, "r"), "no action #99"),
    ],
)
async def test_refusals(game, action, says):
    await game.refused(FIRM, action, says)


async def test_bacteria_and_dishes_for_all_go_only_where_they_can(game):
    await game.fill(ADA)
    await game.refused(FIRM, settings.add_bacterium("r", ADA), "no dish with room")
    assert (await game.do(FIRM, settings.add_bacterium("r", name="Gift"))).changes.players == {
        3,
        4,
        5,
    }
    await game.do(FIRM, settings.add_dish("c", "r", BO))
    assert (await game.do(FIRM, settings.add_dish("C", "r"))).changes.players == {2, 4, 5}
    for label in "DEFGHIJ":
        await game.do(FIRM, settings.add_dish(label, "r", BO))
    await game.refused(FIRM, settings.add_dish("K", "r"), "Bo would have 11 dishes")


async def test_nothing_is_lost_by_a_change_of_setting(game):
    await game.fill(ADA)
    before = await holdings(game)
    await game.set(dish_capacity=1)
    assert await holdings(game) == before
    await game.do(FIRM, settings.grant("Fame", 1, "r", ADA))
    await game.refused(FIRM, settings.set_setting("resources", "Savvy"), "cannot be dropped")
    await game.do(FIRM, settings.grant("Fame", -1, "r", ADA))
    await game.set(resources="Luck")
    await game.do(ADA, opportunities.open_opportunity())
    await game.refused(FIRM, settings.set_setting("resources", "Fame"), "on offer")


@pytest.mark.parametrize(
    "action",
    [
        settings.grant("Fame", 5, "r"),
        settings.grant("Agar", -5, "r", ADA),
        settings.add_bacterium("r"),
        settings.remove_bacterium(1, "r"),
        settings.add_dish("D", "r"),
        settings.remove_dish(ADA, "C", "r"),
    ],
)
async def test_d5_undo_puts_things_back_once(game, action):
    await game.do(FIRM, settings.add_dish("C", "r", ADA))
    before = await holdings(game)
    done = await game.do(FIRM, action)
    assert await holdings(game) != before
    undone = await game.confirmed(FIRM, confirming.undo(done.number, "a slip"))
    assert await holdings(game) == before
    await game.refused(
        FIRM, confirming.undo(done.number, "again"), f"undone by action #{undone.number}"
    )
    await game.refused(
        FIRM, confirming.undo(undone.number, "redo"), "not of a kind that can be undone"
    )


async def test_d5_is_refused_if_what_it_would_take_back_is_gone(game):
    granted = await game.do(FIRM, settings.grant("Agar", 5, "r"))
    await game.sale(BO, 12, ADA)
    await game.refused(FIRM, confirming.undo(granted.number, "r"), "Ada has 3 Agar, so 5 cannot")
    dish = await game.do(FIRM, settings.add_dish("C", "r", CY))
    added = await game.do(FIRM, settings.add_bacterium("r", CY))
    await game.refused(FIRM, confirming.undo(dish.number, "r"), "only an empty dish")
    await game.confirmed(CY, confirming.discard(added.changes.moves[0].bacterium.number))
    await game.refused(FIRM, confirming.undo(added.number, "r"), "no longer in a dish")


async def test_d5_never_undoes_a_draw(game):
    entry = await game.sale(ADA, 4, BO, CY)
    await game.wait(49)
    await game.refused(
        FIRM, confirming.undo((await game.entry(entry)).ended_by, "reroll"), "Draws never"
    )


async def test_d5_a_removed_bacterium_needs_room_and_finds_it_by_a_transfer(game):
    await game.set(dish_capacity=1)
    removed = await game.do(FIRM, settings.remove_bacterium(1, "r"))
    await game.do(FIRM, settings.add_bacterium("takes its place", ADA))
    await game.refused(FIRM, confirming.undo(removed.number, "r"), "no dish with room")
    await game.do(FIRM, settings.add_dish("C", "r", ADA))
    await game.confirmed(FIRM, confirming.undo(removed.number, "r"))
    assert (await game.player(ADA)).dishes["C"][0].number == 1


async def test_what_a_former_player_holds_does_not_pin_a_resource(game):
    await game.do(FIRM, settings.grant("Fame", 1, "r", ADA))
    await game.confirmed(ADA, confirming.forget_me())
    await game.set(resources="Savvy")
    assert (await game.do(FIRM, status.game())).settings.resources == ("Savvy",)
