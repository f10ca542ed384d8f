"""A machine's clock may be wrong or be set, and no player pays for it."""

import itertools
import re
import time
from functools import partial
from time import monotonic

import pytest

from dicehall_server.runtime import clock
from dicehall_server.runtime import clock as clocks
from dicehall_server.runtime.clock import Clock, system_time
from tests.harness import MovedClock, Server, until
from tests.server.conftest import Site
from tests.server.tables import private_table


def set_time_off(path):
    error = MovedClock(path)
    clock.time = lambda: time.time() + error.offset / 1000


class OnWrongMachine(Server):
    """Its system time is off by `error`, which a test can change while it runs."""

    def __init__(self, *flags, **options):
        self.error = MovedClock()
        super().__init__(*flags, alteration=partial(set_time_off, self.error.path), **options)


async def bots_at_play(server, connect):
    host = await connect(server)
    await host.ask("snapshot", "create", game="ludo", players=4)
    await host.ask("update", "fill")
    await host.ask("update", "set_auto", seat=0)
    return host


async def plays_on(player):
    seq = player.seq
    await player.until(lambda: player.seq > seq + 2)


async def test_play_goes_on_when_the_time_is_set_back_even_across_a_restart(connect):
    with OnWrongMachine("--bot-delay", 0.1) as server:
        host = await bots_at_play(server, connect)
        server.error.advance(-3600)
        await until(lambda: re.search(r"was set 3(59\d|600) s back", server.output))
        await plays_on(host)
        server.kill()
        server.start()
        await plays_on(await connect(server, token=host.token))


async def test_a_turn_is_not_lost_when_the_time_leaps_forward(connect):
    with OnWrongMachine("--turn-seconds", 60) as server:
        first, _ = await private_table(Site(server, server), connect)
        deadline = first.turn["deadline"]
        server.error.advance(59.5)
        await first.until(lambda: first.turn["deadline"] != deadline)
        assert (first.turn["id"], first.events("timed_out")) == (1, [])


@pytest.mark.parametrize("error", [-14, 14])
async def test_machines_that_disagree_go_by_the_time_of_redis(redis_server, connect, error):
    store = redis_server.new_database()
    wrong = OnWrongMachine(store=store)
    wrong.error.advance(error)
    with wrong, Server(store=store) as right:
        before = system_time()
        first, second = await private_table(Site(right, wrong), connect)
        assert before - 1000 < second.welcome["now"] < system_time() + 1000
        assert before + 14_000 < first.turn["deadline"] < system_time() + 16_000
        await until(lambda: re.search(r"differs from Redis's by 1[0-4] s", wrong.output))
        assert "differs" not in right.output


def test_a_clock_that_is_ahead_slows_down_until_it_agrees_and_never_goes_back(monkeypatch):
    ticks = [monotonic()]
    monkeypatch.setattr(clocks, "monotonic", lambda: ticks[0])
    clock = Clock()
    reference, readings = clock.now() - 30_000, []
    for _ in range(700):
        clock.follow(reference, ticks[0])
        readings.append(clock.now())
        ticks[0] += 1
        reference += 1000
    assert min(later - earlier for earlier, later in itertools.pairwise(readings)) >= 949
    assert abs(clock.now() - reference) <= 1


@pytest.mark.parametrize("error", [-60, -4, 4, 60])
def test_a_small_error_is_put_right_too_and_is_no_leap(monkeypatch, error):
    """Tickets from two processes are put in order by their clocks."""
    ticks = [monotonic()]
    monkeypatch.setattr(clocks, "monotonic", lambda: ticks[0])
    clock = Clock()
    reference = clock.now() - error
    for _ in range(4):
        clock.follow(reference, ticks[0])
        ticks[0] += 0.5
        reference += 500
    assert abs(clock.now() - reference) <= 1
    assert clock.jumped_at == 0


def test_a_pause_while_a_clock_is_made_does_not_leave_it_behind(monkeypatch):
    ticks, pauses = [100.0], [0.004]

    def slow_to_return():
        reading = 1_000_000 + ticks[0]
        ticks[0] += pauses.pop() if pauses else 0
        return reading

    monkeypatch.setattr(clocks, "monotonic", lambda: ticks[0])
    monkeypatch.setattr(clocks, "time", slow_to_return)
    assert Clock().precise() == pytest.approx(1_000_100_004, abs=0.1)
