"""T5: after every action, whoever it has put at risk of losing by full dishes is warned."""

from collections import defaultdict

from actions.table import Table
from rules.announcements import AtRisk, RiskWarning
from rules.books import Account, Holder
from rules.players import Player
from rules.risks import Risk, at_risk
from storage.stores import Stores


def of(stores: Stores, player: Player) -> list[Risk]:
    return at_risk(player, stores.stakes.of(player), stores.game.settings)


def review(table: Table, remind_of: int | None = None) -> list[Risk]:
    """Warn of each new risk, and again of those on the Entry `remind_of`.

    Returns what the caller's answer must say: their own risks, and the new ones of others.
    """
    numbers = table.stakes.worth_a_look(table.to_review) if table.to_review else []
    table.to_review = set()
    told: list[Risk] = []
    warnings: defaultdict[int, list[AtRisk]] = defaultdict(list)
    for player in filter(None, map(table.players.find, numbers)):
        person, risks = player.person, of(table, player)
        new = table.stakes.set_warned(person.number, {risk.stake.entry for risk in risks})
        for risk in risks:
            stake = risk.stake
            if person == table.actor:
                told.append(risk)
            elif (stake.entry in new or stake.entry == remind_of) and not person.erased:
                told.append(risk)
                warnings[stake.entry].append(
                    AtRisk(person.number, stake.as_seller, stake.as_bidder)
                )
    for entry, players in sorted(warnings.items()):
        table.post(RiskWarning(Account(Holder.ENTRY, entry), players))
    return told
