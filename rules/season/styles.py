"""G6: three ways to play, each a handful of settings."""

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


_RESET = (
    "player_actions",
    "trading",
    "research",
    "auto_open",
    "goal_score",
    "goal_days",
    "payday_hours",
)
_SETS: dict[Style, dict[str, Any]] = {
    Style.CLASSIC: {},
    Style.SEASON: {"research": True, "auto_open": True, "payday_hours": 24, "goal_days": 28},
    Style.NOMIC: {"player_actions": True, "trading": True},
}


@dataclass(frozen=True)
class StyleChosen(Facts, deed=Deed.STYLE):
    style: str
    changed: Mapping[str, Value]

    def sentence(self, record: Record) -> Sentence:
        if not self.changed:
            return Sentence(
                "{actor} chose the style {name}, which changed no setting.", name=Code(self.style)
            )
        return Sentence(
            "{actor} chose the style {name}: {values}.", name=Code(self.style), values=self.values
        )

    @property
    def values(self) -> tuple[Sentence, ...]:
        return tuple(
            Sentence("{setting} {value}", setting=Code(name), value=shown(value))
            for name, value in self.changed.items()
        )


def choose(typed: str, settings: Settings) -> tuple[StyleChosen, Settings]:
    style = matching.only(typed, {one.value: one for one in Style})
    if not style:
        raise Refusal(
            "There is no style called “{name}”.",
            N_("Choose `classic`, `season` or `nomic`."),
            name=typed,
        )
    defaults = {name: getattr(Settings(), name) for name in _RESET}
    new = replace(settings, **defaults | _SETS[style])
    changed = {
        name: getattr(new, name) for name in RANGES if getattr(new, name) != getattr(settings, name)
    }
    return StyleChosen(style, changed), new
