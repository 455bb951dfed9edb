"""The promise about Genes and Targets, as players see and check it (L8)."""

import json
import re

from tests.actions.test_genes import PAGE
from tests.support.direct import query


async def exported(table, form):
    answer = await table.do(table.eve, "game export", format=form, dynasty=1)
    return (await answer.file()).decode()


async def test_a_player_who_follows_the_page_checks_a_whole_dynasty(table):
    promised = re.search(r"for Genes: (\w{64})", table.read("for Genes"))[1]
    assert promised in await table.do(table.eve, "game status")
    await table.set(research="on")
    await table.do(table.firm, "firm act", changes="rename #1 Rex", reason="r", player=table.ada)
    await table.do(table.ada, "roll", dice="d6")
    waiting = await table.do(table.eve, "game verify", dynasty=1)
    assert all(part in waiting for part in (promised, "stays secret", "The dice of action"))
    shown = [await exported(table, form) for form in ("json", "csv", "wiki", "log")]
    assert json.loads(shown[0])["gene_commitment"] == promised
    ((secret,),) = query(table.path, "SELECT gene_seed FROM games")
    assert secret not in str([shown, waiting, [one.json for one in table.env.http_requests]])

    await table.confirmed(table.firm, "firm new-dynasty", name="Next")
    state, log = json.loads(await exported(table, "json")), await exported(table, "log")
    seed = state["gene_seed"]
    assert PAGE["commitment"](seed) == promised
    for player in state["players"]:
        assert player["target"] == PAGE["target"](seed, player["number"])
    held = {
        one["id"]: one["name"] for p in state["players"] for d in p["dishes"].values() for one in d
    }
    assert held == {number: PAGE["genes"](seed, number) for number in range(2, 9)} | {1: "Rex"}
    assert f"{PAGE['genes'](seed, 1)} (#1)" in log

    proof = await table.do(table.eve, "game verify", dynasty=1)
    parts = (
        seed,
        promised,
        "The dice of action",
        "Names checked: 8. Targets checked: 4.",
        "All of",
    )
    assert all(part in proof for part in parts)
    assert (await table.state())["gene_commitment"] in table.read("Next begins")

    query(table.path, "UPDATE bacteria SET name = 'AAAA' WHERE number = 3")
    assert "had other Genes: #3" in await table.do(table.eve, "game verify", dynasty=1)
    query(table.path, "UPDATE bacteria SET name = genes WHERE number = 3")
