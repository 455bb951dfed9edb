"""Grants, Bacteria, dishes, settings and D5."""

import pytest

from actions import opportunities, players
from actions.core import lookups
from actions.firm import holdings as firm_holdings
from actions.firm import moderation, settings, undo
from actions.game import status
from tests.support.direct import ADA, BO, CY, DI, EVE, FIRM


async def holdings(game):
    everyone = (await game.do(FIRM, status.gamestate())).players
    return [({key: n for key, n in one.resources.items() if n}, one.dishes) for one in everyone]


async def test_a_grant_goes_to_every_active_player_or_to_none(game):
    await game.do(DI, players.idle())
    await game.do(FIRM, firm_holdings.grant("agar", 5, "bonus"))
    await game.do(FIRM, firm_holdings.grant("Agar", -12, "fine", CY))
    await game.refused(
        FIRM, firm_holdings.grant("Agar", -4, "tax"), "Cy has 3 Agar, so 4 cannot be taken"
    )
    assert await game.has("Agar", ADA, BO, CY, DI) == [15, 15, 3, 10]


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (firm_holdings.grant("Agar", 0, "r"), "changes nothing"),
        (firm_holdings.grant("Agar", 10**9 + 1, "r"), "1,000,000,000"),
        (firm_holdings.grant("Gold", 1, "r"), "no Resource called “Gold”"),
        (firm_holdings.grant("Agar", 1, " "), "A reason takes 1 to 500"),
        (firm_holdings.grant("Agar", 1, "r" * 501), "this has 501"),
        (firm_holdings.grant("Agar", 1, "r", EVE), "not a player"),
        (firm_holdings.add_bacterium("r", ADA, "a,b"), "comma"),
        (firm_holdings.remove_bacterium(99, "r"), "in nobody's dish"),
        (firm_holdings.remove_bacterium(2**70, "r"), "in nobody's dish"),
        (firm_holdings.add_dish("a", "r", ADA), "already has a dish"),
        (firm_holdings.remove_dish(ADA, "a", "r"), "only an empty dish"),
        (firm_holdings.remove_dish(ADA, "Z", "r"), "has no dish Z"),
        (moderation.unidle_player(ADA, "r"), "not idle"),
        (undo.preview_undo(2, "r"), "not of a kind that can be undone"),
        (undo.preview_undo(99, "r"), "no action #99"),
    ],
)
async def test_refusals(game, action, says):
    await game.refused(FIRM, action, says)


async def test_bacteria_and_dishes_for_all_go_only_where_they_can(game):
    await game.fill(ADA)
    await game.refused(FIRM, firm_holdings.add_bacterium("r", ADA), "no dish with room")
    assert (await game.do(FIRM, firm_holdings.add_bacterium("r", name="Gift"))).changes.players == {
        3,
        4,
        5,
    }
    await game.do(FIRM, firm_holdings.add_dish("c", "r", BO))
    assert (await game.do(FIRM, firm_holdings.add_dish("C", "r"))).changes.players == {2, 4, 5}
    for label in "DEFGHIJ":
        await game.do(FIRM, firm_holdings.add_dish(label, "r", BO))
    await game.refused(FIRM, firm_holdings.add_dish("K", "r"), "Bo would have 11 dishes")


async def test_nothing_is_lost_by_a_change_of_setting(game):
    await game.fill(ADA)
    before = await holdings(game)
    await game.set(dish_capacity=1)
    assert await holdings(game) == before
    await game.do(FIRM, firm_holdings.grant("Fame", 1, "r", ADA))
    await game.refused(FIRM, settings.set_setting("resources", "Savvy"), "cannot be dropped")
    await game.do(FIRM, firm_holdings.grant("Fame", -1, "r", ADA))
    await game.set(resources="Luck")
    await game.do(ADA, opportunities.open_opportunity())
    await game.refused(FIRM, settings.set_setting("resources", "Fame"), "on offer")


@pytest.mark.parametrize(
    "action",
    [
        firm_holdings.grant("Fame", 5, "r"),
        firm_holdings.grant("Agar", -5, "r", ADA),
        firm_holdings.add_bacterium("r"),
        firm_holdings.remove_bacterium(1, "r"),
        firm_holdings.add_dish("D", "r"),
        firm_holdings.remove_dish(ADA, "C", "r"),
    ],
)
async def test_d5_undo_puts_things_back_once(game, action):
    await game.do(FIRM, firm_holdings.add_dish("C", "r", ADA))
    before = await holdings(game)
    done = await game.do(FIRM, action)
    assert await holdings(game) != before
    undone = await game.confirmed(FIRM, undo.preview_undo(done.number, "a slip"))
    assert await holdings(game) == before
    await game.refused(
        FIRM, undo.preview_undo(done.number, "again"), f"undone by action #{undone.number}"
    )
    await game.refused(
        FIRM, undo.preview_undo(undone.number, "redo"), "not of a kind that can be undone"
    )


async def test_d5_is_refused_if_what_it_would_take_back_is_gone(game):
    granted = await game.do(FIRM, firm_holdings.grant("Agar", 5, "r"))
    await game.sale(BO, 12, ADA)
    await game.refused(FIRM, undo.preview_undo(granted.number, "r"), "Ada has 3 Agar, so 5 cannot")
    dish = await game.do(FIRM, firm_holdings.add_dish("C", "r", CY))
    added = await game.do(FIRM, firm_holdings.add_bacterium("r", CY))
    await game.refused(FIRM, undo.preview_undo(dish.number, "r"), "only an empty dish")
    await game.confirmed(CY, players.preview_discard(added.changes.moves[0].bacterium.number))
    await game.refused(FIRM, undo.preview_undo(added.number, "r"), "no longer in a dish")


async def test_d5_never_undoes_a_draw(game):
    entry = await game.sale(ADA, 4, BO, CY)
    await game.wait(49)
    await game.refused(
        FIRM, undo.preview_undo((await game.entry(entry)).ended_by, "reroll"), "Draws never"
    )


async def test_d5_a_removed_bacterium_needs_room_and_finds_it_by_a_transfer(game):
    await game.set(dish_capacity=1)
    removed = await game.do(FIRM, firm_holdings.remove_bacterium(1, "r"))
    await game.do(FIRM, firm_holdings.add_bacterium("takes its place", ADA))
    await game.refused(FIRM, undo.preview_undo(removed.number, "r"), "no dish with room")
    await game.do(FIRM, firm_holdings.add_dish("C", "r", ADA))
    await game.confirmed(FIRM, undo.preview_undo(removed.number, "r"))
    assert (await game.player(ADA)).dishes["C"][0].number == 1


async def test_what_a_former_player_holds_does_not_pin_a_resource(game):
    await game.do(FIRM, firm_holdings.grant("Fame", 1, "r", ADA))
    await game.confirmed(ADA, players.forget_me())
    await game.set(resources="Savvy")
    assert (await game.do(FIRM, lookups.game())).settings.resources == ("Savvy",)
