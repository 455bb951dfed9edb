"""Rules that ask for a player or an amount, trades from Play, and the rule's form (H9, H12)."""

from actions import players
from actions.firm import settings
from rules.core.people import Notify
from tests.cogs.test_play import rule, tap
from tests.support.simulated import Answer, words


async def pick(member, screen, other):
    return Answer(await member.select(screen.message, [other]))


def has_a_menu(screen):
    return screen.message.components[0]["components"][0]["type"] == 5


def filled_in(form):
    fields = (one["component"] for one in form.modal["components"])
    return {one["custom_id"]: one.get("value") or "" for one in fields}


async def test_play_asks_for_the_bacterium_the_player_and_the_amount(table):
    ada, robot = table.ada, table.guild.add_member(table.env.create_user("Robot", bot=True))
    await rule(table, "Deal", "remove it, take (amount) Agar")
    await table.arrange((table.di, players.idle()))
    screen = await tap(table, ada, "House rules", "Deal", "#1")
    for wrong, why in ((ada, "is you"), (robot, "a bot"), (table.di, "idle"), (table.eve, "not a")):
        refused = await pick(ada, screen, wrong)
        assert (why in refused, has_a_menu(refused)) == (True, False)
        screen = await table.press(ada, refused, "Choose another")
    screen = await pick(ada, screen, table.bo)
    for typed, says in (("lots", "whole number"), ("0", "from 1"), ("99", "Done")):
        form = await ada.click(screen.message, label="Name the amount")
        screen = await table.fill(ada, form, amount=typed)
        assert says in screen
    assert "Refresh" in screen.buttons
    assert await table.has("Agar", ada, table.bo) == [20, 0]


async def test_a_rule_that_changed_meanwhile_leads_back_to_the_first_screen(table):
    await rule(table, "Hit", "-2 Agar, they -1 Agar")
    screen = await pick(table.ada, await tap(table, table.ada, "House rules", "Hit"), table.bo)
    await table.do(table.firm, "firm rule edit", name="Hit", changes="-99 Agar, they -1 Agar")
    refused = await table.press(table.ada, screen, "Do it")
    assert ("has been changed" in refused, "Refresh" in refused.buttons) == (True, True)
    assert "⛔" in (await table.offered(table.ada, "do", "rule"))["Hit"]


async def test_the_other_player_is_told_as_they_chose_and_the_use_can_be_undone(table):
    await rule(table, "Pinch", "take 3 Agar")
    await table.arrange((table.cy, players.notify(Notify.DM)))
    await table.do(table.ada, "do", rule="Pinch", player=table.bo)
    assert table.pinged("used the house rule") == {table.bo.id}
    assert "You: -3 Agar" in await tap(table, table.bo)
    done = await table.do(table.ada, "do", rule="Pinch", player=table.cy)
    assert "“Pinch” on you" in words(table.cy.user.dm_channel.last_message)
    number = int(done.text.split("#")[1].split()[0])
    preview = await table.do(table.firm, "firm undo", action=number, reason="r")
    assert "enrolled" not in preview
    await table.press(table.firm, preview, "Confirm")
    assert await table.has("Agar", table.ada, table.cy) == [13, 10]
    await table.confirmed(table.bo, "game forget-me")
    assert "on Former player" in await table.do(table.ada, "history")


async def test_a_trade_is_offered_from_play(table):
    await table.set(trading="on")
    screen = await pick(table.ada, await tap(table, table.ada, "Trade"), table.bo)
    assert "Bacterium #3" in screen
    form = await table.ada.click(screen.message, label="Write the offer")
    typed = {"give": "99 Agar,\n\n#1", "take": "#3"}
    refused = await table.fill(table.ada, form, **typed)
    assert "99" in refused
    await table.restart()
    again = await table.ada.click(refused.message, label="Correct it")
    assert (filled_in(again), again.modal["custom_id"] != form.modal["custom_id"]) == (typed, True)
    assert "Offer #1" in await table.fill(table.ada, again, **typed | {"give": "2 Agar,\n\n#1"})
    await tap(table, table.bo, "Offers (1)", "Accept")
    assert set(await table.holds(table.ada)) == {2, 3}


async def test_a_refused_form_loses_nothing_even_over_a_restart(table):
    firm = table.firm
    screen = await table.do(firm, "firm rule add", name="Dig: deep", group="daily")
    form = await firm.click(screen.message, label="Open the form")
    steps = "-1 Agar\nroll DICE6 [\n1-3: nothing\n4-5: +1 Fame\n]"
    typed = filled_in(form) | {"text": "- a\n- `b`", "changes": steps, "cooldown_hours": "1 day"}
    refused = await table.fill(firm, form, **typed)
    assert "Step 2" in refused
    await table.restart()
    again = await firm.click(refused.message, label="Correct it")
    assert filled_in(again) == typed
    saved = await table.fill(firm, again, **typed | {"changes": steps.replace("4-5", "4-6")})
    assert "On 4 to 6 (50%): You gain 1 Fame." in saved
    assert (await table.state())["house_rules"] == [
        {
            "name": "Dig: deep",
            "text": "- a\n- `b`",
            "changes": "-1 Agar, roll DICE6 [1-3: nothing; 4-6: +1 Fame]",
            "cooldown_hours": 24,
            "every_hours": 0,
            "group": "daily",
        }
    ]
    form = await firm.click(saved.message, label="Edit in a form")
    assert form.modal["custom_id"] != again.modal["custom_id"]
    changes = {"cooldown_hours": "", "group": "", "every_hours": "6"}
    assert "Its next turn is" in await table.fill(firm, form, **filled_in(form) | changes)
    assert "Every so many hours" in await table.exported("wiki")
    page = await table.press(firm, await table.do(firm, "game rules"), "Next")
    assert all(part in page for part in ("once in 6 hours", "Its next turn is", "(50%)"))
    assert "House rules" not in (await tap(table, table.ada)).buttons


async def test_a_long_rule_can_be_changed_in_its_form_whatever_its_names_become(table):
    await rule(table, "Long", ",".join(["+(" + "+".join(["Agar"] * 10) + ")Fame"] * 20))
    for name, shown in (("Gold", "Gold"), ("G" * 24, "Agar")):
        await table.arrange((table.firm, settings.rename("Agar", name, "r")))
        screen = await table.do(table.firm, "firm rule edit", name="Long")
        form = await table.firm.click(screen.message, label="Open the form")
        typed = filled_in(form)
        assert typed["changes"].count(shown) == 200
        typed["changes"] = typed["changes"].replace("Fame", "Savvy", 1)
        assert "Done" in await table.fill(table.firm, form, **typed)
    assert (await table.state())["house_rules"][0]["changes"].count("Savvy") == 2


async def test_each_ready_made_rule_can_be_saved_in_the_games_own_names(table):
    firm = table.firm
    await table.arrange((firm, settings.rename("Agar", "Gold Bars", "r")))
    names = await table.offered(firm, "firm rule add", "name")
    assert list(names)[:3] == ["Work", "Rob", "Shop"]
    assert list(await table.offered(firm, "firm rule add", "name", "Ro")) == ["Ro", "Rob"]
    for name in names:
        screen = await table.do(firm, "firm rule add", name=name)
        form = await firm.click(screen.message, label="Open the form")
        saved = await table.fill(firm, form, **filled_in(form))
        assert ("Done" in saved, "Gold Bars" in saved, "Agar" in saved) == (True, True, False)
    offered = await table.offered(firm, "firm rule add", "changes", name="Shop")
    assert next(iter(offered)) == "-3 Gold Bars, add"


async def test_the_new_steps_are_completed(table):
    for typed, wanted in (
        ("ne", "needs Wealth >= 50"),
        ("-1 Agar, they -d3 fa", "-1 Agar, they -DICE3 Fame"),
        ("+(2*bacteria) a", "+(2 * Bacteria) Agar"),
        ("if agar > 1 [+1 we", "if Agar > 1 [+1 Wealth]"),
        ("ro", "roll DICE6 [1-5: nothing; 6: +5 Agar]"),
    ):
        assert wanted in await table.offered(table.firm, "firm rule add", "changes", typed)
    assert not await table.offered(table.firm, "firm act", "changes", "the")


async def test_the_dice_of_a_scheduled_turn_can_be_verified(table):
    await rule(table, "Weather", "roll d6 [1-3: -1 Agar; 4-6: +d4 Agar]", every_hours=2)
    await table.wait(2, seconds=1)
    ((number, said),) = (await table.offered(table.ada, "game verify", "action")).items()
    assert "Weather" in said
    proof = await table.do(table.ada, "game verify", action=number)
    assert all(name in proof for name in ("Ada", "Bo", "Cy", "Di", "✅"))
