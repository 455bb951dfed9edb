"""Rules of the kinds that tables vote in, each saved and performed through the real bot (H8 to H11)."""

import re

import pytest

from actions.house import house_rules
from tests.cogs.house.test_asking import pick
from tests.cogs.test_play import rule, tap

START = {"Agar": 30, "Wealth": 100, "Fame": 4, "Savvy": 0}  # Ada's and Bo's, before each rule


def by_die(*outcomes):
    return lambda face: outcomes[face - 1]


# Steps, then what changes for Ada and for Bo, or a function of the dice that gives both. Amounts are 5.
EVERY_KIND = [
    ("+(2 * Bacteria) Agar", ({"Agar": 34}, {})),
    ("-(3 * amount) Agar, +(amount) Fame", ({"Agar": 15, "Fame": 9}, {})),
    ("set Agar to (min(Agar, 20))", ({"Agar": 20}, {})),
    ("set Fame to 0", ({"Fame": 0}, {})),
    ("needs Wealth >= 50, +1 Fame", ({"Fame": 5}, {})),
    ("needs Fame = most Fame, +3 Agar", ({"Agar": 33}, {})),
    ("-2 Agar, they -DICE3 Fame", lambda face: ({"Agar": 28}, {"Fame": 4 - face})),
    (
        "needs Fame < their Fame, take (their Agar / 2) Agar",
        ({"Agar": 45}, {"Agar": 15, "Fame": 5}),
    ),
    ("give (amount) Agar", ({"Agar": 25}, {"Agar": 35})),
    (
        "-1 Agar, roll DICE6 [1-3: nothing; 4-5: +1 Fame; 6: +5 Fame, add]",
        lambda face: ({"Agar": 29, "Fame": (4, 4, 4, 5, 5, 9)[face - 1]}, {}),
    ),
    ("if Agar > 10 [-1 Agar; else: +1 Agar]", ({"Agar": 29}, {})),
]
# Work, Rob, Bet, Salary, Duel, Welfare, Slots, Deposit and Prestige. Interest is scheduled, below.
FROM_THE_GUIDE = [
    ("+(9 + DICE41) Wealth", lambda face: ({"Wealth": 109 + face}, {})),
    (
        "needs their Wealth >= 20, roll DICE2 [1: take (their Wealth / 5) Wealth; 2: give 10 Wealth]",
        by_die(({"Wealth": 120}, {"Wealth": 80}), ({"Wealth": 90}, {"Wealth": 110})),
    ),
    (
        "needs amount >= 5, needs amount <= 50, -(amount) Wealth, "
        "roll DICE2 [1: nothing; 2: +(2 * amount) Wealth]",
        by_die(({"Wealth": 95}, {}), ({"Wealth": 105}, {})),
    ),
    (
        "if Fame >= 10 [+20 Wealth; else: if Fame >= 3 [+10 Wealth; else: +5 Wealth]]",
        ({"Wealth": 110}, {}),
    ),
    (
        "if DICE6 + Fame > DICE6 + their Fame [take 5 Wealth; else: give 5 Wealth]",
        lambda mine, theirs: (
            {"Wealth": 105 if mine > theirs else 95},
            {"Wealth": 95 if mine > theirs else 105},
        ),
    ),
    ("if Wealth >= 20 [needs Savvy < 2], +10 Wealth", ({"Wealth": 110}, {})),
    (
        "-5 Wealth, roll 2DICE6 [12: +50 Wealth; 10-11: +15 Wealth; else: nothing]",
        lambda total: ({"Wealth": 95 + {10: 15, 11: 15, 12: 50}.get(total, 0)}, {}),
    ),
    ("+(Wealth) Savvy, set Wealth to 0", ({"Wealth": 0, "Savvy": 100}, {})),
    ("needs Agar >= 5 * (Fame + 1), -(5 * (Fame + 1)) Agar, +1 Fame", ({"Agar": 5, "Fame": 5}, {})),
]


async def typing(table, name, changes=""):
    chosen = {"player": table.bo} if re.search("the[yi]|give", changes) else {}
    chosen |= {"amount": 5} if "amount" in changes else {}
    return await table.do(table.ada, "do", rule=name, **chosen)


async def tapping(table, name, changes=""):
    """Give whatever Play asks for."""
    screen = await tap(table, table.ada, "House rules", name)
    if "Done" not in screen and list(screen.buttons) == ["Back"]:
        screen = await pick(table.ada, screen, table.bo)
    if "Name the amount" in screen.buttons:
        form = await table.ada.click(screen.message, label="Name the amount")
        return await table.fill(table.ada, form, amount="5")
    return await table.press(table.ada, screen, "Do it") if "Do it" in screen.buttons else screen


@pytest.mark.parametrize("rules", [EVERY_KIND, FROM_THE_GUIDE], ids=["kinds", "guide"])
@pytest.mark.parametrize("use", [typing, tapping])
async def test_each_rule_does_what_it_says(table, use, rules):
    for changes, does in rules:
        reset = ", ".join(f"set {name} to {amount}" for name, amount in START.items())
        await table.arrange((table.firm, house_rules.firm_act(reset, "r")))
        if "Fame < their" in changes:
            await table.arrange((table.firm, house_rules.firm_act("+1 Fame", "r", table.bo.id)))
        await rule(table, "Rule", changes)
        await table.wait(seconds=60)  # nobody may press more than so often in a minute
        done = await use(table, "Rule", changes)
        totals = map(int, re.findall(r"DICE\d+: (\d+)", done.text))
        players = (table.ada, table.bo)
        for one, changed in zip(players, does(*totals) if callable(does) else does, strict=True):
            held = (await table.player(one))["resources"]
            assert {name: held.get(name, 0) for name in START} == START | changed, changes


@pytest.mark.parametrize("use", [typing, tapping])
async def test_one_of_several_once_a_day(table, use):
    for name, changes in (("Farm", "+1 Agar"), ("Gift", "give (amount) Agar")):
        await rule(table, name, changes, group="daily", cooldown_hours=24)
    await use(table, "Farm")
    assert "of the group" in await typing(table, "Gift", "give (amount) Agar")
    assert not (await tap(table, table.ada, "House rules")).options
    await table.wait(24)
    await use(table, "Gift", "give (amount) Agar")
    assert await table.has("Agar", table.ada, table.bo) == [6, 15]


async def test_upkeep_and_interest_are_performed_by_the_bot_alone(table):
    await rule(table, "Upkeep", "-(Bacteria) Agar", every_hours=168)
    await rule(table, "Interest", "+(Wealth * 5 / 100) Wealth", every_hours=84)
    assert "Nobody can do it by hand" in await typing(table, "Upkeep")
    assert "House rules" not in (await tap(table, table.ada)).buttons
    await table.wait(168, seconds=1)
    assert await table.has("Agar", table.ada, table.bo) == [8, 8]
    assert await table.has("Wealth", table.ada, table.bo) == [110, 110]
