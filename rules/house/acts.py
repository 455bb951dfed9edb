"""Performs steps on players' holdings, in order, and all or none (H2)."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller

from rules import players
from rules.core.books import FIRM, Account, Bacterium, Changes, Memo, combine, move, pay, rename
from rules.core.limits import MAX_STEPS_FOR_ALL
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence
from rules.core.settings import Settings
from rules.house import dice
from rules.house import steps as step_rules
from rules.house.dice import Dice
from rules.house.steps import IT, Add, Adjust, Move, Remove, Rename, Step, Steps, Unknown
from rules.players import Player, grow

Roll = Callable[[Dice, int], int]  # gives the total of some dice, which are added with that sign
_TRIAL_NAMES = itertools.repeat("?")  # for a trial, whose Bacteria are never made
SEE_PROFILE = Sentence(
    "`/profile` shows what is held. What is in a bid or on an Entry does not count."
)


@dataclass(frozen=True)
class Act:
    steps: Steps
    settings: Settings
    it: int = IT  # the Bacterium that was chosen for a house rule
    for_all: bool = False  # a deduction then stops at 0, and `add` skips those with no room
    memo: Memo = Memo.PAYMENT
    written: Callable[[Steps], Sentence] = step_rules.written  # how a refusal names a step

    def check(self, players: Sequence[Player]) -> None:
        """Refuse whatever `perform` would refuse. It needs no seed."""
        self._check_every_roll(players)
        if not step_rules.dice_in(self.steps):
            self._perform(players, _TRIAL_NAMES, _worst_roll)

    def perform(
        self, players: Sequence[Player], genes: Iterator[str], seed: str
    ) -> tuple[Changes, list[dice.Throw]]:
        """Return the changes and the throws. Dice are thrown player by player, in step order."""
        self._check_every_roll(players)
        throws = dice.throw(seed, step_rules.dice_in(self.steps) * len(players))
        totals = (throw.total for throw in throws)
        return self._perform(players, genes, lambda _dice, _sign: next(totals)), throws

    def _check_every_roll(self, players: Sequence[Player]) -> None:
        """Refuse what any roll could refuse, so that a refusal tells nothing of the seed (H4)."""
        rolls = step_rules.dice_in(self.steps)
        _check_size(len(self.steps) + sum(one.number for one in rolls), len(players))
        if not rolls:
            return
        if self.for_all:  # a deduction cannot fail, and whoever has most meets a limit first
            resources = self.settings.all_resources
            players = [max(players, key=methodcaller("has", one)) for one in resources]
        for roll in (_worst_roll, _best_roll):
            self._perform(players, _TRIAL_NAMES, roll)

    def _perform(self, players: Sequence[Player], genes: Iterator[str], roll: Roll) -> Changes:
        done: list[Changes] = []
        written = [self.written((step,)) for step in self.steps]
        for player in players:
            for index, step in enumerate(self.steps):
                if index:
                    player = after(player, done[-1])
                with step_rules.naming(index + 1, written[index]):
                    done.append(self._step(step, player, genes, roll))
        changes = combine(*done)
        if not (changes or step_rules.dice_in(self.steps)):
            raise Refusal("Those steps would change nothing.")
        return changes

    def _step(self, step: Step, player: Player, genes: Iterator[str], roll: Roll) -> Changes:
        if isinstance(step, Unknown):
            raise Refusal("this version of the bot does not know it.")
        if isinstance(step, Adjust):
            return self._adjust(step, player, roll)
        if isinstance(step, Add):
            names = itertools.repeat(step.name) if step.name else genes
            grown = grow(player, 1, names, self.settings)
            if not (grown or self.for_all):
                raise no_room(player, by_firm=self.memo is Memo.FIRM)
            return grown
        if self.for_all:
            raise Refusal(
                "{a Bacterium} has only one owner.", N_("Say whose it is, with `player`.")
            )
        bacterium, dish = held(player, step.bacterium or self.it)
        match step:
            case Remove():
                return move(bacterium, dish, FIRM)
            case Rename(name=name):
                return rename(bacterium, name, player.person.number)
            case Move(label=typed):
                return move(bacterium, dish, self._dish_with_room(player, typed, leaving=dish))

    def _adjust(self, step: Adjust, player: Player, roll: Roll) -> Changes:
        resource = self.settings.still_resource(step.resource)
        size = step.amount if isinstance(step.amount, int) else roll(step.amount, step.sign)
        amount = max(step.sign * size, -player.has(resource)) if self.for_all else step.sign * size
        try:
            players.check_balance(player, resource, amount)
        except Refusal as refusal:
            alike = (s for s in self.steps if isinstance(s, Adjust) and s.resource == step.resource)
            words = N_("at the worst roll, {cause}") if step_rules.dice_in([*alike]) else "{cause}"
            raise Refusal(words, SEE_PROFILE, cause=refusal.cause) from None
        return pay(resource, amount, FIRM, player.person.account, self.memo)

    def _dish_with_room(self, player: Player, typed: str, leaving: Account) -> Account:
        label = player.label(typed)
        if not label:
            words = N_("{who} has no {dish} {label}.")
        elif label == leaving.dish:
            words = N_("it is in {dish} {label} already.")
        elif len(player.dishes[label]) >= self.settings.dish_capacity:
            words = N_("{dish} {label} of {who} has no room.")
        else:
            return player.person.dish(label)
        raise Refusal(words, SEE_PROFILE, who=player.person, label=label or typed)


def _check_size(each: int, players: int) -> None:
    """Refuse an Act that is large enough to block the writer."""
    if each * players > MAX_STEPS_FOR_ALL:
        raise Refusal(
            "That is {each} steps and dice for each of {count:,} {players}, and one Act may have "
            "{limit:,} in all.",
            N_("Split it into Acts of {most:,} or fewer.") if players <= MAX_STEPS_FOR_ALL else "",
            each=each,
            count=players,
            limit=MAX_STEPS_FOR_ALL,
            most=MAX_STEPS_FOR_ALL // players,
        )


def no_room(player: Player, *, by_firm: bool = False) -> Refusal:
    # One that an earlier step added has no number yet, and cannot be discarded.
    holds_any = any(one.number > 0 for dish in player.dishes.values() for one in dish)
    step: str | Sentence = N_("`/discard` makes room.") if holds_any else ""
    if by_firm:
        step = players.way_to_make_room([player])
    return Refusal("{who} has no {dish} with room.", step, who=player.person)


def after(player: Player, changes: Changes) -> Player:
    """Return the player as `changes` would leave them."""
    own, resources, dishes = player.person.account, dict(player.resources), dict(player.dishes)
    for resource, amount, source, target, _ in changes.payments:
        sign = (target == own) - (source == own)
        resources[resource] = resources.get(resource, 0) + sign * amount
    for bacterium, source, target in changes.moves:
        if source[:2] == own[:2]:
            dish = dishes[source.dish]
            dishes[source.dish] = tuple(one for one in dish if one.number != bacterium.number)
        if target[:2] == own[:2]:
            dishes[target.dish] += (bacterium,)
    for old, name, _ in changes.renames:
        new = old._replace(name=name)
        for label, dish in dishes.items():
            dishes[label] = tuple(new if one == old else one for one in dish)
    return replace(player, resources=resources, dishes=dishes)


def held(player: Player, number: int) -> tuple[Bacterium, Account]:
    if number > 0 and (found := player.find(number)):  # a new one has no number yet
        return found
    words = N_("{Bacterium} #{number} is in no {dish} of {who}.")
    raise Refusal(words, SEE_PROFILE, number=number, who=player.person)


def _worst_roll(rolled: Dice, sign: int) -> int:
    return rolled.lowest if sign > 0 else rolled.highest


def _best_roll(rolled: Dice, sign: int) -> int:
    return _worst_roll(rolled, -sign)
