from actions import opportunities


async def test_an_opportunity_from_opening_to_the_next(table):
    ada, bo = table.ada, table.bo
    await table.refused(ada, "opportunity view", "`/opportunity open` starts one")
    await table.do(table.firm, "opportunity open")  # the Firm need not join
    assert table.post("Mod opened Opportunity #1")
    post = table.post("[Opportunity]")
    rewards = (await table.state())["opportunity"]["rewards"]
    assert post.embeds[0].title.startswith("[Opportunity]")
    assert all(f"{amount} {name}" in post.embeds[0].description for name, amount in rewards.items())

    await table.do(ada, "opportunity bid", total=30)
    form = await bo.click(post, label="Raise")
    assert form.modal["components"][0]["component"]["value"] == "31"
    await table.wait(40)
    assert "Your Bid is 80 and you lead" in await table.raise_by_form(bo, post, " 80 ")
    assert "Bo would pay 65 Wealth and get 15 back" in await table.do(table.eve, "opportunity view")
    assert table.pinged("The Bid to beat is **80**") == {ada.id}

    await table.wait(23.5)
    assert "Bo leads with 80" in table.read("can close")
    await table.wait(0.5)
    (thread,) = table.channel.threads
    comments = ["**Ada**: My Bid is 30", "**Bo**: My Bid is 80", "Bidding is closed."]
    assert [one.content for one in thread.history() if not one.is_system()] == comments
    assert "they paid 65 Wealth and got 15 back" in table.read("#1 is closed")
    assert table.pinged("#1 is closed") == {ada.id, bo.id}
    assert await table.has("Wealth", ada, bo) == [100, 35]
    assert rewards.items() <= (await table.player(bo))["resources"].items()
    assert "#1 is closed" in await table.do(ada, "opportunity close")

    assert "Opportunity #2" in await table.press(ada, table.post("#1 is closed"), "Open the next")
    assert "still open" in await table.press(bo, table.post("#1 is closed"), "Open the next")
    assert "#1 has ended" in await table.press(ada, table.post("Bid to beat"), "Raise")


async def test_the_form_reads_totals_as_typed_and_refuses_the_rest(table):
    await table.do(table.firm, "firm grant", resource="wealth", amount=5000, reason="r")
    await table.do(table.ada, "opportunity open")
    post = table.post("[Opportunity]")
    for typed in ("-5", "0", str(2**53), "1e9", "nan", "inf", "2.5", "@everyone"):
        assert "Give a total from 1 to 5,099" in await table.raise_by_form(table.bo, post, typed)
    assert (await table.state())["opportunity"]["bids"] == {}
    await table.raise_by_form(table.bo, post, "1,000")
    assert table.post("Bo: My Bid is 1000", table.channel.threads[0])
    assert "`/join`" in await table.press(table.eve, post, "Raise")


async def test_o2_comments_are_replies_where_there_can_be_no_thread(table):
    await table.deny(create_public_threads=True)
    await table.do(table.ada, "opportunity open")
    await table.do(table.bo, "opportunity bid", total=5)
    assert table.post("Bo: My Bid is 5").reference.message_id == table.post("[Opportunity]").id
    assert not table.requests("POST", "/threads")


async def test_a_deleted_thread_holds_up_nothing(table):
    await table.do(table.ada, "opportunity open")
    await table.do(table.bo, "opportunity bid", total=5)
    table.env.backend.delete_channel(table.channel.threads[0].id)
    await table.do(table.cy, "opportunity bid", total=6)
    await table.do(table.firm, "firm opportunity close", reason="stalling")
    assert table.post("Cy: My Bid is 6")
    assert table.post("Bidding is closed.")
    assert "Reason: stalling" in table.read("#1 is closed")


async def test_comments_that_pile_up_share_a_message_in_order(table):
    await table.do(table.ada, "opportunity open")
    table.fail("POST", "/channels/*", 403, 50013)
    await table.arrange(
        *(((table.ada, table.bo)[n % 2], opportunities.raise_bid(n)) for n in range(1, 21))
    )
    table.mend()
    await table.wait(seconds=60)
    said = [one.content for one in table.channel.threads[0].history() if not one.is_system()]
    assert len(said) == 3
    assert "\n".join(said).splitlines() == [
        f"**{('Ada', 'Bo')[n % 2]}**: My Bid is {n}" for n in range(1, 21)
    ]
