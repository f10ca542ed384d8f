from pathlib import Path

import msgspec
import pytest

from dicehall_engine import facts, view
from dicehall_server.matches.packing import pack_log, unpack_log
from dicehall_server.matches.state import MatchState, replay
from dicehall_server.runtime.failures import Unavailable
from tests.database.logs import Log


async def seen(records):
    events = []
    state = await replay(MatchState(), records, events)
    return events, view.state(state.table), msgspec.structs.replace(state, table=None)


@pytest.mark.parametrize("seed", range(12))
async def test_a_packed_match_replays_to_the_same_events_and_state(seed):
    log = Log("abcd"[: 2 + seed % 3], ("ludo", "snakes")[seed % 2], seed)
    anyhow = {
        "digits": lambda: log.random.randrange(33),
        "by": lambda: log.random.choice([facts.PLAYER, facts.TIMEOUT, facts.AUTO]),
    }
    log.play(lambda state: state.length > 9, **anyhow).add(facts.SetPaused(True)).add(facts.SetPaused(False))
    log.add(facts.Leave(0)).play(**anyhow)
    assert await seen(unpack_log(pack_log(log.records))) == await seen(log.records)


@pytest.mark.parametrize("players", ["ab", "abcd"])
def test_ludo_with_the_longest_nonces_packs_to_a_fifth(players):
    for seed in range(5):
        records = Log(players, seed=seed).play().records
        assert len(pack_log(records)) * 5 <= sum(map(len, records))


def test_a_roll_with_a_field_from_a_later_release_is_kept_whole():
    records = Log("ab").play().records
    records[1] = records[1].replace(b'"by"', b'"hand":"left","by"')
    assert unpack_log(pack_log(records))[1] == records[1]


async def test_format_1_opens_and_a_later_one_is_refused():
    packed = bytes.fromhex((Path(__file__).parent / "packed-1.hex").read_text())
    assert (await seen(unpack_log(packed)))[0] == (await seen(Log("ab", tokens=2).play().records))[0]
    with pytest.raises(Unavailable):
        unpack_log(b"\x02" + packed[1:])
