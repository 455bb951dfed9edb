"""The three styles of play. Each is a preset for a handful of settings (G6)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules.core import matching
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code, Sentence
from rules.core.settings import RANGES, Settings, Value, shown
from rules.log import Deed, Facts, Record


class Style(StrEnum):
    CLASSIC = "classic"
    SEASON = "season"
    NOMIC = "nomic"


_SETTINGS: dict[Style, dict[str, Any]] = {
    Style.CLASSIC: {},
    Style.SEASON: {"research": True, "auto_open": True, "payday_hours": 24, "goal_days": 28},
    Style.NOMIC: {"player_actions": True, "trading": True},
}
# Choosing a style first resets whatever any style sets, and the other kind of goal.
_RESET = {"goal_score"}.union(*_SETTINGS.values())


@dataclass(frozen=True)
class StyleChosen(Facts, deed=Deed.STYLE):
    style: str
    changed: Mapping[str, Value]

    def sentence(self, record: Record) -> Sentence:
        words = N_("{actor} chose the style {name}, which changed no setting.")
        if self.changed:
            words = N_("{actor} chose the style {name}: {values}.")
        return Sentence(words, name=Code(self.style), values=self.values)

    @property
    def values(self) -> tuple[Sentence, ...]:
        return tuple(
            Sentence("{setting} {value}", setting=Code(name), value=shown(value))
            for name, value in self.changed.items()
        )


def choose(typed: str, settings: Settings) -> tuple[StyleChosen, Settings]:
    style = matching.only(typed, {one.value: one for one in Style})
    if not style:
        step = N_("Choose `classic`, `season` or `nomic`.")
        raise Refusal("There is no style called “{name}”.", step, name=typed)
    defaults = {name: getattr(Settings(), name) for name in _RESET}
    new = replace(settings, **defaults | _SETTINGS[style])
    changed = {
        name: getattr(new, name) for name in RANGES if getattr(new, name) != getattr(settings, name)
    }
    return StyleChosen(style, changed), new
