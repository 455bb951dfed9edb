"""Whole seasons, played by simple scripted players through the real actions.

./run python -m benchmarks.season [--seasons 30] [--players 10 4 25]
"""

import argparse
import asyncio
import random
import statistics
import tempfile
from collections import Counter
from enum import Enum, auto
from pathlib import Path

from actions import confirming, firm, market, opportunities, players, research, views
from actions.engine import Engine
from benchmarks.figures import Figures
from benchmarks.world import SERVER, World, user_id, world_at
from rules import clock
from rules.books import Bacterium, Memo
from rules.log import Deed, Record
from rules.market import Status
from rules.players import Player
from rules.research import worth
from rules.settings import AGAR, WEALTH, Settings

_FIRM = 0
_LOOKS_A_DAY = 2
_ONE_IN = 5  # of the players only researches


class Habit(Enum):
    RESEARCH = auto()  # what payday brings, and nothing else
    MARKET = auto()  # also sells and bids
    EVERYTHING = auto()  # also bids on Opportunities


def habit_of(number: int) -> Habit:
    """A fifth only research. Half of the rest leave Opportunities alone, to compare with them."""
    if number % _ONE_IN == 1:
        return Habit.RESEARCH
    return Habit.MARKET if number % _ONE_IN in (2, 4) else Habit.EVERYTHING


class Scripted:
    """A player who knows only what the game shows them."""

    def __init__(self, world: World, number: int, settings: Settings) -> None:
        self.number, self.habit = number, habit_of(number)
        self._world, self._settings = world, settings
        self._wealth_for_a_point = world.chance.uniform(5, 15)

    async def look_in(self) -> None:
        me = await self._me()
        for bacterium in self._held(me, useful=True):
            await self._world.act(self.number, research.research(bacterium.number))
        if self.habit is not Habit.RESEARCH:
            await self._sell()
            await self._buy()
        if self.habit is Habit.EVERYTHING:
            await self._raise()
        await self._free_a_place()  # for the next payday

    async def _me(self) -> Player:
        return (await self._world.act(self.number, views.profile(user_id(self.number)))).player

    def _worth(self, bacterium: Bacterium, me: Player) -> int:
        return worth(bacterium.name, me.target or "", self._settings)

    def _held(self, me: Player, *, useful: bool) -> list[Bacterium]:
        held = (one for dish in me.dishes.values() for one in dish)
        return sorted(one for one in held if bool(self._worth(one, me)) == useful)

    async def _free_a_place(self) -> bool:
        """Besides one for each of their Entries. They discard their oldest useless one if need be."""
        me = await self._me()
        if me.free_places(self._settings) > len(me.entries):
            return True
        if useless := self._held(me, useful=False):
            preview = await self._world.act(self.number, confirming.discard(useless[0].number))
            await self._world.act(self.number, confirming.confirm(preview.token))
        return bool(useless)

    async def _sell(self) -> None:
        """Their newest useless one, without asking who wants it."""
        me = await self._me()
        useless = self._held(me, useful=False)
        if useless and not me.selling and me.has(AGAR) >= self._settings.listing_fee:
            price = self._world.chance.randint(2, 6)
            await self._world.act(self.number, market.list_bacterium(useless[-1].number, price))

    async def _buy(self) -> None:
        """Any that is of use and that they can pay for, best first, from the first page."""
        me = await self._me()
        page = await self._world.act(self.number, views.browse(views.Filter()))
        agar = me.has(AGAR)
        for listing in sorted(page.listings, key=lambda one: -self._worth(one.bacterium, me)):
            wanted = self._worth(listing.bacterium, me) and not listing.bidding
            if wanted and listing.price <= agar and await self._free_a_place():
                agar = (await self._world.act(self.number, market.place_bid(listing.number))).agar

    async def _raise(self) -> None:
        """Halfway to what they think it worth, while that beats the highest Bid."""
        me = await self._me()
        auction = (await self._world.act(self.number, views.opportunity())).opportunity
        value = int(sum(auction.rewards.values()) * self._wealth_for_a_point)
        most = min(value, auction.bids.get(me.person, 0) + me.has(WEALTH) - 1)
        if auction.purchaser != me.person and most > auction.highest:
            total = (auction.highest + most + 1) // 2
            await self._world.act(self.number, opportunities.raise_bid(total))


async def play(path: Path, seed: int, count: int) -> tuple[list[Record], dict[Habit, list[int]]]:
    """One season to its victory. Returns its log, and the final Scores by habit."""
    async with world_at(path) as world:
        world.chance = random.Random(seed)
        world.engine = Engine(world.engine.database, lambda: world.now, random.Random(-seed - 1))
        await world.act(_FIRM, firm.set_up(SERVER + 1))
        preview = await world.act(_FIRM, confirming.style("season"))
        await world.act(_FIRM, confirming.confirm(preview.token))
        game = await world.act(_FIRM, views.game())
        table = [Scripted(world, number, game.settings) for number in range(1, count + 1)]
        for player in table:
            await world.act(player.number, players.join())

        half_day = 24 * clock.HOUR // _LOOKS_A_DAY
        for start in range(world.now, game.last_day or 0, half_day):
            moments = sorted(
                (start + world.chance.randrange(half_day), one.number) for one in table
            )
            for moment, number in moments:
                await _wait(world, moment)
                await table[number - 1].look_in()
        await _wait(world, game.last_day or 0)

        ranks = (await world.act(_FIRM, views.leaderboard())).ranks
        by_id = {rank.person.user_id: rank.total for rank in ranks}
        scores = {
            habit: [by_id[user_id(one.number)] for one in table if one.habit is habit]
            for habit in Habit
        }
        return await world.act(_FIRM, views.whole_log().then(lambda log: list(log[1]))), scores


async def _wait(world: World, until: int) -> None:
    """As the schedule would: each timer runs on time."""
    while (due := (await world.engine.schedule(world.now))[1]) is not None and due <= until:
        world.now = due
        await world.engine.settle(SERVER)
    world.now = until


async def measure(folder: Path, figures: Figures, *, seasons: int, count: int) -> None:
    for seed in range(seasons):
        log, scores = await play(folder / f"season-{count}-{seed}.db", seed, count)
        ends = Counter(record.detail["status"] for record in log if record.deed is Deed.RESOLVE)
        payments = (payment for record in log for payment in record.changes.payments)
        rewards = sum(payment.amount for payment in payments if payment.memo is Memo.REWARD)
        style = next(record.number for record in log if record.deed is Deed.STYLE)
        by_firm = (
            one.number > style for one in log if one.actor and one.actor.user_id == user_id(_FIRM)
        )
        if log[-1].deed is not Deed.VICTORY:
            raise SystemExit(f"Season {seed} of {count} players did not end with a victory.")
        found = {
            "sold": ends[Status.SOLD] / ends.total(),
            "destroyed": ends[Status.DESTROYED] / ends.total(),
            "market_advantage": statistics.mean(scores[Habit.MARKET])
            / statistics.mean(scores[Habit.RESEARCH]),
            "opportunity_share": rewards / sum(map(sum, scores.values())),
            "firm_commands": sum(by_firm),
            "won_by_using_both": max(scores[Habit.EVERYTHING]) == max(map(max, scores.values())),
        }
        figures.add(**{f"season_{name}_of_{count}": float(value) for name, value in found.items()})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.season")
    parser.add_argument("--seasons", type=int, default=30)
    parser.add_argument("--players", type=int, nargs="+", default=[10, 4, 25], help="at least 3")
    arguments, figures = parser.parse_args(), Figures()
    with tempfile.TemporaryDirectory() as folder:
        for count in arguments.players:
            asyncio.run(measure(Path(folder), figures, seasons=arguments.seasons, count=count))
    print(figures.table(mean=True))


if __name__ == "__main__":
    main()
