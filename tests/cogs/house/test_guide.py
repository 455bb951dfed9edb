"""The recipes of docs/house-rules.md, played through the real bot."""

import re

from discord import AppCommandOptionType, app_commands

from rules.core.settings import Settings
from rules.house import house_rules
from tests.support.process import ROOT
from tests.support.simulated import words

PAGE = (ROOT / "docs/house-rules.md").read_text("utf-8")
TYPES = {AppCommandOptionType.integer: int, AppCommandOptionType.number: float}


async def run(table, line):
    who, name, typed = re.fullmatch(r"(?:(\w+): )?/([a-z ]+?) (\w+:.*)", line).groups()
    tree = table.env.bot.tree.walk_commands()
    command = next(
        one for one in tree if isinstance(one, app_commands.Command) and one.qualified_name == name
    )
    types = {one.name: TYPES.get(one.type, str) for one in command.parameters}
    _, *parts = re.split(rf"(?:^| )({'|'.join(types)}):", typed)
    options = {
        option: getattr(table, value[1:].lower()) if value[0] == "@" else types[option](value)
        for option, value in zip(parts[::2], parts[1::2], strict=True)
    }
    return (await table.do(getattr(table, (who or "firm").lower()), name, **options)).text


def test_every_step_in_its_tables_and_text_can_be_saved():
    quoted = re.findall(r"`((?:[+]\(|needs |if |roll ).*?)`", PAGE)
    assert len(quoted) >= 10
    for one in quoted:
        assert house_rules.write("Rule", "t", one, 0, others=[], settings=Settings()).steps


async def test_every_recipe_does_what_the_page_says(table):
    recipes = "".join(re.findall(r"```text\n(.*?)```", PAGE, re.S))
    played = re.findall(r"^([^→\n].*)\n(?:→ (.*)\n)?", recipes, re.M)
    assert len(played) > 30
    for line, shows in played:
        if passing := re.fullmatch(r"(\d+) hours pass\.", line):
            before = len(table.posts())
            await table.wait(int(passing[1]), seconds=1)
            said = "\n".join(map(words, table.posts()[before:])).replace("**", "")
        else:
            said = await run(table, line)
        assert (shows or "Done") in said, line
