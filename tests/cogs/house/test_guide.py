"""The recipes of docs/house-rules.md, played through the real bot."""

import re

from discord import AppCommandOptionType, app_commands

from tests.support.process import ROOT
from tests.support.simulated import words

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


async def test_every_recipe_does_what_the_page_says(table):
    page = (ROOT / "docs/house-rules.md").read_text("utf-8")
    recipes = "".join(re.findall(r"```text\n(.*?)```", page, re.S))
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
