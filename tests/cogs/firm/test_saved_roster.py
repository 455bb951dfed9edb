"""`saved_by_libreoffice.csv` is the export of `awkward_game`, opened in LibreOffice Calc 7.4 and
saved again as CSV UTF-8, with semicolons."""

import re
from pathlib import Path

from actions import players
from actions.firm import holdings

SAVED = Path(__file__).with_name("saved_by_libreoffice.csv")
DISHES = [
    ["007", "=1+1", "'Tis", "'007", "x;=1+1", "JNLI; RLCD", 'Zoë "Z"', "甲，乙"],
    ["Mar 1"],
    ["1E5"],
    ["true"],
    [],
]


async def awkward_game(table):
    await table.do(table.firm, "firm setup", channel=table.channel)
    await table.set(starting_bacteria=0, starting_dishes=1, dish_capacity=10, resources="=Fame")
    await table.set(starting_wealth=10**9)
    members = [
        table.member(
            name,
        )
        for name in ("=1+1", "Moss", "Moss", "O'Hara; Zoë", "1/2")
    ]
    for member, names in zip(members, DISHES, strict=True):
        await table.arrange(
            (member, players.join()),
            *((table.firm, holdings.add_bacterium("r", member.id, name)) for name in names),
        )
    return members


async def test_an_export_that_a_spreadsheet_has_saved_again_changes_nothing(bare):
    members = iter(await awkward_game(bare))
    # The simulated members' ids are not fixed.
    saved = re.sub(rb"<@\d+>", lambda _: next(members).mention.encode(), SAVED.read_bytes())
    await bare.refused(
        bare.firm, "firm import", "nothing to change", file=("roster.csv", saved), reason="r"
    )
