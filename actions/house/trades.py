"""Trade offers between players. An offer reserves nothing, so Accept checks it all again (H5)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from actions.core import lookups, timing
from actions.core.action import atomic
from actions.core.recording import Draft, record_all
from actions.core.table import NO_CHANGES, Table
from rules.channel import Result
from rules.core.books import Account, Bacterium, Changes, Holder
from rules.core.game import Game
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.core.sentences import N_, counted
from rules.house import steps
from rules.house import trades as rules
from rules.house.records import Declined, Lapse, Lapsed, Offered, Traded
from rules.house.trades import Offer, Status
from rules.log import Facts, Record
from storage.core.timers import Task
from storage.stores import Stores


@dataclass(frozen=True, slots=True)
class OfferView:
    game: Game
    offer: Offer
    bacteria: Mapping[int, Bacterium]
    ending: Record | None
    targets: Mapping[Person, str | None]  # each trader's research Target (G2)
    undone_by: int | None = None  # the number of the action that undid its trade


def view(stores: Stores, offer: Offer) -> OfferView:
    ending = stores.log.get(offer.ended_by) if offer.ended_by else None
    sides = (offer.maker, offer.taker) if stores.game.settings.research else ()
    targets = {person: stores.players.get(person).target for person in sides}
    undone_by = stores.log.undone_by(ending.number) if ending else None
    bacteria = stores.offers.bacteria(offer.bacteria)
    return OfferView(stores.game, offer, bacteria, ending, targets, undone_by)


@atomic()
def offer(
    table: Table, user_id: int, give: str | None = None, take: str | None = None
) -> OfferView:
    maker = table.active_player()
    rules.check_allowed(table.settings)
    made = rules.offer(
        maker,
        table.player(user_id),
        (rules.read_side(give, table.settings), rules.read_side(take, table.settings)),
        number=table.offers.last_number() + 1,
        open_now=table.offers.count_open(maker.person),
        settings=table.settings,
        now=table.time,
    )
    table.offers.save(made)
    gives, takes = str(steps.written(made.gives)), str(steps.written(made.takes))
    table.record(Offered(made.number, gives, takes), subject=made.taker)
    timing.set_timer(table, Task.LAPSE, made.number, made.lapses_at)
    table.post_card(made.account)
    return view(table, made)


@atomic()
def accept(table: Table, number: int, made_at: int | None = None) -> Record:
    found = _open_offer(table, number, made_at)
    if found.taker != table.person:
        raise Refusal("Only {who} can accept offer #{number}.", who=found.taker, number=number)
    taker = table.active_player()
    changes = rules.swap(found, table.players.get(found.maker), taker, table.settings, taker.person)
    table.post(Result(found.account))
    return _end(table, found, Status.ACCEPTED, Traded(number), found.maker, changes)


@atomic()
def decline(table: Table, number: int, made_at: int | None = None) -> Record:
    found = _open_offer(table, number, made_at)
    if table.person not in (found.maker, found.taker):
        cause = N_("Only {maker} or {taker} can decline offer #{number}.")
        raise Refusal(cause, maker=found.maker, taker=found.taker, number=number)
    table.active_player()
    own = table.person == found.maker
    table.post(Result(found.account))
    other = found.taker if own else found.maker
    return _end(table, found, Status.DECLINED, Declined(number, own), other)


def _open_offer(table: Table, number: int, made_at: int | None) -> Offer:
    found = lookups.offer(table, number, made_at)
    if found.ended_by:
        how = table.log.get(found.ended_by, most=0).facts
        withdrawn = isinstance(how, Declined) and how.by_its_maker
        undone = table.log.undone_by(found.ended_by) is not None
        rules.check_open(found, withdrawn=withdrawn, undone=undone)
    return found


def lapse(table: Table, offer: Offer, why: Lapse) -> None:
    """Expire an offer and redraw its card, without an announcement."""
    _end(table, offer, Status.LAPSED, Lapsed(offer.number, why), None)


def lapse_all(table: Table, why: Lapse, lapsing: Sequence[Offer]) -> None:
    for one in sorted(lapsing, key=lambda offer: offer.number):
        lapse(table, one, why)
    if lapsing and why is Lapse.RENAMED:
        table.notes.append(
            counted(
                "Offer #{number} has lapsed, as {a Bacterium} in it was renamed.",
                "{count:,} offers have lapsed, as {a Bacterium} in each was renamed.",
                len(lapsing),
                number=lapsing[0].number,
            )
        )


def redraw_if_a_trade(table: Table, undone: Record) -> None:
    """Redraw the offer's card if the undone action was a trade, so that the card says so."""
    if isinstance(traded := undone.facts, Traded):
        table.cards.mark_stale(Account(Holder.OFFER, traded.offer))


def lapse_with_the_dynasty(table: Table) -> None:
    sides = table.offers.sides()
    drafts = [Draft(Lapsed(number, Lapse.DYNASTY), both) for number, both in sides.items()]
    table.cards.mark_open_stale()
    table.offers.lapse_all(dict(zip(sides, record_all(table, drafts), strict=True)))


def _end(
    table: Table,
    offer: Offer,
    status: Status,
    how: Facts,
    other: Person | None,
    changes: Changes = NO_CHANGES,
) -> Record:
    sides = (offer.maker, offer.taker)
    record = table.record(how, changes, subject=other, involving=sides)
    table.offers.save(replace(offer, status=status, ended_by=record.number))
    table.timers.clear(offer.number, Task.LAPSE)
    table.cards.mark_stale(offer.account)
    return record
