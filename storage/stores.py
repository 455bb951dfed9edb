"""One game's stores, side by side: `stores.market.find(7)`."""

from typing import Generic, TypeVar

from rules.announcements import Wakeup
from rules.game import Game
from storage.cards import Cards
from storage.confirmations import Confirmations
from storage.connection import Sql
from storage.house_rules import HouseRules
from storage.ledger import Ledger
from storage.listings import Listings
from storage.log import Log
from storage.market import Market
from storage.offers import Offers
from storage.opportunities import Opportunities
from storage.outbox import Outbox
from storage.people import People
from storage.players import Players
from storage.stakes import Stakes
from storage.store import Scope, Store
from storage.timers import Timers

S = TypeVar("S", bound=Store)


class _Fresh(Generic[S]):
    """Makes the store anew at each use, as `game` is replaced whenever the game changes."""

    def __init__(self, store: type[S]) -> None:
        self._store = store

    def __get__(self, scope: Scope, _: object) -> S:
        return self._store(scope)


class Stores:
    cards = _Fresh(Cards)
    confirmations = _Fresh(Confirmations)
    house_rules = _Fresh(HouseRules)
    ledger = _Fresh(Ledger)
    listings = _Fresh(Listings)
    log = _Fresh(Log)
    market = _Fresh(Market)
    offers = _Fresh(Offers)
    opportunities = _Fresh(Opportunities)
    outbox = _Fresh(Outbox)
    people = _Fresh(People)
    players = _Fresh(Players)
    stakes = _Fresh(Stakes)
    timers = _Fresh(Timers)

    def __init__(self, sql: Sql, game: Game) -> None:
        self.sql = sql
        self.game = game
        self.wakeup = Wakeup(game.server_id)
