import asyncio

import pytest

from cogs.announcer.pacer import Pacer


@pytest.mark.parametrize("seconds", [0.01, 0.1, 3])
async def test_a_crowd_starts_at_the_pacers_rate_however_long_each_request_takes(bare, seconds):
    pacer, starts = Pacer(24), []

    async def request():
        async with pacer.turn():
            starts.append(bare.env.now())
            await asyncio.sleep(seconds)

    async def crowd():
        await asyncio.sleep(3600)  # so that it all happens in simulated time
        await asyncio.gather(*(request() for _ in range(30)))

    async def begin():
        return asyncio.create_task(crowd())

    await bare.as_the_bot(begin())
    await bare.wait(1, seconds=10)
    assert (len(starts), round((starts[-1] - starts[0]).total_seconds(), 2)) == (30, 1)
