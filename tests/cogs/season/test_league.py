"""A league as its players see it."""

import string

from actions.firm import holdings
from tests.cogs.test_play import tap
from tests.support.simulated import words


async def choose_league(table):
    offered = await table.do(table.firm, "firm setup", channel=table.channel)
    assert list(offered.buttons) == ["League", "Nomic", "Classic"]
    assert "Done" in await tap(table, table.firm, "League", "Confirm", on=offered)


async def test_the_break_tells_everyone_where_they_stand_and_a_newcomer_signs_up(table):
    ada, eve = table.ada, table.eve
    await choose_league(table)
    await table.set(goal_days=1)
    await table.arrange((table.firm, holdings.grant("Fame", 99, "r", ada.id)))
    assert "The next season starts <t:" in await tap(table, eve)
    assert "is researched for you" in table.read("The season ends soon")
    await table.wait(24.1)
    for shown in (table.read("Victory in dynasty 1"), words(table.board())):
        assert ("The next season starts <t:" in shown, "/firm" in shown) == (True, False)
    assert "You are in it" in await tap(table, ada)
    signed = await tap(table, eve, "Sign up")
    assert ("You have signed up" in signed, "Sign up" in signed.buttons) == (True, False)

    await table.wait(24)
    assert "5 players start afresh" in table.read("Season 2 begins")
    everyone = (ada, table.bo, table.cy, table.di, eve)
    assert all(one.mention in table.post("Season 2 begins").content for one in everyone)
    assert "Target" in await table.press(eve, table.post("Season 2 begins"), "Play")


async def test_sell_shows_who_wants_it_what_they_can_pay_and_the_royalty(table):
    await choose_league(table)
    await table.arrange(
        (table.firm, holdings.add_bacterium("r", table.ada.id, string.ascii_uppercase)),
        (table.firm, holdings.grant("Agar", 7, "r", table.cy.id)),
    )
    chosen = await tap(table, table.ada, "Sell", "#9")
    assert "- Cy has 17 Agar · your royalty: 13 Fame\n- Bo has 10" in chosen
    assert "Ada has" not in chosen


async def test_the_card_the_form_and_the_notice_give_the_least_raise(table):
    await choose_league(table)
    await table.do(table.ada, "opportunity bid", total=20)
    await table.do(table.bo, "opportunity bid", total=41)
    assert "Least Raise: 52" in table.read("Rewards:")
    assert "It takes 52 to lead" in table.read("outbid")
    form = await table.ada.click(table.post("Rewards:"), label="Raise")
    assert form.modal["components"][0]["component"]["value"] == "52"
