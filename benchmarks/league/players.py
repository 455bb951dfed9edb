"""Ways to play a season. Each uses only what the game shows to everybody."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from benchmarks.league.model import Bacterium, Entry, Season, Seat
from rules.core import clock


class Selling(Enum):
    AS_USUAL = auto()
    NEVER = auto()
    FOR_ONE = auto()  # always asks 1


class Raising(Enum):
    AS_USUAL = auto()
    NEVER = auto()
    LEAST = auto()  # by the least, up to what they think it worth
    STUBBORN = auto()  # by the least, for as long as they can pay
    ALL_IN = auto()  # all their Wealth at once


@dataclass(frozen=True)
class Habits:
    hours: int = 12  # they look in at a random moment of each such period
    joins_on_day: int = 0
    selling: Selling = Selling.AS_USUAL
    raising: Raising = Raising.AS_USUAL
    last_minute: bool = False  # also raises by the least, a minute before each close and the end
    only_on_the_last_day: bool = False  # of those last minutes


class Casual:
    """The sandbox's scripted player (sandbox/scripted.py) with every habit, on the model."""

    def __init__(self, season: Season, seat: Seat, chance: random.Random, habits: Habits) -> None:
        self.season, self.seat, self.chance, self.habits = season, seat, chance, habits
        self.table: Sequence[Casual] = ()  # everybody, so that accomplices can find each other
        self._wealth_for_a_point = chance.uniform(5, 15)

    def look_in(self) -> None:
        self.research()
        if self.habits.selling is not Selling.NEVER and self.season.may_list(self.seat):
            self.sell()
        self.buy()
        self.raise_bid()
        self.free_a_place()  # for the next payday

    def at_the_last_minute(self) -> None:
        if self.habits.only_on_the_last_day and self.season.end - self.season.now > clock.DAY:
            return
        if totals := self.season.totals(self.seat):
            self.season.raise_to(self.seat, totals[0])

    def worth(self, bacterium: Bacterium) -> int:
        return self.season.worth(bacterium, self.seat)

    def research(self) -> None:
        for bacterium in [one for one in self.seat.held if self.worth(one)]:
            self.season.research(self.seat, bacterium)

    def sell(self) -> None:
        if self.seat.held:
            newest = max(self.seat.held, key=lambda one: one.number)
            self.season.sell(self.seat, newest, self.chance.randint(2, 6))

    def buy(self) -> None:
        seat = self.seat
        wanted = [one for one in self.season.entries[:10] if one.bacterium.genes & seat.target]
        for entry in sorted(wanted, key=lambda one: -self.worth(one.bacterium)):
            if entry.price <= seat.agar and entry not in seat.bids and self.free_a_place():
                self.season.bid(seat, entry)

    def free_a_place(self) -> bool:
        if self.season.spare_places(self.seat) > 0:
            return True
        if not self.seat.held:
            return False
        self.season.discard(self.seat, min(self.seat.held, key=lambda one: one.number))
        return True

    def raise_bid(self) -> None:
        sale, way = self.season.opportunity, self.habits.raising
        totals = self.season.totals(self.seat)
        if not sale or not totals or sale.leader is self.seat or way is Raising.NEVER:
            return
        limitless = way in (Raising.STUBBORN, Raising.ALL_IN)
        most = totals[-1] if limitless else min(totals[-1], self.value(sale.points, totals[-1]))
        if most >= totals[0]:
            halfway = max(totals[0], (sale.highest + most + 1) // 2)
            total = {Raising.AS_USUAL: halfway, Raising.ALL_IN: most}.get(way, totals[0])
            self.season.raise_to(self.seat, total)

    def value(self, points: int, wealth: int) -> int:
        """The most that they would bid for these Rewards."""
        return int(points * self._wealth_for_a_point)


class Sharp(Casual):
    """Prices by demand, bids where the chances are best, and wants no Wealth left at the end."""

    def wanting(self, bacterium: Bacterium) -> list[Seat]:
        genes, me = bacterium.genes, self.seat
        return [
            one for one in self.season.seats if genes & one.target and one.active and one is not me
        ]

    def demand(self, bacterium: Bacterium) -> int:
        return sum([self.season.worth(bacterium, one) for one in self.wanting(bacterium)])

    def price(self, bacterium: Bacterium) -> int:
        """What the second richest of those who want it can pay, or the only one."""
        if self.habits.selling is Selling.FOR_ONE:
            return 1
        return max(1, min(sorted(one.agar for one in self.wanting(bacterium))[-2:], default=1))

    def sell(self) -> None:
        best = max(self.seat.held, key=self.demand, default=None)
        if best and self.demand(best):
            self.season.sell(self.seat, best, self.price(best))

    def appeal(self, entry: Entry) -> float:
        """The gain, over the number who would be in the draw."""
        rivals = len(entry.bidders) - (entry in self.seat.bids)
        return self.worth(entry.bacterium) / (rivals + 1)

    def of_interest(self) -> list[Entry]:
        seat = self.seat
        return [
            one
            for one in self.season.entries
            if one.bacterium.genes & seat.target and one.seller is not seat
        ]

    def buy(self) -> None:
        """They choose afresh at each look, and keep room for a payday, a sale and its successor."""
        season, seat = self.season, self.seat
        agar, chosen = purse(seat), list[Entry]()
        places = season.settings.starting_dishes * season.settings.dish_capacity - 2
        for entry in sorted(self.of_interest(), key=self.appeal, reverse=True):
            if entry.price <= agar and len(chosen) < places:
                agar -= entry.price
                chosen.append(entry)
        for entry in [one for one in seat.bids if one not in chosen]:
            season.recall(seat, entry)
        for entry in chosen:
            if entry not in seat.bids:
                season.bid(seat, entry)

    def free_a_place(self) -> bool:
        season, seat = self.season, self.seat
        while season.spare_places(seat) < season.settings.payday_bacteria and seat.held:
            season.discard(seat, min(seat.held, key=self.demand))
        return True

    def value(self, points: int, wealth: int) -> int:
        """All that they have for Rewards of the average or more, and for any in the last five days."""
        season = self.season
        if season.is_too_late_to_raise:
            return 0
        if season.end - season.now < 5 * clock.DAY:
            return wealth
        return int(wealth * points / (0.75 * (season.settings.three_tension + 1)))


def purse(seat: Seat) -> int:
    """Their Agar, with what a Recall would free."""
    return seat.agar + sum([entry.price for entry in seat.bids])


Role = tuple[type[Casual], Habits]


def play(season: Season, roles: Sequence[Role], chance: random.Random) -> list[Seat]:
    """A whole season. Returns the seats in the order of the roles."""
    table = [kind(season, Seat(n), chance, habits) for n, (kind, habits) in enumerate(roles, 1)]
    looks = []
    for index, player in enumerate(table):
        player.table, period = table, player.habits.hours * clock.HOUR
        starts = range(player.habits.joins_on_day * clock.DAY, season.end, period)
        looks += [(start + int(chance.random() * period), index) for start in starts]
        if not player.habits.joins_on_day:
            season.join(player.seat)
    watchers = [player for player in table if player.habits.last_minute]
    for moment, index in sorted(look for look in looks if look[0] < season.end):
        _wait(season, moment, watchers)
        player = table[index]
        if not player.seat.target:
            season.join(player.seat)
        elif not player.seat.active and moment >= player.seat.returns_at:
            season.unidle(player.seat)
        if player.seat.active:
            player.look_in()
    _wait(season, season.end, watchers)
    return [player.seat for player in table]


def _wait(season: Season, until: int, watchers: Sequence[Casual]) -> None:
    while watchers and season.opportunity:
        minute = min(season.opportunity.closes_at, season.end) - clock.MINUTE
        if not season.now < minute <= until:
            break
        season.wait(minute)
        for player in watchers:
            if player.seat.active:
                player.at_the_last_minute()
    season.wait(until)
