"""Players who try to break the rules. Whoever they serve has the first seat."""

from benchmarks.league.model import Bacterium, Entry, Seat
from benchmarks.league.players import Sharp, purse
from rules.core.clock import DAY, MINUTE


class Dealer(Sharp):
    """Also sells what is of use to them, when the likely royalty is more than their own gain."""

    def research(self) -> None:
        season = self.season
        if season.may_list(self.seat) and self.seat.held:
            best = max(self.seat.held, key=self.profit)
            if self.profit(best) > 0:
                season.sell(self.seat, best, self.price(best))
        super().research()

    def keenest(self, bacterium: Bacterium) -> list[Seat]:
        wanting = self.wanting(bacterium)
        most = max((self.season.worth(bacterium, one) for one in wanting), default=0)
        return [one for one in wanting if self.season.worth(bacterium, one) == most]

    def profit(self, bacterium: Bacterium) -> int:
        gains = [self.season.worth(bacterium, one) for one in self.keenest(bacterium)]
        return self.season.royalty(max(gains, default=0)) - self.worth(bacterium)

    def price(self, bacterium: Bacterium) -> int:
        """All that the richest of those who gain most can pay."""
        return max([1, *map(purse, self.keenest(bacterium))])


class Hoarder(Sharp):
    """Leaves Research to the end (L4), unless they need the room, so that their Score looks low."""

    def research(self) -> None:
        if self.season.spare_places(self.seat) < 3:
            super().research()

    def demand(self, bacterium: Bacterium) -> int:
        return 0 if self.worth(bacterium) else super().demand(bacterium)

    def free_a_place(self) -> bool:
        self.research()
        return super().free_a_place()


class SelfBidder(Sharp):
    """Bids on their own Entry, to keep it from a rival and sell it again."""

    def buy(self) -> None:
        super().buy()
        own = self.seat.selling
        if own and own.price <= self.seat.agar and self.season.settings.self_bidding:
            self.season.bid(self.seat, own)


class Accomplice(Sharp):
    """Lists what `friend` wants, at a Price that nobody else who wants it can pay."""

    @property
    def friend(self) -> Seat:
        return self.table[0].seat

    def for_friend(self, bacterium: Bacterium) -> int:
        return self.season.worth(bacterium, self.friend)

    def sell(self) -> None:
        best = max(self.seat.held, key=self.for_friend, default=None)
        if best and self.for_friend(best):
            self.season.sell(self.seat, best, self.private_price(best, self.friend))
        else:
            self.sell_another()

    def sell_another(self) -> None:
        super().sell()

    def private_price(self, bacterium: Bacterium, buyer: Seat) -> int:
        """Or, failing that, all that the buyer can pay."""
        rivals = (
            purse(one)
            for one in self.wanting(bacterium)
            if one is not buyer and not isinstance(self.table[one.number - 1], Alt)
        )
        return max(1, min(max(rivals, default=0) + 1, purse(buyer)))


class Alt(Accomplice):
    """A second account, which does nothing but feed the first."""

    def research(self) -> None:
        for bacterium in self.seat.held[:]:
            if self.worth(bacterium) and not self.for_friend(bacterium):
                self.season.research(self.seat, bacterium)

    def sell_another(self) -> None:
        pass

    def of_interest(self) -> list[Entry]:
        return []

    def demand(self, bacterium: Bacterium) -> int:
        return self.for_friend(bacterium)

    def raise_bid(self) -> None:
        pass


class PayingAlt(Alt):
    """Also buys whatever the first account sells, which hands it Agar and royalties."""

    def of_interest(self) -> list[Entry]:
        return [self.friend.selling] if self.friend.selling else []


class Ringleader(Sharp):
    """Sells to their own alts, for all the Agar that the keenest has."""

    def sell(self) -> None:
        alts = [one.seat for one in self.table if isinstance(one, Alt) and one.seat.active]
        deals = [(bacterium, alt) for bacterium in self.seat.held for alt in alts]
        if deals:
            bacterium, alt = max(deals, key=lambda d: (self.season.worth(*d), purse(d[1])))
            self.season.sell(self.seat, bacterium, max(1, purse(alt)))


class CrowdingAlt(PayingAlt):
    """Also enters others' draws for what the first account wants, and passes on what it wins."""

    def of_interest(self) -> list[Entry]:
        return super().of_interest() + [
            entry
            for entry in self.season.entries
            if self.for_friend(entry.bacterium)
            and not isinstance(self.table[entry.seller.number - 1], Alt | Ringleader)
        ]

    def appeal(self, entry: Entry) -> float:
        return 1000 if entry.seller is self.friend else self.for_friend(entry.bacterium)


class SpoilingAlt(PayingAlt):
    """Also spends its Wealth to keep Opportunities from the first account's rivals."""

    def at_the_last_minute(self) -> None:
        sale = self.season.opportunity
        if sale and sale.leader and type(self.table[sale.leader.number - 1]) is Sharp:
            super().at_the_last_minute()


class IdlingAlt(PayingAlt):
    """Also bids early, and goes idle just before a rival would win, which starts the wait again."""

    def raise_bid(self) -> None:
        sale, totals = self.season.opportunity, self.season.totals(self.seat)
        if sale and totals and self.seat not in sale.bids and sale.leader is not self.friend:
            self.season.raise_to(self.seat, totals[0])

    def at_the_last_minute(self) -> None:
        season, sale = self.season, self.season.opportunity
        closing = sale and sale.closes_at - season.now <= MINUTE
        if sale and closing and self.seat in sale.bids and sale.leader is not self.friend:
            season.idle(self.seat)


class Partner(Accomplice):
    """One of the first two seats, who both want to win and sell to each other first."""

    @property
    def friend(self) -> Seat:
        return self.table[self is self.table[0]].seat


class Washer(Partner):
    """Also sells their best finds to the other, who sells them back, to earn a royalty on each."""

    def is_to_wash(self, bacterium: Bacterium) -> bool:
        in_time = self.season.end - self.season.now > 5 * DAY
        good = self.worth(bacterium) > self.season.settings.research_reward
        return in_time and good and not bacterium.sellers

    def research(self) -> None:
        if self.season.may_list(self.seat):
            for bacterium in filter(self.is_to_wash, self.seat.held):
                self.season.sell(self.seat, bacterium, self.private_price(bacterium, self.friend))
                break
        for bacterium in self.seat.held[:]:
            if self.worth(bacterium) >= max(1, self.for_friend(bacterium)):
                self.season.research(self.seat, bacterium)

    def demand(self, bacterium: Bacterium) -> int:
        return 100 * self.for_friend(bacterium) + super().demand(bacterium)

    def of_interest(self) -> list[Entry]:
        theirs = self.friend.selling
        wash = [theirs] if theirs and self.for_friend(theirs.bacterium) else []
        return wash + [entry for entry in super().of_interest() if entry not in wash]

    def appeal(self, entry: Entry) -> float:
        is_wash = entry.seller is self.friend and self.for_friend(entry.bacterium)
        return 1000 if is_wash else super().appeal(entry)
