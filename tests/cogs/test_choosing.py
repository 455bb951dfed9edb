"""What a person picks or types means what they meant, or is refused."""

import re

import pytest

from actions import players
from actions.firm import holdings, settings
from actions.market import sales


async def setting(table, name):
    return (await table.state())["settings"][name]


async def first(table, member, command, option, typed, **filled):
    """What Enter sends."""
    return next(iter(await table.offered(member, command, option, typed, **filled)), typed)


async def test_the_exact_number_comes_first_then_names_that_begin_so_then_the_rest(table):
    ada = table.ada
    await table.arrange(
        *(
            (table.firm, holdings.add_bacterium("r", ada.id, name))
            for name in ("x2", "2nd", "y", "z")
        )
    )
    for typed in ("2", "#2", " # 2", "２", "٢"):
        assert await first(table, ada, "market list", "bacterium", typed) == 2
    assert list(await table.offered(ada, "market list", "bacterium", "2")) == [2, 10, 9, 12]

    await table.confirmed(ada, "discard", bacterium=2)
    offered = await table.offered(ada, "market list", "bacterium", "2")
    assert next(iter(offered)) == 2
    assert "none of your dishes" in offered[2]


async def test_a_typed_number_is_an_entrys_and_never_a_price(table):
    await table.arrange(
        (table.ada, sales.list_bacterium(1, 5)),
        (table.bo, sales.list_bacterium(3, 3)),
        (table.cy, sales.list_bacterium(5, 50)),
    )
    for typed in ("3", "#3", "Entry 3", "entry #3"):
        assert await first(table, table.di, "market bid", "entry", typed) == 3


async def test_every_label_of_ours_reads_as_its_value(table):
    mod = table.firm
    await table.arrange((mod, settings.rename("Fame", "Glory", "r")))
    await table.set(starting_wealth=1500, sale_hours=1.5)
    for name, label in (await table.offered(mod, "firm set", "name")).items():
        values = await table.offered(mod, "firm set", "value", name=label)
        now = {True: "on", False: "off"}[await setting(table, name)] if "on" in values else None
        (value,) = [values[now]] if now else values.values()
        assert f"`{name}` is" in await table.do(mod, "firm set", name=label, value=value)
    old_label = "Glory, Savvy, Influence (as it is now)"
    await table.refused(mod, "firm set", "already", name="resources", value=old_label)

    for resource, label in (await table.offered(mod, "firm grant", "resource")).items():
        (before,) = await table.has(resource, table.ada)
        await table.do(mod, "firm grant", resource=label, amount=1, reason="r")
        assert await table.has(resource, table.ada) == [before + 1]
    for n, label in enumerate((await table.offered(mod, "firm rename", "term")).values()):
        assert "Done" in await table.do(mod, "firm rename", term=label, name=f"N{n}", reason="r")


async def test_settings_are_read_as_people_type_them(table):
    for name, typed, value in (
        ("tension", "+1", 6),
        ("tension", "−2", 4),
        ("tension", "＋ １", 5),
        ("tension", "٧", 7),
        ("payday_hours", "24h", 24),
        ("payday_hours", "2 Days", 48),
        ("payday_hours", "-1d", 24),
        ("reminder_minutes", "1.5h", 90),
        ("sale_hours", "1,5", 1.5),
        ("sale_hours", "+30 min", 2),
        ("joining", "Off ", False),
        ("resources", "+Luck, -savvy", ["Fame", "Influence", "Luck"]),
        ("resources", "名声、運", ["名声", "運"]),
    ):
        sent = await first(table, table.firm, "firm set", "value", typed, name=name)
        await table.do(table.firm, "firm set", name=name, value=sent)
        assert await setting(table, name) == value, typed


async def test_a_value_set_to_what_it_is_is_said_in_private(table):
    posts = len(table.posts())
    for value in ("5", "+0"):
        await table.refused(table.firm, "firm set", "5 already", name="tension", value=value)
    assert len(table.posts()) == posts


async def test_enter_never_turns_a_no_into_on(table):
    for typed in ("n", "N", "no", "0", "of"):
        await table.set(joining="on")
        await table.set(
            joining=await first(table, table.firm, "firm set", "value", typed, name="joining")
        )
        assert await setting(table, "joining") is False, typed


async def test_enter_never_takes_another_dish_than_the_one_typed(table):
    await table.arrange((table.firm, holdings.add_dish("AB", "r", table.ada.id)))
    assert await first(table, table.firm, "firm dish remove", "label", "A", player=table.ada) == "A"


@pytest.mark.parametrize("comma", [", ", "，", "、", "، "])
async def test_a_renamed_resource_stays_itself_after_any_keyboards_comma(table, comma):
    await table.arrange((table.firm, settings.rename("Fame", "Glory", "r")))
    await table.set(resources=comma.join(["Glory", "Luck"]))
    assert await setting(table, "resources") == ["Fame", "Luck"]


async def test_dropping_a_misspelt_resource_is_refused(table):
    for value in ("+Luck, -Savy", "-Savy"):
        await table.refused(table.firm, "firm set", "“Savy”", name="resources", value=value)


async def test_a_search_finds_a_number_and_a_name_as_any_keyboard_spells_it(table):
    names = {table.ada: "Zoë’s Straße", table.bo: "İnci – Ёж", table.cy: "カビ"}
    for number, (member, name) in enumerate(names.items(), start=9):
        await table.arrange(
            (table.firm, holdings.add_bacterium("r", member.id, name)),
            (member, sales.list_bacterium(number, 1)),
        )

    async def found(search):
        answer = await table.do(table.di, "market browse", search=search)
        return [int(number) for number in re.findall(r"Entry #(\d)", answer.text)]

    assert await found("#9") == await found("Entry 1") == [1]
    for entry, spellings in enumerate(
        (
            ("zoe's", "ZOE\u0308’S", "strasse", "ｚｏｅ", "zoë’s\xa0straße "),
            ("inci - ", "ıncı", "еж"),
            ("かび", "ｶﾋﾞ"),
        ),
        start=1,
    ):
        for typed in spellings:
            assert await found(typed) == [entry], typed
            assert await first(table, table.di, "market bid", "entry", typed) == entry

    await table.arrange((table.di, sales.place_bid(1)))
    await table.wait(49)
    for search in ("#9", "zoe's"):
        assert "1 sale," in await table.do(table.di, "market prices", search=search)


@pytest.mark.parametrize("sort", ["ending", "price", "newest"])
async def test_paging_skips_nothing_when_an_entry_ends(table, sort):
    crowd = [table.member(f"P{n}") for n in range(12)]
    await table.arrange(
        *((one, players.join()) for one in crowd),
        *((one, sales.list_bacterium(9 + 2 * n, 1)) for n, one in enumerate(crowd)),
    )
    page = await table.do(table.ada, "market browse", sort=sort)
    seen = re.findall(r"Entry #(\d+)", page.text)
    await table.arrange(*((table.firm, sales.cancel_entry(int(seen[n]), "r")) for n in (0, -1)))
    seen += re.findall(r"Entry #(\d+)", (await table.press(table.ada, page, "Next")).text)
    assert sorted(map(int, seen)) == list(range(1, 13))
