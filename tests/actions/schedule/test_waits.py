"""Waits and deadlines keep their length (P6, D1)."""

from actions import players
from actions.firm import dynasty
from rules.core.clock import HOUR
from tests.support.direct import ADA, FIRM, START


async def test_being_forgotten_does_not_start_the_wait_again(game):
    await game.do(ADA, players.idle())
    await game.wait(90)
    await game.confirmed(ADA, players.forget_me())
    await game.do(ADA, players.join())
    await game.wait(6, ms=-1)
    await game.refused(ADA, players.unidle(), "You may return")
    await game.wait(ms=1)
    await game.do(ADA, players.unidle())
    assert not (await game.player(ADA)).idle


async def test_a_clock_set_back_in_a_hiatus_brings_no_deadline_nearer(game):
    entry = await game.sale(ADA, 4)
    await game.do(FIRM, dynasty.pause("r"))
    game.now -= 5 * HOUR
    await game.do(FIRM, dynasty.resume())
    assert (await game.entry(entry)).ends_at == START + 48 * HOUR
