"""Score, and who has won (G3, G4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.core.books import Account, Changes, Holder, Memo, Payment
from rules.core.clock import DAY, When
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence, counted
from rules.core.settings import AGAR, WEALTH, Settings
from rules.log import Deed, Facts, Record

SCORE = N_("Score")
_ENDINGS = (Deed.RESOLVE, Deed.CLOSE, Deed.CLOSE_EARLY, Deed.CANCEL)
_MAX_NAMED = 10


class Way(StrEnum):
    SCORE = "score"
    DAYS = "days"
    HAND = "hand"


@dataclass(frozen=True)
class Won(Facts, deed=Deed.VICTORY):
    way: str
    winners: Sequence[int]  # none, if nobody had a Score on the last day
    score: int = 0  # the goal that they reached, or else what they had
    after: int | None = None  # the action that reached the goal
    leaders: Sequence[int] = ()  # at that moment, best first, for the chart
    players: int = 0  # how many were in the race
    scored: Sequence[str] = ()  # the Resources that made up Score
    scores: Sequence[int] = ()  # of the leaders. Older records have none

    @property
    def people(self) -> Sequence[int]:
        return [*self.winners[:_MAX_NAMED], *self.leaders]

    def sentence(self, record: Record) -> Sentence:
        if not self.winners:
            return Sentence("The last day came, and no active {player} had a Score, so nobody won.")
        who: object = tuple(record.people[number] for number in self.winners[:_MAX_NAMED])
        if unnamed := self.winners[_MAX_NAMED:]:
            who = Sentence("{some} and {more:,} more", some=who, more=len(unnamed))
        if self.way == Way.HAND:
            return Sentence("{actor} named {who} the winner.", who=who)
        if self.way == Way.SCORE:
            return counted(
                "{who} reached a Score of {score:,}, and won.",
                "{who} reached a Score of {score:,} together, and shared the victory.",
                len(self.winners),
                who=who,
            )
        return counted(
            "{who} had the highest Score on the last day, {score:,}, and won.",
            "{who} had the highest Score on the last day, {score:,}, and shared the victory.",
            len(self.winners),
            who=who,
        )


def highest(scores: Mapping[int, int]) -> list[int]:
    """Return the players with the top Score, who win on the last day. A Score of 0 wins nothing."""
    best = max(scores.values(), default=0)
    return [number for number, score in scores.items() if score == best > 0]


@dataclass(frozen=True)
class Countdown(Facts, deed=Deed.COUNTDOWN):
    begins_at: int | None  # None if the countdown is held

    def sentence(self, record: Record) -> Sentence:
        if self.begins_at is None:
            return Sentence("{actor} held the countdown to the next season.")
        words = N_("{actor} let the countdown go on, which put the next season at {moment}.")
        return Sentence(words, moment=When(self.begins_at))


def starting_score(settings: Settings) -> int:
    """Return the Score of somebody who has just joined."""
    start = {AGAR: settings.starting_agar, WEALTH: settings.starting_wealth}
    return sum(start.get(resource, 0) for resource in settings.scored)


def still_stands(won: Won, scores: Mapping[int, int], changes: Changes) -> bool:
    """Return whether a victory that `scores` support would still be supported after `changes`."""
    after = Counter(scores)
    for resource, amount, source, target, _ in changes.payments:
        for account, gain in ((source, -amount), (target, amount)):
            is_racing = account.holder is Holder.PLAYER and account.number in scores
            if is_racing and resource in won.scored:
                after[account.number] += gain
    if won.way == Way.DAYS:
        return highest(after) == highest(scores)
    return not any(after[winner] < won.score <= scores.get(winner, 0) for winner in won.winners)


def last_day_after(game: Game, days: int, now: int, *, signed: bool) -> int | None:
    """Return the season's new end: moved by a signed `goal_days`, or else counted from now."""
    if not days:
        return None
    if not signed or game.is_decided:
        return now + days * DAY
    last_day = (game.last_day or now) + (days - game.settings.goal_days) * DAY
    check_is_ahead(last_day, now)
    return last_day


def check_is_ahead(last_day: int, now: int) -> None:
    if last_day <= now:
        raise Refusal(
            "That would put the season's end in the past, {moment}.",
            N_("Set `goal_days` to a number with no sign, which counts from now."),
            moment=When(last_day),
        )


def race(
    lines: Iterable[tuple[int, Deed, Payment]], players: Sequence[int], start: int
) -> dict[int, list[tuple[int, int]]]:
    """Return each player's (time, Score) points, from the scored payments and their times and Deeds.

    What is held in a bid still counts, until the item ends without giving it back.
    """
    scores: Counter[int] = Counter()
    held: defaultdict[Account, Counter[int]] = defaultdict(Counter)
    timelines: dict[int, dict[int, int]] = {number: {start: 0} for number in players}

    def add(number: int, amount: int, at: int) -> None:
        if number in timelines and amount:
            scores[number] += amount
            timelines[number][at] = scores[number]

    at = start
    for recorded_at, deed, (_, amount, source, target, memo) in lines:
        at = max(at, recorded_at)  # the host's clock may have been set back
        if deed in _ENDINGS:
            for number, stake in held.pop(source, {}).items():
                add(number, -stake, at)
        elif memo is Memo.BID:
            held[target][source.number] += amount
            continue
        elif memo is Memo.REFUND:
            held[source][target.number] -= amount
            continue
        for account, sign in ((source, -1), (target, 1)):
            if account.holder is Holder.PLAYER:
                add(account.number, sign * amount, at)
    return {number: list(timeline.items()) for number, timeline in timelines.items()}
