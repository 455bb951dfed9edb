"""Released functions that the bot no longer uses. `moved.py` keeps their old import paths."""

from functools import partial

from actions.core.action import query
from actions.core.suggestions import _RECENT, MAX_SUGGESTIONS, Held, held_by, known_bacterium
from actions.core.table import Table
from actions.market.suggestions import Use, open_listings, suits
from rules.core import matching
from rules.core.settings import AGAR, WEALTH, Settings
from rules.opportunities import Opportunity
from rules.players import Player
from storage.market.browsing import Listing

# The first release's queries, which give only what could be used. Programs may rely on them.


@query()
def _suiting(table: Table, use: Use) -> list[Listing]:
    player = table.player(table.user_id) if use is Use.BID else None
    return [listing for listing in open_listings(table) if suits(table, player, listing, use)]


entries_to_bid_on = partial(_suiting, Use.BID)
entries_to_recall = partial(_suiting, Use.RECALL)
entries_to_resolve = partial(_suiting, Use.RESOLVE)
open_entries = query(firm=True)(open_listings)


@query()
def recent_entries(table: Table) -> list[Listing]:
    return table.listings.latest(_RECENT)


@query()
def own_bacteria(table: Table, to_list: bool = False) -> list[Held]:
    player = table.player(table.user_id)
    return [] if player.idle or (to_list and player.selling) else held_by(player)


@query(firm=True)
def all_bacteria(table: Table, search: str) -> list[Held]:
    return matching.best(search, table.players.bacteria_in_dishes(), known_bacterium)[
        :MAX_SUGGESTIONS
    ]


def score_of(player: Player, opportunity: Opportunity | None, settings: Settings) -> int:
    """A Score, for programs that hold a Player. The game itself asks `Players.scores`."""
    held = {
        AGAR: sum(player.market_bids.values()),
        WEALTH: opportunity.bids.get(player.person, 0) if opportunity else 0,
    }
    return sum(player.has(resource) + held.get(resource, 0) for resource in settings.scored)
