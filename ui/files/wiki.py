"""The gamestate as MediaWiki tables, ready for a nomic's wiki page."""

import re
from collections.abc import Iterable, Sequence

from actions.views import Gamestate
from ui import text
from ui.files import roster

_MARKUP = re.compile(r"""[&<>\[\]{}|'~_!=*#;"]|:(?!\d\d UTC)""")


def write(state: Gamestate) -> str:
    resources, labels = state.game.settings.all_resources, roster.all_labels(state.players)
    players = (
        [
            player.person,
            "idle" if player.idle else "active",
            *(player.has(resource) for resource in resources),
            *(roster.dish_cell(player, label) for label in labels),
        ]
        for player in state.players
    )
    entries = (
        [
            *(entry.number, entry.seller, entry.price, entry.bacterium.name, _time(entry.ends_at)),
            ", ".join(bidder.name for bidder in entry.bidders),
        ]
        for entry in state.entries
    )
    sections = [
        _table(
            "Players", ["Player", "Status", *resources, *(f"Dish {one}" for one in labels)], players
        ),
        _table(
            "The Market", ["Entry", "Seller", "Price", "Bacterium", "End Date", "Bidders"], entries
        ),
    ]
    if opportunity := state.opportunity:
        rewards = ", ".join(f"{amount} {name}" for name, amount in opportunity.rewards.items())
        terms = [[opportunity.number, rewards, _time(opportunity.closes_at)]]
        sections.append(_table("Opportunity", ["Number", "Rewards", "Closes"], terms))
        sections.append(_table("Bids", ["Player", "Bid"], opportunity.ranking))
    return "\n".join(sections)


def _table(heading: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [
        f"== {heading} ==",
        '{| class="wikitable sortable"',
        "! " + " !! ".join(map(_cell, columns)),
    ]
    for row in rows:
        lines += ["|-", "| " + " || ".join(map(_cell, row))]
    return "\n".join([*lines, "|}", ""])


def _cell(value: object) -> str:
    """A character reference is never read as markup."""
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", str(value))


def _time(milliseconds: int) -> str:
    return text.moment(milliseconds).strftime("%Y-%m-%d %H:%M UTC")
