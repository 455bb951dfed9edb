from tests.advice.following import follows


@follows("no Entry # … none yet", "no Entry # … The last is", "not a Bidder", "already a Bidder")
async def test_finding_bidding_and_recalling(t):
    await t.no(t.bo, "market bid", entry=1)
    assert "is empty" in await t.ok(t.bo, "market browse")
    await t.sale(t.ada, 4)
    no = await t.no(t.bo, "market bid", entry=7)
    assert "Entry #1" in await no.follow()
    await no.again(entry=no.numbers[0])
    await (await t.no(t.bo, "market bid", entry=1)).follow(entry=1)
    await t.sale(t.cy, 2, t.bo)
    assert "Entry #2" in await (await t.no(t.bo, "market recall", entry=1)).follow()


@follows("is your own", "already the Seller", "Entry #{number} has ended")
async def test_a_seller(t):
    await t.settings(self_bidding="off", sale_hours=0.1)
    await t.sale(t.ada, 4)
    await t.sale(t.bo, 4)
    assert "Entry #2" in await (await t.no(t.ada, "market bid", entry=1)).follow()
    no = await t.no(t.ada, "market list", bacterium=2, price=1)
    await no.wait()
    await no.again()
    no = await t.no(t.bo, "market bid", entry=1)
    assert "went back" in await no.follow(entry=1)
    assert "Entry #3" in await no.follow(1)


@follows("costs … held on Entry", "Listing Fee … {count:,} Entries", "Listing Fee … Ask")
async def test_agar_that_is_held_or_must_be_asked_for(t):
    await t.sale(t.ada, 3, t.di)
    await t.sale(t.bo, 6, t.di)
    await t.sale(t.cy, 7)
    no = await t.no(t.di, "market bid", entry=3)
    await no.follow(entry=no.numbers[1])
    await no.again()

    await t.settings(listing_fee=10)
    no = await t.no(t.di, "market list", bacterium=7, price=1)
    assert no.numbers == [10, 2]
    for entry in (1, 3):
        await no.follow(entry=entry)
    await no.again()

    await t.ok(t.eve, "join")
    await t.settings(listing_fee=15)
    no = await t.no(t.eve, "market list", bacterium=9, price=1)
    await t.give(t.eve, no.numbers[0])
    await no.again()


@follows("costs … The next payday", "Listing Fee … more paydays bring you")
async def test_paydays(t):
    await t.settings(payday_hours=1)
    await t.sale(t.ada, 13)
    await t.settings(listing_fee=17)
    for command, options in ("bid", {"entry": 1}), ("list", {"bacterium": 5, "price": 1}):
        no = await t.no(t.bo if command == "bid" else t.cy, f"market {command}", **options)
        await no.wait()
        await no.again()


@follows("costs … Ask")
async def test_no_payday_after_the_end_date_and_no_frozen_bid_is_counted_on(t):
    await t.settings(sale_hours=0.05, payday_hours=1)
    await t.sale(t.ada, 5, t.di)
    await t.freeze("rules.market.sales.resolve_sale", 0.05)
    await t.sale(t.bo, 6)
    no = await t.no(t.di, "market bid", entry=2)
    await t.give(t.di, no.numbers[0])
    await no.again()


@follows("cannot be resolved until", "still be past. Give", "No extension reaches")
async def test_entries_that_wait_to_be_resolved(t):
    await t.settings(auto_settle="off", sale_hours=0.1)
    for seller in t.ada, t.bo, t.cy:
        await t.sale(seller, 1)
    no = await t.no(t.di, "market resolve", entry=1)
    await no.wait()
    assert "unsold" in await no.again()
    await t.restart(down_hours=5.5)
    no = await t.no(t.firm, "firm extend", entry=2, hours=1)
    await no.again(hours=no.numbers[0])
    await t.restart(down_hours=720)
    await (await t.no(t.firm, "firm extend", entry=3, hours=720)).follow(entry=3)


@follows("frozen until it can be resolved")
async def test_a_frozen_entry_is_tried_again_or_cancelled(t):
    await t.settings(sale_hours=0.05)
    await t.sale(t.ada, 4, t.di)
    await t.sale(t.bo, 3, t.di)
    await t.freeze("rules.market.sales.resolve_sale", 0.05)
    await t.no(t.di, "market recall", entry=1)
    await t.ok(t.firm, "firm cancel", entry=1)
    await t.wait(seconds=61)
    assert t.post("Entry #2 is sold")
    assert await t.has("Agar", t.di) == [7]


@follows("costs … and the next payday brings the rest", "costs … more paydays bring the rest")
async def test_recalling_and_waiting(t):
    await t.settings(payday_hours=23, payday_bacteria=0)
    await t.give(t.bo, 3)
    await t.give(t.cy, 6)
    await t.sale(t.ada, 7, t.bo, t.cy)
    await t.sale(t.di, 19)
    refusals = [await t.no(one, "market bid", entry=2) for one in (t.cy, t.bo)]
    for no in refusals:
        await no.follow(entry=1)
    for no in refusals:
        await no.wait()
        await no.again()
