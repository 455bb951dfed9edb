"""Autocomplete that several commands share. Each is attached with `app_commands.autocomplete`."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from discord import Interaction
from discord.app_commands import Choice

from actions.core import lookups
from actions.core.action import Action
from actions.market import suggestions
from actions.market.suggestions import Use
from ui import choices

T = TypeVar("T")
V = TypeVar("V", int, str)
Autocomplete = Callable[[Interaction[Any], str], Coroutine[Any, Any, list[Choice[V]]]]


def numbers(
    ask: Callable[[str], Action[T]], show: Callable[[T], list[Choice[int]]]
) -> Autocomplete[int]:
    """The query does the matching, as it knows what each number stands for."""

    async def suggest(interaction: Interaction[Any], typed: str) -> list[Choice[int]]:
        found: list[Choice[int]] = await interaction.client.desk.suggest(
            interaction, ask(str(typed)), show
        )
        return found

    return suggest


def texts(query: Action[T], show: Callable[[T, str], list[Choice[V]]]) -> Autocomplete[V]:
    async def suggest(interaction: Interaction[Any], typed: str) -> list[Choice[V]]:
        found: list[Choice[V]] = await interaction.client.desk.suggest(
            interaction, query, lambda result: show(result, str(typed))
        )
        return found

    return suggest


def entries(use: Use) -> Autocomplete[int]:
    return numbers(lambda typed: suggestions.entries(typed, use), choices.entries)


def my_bacteria(*, to_list: bool = False) -> Autocomplete[int]:
    return numbers(lambda typed: suggestions.my_bacteria(typed, to_list), choices.bacteria)


def steps(*, with_it: bool = False) -> Autocomplete[str]:
    return texts(lookups.game(), partial(choices.steps, with_it=with_it))


resources = texts(lookups.game(), choices.resources)
