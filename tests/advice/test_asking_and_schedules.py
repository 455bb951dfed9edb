"""Steps for another player, amounts, schedules, groups and drafts (H9, H11, H12)."""

import re

from actions import players
from actions.house import house_rules
from tests.advice.following import follows
from tests.support.buttons import press_id


def options(no):
    """Each `option:value` that the step names."""
    found = re.findall(r"`(\w+):(\w+)`", no.step)
    return [(name, 0 if value == "0" else value) for name, value in found]


@follows(
    "” works on another",
    "does not work on another",
    "needs an amount. Give one",
    "takes no amount",
    "That is you",
    "out of reach",
    "bots do not play",
    "of the group “{group}”",
)
async def test_choosing_a_player_and_an_amount(t):
    await t.as_firm(
        house_rules.add_rule("Gift", "t", "give (amount) Agar"),
        house_rules.add_rule("Work", "t", "+1 Agar", 1, group="daily"),
    )
    await t.arrange((t.di, players.idle()))
    robot = t.guild.add_member(t.env.create_user("Robot", bot=True))
    for wrong in (None, t.ada, t.di, robot):
        await (await t.no(t.ada, "do", rule="Gift", player=wrong, amount=1)).again(player=t.bo)
    await (await t.no(t.ada, "do", rule="Gift", player=t.bo)).again(amount=1)
    await (await t.no(t.ada, "do", rule="Work", player=t.bo)).again(player=None)
    await (await t.no(t.bo, "do", rule="Work", amount=1)).again(amount=None)
    no = await t.no(t.bo, "do", rule="Work")
    await no.wait()
    await no.again()


@follows(
    "no cooldown, group or schedule",
    "by hand, so it has no",
    "Nobody can do it by hand",
    "Split it into smaller rules",
    "no longer kept",
    "is performed for everyone, so it cannot",
)
async def test_writing_a_schedule(t):
    for clearing in (slice(None, -1), slice(-1, None)):
        await t.ok(t.firm, "firm rule add", name="A", text="t", changes="add", cooldown_hours=1)
        no = await t.no(t.firm, "firm rule edit", name="A", every_hours=1, group="g")
        await no.again(**dict(options(no)[clearing]))
    no = await t.no(t.firm, "firm rule edit", name="A", changes="none")
    await no.again(**dict(options(no)))
    no = await t.no(t.firm, "firm rule edit", name="A", changes="remove it", every_hours=1)
    await no.again(changes=re.search("“(.*?)”", no.step)[1])
    t.patch("rules.house.acts.MAX_STEPS_FOR_ALL", 4)
    no = await t.no(t.firm, "firm rule edit", name="A", changes="add, add")
    await no.again(changes="add")
    rules = await (await t.no(t.ada, "do", rule="A")).follow()
    assert "Its next turn is" in await t.press(t.ada, rules, "Next")
    no = await t.denied(t.firm, press_id(t, t.firm, "wm:write:gone:"))
    assert "Open the form" in (await no.follow(name="B")).buttons
