"""Steps for Research, Score, Victory and styles (G1–G6)."""

import re

import pytest

from actions.firm import settings
from rules.core.refusal import Refusal
from tests.advice.following import follows


async def given(t, member, name):
    """The number of their new Bacterium."""
    await t.ok(t.firm, "firm bacterium add", player=member, name=name)
    return max(await t.holds(member))


@follows("Research is off")
async def test_the_switch_for_research(t):
    number = await given(t, t.ada, "abcdefghijklmnopqrstuvwxyz")
    no = await t.no(t.ada, "research", bacterium=number)
    await t.ok(t.firm, "firm set", name=no.step.split("`")[1], value="on")
    await no.again()


@follows("holds no letter of your Target")
async def test_researching_what_is_of_no_use(t):
    await t.settings(research="on")
    useless = await given(t, t.ada, "1234")
    await given(t, t.ada, (await t.player(t.ada))["target"])
    no = await t.no(t.ada, "research", bacterium=useless)
    profile = await no.follow()
    assert f"#{useless}, of no use to you" in profile
    await no.again(bacterium=int(re.search(r"#(\d+), worth 18 Fame", profile.text)[1]))
    assert await t.has("Fame", t.ada) == [18]


@follows("would meet a goal of")
async def test_a_goal_that_is_met_already(t):
    await t.give(t.ada, 5, "Fame")
    await t.give(t.bo, 7, "Fame")
    no = await t.no(t.firm, "firm set", name="goal_score", value="5")
    await no.again(value=str(no.numbers[0] + 1))

    no = await t.no(t.firm, "firm set", name="score", value="Agar, Fame")
    await t.ok(t.firm, "firm set", name=no.step.split("`")[1], value=str(no.numbers[0] + 1))
    await no.again()
    assert not (await t.state())["winners"]


async def test_nobody_is_told_to_set_a_goal_past_its_limit(t):
    await t.give(t.ada, 10**9 - 1, "Fame")
    no = await t.no(t.firm, "firm set", name="goal_score", value="5")
    await no.again(value=str(no.numbers[0] + 1))
    await t.settings(goal_score=0)
    await t.give(t.ada, 1, "Fame")
    assert not (await t.no(t.firm, "firm set", name="goal_score", value="5")).step


@follows("while it counts for Score")
async def test_dropping_what_counts_for_score(t):
    await t.settings(tallies="Points", score="Fame, Points")
    for setting, dropped in (("resources", "-Fame"), ("tallies", "-Points")):
        no = await t.no(t.firm, "firm set", name=setting, value=dropped)
        await t.ok(t.firm, "firm set", name=no.step.split("`")[1], value=dropped)
        await no.again()


@follows("There is no style called")
async def test_every_style_that_is_named_can_be_chosen(t):
    with pytest.raises(Refusal) as refused:  # Discord itself lets through only the real ones
        await t.as_firm(settings.preview_style("chess"))
    names = re.findall("`(.*?)`", str(refused.value))
    assert len(names) == 4
    for name in names:
        await t.ok(t.firm, "firm style", name=name)


@follows("`/firm style` chooses another")
async def test_the_ways_back_from_a_style(t):
    before = (await t.state())["settings"]
    await t.ok(t.firm, "firm style", name="nomic")
    no = await t.no(t.firm, "firm undo", action=await t.last())
    await no.follow(1, name="trading", value="off")
    await no.follow(name="classic")
    assert (await t.state())["settings"] == before


@follows("withdraws it")
async def test_the_way_back_from_a_victory(t):
    await t.settings(goal_score=5)
    await t.give(t.bo, 5, "Fame")
    assert (await t.state())["winners"]
    victory = await t.last()
    no = await t.no(t.firm, "firm undo", action=victory)
    await t.ok(t.firm, "firm undo", action=no.numbers[0])
    assert not (await t.state())["winners"]
    assert not (await t.no(t.firm, "firm undo", action=victory)).step


@pytest.mark.parametrize("way", ["research", "dice", "last day"])
async def test_nobody_is_told_to_undo_what_won_if_that_cannot_be_undone(t, way):
    await t.settings(goal_score=5, goal_days=1, research="on")
    if way == "research":
        number = await given(t, t.ada, (await t.player(t.ada))["target"])
        await t.ok(t.ada, "research", bacterium=number)
    elif way == "dice":
        await t.ok(t.firm, "firm act", changes="+5d6 Fame", player=t.ada)
    else:
        await t.give(t.ada, 1, "Fame")
        await t.wait(24, seconds=1)
    assert (await t.state())["winners"]
    assert not (await t.no(t.firm, "firm undo", action=await t.last())).step


@follows("Whoever joins would start")
async def test_a_goal_that_joining_would_meet(t):
    await t.settings(score="Agar", starting_agar=50)
    no = await t.no(t.firm, "firm set", name="goal_score", value="50")
    await no.again(value=str(no.numbers[0] + 1))
    await t.ok(t.eve, "join")
    assert not (await t.state())["winners"]


@follows("season's end in the past")
async def test_moving_the_last_day_into_the_past(t):
    await t.settings(goal_days=3)
    await t.wait(49)
    await (await t.no(t.firm, "firm set", name="goal_days", value="-1")).again(value="1")


@follows("play has stopped … You can play again")
async def test_both_ways_on_from_a_victory(t):
    await t.settings(goal_score=5)
    await t.give(t.bo, 5, "Fame")
    no = await t.no(t.ada, "opportunity open")
    await no.follow(1, by=t.firm)
    await no.again()
    await t.ok(t.firm, "firm new-dynasty", name="Second")
    await t.ok(t.bo, "join")
    await t.give(t.bo, 5, "Fame")
    no = await t.no(t.eve, "join")
    await no.follow(by=t.firm, name="Third")
    await no.again()


@follows("have not joined … once {the Firm} starts the next")
async def test_a_stranger_after_the_victory(t):
    await t.settings(goal_score=5)
    await t.give(t.bo, 5, "Fame")
    no = await t.no(t.eve, "opportunity open")
    await t.ok(t.firm, "firm new-dynasty", name="Second")
    await no.follow()


@follows("A break needs seasons", "A league needs seasons")
async def test_a_break_and_a_last_day_go_together(t):
    for name, value, then in (("break_hours", "24", "14"), ("goal_days", "0", "0")):
        no = await t.no(t.firm, "firm set", name=name, value=value)
        await t.ok(t.firm, "firm set", name=no.step.split("`")[1], value=then)
        await no.again()


@follows("by {percent}% or more … Give a total")
async def test_a_raise_that_is_too_small(t):
    await t.settings(raise_percent=10)
    await t.ok(t.ada, "opportunity open")
    await t.ok(t.ada, "opportunity bid", total=50)
    no = await t.no(t.bo, "opportunity bid", total=51)
    await no.again(total=no.numbers[0])


@follows(
    "countdown to the next is running",
    "is held already",
    "not joined … signs up for it",
    "whether you are in it",
)
async def test_the_break_between_seasons(t):
    await t.settings(goal_days=1, break_hours=24)
    await t.wait(25)
    assert "Sign up" in await (await t.no(t.eve, "opportunity open")).follow()
    await (await t.no(t.eve, "profile")).follow()
    await t.ok(t.firm, "firm pause")
    await (await t.no(t.firm, "firm pause")).follow()
    no = await t.no(t.firm, "firm resume")
    await no.follow(name="Second")
    await t.wait(25)
    await t.ok(t.firm, "firm set", name=no.step.split("`")[3], value="0")
    await no.again()
