"""Reads a command that was typed or pasted whole, such as `/market list 5 price:150`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Command = Mapping[str, Any]  # as simcord's catalogue of commands has it

_PICKED = ("user", "channel", "role", "mentionable")


class Unreadable(Exception):
    """Its words are for whoever typed."""


def read(
    line: str, commands: Sequence[Command], ids: Mapping[str, int]
) -> tuple[Command, dict[str, object]]:
    """The command, and its options as the page would send them. `ids` are by lower-case name."""
    for command in commands:
        name = r"\s+".join(command["path"])
        if found := re.fullmatch(rf"\s*/{name}(\s.*)?", line, re.IGNORECASE | re.DOTALL):
            options = {option["name"]: option for option in command["options"]}
            values, left_over = _values(found[1] or "", list(options), ids)
            if left_over or any(
                one["required"] and not values.get(key) for key, one in options.items()
            ):
                raise Unreadable(usage(command))
            return command, {key: _value(options[key], typed, ids) for key, typed in values.items()}
    raise Unreadable("There is no such command. Type `/` alone to see them all.")


def usage(command: Command) -> str:
    options = (
        f" {one['name']}:…" if one["required"] else f" [{one['name']}:…]"
        for one in command["options"]
    )
    return f"That was not sent. It goes like this: `/{command['invocation']}{''.join(options)}`"


def _values(rest: str, names: list[str], known: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Those without a name come first and in order, and the last of them takes all that is left."""
    unnamed, *named = re.split(rf"\s({'|'.join(names)}):", rest) if names else [rest]
    values = {name: typed.strip() for name, typed in zip(named[::2], named[1::2], strict=True)}
    spaced = "".join(rf"@?{re.escape(one)}\b|" for one in known if " " in one)
    words = re.findall(rf'{spaced}"[^"]*"|\S+', unnamed, re.IGNORECASE)
    free = [name for name in names if name not in values]
    for name in free[: len(words)]:
        taken = len(words) if name == free[-1] else 1
        values[name], words = " ".join(words[:taken]).strip('"'), words[taken:]
    return values, words


def _value(option: Mapping[str, Any], typed: str, ids: Mapping[str, int]) -> object:
    if option["type"] == "boolean":
        return {"true": True, "false": False}.get(typed.lower(), typed)
    if option["type"] in _PICKED:
        return str(ids.get(typed.lstrip("@#").lower(), typed))
    return typed.removeprefix("#") if option["type"] == "integer" else typed
