"""T5: what full dishes could cost a player when an Entry ends. The one place that works it out."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.books import Bacterium
from rules.core.settings import Settings
from rules.players import Player


class Stake(NamedTuple):
    """A player's part in an open Entry. It needs a free place at the end, won or unsold."""

    entry: int
    ends_at: int
    bacterium: Bacterium
    as_seller: bool
    as_bidder: bool
    full_dish_refund: bool
    frozen: bool


class Risk(NamedTuple):
    """There may be no room for it: a Seller's Bacterium is then destroyed, and a Bidder dropped."""

    player: Player
    stake: Stake
    full: bool  # already, rather than if the player's other stakes all bring a Bacterium


def at_risk(player: Player, stakes: Sequence[Stake], settings: Settings) -> list[Risk]:
    """The worst case: each Entry that ends earlier takes one place.

    So a Risk arises only by an action, and never by a draw or a payday.
    """
    places = player.free_places(settings)
    if len(stakes) <= places:
        return []
    in_order = settings.auto_settle and not any(stake.frozen for stake in stakes)
    ending = sorted(stakes, key=lambda stake: (stake.ends_at, stake.entry))
    return [Risk(player, stake, not places) for stake in ending[places if in_order else 0 :]]
