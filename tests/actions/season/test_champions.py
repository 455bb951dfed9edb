"""The ranking over all seasons, and the audit of the victories behind it (L5)."""

import pytest

from actions import players
from actions.firm import dynasty, holdings, undo
from actions.hosting import host
from actions.season import champions
from tests.support.direct import ADA, BO, CY, DI, FIRM, query


async def season(game, scores):
    """Play a one-day season to its end."""
    await game.set(goal_days=1)
    for user, score in scores.items():
        granted = await game.do(FIRM, holdings.grant("Fame", score, "r", user))
    await game.wait(24, ms=1)
    return granted


async def begin_anew(game, winner=None):
    await game.confirmed(FIRM, dynasty.preview_new_dynasty("Next", winner))
    for user in (ADA, BO, CY, DI):
        await game.do(user, players.join())


async def ranked(game):
    found = await game.do(FIRM, champions.champions())
    return [(found.people[one.person].name, *one.finishes[:3]) for one in found.ranking]


async def test_seasons_add_up_also_those_whose_record_has_no_scores(game):
    await season(game, {ADA: 9, BO: 5, CY: 5})
    query(game.path, "UPDATE log SET detail = json_remove(detail, '$.scores')")
    await begin_anew(game)
    await season(game, {CY: 9, DI: 3, BO: 1})
    assert await ranked(game) == [
        ("Cy", 1, 1, 0),
        ("Ada", 1, 0, 0),
        ("Bo", 0, 1, 1),
        ("Di", 0, 1, 0),
    ]


async def test_a_withdrawn_victory_does_not_count(game):
    granted = await season(game, {ADA: 9})
    await game.confirmed(FIRM, undo.preview_undo(granted.number, "r"))
    assert await ranked(game) == []


async def test_a_winner_named_by_hand_replaces_the_victory(game):
    await season(game, {ADA: 9, BO: 5})
    await begin_anew(game, winner=DI)
    assert await ranked(game) == [("Di", 1, 0, 0)]


async def test_a_forgotten_champion_stays_without_a_name(game):
    await season(game, {ADA: 9})
    await game.confirmed(ADA, players.forget_me())
    assert await ranked(game) == [("Former player 2", 1, 0, 0)]


async def test_the_audit_counts_what_bids_held_at_the_victory(game):
    await game.set(score="Agar, Wealth, Fame", sale_hours=12)
    await game.sale(ADA, 3, BO, CY, DI)
    await game.wait(13)
    await game.set(sale_hours=48)
    await game.sale(CY, 2, ADA, BO)
    await season(game, {BO: 20})
    assert (await ranked(game))[0] == ("Bo", 1, 0, 0)
    assert host.audit(game.path) == []


@pytest.mark.parametrize(
    ("path", "value"),
    [("$.scores[1]", 6), ("$.winners[0]", 3), ("$.leaders[1]", 5), ("$.score", 8)],
)
async def test_the_audit_finds_a_victory_that_the_ledger_does_not_bear_out(game, path, value):
    await season(game, {ADA: 9, BO: 5})
    ((sound,),) = query(game.path, "SELECT detail FROM log WHERE deed = 'victory'")
    change = "UPDATE log SET detail = json_set(?, ?, ?) WHERE deed = 'victory'"
    query(game.path, change, sound, path, value)
    (fault,) = host.audit(game.path)
    assert "does not follow from the ledger" in fault
    query(game.path, "UPDATE log SET detail = ? WHERE deed = 'victory'", sound)


@pytest.mark.parametrize("wrong", [None, 1])
async def test_the_audit_finds_a_dynasty_that_points_at_another_victory(game, wrong):
    await season(game, {ADA: 9})
    ((sound,),) = query(game.path, "SELECT victory FROM games")
    query(game.path, "UPDATE games SET victory = ?", wrong)
    (fault,) = host.audit(game.path)
    assert "not the one that its log names" in fault
    query(game.path, "UPDATE games SET victory = ?", sound)
