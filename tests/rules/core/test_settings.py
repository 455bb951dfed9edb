import pytest

from rules.core import settings
from rules.core.refusal import Refusal
from tests.rules.making import DEFAULTS

ENDS = {
    **dict.fromkeys(("listing_fee", "starting_agar", "starting_wealth"), (0, 10**9)),
    **dict.fromkeys(("payday_agar", "payday_wealth"), (0, 10**9)),
    **dict.fromkeys(("sale_hours", "opportunity_hours"), (0.05, 720)),
    **dict.fromkeys(("quiet_hours", "idle_hours", "grace_hours", "payday_hours"), (0, 720)),
    **dict.fromkeys(("starting_dishes", "payday_bacteria"), (0, 10)),
    "dish_capacity": (1, 10),
    **dict.fromkeys(("tension", "research_reward"), (1, 10**6)),
    "goal_score": (0, 10**9),
    **dict.fromkeys(("raise_percent", "royalty_percent"), (0, 100)),
    "goal_days": (0, 365),
    "min_account_days": (0, 3650),
    "starting_bacteria": (0, 100),
    "reminder_minutes": (0, 1440),
}


def changed(name, typed, in_use=()):
    return getattr(settings.change(DEFAULTS, name, typed, in_use), name)


@pytest.mark.parametrize("name", ENDS)
def test_each_range_takes_its_ends_and_nothing_beyond(name):
    low, high = ENDS[name]
    assert (changed(name, str(low)), changed(name, str(high))) == (low, high)
    below = 0.04 if low == 0.05 else f"-{getattr(DEFAULTS, name) - low + 1}"
    for typed in (below, high + 1, -2000, 2**53, "1e9", "nan", "inf"):
        with pytest.raises(Refusal, match=name):
            changed(name, str(typed))


@pytest.mark.parametrize(
    "name",
    [name for name, within in settings.RANGES.items() if isinstance(within, settings.Switch)],
)
def test_switches(name):
    assert [changed(name, typed) for typed in ("On", " yes", "TRUE", "off", "No")] == [True] * 3 + [
        False
    ] * 2
    with pytest.raises(Refusal, match="on or off"):
        changed(name, "maybe")


def test_names_of_settings_as_typed():
    assert (
        settings.setting_name(" Sale Hours") == settings.setting_name("sale-hours") == "sale_hours"
    )
    with pytest.raises(Refusal, match="Did you mean `tension`"):
        settings.setting_name("tenson")


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Fame, fame",
        "Fame, agar",
        "Wealth",
        "Player",
        "Dish A",
        "x" * 25,
        ",".join("ABCDEFGHIJKLM"),
        "<@1>",
    ],
)
def test_bad_resources(typed):
    with pytest.raises(Refusal):
        changed("resources", typed)


def test_a_resource_in_use_keeps_its_spelling_and_cannot_be_dropped():
    assert changed("resources", " fame ; Luck,", in_use={"Fame"}) == ("Fame", "Luck")
    with pytest.raises(Refusal, match="cannot be dropped"):
        changed("resources", "Luck", in_use={"Fame"})
