"""The Firm's actions against a player: idling, suspending and striking a bid."""

from actions import opportunities
from actions.core import lookups
from actions.core.action import atomic
from actions.core.decrees import announced, record_and_announce
from actions.core.table import Table
from actions.market import sales
from actions.players import go_idle, set_standing
from rules import opportunities as opportunity_rules
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence
from rules.core.values import read_reason
from rules.firm.records import Struck
from rules.log import Deed, Record
from rules.market import sales as market_rules
from rules.players import Standing


@atomic(firm=True)
def idle_player(table: Table, user_id: int, reason: str, suspend: bool = False) -> Record:
    player = table.player(user_id)
    if player.standing is Standing.SUSPENDED or (player.idle and not suspend):
        raise Refusal(
            N_("{who} is suspended already.")
            if player.standing is Standing.SUSPENDED
            else N_("{who} is idle already, and `suspend` would keep them so."),
            N_("`/firm unidle` brings them back."),
            who=player.person,
        )
    record = record_and_announce(
        table, Deed.SUSPEND if suspend else Deed.FIRM_IDLE, reason, subject=player.person
    )
    go_idle(table, player, Standing.SUSPENDED if suspend else Standing.FIRM_IDLED)
    return record


@atomic(firm=True)
def unidle_player(table: Table, user_id: int, reason: str) -> Record:
    player = table.player(user_id)
    if not player.idle:
        raise Refusal("{who} is not idle, so there is nothing to do.", who=player.person)
    set_standing(table, player.person, Standing.ACTIVE)
    return record_and_announce(table, Deed.FIRM_UNIDLE, reason, subject=player.person)


@atomic(firm=True)
def strike(table: Table, user_id: int, reason: str, entry: int | None = None) -> Record:
    """H6: return one illegal bid, on that Entry or else on the Opportunity."""
    person, reason = table.player(user_id).person, read_reason(reason)
    if entry is None:
        auction = lookups.opportunity(table)
        opportunity_rules.check_live(auction)
        _check_has_bid(
            person in auction.bids, person, Sentence("Opportunity #{n}", n=auction.number)
        )
        return announced(table, opportunities.return_bid(table, auction, person, Struck(), reason))
    sale = lookups.entry(table, entry)
    market_rules.check_open(sale)
    _check_has_bid(person in sale.bidders, person, Sentence("Entry #{n}", n=entry))
    return announced(table, sales.recall(table, sale, person, Struck(), reason)[1])


def _check_has_bid(has: bool, person: Person, item: Sentence) -> None:
    if not has:
        raise Refusal(
            "{who} has no bid on {item}.",
            N_("`/profile` shows where they bid."),
            who=person,
            item=item,
        )
