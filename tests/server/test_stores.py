"""The contract that both stores keep."""

import asyncio
import json

import msgspec
import pytest

from dicehall_server.runtime.clock import DAY, Clock, system_time
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.documents import Documents
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.store import Append, Listing, Outcome
from tests.harness import until

A, B, C = b"a" * 12, b"b" * 12, b"c" * 12


@pytest.fixture(params=["embedded", "redis"])
def address(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_server").new_database()
    return str(tmp_path / "new folder" / "store.db")


@pytest.fixture
async def store(address):
    store = await open_store(address, Clock())
    yield store
    await store.close()


def append(store, match, after, record, due=None, final=False, listing=None):
    outcome = asyncio.get_running_loop().create_future()
    store.append(Append(match, after, record, due or system_time() + DAY, final, listing, outcome.set_result))
    return outcome


async def test_an_append_succeeds_only_after_the_expected_record(store):
    assert await append(store, "m", A, B) is Outcome.CONFLICT
    rivals = await asyncio.gather(append(store, "m", b"", A + b"\x00\xff"), append(store, "m", b"", B))
    assert rivals == [Outcome.STORED, Outcome.CONFLICT]
    store.release("m")
    assert await append(store, "m", B, C) is Outcome.CONFLICT
    assert await append(store, "m", A, C) is Outcome.STORED
    assert [await store.read("m", start) for start in (0, 1, 2)] == [[A + b"\x00\xff", C], [C], []]
    assert await store.read("other") == []


async def test_a_sweep_takes_what_is_due_and_keeps_other_sweeps_off(store):
    await append(store, "soon", b"", A, due=100)
    await append(store, "moved", b"", A, due=100)
    await append(store, "moved", A, B, due=900)
    await append(store, "done", b"", A, due=100)
    await append(store, "done", A, B, final=True)
    assert await store.count_open() == 2
    assert await store.overdue(500, 2000, 256) == ["soon"]
    assert await store.overdue(1000, 2000, 256) == ["moved"]

    await append(store, "soon", A, b"", due=5000)
    assert await store.overdue(3000, 9000, 256) == ["moved"]
    assert await store.read("soon") == [A]


async def test_a_final_log_is_deleted_at_its_time_unless_it_is_taken_up_again(store):
    await append(store, "revived", b"", A, due=system_time() + 1000, final=True)
    await append(store, "revived", A, B)
    await append(store, "over", b"", A, due=system_time() + 1000, final=True)

    async def deleted():
        return not await store.read("over")

    await until(deleted)
    assert await store.read("revived") == [A, B]
    assert await append(store, "over", A, B) is Outcome.CONFLICT


async def test_listings_come_in_order_over_all_games(store):
    keys = [f"{n:03}" for n in range(100)]
    await asyncio.gather(
        *(append(store, k, b"", A, listing=Listing("xy"[int(k) % 2], k, True)) for k in keys)
    )
    await append(store, "011", A, B, listing=Listing("y", "011", False))
    assert await store.live(["x", "y"], "", 5) == keys[:5]
    assert await store.live(["y"], "007", 3) == ["009", "013", "015"]
    assert await store.live(["x", "y"], "097", 5) == keys[98:]


async def test_a_document_changes_only_from_what_was_read_and_expires(store):
    later = system_time() + DAY
    assert await store.swap("k", None, b"1", later)
    assert not await store.swap("k", None, b"2", later)
    assert not await store.swap("k", b"2", None, later)
    assert await store.swap("k", b"1", b"2", system_time() - 1)
    assert await store.get("k") is None
    assert await store.swap("k", None, b"3", later)
    assert await store.swap("k", b"3", None, 0)
    assert await store.get("k") is None


async def test_concurrent_changes_to_a_document_all_count(store):
    counters = Documents(store, "counter", int, lambda value: DAY)
    await asyncio.gather(*(counters.change("c", lambda value: (value or 0) + 1) for _ in range(20)))
    assert await counters.get("c") == 20


async def test_a_document_from_a_newer_release_is_not_guessed_at(store):
    await Documents(store, "thing", str, lambda value: DAY, format=2).swap("k", None, "new")
    with pytest.raises(Unavailable):
        await Documents(store, "thing", str, lambda value: DAY).get("k")


async def test_a_log_is_restored_whole_unless_there_is_one(store):
    await store.restore("old", [A, B], system_time() + DAY)
    await store.restore("old", [C], system_time() + DAY)
    assert await store.read("old") == [A, B]
    assert await append(store, "old", B[:12], C) is Outcome.STORED
    assert (await store.read("old", 1), await store.count_open()) == ([B, C], 1)


class Part(msgspec.Struct, frozen=True):
    id: str
    size: int = 0


class Whole(msgspec.Struct, frozen=True, omit_defaults=True):
    coins: int = 0
    kept: Part | None = None
    replaced: Part | None = None
    parts: tuple[Part, ...] = ()


async def test_a_write_keeps_the_fields_that_a_later_release_added(store):
    later = {
        "coins": 1,
        "title": "Champion",
        "kept": {"id": "a", "size": 1, "shape": "round"},
        "replaced": {"id": "b", "size": 1, "shape": "square"},
        "parts": [{"id": "c", "size": 1, "shape": "long"}, {"id": "d", "size": 1, "shape": "flat"}],
    }
    await store.swap("whole:k", None, json.dumps([1, later]).encode(), system_time() + DAY)
    await Documents(store, "whole", Whole, lambda value: DAY).change(
        "k", lambda old: Whole(0, Part("a", 2), Part("e"), (Part("f"), old.parts[0]))
    )
    assert json.loads(await store.get("whole:k"))[1] == {
        "title": "Champion",
        "kept": {"id": "a", "size": 2, "shape": "round"},
        "replaced": {"id": "e", "size": 0},
        "parts": [{"id": "f", "size": 0}, later["parts"][0]],
    }


async def test_a_write_that_cannot_be_made_leaves_no_other_waiting(store):
    store.append(Append("rude", b"", A, 1, False, None, lambda outcome: 1 / 0))
    good, bad = append(store, "good", b"", A), append(store, "bad", b"", A, due=2**63, final=True)
    assert await bad is Outcome.UNKNOWN
    assert await good is (Outcome.UNKNOWN if store.peers.shared else Outcome.STORED)
    with pytest.raises(Unavailable):
        await store.swap("k", None, b"1", 2**63)
    assert await append(store, "rude", A, B) is await append(store, "good", A, B) is Outcome.STORED
