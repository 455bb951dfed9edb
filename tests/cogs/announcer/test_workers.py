import asyncio

from cogs.announcer.workers import Workers
from tests.support.process import until


async def test_servers_past_the_limit_wait_in_line_but_not_for_one_that_rests():
    begun, go_on = [], asyncio.Event()

    async def step(server_id):
        begun.append(server_id)
        await (workers.rest(server_id, 3600) if server_id == 0 else go_on.wait())
        return False

    workers = Workers(step, lambda: 0, at_once=2)
    for server_id in (0, 1, 2, 3, 4, 3):
        workers.wake(server_id)
    await until(lambda: len(begun) >= 3)
    assert begun == [0, 1, 2]
    go_on.set()
    await until(lambda: len(begun) >= 5)
    await workers.stop(1)
    assert begun == [0, 1, 2, 3, 4]
