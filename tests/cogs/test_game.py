import hashlib
import json
import re

from actions import opportunities
from actions.market import sales
from rules.core.settings import RANGES
from tests.support.direct import dump, query
from tests.support.process import ROOT

FORMATS = ("json", "csv", "wiki", "log")


async def busy(table):
    await table.arrange(
        (table.ada, sales.list_bacterium(2, 4)),
        *((one, sales.place_bid(1)) for one in (table.di, table.bo, table.cy)),
        (table.ada, opportunities.open_opportunity()),
        (table.ada, opportunities.raise_bid(30)),
    )


async def exported(table, form="json", **options):
    return (
        await (await table.do(table.firm, "game export", format=form, **options)).file()
    ).decode()


async def test_the_json_export_has_the_promised_shape_and_does_not_drift(table):
    await busy(table)
    first = await (await table.do(table.eve, "game export")).file()
    await table.wait(1)
    assert (await exported(table)).encode() == first
    state, ada = json.loads(first), str(table.ada.id)
    assert (state["format"], list(state["settings"])) == (
        1,
        [name for name in RANGES if name != "language"],
    )
    name = state["players"][0]["dishes"]["A"][0]["name"]
    assert (
        state["players"][0].items()
        >= {
            "id": ada,
            "name": "Ada",
            "idle": False,
            "resources": {"Agar": 9, "Wealth": 70, "Fame": 0, "Savvy": 0, "Influence": 0},
            "dishes": {"A": [{"id": 1, "name": name}], "B": []},
        }.items()
    )
    bidders = [str(one.id) for one in (table.di, table.bo, table.cy)]
    entry = {
        "id": 1,
        "seller": ada,
        "price": 4,
        "ends_at": "2026-01-03T00:00:00+00:00",
        "bidders": bidders,
    }
    assert state["market"][0].items() >= entry.items()
    times = {"opened_at": "2026-01-01T00:00:00+00:00", "closes_at": "2026-01-03T00:00:00+00:00"}
    assert state["opportunity"].items() >= {"id": 1, "bids": {ada: 30}, **times}.items()


async def test_no_seed_appears_anywhere_before_its_draw(table, caplog):
    caplog.set_level("DEBUG")
    await busy(table)
    shown = [await exported(table, form) for form in FORMATS]
    for command, options in (
        *(
            ("game verify", {"entry": 1}),
            ("market view", {"entry": 1}),
            ("market resolve", {"entry": 1}),
        ),
        *(("game status", {}), ("history", {}), ("opportunity view", {}), ("firm audit", {})),
        ("firm cancel", {"entry": 1, "reason": "so there is never a draw"}),
        ("game verify", {"entry": 1}),
    ):
        await table.do(table.firm, command, **options)
    everything = "".join(
        [*shown, await exported(table, "log"), repr(table.env.http_requests), caplog.text]
    )
    secrets = query(table.path, "SELECT seed, next_seed, secret FROM entries, games")[0]
    assert not any(secret in everything for secret in secrets)
    assert all(hashlib.sha256(seed.encode()).hexdigest() in everything for seed in secrets[:2])


async def test_the_lines_in_the_docs_reproduce_real_draws(table):
    method = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/draws.md").read_text("utf-8"), re.S)[1],
        method,
    )
    await table.set(
        sale_hours=1, opportunity_hours=1, quiet_hours=0, dish_capacity=10, starting_agar=0
    )

    def hash_after(label, text):
        return re.search(label + r"[^:]*: ([0-9a-f]{64})", text)[1]

    promised = hash_after("Commitment", (await table.do(table.eve, "game status")).text)
    await table.do(table.firm, "firm bacterium add", reason="stock", player=table.ada)
    for number, bacterium in enumerate((1, 2, 9), start=1):
        bidders = {"Di": table.di, "Bo": table.bo, "Cy": table.cy}
        await table.arrange(
            (table.ada, sales.list_bacterium(bacterium, 1)),
            *((one, sales.place_bid(number)) for one in bidders.values()),
            (table.ada, opportunities.open_opportunity()),
        )
        commitment = hash_after("commitment", table.read(f"Market Entry #{number}"))
        seed = hash_after("Seed", table.read(f"[Opportunity] #{number}"))
        assert method["commitment"](seed) == promised
        rewards = method["rewards"](seed, ["Fame", "Savvy", "Influence"], 5)
        assert rewards == (await table.state())["opportunity"]["rewards"]

        await table.wait(1.1)
        promised = hash_after("Commitment", table.read(f"Opportunity #{number} is closed"))
        result = table.read(f"Entry #{number} is sold")
        seed = hash_after("Seed", result)
        assert method["commitment"](seed) == commitment
        buyer = method["buyer"](seed, list(bidders))
        assert f"{buyer}, drawn from 3 Bidders" in result

    proof = await table.do(table.eve, "game verify")
    assert all(
        part in proof for part in (seed, commitment, "`1` Di", f"the Buyer is {buyer}", "✅")
    )
    assert "✅" in await table.do(table.eve, "game verify", opportunity=2)
    assert list(await table.offered(table.eve, "game verify", "opportunity")) == [3, 2, 1]


async def test_verify_refusals_and_a_doctored_result(table):
    await table.refused(table.ada, "game verify", "Nothing has been drawn")
    await busy(table)
    await table.refused(table.ada, "game verify", "only one of", entry=1, opportunity=1)
    await table.refused(table.ada, "game verify", "no Opportunity #2", opportunity=2)
    await table.refused(table.ada, "game export", "no dynasty #2", dynasty=2)
    query(table.path, """UPDATE opportunities SET rewards = '{"Fame": 99}'""")
    assert "not the recorded result" in await table.do(table.ada, "game verify", opportunity=1)


async def test_rules_and_status_follow_the_settings(table):
    await table.set(tension=7, loser_refund="off", payday_hours=12)
    rules = await table.do(table.eve, "game rules")
    assert all(
        part in rules
        for part in ("1 to 21", "the others nothing", "every 12 hours", "BlogNomic", *RANGES)
    )
    status = await table.do(table.eve, "game status")
    assert all(part in status for part in ("4 active, 0 idle", "Next payday: <t:", "None waiting"))


async def test_forget_me(table):
    await busy(table)
    await table.do(
        table.firm, "firm grant", resource="Fame", amount=1, reason=f"thanks {table.ada.mention}"
    )
    assert "forgotten" in await table.confirmed(table.ada, "game forget-me")
    assert "from Former player 2." in table.read("Market Entry #1")
    assert "Reason: thanks a former player" in await table.do(table.bo, "history")
    await table.wait(49)
    stored = dump(table.path) + "".join([await exported(table, form) for form in FORMATS])
    assert str(table.ada.id) not in stored
    assert "Ada" not in stored
