import asyncio

from dicehall_server.runtime.tasks import STARTS_A_TICK, Tasks


async def test_a_rush_of_work_starts_in_order_and_lets_other_work_run_between():
    tasks, started, seen = Tasks(), [], [0]

    async def work(number):
        started.append(number)

    for number in range(100):
        tasks.spawn_in_turn(work(number))
    while len(started) < 100:
        await asyncio.sleep(0)
        assert len(started) - seen[-1] <= STARTS_A_TICK
        seen.append(len(started))
    assert started == list(range(100))
