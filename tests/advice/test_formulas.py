"""Steps for mistakes in formulas, conditions, tables and rolls (H8 to H13)."""

from tests.advice.following import case, follows, in_one_game
from tests.advice.test_house_rules import example, examples, writing


def gaining(no):
    return f"+({example(no)}) Fame"


test_writing_formulas = in_one_game(
    writing("“)” or one of", "+(2 Fame"),
    writing("a second value are missing", "+(min(2)) Fame"),
    writing("a roll or a name is missing", "+(2 *) Fame"),
    writing("a Resource and “to” are missing", "set Fame 2"),
    writing("a comparison such as", "needs Fame"),
    writing("“[” is missing", "if Fame > 1"),
    writing("a semicolon or “]” is missing", "roll d6 [1-6: add"),
    writing("it cannot be read after", "they"),
    writing("inside brackets a number takes no comma", "+(1,000) Fame"),
    writing(
        "could be one number or two",
        "+(min(Wealth, 1,000)) Fame",
        lambda no: f"+(min(Wealth, {examples(no)[0]})) Fame",
    ),
    writing("no fractions or percentages", "+(Fame * 0.05) Fame"),
    writing("a condition has one comparison", "needs Fame > 1 or Agar > 1"),
    writing("a condition has one comparison", "if Fame > 1 and Agar > 1 [add]"),
    writing("a condition has one comparison", "needs Fame > 1 and Agar > 1"),
    writing("a formula stands in brackets", "+2*Agar Fame", lambda no: f"+{example(no)} Fame"),
    writing("is nothing that can be counted", "+(Luck) Fame", "+(Bacteria) Fame"),
    writing(
        "a Resource or a formula", "set Fame to 2 x", lambda no: f"set Fame to {examples(no)[3]}"
    ),
    writing("has {count:,} dice, and the limit", "+(20d6 + d6) Fame", gaining),
    writing("must keep from 1", "+(2d6kh3) Fame", gaining),
    writing("or divide sooner", "+(1000000000 * 1000000000 * 2) Fame", "+(1000 * 2) Fame"),
    writing("Write it with fewer", "+" + "(" * 9 + "1" + ")" * 9 + " Fame", "+(1) Fame"),
    writing("With all its branches", f"if 1 = 1 [{'add,' * 60}]", f"if 1 = 1 [{'add,' * 59}]"),
    writing(
        "in “{part}”, {cause}", "if Fame > 1 [+1 Luck]", lambda no: f"if 1 = 1 [{example(no)}]"
    ),
    writing("cannot come on or after a die", "needs d6 > 3", lambda no: examples(no)[1]),
    writing("“if” takes some steps", "if Fame > 1 [add; add]"),
    writing("each row of a table begins", "roll d6 [add]"),
    writing("is empty. Give it steps", "roll d6 [1-6:]", lambda no: f"roll d6 [{example(no)}]"),
    writing(
        "no row has a total", "roll d6 [1: add]", lambda no: f"roll d6 [1: add; {example(no)}]"
    ),
    writing("is in two rows", "roll d2 [1: add; 1-2: add]", "roll d2 [1: add; 2: add]"),
    writing("a roll of {low:,} to", "roll d6 [6-1: add]", "roll d6 [1-6: add]"),
    writing(
        "a roll of {low:,} or more", "roll (d6 + Fame) [0+: add]", "roll (d6 + Fame) [1+: add]"
    ),
    writing("a table's last row", "roll d2 [else: add; 1: add]", "roll d2 [1: add; else: add]"),
    case("That cannot be rolled", "roll", dice=("20d6 + d6", example)),
    case("characters of dice", "roll", dice=("d6 + " * 240 + "1", example)),
    case("only a house rule takes an", "firm act", changes=("+(amount) Fame", example)),
)


@follows("only a house rule reaches another")
async def test_reaching_another_player(t):
    no = await t.no(t.firm, "firm act", changes="take 1 Agar", player=t.ada)
    await no.follow(name="Rob", text="t", changes="take 1 Agar")


@follows("that is not so for {who}")
async def test_a_need_that_is_not_met(t):
    no = await t.no(t.firm, "firm act", changes="needs Agar > 10, add", player=t.ada)
    await t.give(t.ada, 1, "Agar")
    assert "11 Agar" in await no.follow(player=t.ada)
    await no.again()
