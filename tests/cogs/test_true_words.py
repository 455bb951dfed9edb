"""A next step is open to that player at that moment, and what is said is so."""

import re

from matplotlib.figure import Figure

from actions import opportunities, players
from actions.firm import holdings
from actions.market import sales
from tests.support.simulated import words


def stamp(table, hours):
    return f"<t:{int(table.env.now().timestamp() + hours * 3600)}:"


async def auction(table, *bids):
    await table.arrange(
        (table.ada, opportunities.open_opportunity()),
        *((member, opportunities.raise_bid(total)) for member, total in bids),
    )


async def test_someone_short_of_agar_is_given_a_step_that_is_open_to_them(table):
    ada = table.ada
    await table.arrange(
        (table.bo, sales.list_bacterium(3, 10)),
        (table.cy, sales.list_bacterium(5, 14)),
        (table.di, sales.list_bacterium(7, 30)),
        (ada, sales.place_bid(1)),
    )
    await table.refused(ada, "market list", "on Entry #1: `/market recall`", bacterium=1, price=1)
    await table.refused(ada, "market bid", "moderators, for 14 more", entry=2)
    await table.refused(table.bo, "market bid", "moderators, for 5 more", entry=2)
    await table.set(payday_hours=20, payday_agar=5)
    await table.refused(
        table.bo, "market bid", f"payday brings you enough: {stamp(table, 20)}", entry=2
    )
    await table.refused(table.bo, "market bid", "for 21 more", entry=3)  # it ends before that many


async def test_a_refused_raise_gives_the_totals_that_would_do(table):
    await auction(table, (table.ada, 30))
    await table.refused(table.bo, "opportunity bid", "from 31 to 99", total=0)
    await table.arrange((table.ada, opportunities.raise_bid(98)))
    await table.refused(table.bo, "opportunity bid", "Only a total of 99", total=100)
    await table.arrange((table.ada, opportunities.raise_bid(99)))
    await table.refused(table.bo, "opportunity bid", "No total would do", total=99)
    assert "No total would do" in await table.press(table.bo, table.post("Closing time"), "Raise")


async def test_idling_says_the_wait_the_amounts_and_the_time_of_return(table):
    bo = table.bo
    assert "wait" in table.env.bot.tree.get_command("idle").description
    await auction(table, (bo, 30))
    await table.arrange((table.ada, sales.list_bacterium(1, 4)), (bo, sales.place_bid(1)))
    answer, back = await table.do(bo, "idle"), stamp(table, 96)
    assert all(part in answer for part in ("4 Agar", "30 Wealth", back))
    await table.refused(bo, "market bid", back, entry=1)
    await table.wait(48.1)
    assert "No Bid stands" in table.read("Opportunity #1 is closed")
    await table.wait(48)
    await table.refused(bo, "opportunity open", "`/unidle` brings you back")


async def test_the_runner_up_is_told_that_they_lead_when_the_leader_goes_idle(table):
    await auction(table, (table.ada, 30), (table.bo, 80))
    await table.wait(40)
    await table.do(table.bo, "idle")
    assert table.pinged("You lead") == {table.ada.id}
    assert all(part in table.read("You lead") for part in ("with 30", "pay 15", stamp(table, 24)))


async def test_a_change_of_tension_tells_the_firm_and_the_leader_the_new_price(table):
    await auction(table, (table.ada, 30), (table.bo, 80))
    answer = await table.do(table.firm, "firm set", name="tension", value="1")
    assert "pay 77 Wealth, not 65" in answer
    assert table.pinged("you now pay 77") == {table.bo.id}
    assert "Bo would pay 77" in table.read("Closing time")
    await table.wait(48.1)
    assert await table.has("Wealth", table.bo) == [23]


async def test_undoing_a_setting_gives_the_way_back(table):
    await table.set(tension=9)
    await table.refused(table.firm, "firm undo", "`/firm set` `tension` to 5", action=6, reason="r")


async def test_no_deadline_is_misstated_once_past_or_in_a_hiatus(table):
    mod = table.firm
    await table.set(auto_settle="off", opportunity_hours=1, quiet_hours=0)
    await auction(table)
    await table.arrange((table.ada, sales.list_bacterium(1, 4)))
    await table.wait(3)
    assert "Its time is up: `/opportunity close`" in await table.do(mod, "game status")

    await table.do(mod, "firm pause", reason="r")
    await table.wait(50)
    status = await table.do(mod, "game status")
    assert "waiting for the Hiatus to end" in status
    assert "`/opportunity close`" not in status
    extended = await table.do(mod, "firm extend", entry=1, hours=2.0, reason="r")
    assert ("later by 2 hours" in extended, "<t:" in extended) == (True, False)
    for said in (
        table.read("Market Entry #1"),
        await table.do(mod, "market browse"),
        await table.do(table.ada, "profile"),
    ):
        assert ("47 hours after the Hiatus" in said, "<t:" in said) == (True, False)
    await table.do(mod, "firm resume")
    ends = stamp(table, 47)
    await table.wait(seconds=7)  # the card is old, and Discord rations the edits of those
    assert ends in table.read("Market Entry #1")


async def test_a_private_card_is_redrawn_by_its_own_buttons(table):
    await auction(table)
    await table.arrange((table.ada, sales.list_bacterium(1, 4)))
    view = await table.do(table.bo, "market view", entry=1)
    after = await table.press(table.bo, view, "Bid")
    assert (after.message.id, "Bidders (1)" in after) == (view.message.id, True)
    assert "Bidders (0)" in await table.press(table.bo, after, "Recall")
    view = await table.do(table.bo, "opportunity view")
    assert "Bo: 7" in await table.raise_by_form(table.bo, view.message, "7")


async def test_the_firms_receipts_name_the_bacterium_and_the_dish(table):
    for command, options, says in (
        ("bacterium add", {"player": table.ada, "name": "Gift"}, "Gift (Bacterium #9)"),
        ("bacterium remove", {"bacterium": 9}, "Gift (Bacterium #9): dish A of Ada"),
        ("dish add", {"player": table.ada, "label": "Q"}, "Ada gained dish Q"),
        ("dish remove", {"player": table.ada, "label": "q"}, "Ada lost dish Q"),
    ):
        assert says in await table.do(table.firm, f"firm {command}", reason="r", **options)


async def test_a_history_has_a_running_balance_and_all_of_a_close_within_reach(table):
    crowd = [table.member(f"P{n}") for n in range(20)]
    await table.arrange(*((one, players.join()) for one in crowd))
    await auction(table, *((one, n + 1) for n, one in enumerate(crowd)))
    await table.arrange((table.firm, opportunities.close_early("r")))
    own = await table.do(table.eve, "history", player=crowd[4])
    assert re.findall(r"Balance: .*?(\d+) Wealth", own.text) == ["100", "95", "100"]

    number = re.search(r"`/history action:(\d+)`", (await table.do(table.eve, "history")).text)[1]
    page = await table.do(table.eve, "history", action=int(number))
    whole = page.text + (await table.press(table.eve, page, "Next")).text
    assert all(f"P{n} +{n + 1} Wealth" in whole for n in range(19))


async def test_a_logarithmic_axis_is_said_and_has_a_label_on_each_side_of_every_dot(
    table, monkeypatch
):
    drawn, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda *a, **k: drawn.append(a[0]) or save(*a, **k))
    await table.set(sale_hours=1)
    await table.arrange(
        (table.firm, holdings.grant("Agar", 5000, "r")),
        (table.ada, sales.list_bacterium(1, 3)),
        (table.bo, sales.list_bacterium(3, 4200)),
        *((table.cy, sales.place_bid(number)) for number in (1, 2)),
    )
    await table.wait(1.1)
    assert "logarithmic" in await table.do(table.eve, "market prices")
    (axes,) = drawn[0].axes
    low, high = axes.get_ylim()
    labels = [tick for tick in axes.get_yticks() if low <= tick <= high]
    assert min(labels) <= 3 < 4200 <= max(labels)
    assert (axes.get_yscale(), "logarithmic" in axes.get_ylabel()) == ("log", True)
    assert "logarithmic" not in await table.do(table.eve, "market prices", search="Entry 2")


async def test_a_number_always_says_what_it_is_the_number_of(table):
    ada, bo = table.ada, table.bo
    await auction(table, (bo, 5))
    said = [
        (await table.do(member, command, **options)).text
        for member, command, options in (
            (ada, "market list", {"bacterium": 2, "price": 1}),
            (bo, "market bid", {"entry": 1}),
            (bo, "market bid", {"entry": 2}),
            (bo, "discard", {"bacterium": 2}),
            (table.firm, "firm bacterium remove", {"bacterium": 1, "reason": "r"}),
            (table.firm, "firm bacterium remove", {"bacterium": 2, "reason": "r"}),
            *((bo, one, {}) for one in ("profile", "market browse", "game status", "history")),
            (ada, "profile", {}),
        )
    ]
    for command, option in (
        ("market view", "entry"),
        ("firm bacterium remove", "bacterium"),
        ("firm undo", "action"),
        ("game verify", "opportunity"),
    ):
        said += (await table.offered(table.firm, command, option)).values()
    await table.wait(48.1)
    said += [(await table.do(bo, one)).text for one in ("market prices", "game verify")]
    everything = "\n".join([*said, *map(words, table.posts())])
    kinds = {kind.lower() for kind in re.findall(r"(\w*)[] `]*(?<!<)#\d", everything)}
    assert kinds == {"entry", "bacterium", "opportunity", "action"}


async def test_the_rules_name_what_the_firm_may_do_without_a_reason(table):
    rules = await table.do(table.eve, "game rules")
    assert "except to set up, choose a style, change a setting, write a house rule, resume" in rules
    without = {
        command.name
        for command in table.env.bot.tree.get_command("firm").walk_commands()
        if hasattr(command, "parameters")
        and not any(one.name == "reason" and one.required for one in command.parameters)
    }
    reads_only = {"audit"}
    assert without - reads_only == {"setup", "style", "set", "add", "edit", "resume", "new-dynasty"}


async def test_privacy_says_which_messages_the_bot_is_shown(table):
    privacy = await table.press(table.eve, await table.do(table.eve, "help"), "Privacy")
    assert "those that mention it" in privacy
    assert "cannot read" not in privacy
