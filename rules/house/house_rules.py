"""The rules that a server writes for itself. One with steps can be performed with `/do` (H3)."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core import clock, matching, values
from rules.core.limits import LONGEST_COOLDOWN, LONGEST_RULE, MAX_HOUSE_RULES
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code, Sentence
from rules.core.settings import Settings, check_names_nobody
from rules.house import steps as step_rules
from rules.house.acts import Act
from rules.house.steps import IT, Steps

LABEL_JOINT = " · "  # in a suggestion, between a rule's name and the rest
LABEL_REFUSED = " ⛔ "  # in a suggestion, before the reason why it would be refused
_READY = Sentence("ready")


@dataclass(frozen=True)
class HouseRule:
    name: str
    text: str
    steps: Steps = ()
    cooldown_hours: float = 0

    @property
    def key(self) -> str:
        return values.fold(self.name)

    @property
    def takes_a_bacterium(self) -> bool:
        return IT in step_rules.bacteria_in(self.steps)


class Cooldown(NamedTuple):
    """One player's wait for one rule. A Hiatus moves its end, and leaves its length."""

    ready_at: int
    length: int


def write(
    name: str,
    text: str,
    changes: str | None,
    cooldown_hours: float,
    *,
    others: Sequence[HouseRule],
    settings: Settings,
) -> HouseRule:
    name = values.read_name(name, Sentence("A house rule's name"))
    check_names_nobody(name)
    text = unicodedata.normalize("NFC", values.plain_lines(text)).strip("\u200b\ufeff \n")
    # A line break counts as one character, as the space that stands for it here does.
    values.read_name(text.replace("\n", " "), Sentence("A house rule's text"), LONGEST_RULE)
    steps = step_rules.read(changes, settings, with_it=True) if changes and changes.strip() else ()
    values.check_range(cooldown_hours, 0, LONGEST_COOLDOWN, Code("cooldown_hours"))
    if cooldown_hours and not steps:
        raise Refusal(
            "A house rule with no `changes` is never performed, so it has no cooldown.",
            N_("Leave `cooldown_hours` out."),
        )
    rule = HouseRule(name, text, steps, values.tidy(cooldown_hours))
    if len(others) >= MAX_HOUSE_RULES and all(other.key != rule.key for other in others):
        raise Refusal(
            "There are {count} house rules, which is the limit.",
            N_("`/firm rule remove` repeals one."),
            count=len(others),
        )
    return rule


def readiness(rule: HouseRule) -> Sentence:
    """Return what follows a usable rule's name in its suggestion. `named` looks for how it begins."""
    wait = clock.InHours(rule.cooldown_hours)
    return Sentence("ready now, then in {wait}", wait=wait) if wait else _READY


def named(typed: str, rules: Sequence[HouseRule]) -> HouseRule:
    """Find a rule by its name, or by its suggestion's label, which Discord may send instead."""
    by_name, parts = {rule.name: rule for rule in rules}, typed.split(LABEL_JOINT)
    # Every label has one of these marks. Without the test, “Shop · Hat” would be taken for “Shop”.
    is_label = f"{LABEL_JOINT}{_READY}" in typed or LABEL_REFUSED in typed
    for count in range(min(len(parts), 20), 0, -1) if is_label else [len(parts)]:
        if rule := matching.only(LABEL_JOINT.join(parts[:count]), by_name):
            return rule
    raise Refusal(
        "There is no house rule called “{name}”.",
        N_("`/game rules` has them all.") if rules else N_("This game has none."),
        name=typed.strip(),
    )


def use(rule: HouseRule, bacterium: int | None, ready_at: int, settings: Settings, now: int) -> Act:
    """Return the Act that performs a rule, or refuse if it cannot be used now."""
    if not rule.steps:
        raise Refusal("“{name}” is only words: it has no steps to perform.", name=rule.name)
    if unknown := step_rules.first_unknown(rule.steps):
        raise Refusal(
            "“{name}” has a step that this version of the bot does not know: “{step}”.",
            N_("{The Firm} can rewrite it with `/firm rule add`."),
            name=rule.name,
            step=unknown.written(),
        )
    if now < ready_at:
        raise Refusal(
            "You can use “{name}” again in {wait}.",
            N_("That is {moment}."),
            name=rule.name,
            wait=clock.Span(ready_at - now),
            moment=clock.Deadline(ready_at),
        )
    if rule.takes_a_bacterium and bacterium is None:
        raise Refusal(
            "“{name}” works on {a Bacterium}.",
            N_("Choose one of yours, as `bacterium`."),
            name=rule.name,
        )
    if bacterium is not None and not rule.takes_a_bacterium:
        raise Refusal(
            "“{name}” does not work on {a Bacterium}.", N_("Leave `bacterium` out."), name=rule.name
        )
    return Act(rule.steps, settings, it=bacterium or IT)
