"""What a payday gives (D3)."""

import itertools
from dataclasses import replace

from rules import players
from tests.rules.making import DEFAULTS, player


def test_a_payday_leaves_a_seller_room_to_have_an_unsold_bacterium_back():
    seller, generous = player(1, dishes=(3, 1), selling=7), replace(DEFAULTS, payday_bacteria=10)
    assert len(players.payday([seller], generous, itertools.repeat("GENE")).moves) == 1
