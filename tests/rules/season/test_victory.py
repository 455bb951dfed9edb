"""What counts toward a Score (G3)."""

from dataclasses import replace

import retired
from rules import opportunities
from tests.rules.making import DEFAULTS, SEED, player


def test_a_score_counts_agar_and_wealth_that_are_held_in_bids():
    bidder = player(1, agar=6, wealth=40, market_bids={7: 3, 8: 1})
    opportunity = replace(
        opportunities.open_next(None, SEED, DEFAULTS, 0), bids={bidder.person: 60}
    )
    scores = {
        scored: retired.score_of(bidder, opportunity, replace(DEFAULTS, score=(scored,)))
        for scored in ("Agar", "Wealth", "Fame")
    }
    assert scores == {"Agar": 10, "Wealth": 100, "Fame": 0}
