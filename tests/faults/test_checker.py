"""Each check of the fault suite fails when it should, shown on the record of a real match."""

import asyncio
import copy
import json
from random import Random

import pytest

from dicehall_engine import facts
from dicehall_server.matches.records import pack, unpack
from tests.faults.alterations import keep_dropped_logs
from tests.faults.archive_checker import check_archive, read_database
from tests.faults.checker import Verdict, check, stored_logs
from tests.faults.crowd import QUICK_LUDO, Crowd
from tests.faults.endurance.mix import Queuer
from tests.faults.suite import wind_down
from tests.harness import RedisServer, Server, until


@pytest.fixture(scope="module")
def recording(postgres_server):
    database, flags = (
        postgres_server.new_database(),
        ("--exempt-address", "127.0.0.1", "--rematch-seconds", 0),
    )

    async def play(server, store):
        crowd = Crowd(server.ws_url, players=0, think_seconds=0, seed=1)
        crowd.clients = [Queuer(crowd, Random(f"1 {number}")) for number in range(2)]
        crowd.next_table = lambda luck: QUICK_LUDO
        async with crowd.playing():
            await until(lambda: crowd.ledger.decisions)
            await wind_down(crowd, store)
        return crowd.ledger, dict(stored_logs(store)), read_database(database)

    with (
        RedisServer() as redis,
        Server(*flags, store=redis.url, database=database, alteration=keep_dropped_logs) as server,
        redis.client() as store,
    ):
        return asyncio.run(play(server, store))


@pytest.fixture
def evidence(recording):
    ledger, logs, _ = copy.deepcopy(recording)
    assert not check(ledger, logs).problems
    return ledger, logs, next(iter(ledger.seen))


def rewrite_first_roll(log, change):
    id, at, roll = unpack(log[1])
    log[1] = pack(id, at, change(roll))


def test_a_log_that_lacks_its_end(evidence):
    ledger, logs, match = evidence
    del logs[match][3:]
    assert check(ledger, logs).problems.keys() == {
        "lost or changed",
        "unfinished",
        "ended on another history",
    }


def test_a_die_that_was_shown_differently(evidence):
    ledger, logs, match = evidence
    update = json.loads(next(text for text in ledger.seen[match] if '"rolled"' in text))
    update["events"][0]["die"] = update["events"][0]["die"] % 6 + 1
    ledger.seen[match].add(json.dumps(update))
    assert check(ledger, logs).problems.keys() == {"lost or changed"}


def test_a_roll_that_was_spent_on_another_turn(evidence):
    ledger, logs, match = evidence
    ledger.nonces[unpack(logs[match][1])[2].nonce] = (match, 999)
    assert check(ledger, logs).problems.keys() == {"played twice"}


def test_dice_that_the_seed_does_not_give(evidence):
    ledger, logs, match = evidence
    logs[match][0] = logs[match][0].replace(b'"seed":"', b'"seed":"00')
    assert "dice do not verify" in check(ledger, logs).problems


def test_a_timeout_that_the_player_did_not_earn(evidence):
    ledger, logs, match = evidence
    ledger.stalls.clear()  # One during the recording would excuse the timeout.
    rewrite_first_roll(logs[match], lambda roll: facts.Roll(roll.die, roll.nonce, facts.TIMEOUT))
    assert "timed out by our outage" in check(ledger, logs).problems
    ledger.slept.add((match, 1))
    assert "timed out by our outage" not in check(ledger, logs).problems


@pytest.mark.parametrize(
    ("harm", "problems"),
    [
        (lambda archived: None, set()),
        (lambda archived: archived.logs.clear(), {"archived differently"}),
        (lambda archived: archived.seats.clear(), {"result lost or changed"}),
        (lambda archived: archived.won.clear(), {"result not counted"}),
        (lambda archived: archived.played.update(archived.played.copy()), {"result counted twice"}),
        (lambda archived: archived.rated.popitem(), {"result not rated"}),
        (lambda archived: archived.rated.update(archived.rated.copy()), {"result rated twice"}),
        (lambda archived: archived.ranked.update([(0, 1000)]), {"places miscounted"}),
    ],
)
def test_a_result_that_was_lost_or_doubled(recording, harm, problems):
    _, logs, archived = copy.deepcopy(recording)
    harm(archived)
    check_archive(verdict := Verdict(), logs, archived)
    assert verdict.problems.keys() == problems
