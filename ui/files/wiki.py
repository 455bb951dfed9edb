"""The gamestate as MediaWiki tables, ready for a nomic's wiki page."""

import re
from collections.abc import Callable, Iterable, Sequence

from actions.game.status import Gamestate
from rules.core.people import Person
from rules.core.sentences import N_, Sentence, Term
from rules.house import steps
from rules.players import Player
from ui.core import text
from ui.files import roster

_MARKUP = re.compile(r"""[&<>\[\]{}|'~_!=*#;"]|:(?!\d\d UTC)""")


def write(state: Gamestate) -> str:
    settings = state.game.settings
    resources, labels = settings.all_resources, roster.all_labels(state.players)

    def plain(words: str, **figures: object) -> str:
        return Sentence(words, **figures).plain(settings.names)

    def who(person: Person) -> str:
        return person.called.plain(settings.names)

    season: dict[str, Callable[[Player], object]] = {}
    if settings.keeps_score:
        season["Score"] = lambda player: state.scores[player.person.number]
    if settings.research:
        season["Target"] = lambda player: player.target or ""
    players = (
        [
            who(player.person),
            "idle" if player.idle else "active",
            *(column(player) for column in season.values()),
            *(player.has(resource) for resource in resources),
            *(roster.dish_cell(player, label) for label in labels),
        ]
        for player in state.players
    )
    entries = (
        [
            entry.number,
            who(entry.seller),
            entry.price,
            entry.bacterium.name,
            _time(entry.ends_at),
            ", ".join(map(who, entry.bidders)),
        ]
        for entry in state.entries
    )
    holdings = [
        *map(settings.mention, resources),
        *(plain(N_("{Dish} {label}"), label=one) for one in labels),
    ]
    sections = [
        _table(
            plain(N_("{Players}")), [plain(N_("{Player}")), "Status", *season, *holdings], players
        ),
        _table(
            "The Market",
            ["Entry", "Seller", "Price", plain(N_("{Bacterium}")), "End Date", "Bidders"],
            entries,
        ),
    ]
    if opportunity := state.opportunity:
        rewards = (
            plain(N_("{amount} {resource}"), amount=amount, resource=Term(one))
            for one, amount in opportunity.rewards.items()
        )
        terms = [[opportunity.number, ", ".join(rewards), _time(opportunity.closes_at)]]
        bids = ([who(person), bid] for person, bid in opportunity.ranking)
        sections.append(_table("Opportunity", ["Number", "Rewards", "Closes"], terms))
        sections.append(_table("Bids", [plain(N_("{Player}")), "Bid"], bids))
    if state.house_rules:
        rules = (
            [
                rule.name,
                rule.text,
                steps.written(rule.steps).plain(settings.names),
                rule.cooldown_hours or "",
            ]
            for rule in state.house_rules
        )
        sections.append(
            _table("House rules", ["Name", "Text", "Steps", "Cooldown in hours"], rules)
        )
    return "\n".join(sections)


def _table(heading: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [
        f"== {_cell(heading)} ==",
        '{| class="wikitable sortable"',
        "! " + " !! ".join(map(_cell, columns)),
    ]
    for row in rows:
        lines += ["|-", "| " + " || ".join(map(_cell, row))]
    return "\n".join([*lines, "|}", ""])


def _cell(value: object) -> str:
    """A character reference is never read as markup."""
    escaped = _MARKUP.sub(lambda found: f"&#{ord(found[0])};", str(value))
    return "<br>".join(escaped.splitlines())


def _time(milliseconds: int) -> str:
    return text.to_datetime(milliseconds).strftime("%Y-%m-%d %H:%M UTC")
