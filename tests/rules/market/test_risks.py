"""Which of a player's Entries may find no room (T5)."""

from rules.core.books import Bacterium
from rules.market.risks import Stake, at_risk
from tests.rules.making import DEFAULTS, player


def bid(entry, ends_at, frozen=False):
    return Stake(entry, ends_at, Bacterium(entry, "GENE"), False, True, True, frozen)


def risky(*stakes):
    with_one_place = player(1, dishes=(3, 2))
    return {risk.stake.entry for risk in at_risk(with_one_place, stakes, DEFAULTS)}


def test_the_entry_that_ends_first_takes_the_place_and_a_tie_goes_to_the_lower_number():
    assert risky(bid(1, ends_at=20), bid(2, ends_at=10)) == {1}
    assert risky(bid(2, ends_at=10), bid(1, ends_at=10)) == {2}


def test_with_one_entry_frozen_any_may_end_last():
    assert risky(bid(1, ends_at=10, frozen=True), bid(2, ends_at=20)) == {1, 2}
