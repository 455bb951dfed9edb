"""Decorators that turn a function of the Table into an Action, which the Engine can run."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Concatenate, Generic, ParamSpec, TypeVar

from actions.table import Table

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)


class Mode(Enum):
    ATOMIC = auto()
    QUERY = auto()
    HEAVY = auto()  # a query that reads a whole game


class Lock(Enum):
    ENTRY = auto()  # the Entry whose number is the action's first argument
    OPPORTUNITY = auto()


@dataclass(frozen=True, slots=True)
class Action(Generic[T_co]):
    work: Callable[[Table], T_co]
    mode: Mode
    firm: bool = False
    lock: Hashable | None = None
    founds_in: int | None = None  # the channel in which to start a game, if there is none

    def then(self, finish: Callable[[T_co], U]) -> "Action[U]":
        """Go on with the result on the database's thread, inside the same transaction and lock."""
        return Action(
            lambda table: finish(self.work(table)), self.mode, self.firm, self.lock, self.founds_in
        )


@dataclass(frozen=True)
class _Decorator:
    mode: Mode
    firm: bool
    lock: Lock | None = None

    def __call__(self, work: Callable[Concatenate[Table, P], T]) -> Callable[P, Action[T]]:
        @functools.wraps(work)
        def ask(*args: P.args, **kwargs: P.kwargs) -> Action[T]:
            lock = (self.lock, args[0]) if self.lock is Lock.ENTRY else self.lock
            return Action(lambda table: work(table, *args, **kwargs), self.mode, self.firm, lock)

        return ask


def atomic(*, firm: bool = False, lock: Lock | None = None) -> _Decorator:
    """All of its steps happen, after whatever is due has settled, or none does."""
    return _Decorator(Mode.ATOMIC, firm, lock)


def query(*, firm: bool = False, heavy: bool = False) -> _Decorator:
    return _Decorator(Mode.HEAVY if heavy else Mode.QUERY, firm)
