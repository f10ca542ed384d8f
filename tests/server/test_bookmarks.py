"""A room that starts from a bookmark holds what a replay of the whole log would."""

import random
from dataclasses import replace

import msgspec
import pytest

from dicehall_engine import facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server import Settings
from dicehall_server.matches import state as states
from dicehall_server.matches.bookmarks import BOOKMARK_EVERY, Bookmarks
from dicehall_server.matches.events import MatchEvents
from dicehall_server.matches.records import Opening
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.schedule import Schedule
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.seater import seeded
from dicehall_server.storage.live.address import open_store
from dicehall_server.version import VERSION
from tests.harness import until


@pytest.fixture
async def store(tmp_path):
    store = await open_store(str(tmp_path / "store.db"), Clock())
    yield store
    await store.close()


def opening(game, **options):
    setup = seeded(Setup(game, 4, game_named(game).settle(4, options, True), 15))
    return Opening(setup, tuple(Seat(f"p{n}", f"P{n}") for n in range(4)), ("claim",), "CODE")


def decision(state, now=0):
    movable = state.table.position.movable
    return facts.Move(movable[-1]) if movable else state.roll("", facts.PLAYER)


def contents(state):
    position = state.table.position
    slots = {name: getattr(position, name) for name in position.__slots__ if name != "rules"}
    return msgspec.structs.replace(state, table=replace(state.table, position=slots))


def new_room(store):
    return Rooms(store, None, Schedule(Settings(), False), MatchEvents(), Tasks(), store.clock).room("match")


@pytest.mark.parametrize(
    ("game", "options"), [("snakes", {"six_again": True}), ("ludo", {"tokens": 2, "three_sixes": True})]
)
async def test_every_position_of_a_match_comes_back_whole(store, game, options):
    bookmarks, first = Bookmarks(store, DAY), opening(game, play_on=True, **options)
    first = msgspec.structs.replace(
        first, setup=replace(first.setup, seed=random.Random(1).randbytes(32).hex())
    )
    state, _ = advance(MatchState(), b"0" * 12, 1, first)
    while state.status == "playing":
        await bookmarks.save("match", state)
        found, entry = await bookmarks.load("match"), decision(state)
        assert contents(found) == contents(state)
        (state, events), (also, its_events) = (advance(each, b"1" * 12, 2, entry) for each in (state, found))
        assert (contents(also), its_events) == (contents(state), events)


async def test_a_room_replays_only_what_follows_the_bookmark_unless_the_log_disowns_it(store, monkeypatch):
    writer, bookmarks = new_room(store), Bookmarks(store, DAY)
    await writer.ask(lambda state, now: opening("ludo"))
    while writer.state.length < BOOKMARK_EVERY + 3:
        await writer.ask(decision)

    async def saved():
        return (await bookmarks.load("match")).length

    await until(saved)
    replayed, unpack = [], states.unpack
    monkeypatch.setattr(states, "unpack", lambda record: replayed.append(record) or unpack(record))

    async def records_replayed():
        replayed.clear()
        reader = new_room(store)
        await reader.refresh()
        assert contents(reader.state) == contents(writer.state)
        return len(replayed)

    assert await records_replayed() == 3
    await bookmarks.save("match", msgspec.structs.replace(writer.state, head=b"lost in Redis", seq=0))
    assert await records_replayed() == BOOKMARK_EVERY + 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: b"not JSON",
        lambda stored: stored.replace(b"[1,", b"[9,", 1),
        lambda stored: stored.replace(b'"ludo"', b'"chess"'),
        lambda stored: stored.replace(b'"position":[', b'"position":[[],'),
        lambda stored: stored.replace(b'"seq":', b'"seq":0.5'),
    ],
)
async def test_a_damaged_bookmark_gives_way_to_the_log_and_to_the_next_bookmark(store, damage):
    writer, bookmarks, key = new_room(store), Bookmarks(store, DAY), f"bookmark:{VERSION}:match"
    await writer.ask(lambda state, now: opening("ludo"))
    await bookmarks.save("match", writer.state)
    stored = await store.get(key)
    assert damage(stored) != stored and await store.swap(key, stored, damage(stored), 2**42)

    await (reader := new_room(store)).refresh()
    assert contents(reader.state) == contents(writer.state)
    await bookmarks.save("match", writer.state)
    assert await store.get(key) == stored


async def test_a_bookmark_that_later_records_do_not_fit_gives_way_to_the_log(store):
    writer = new_room(store)
    await writer.ask(lambda state, now: opening("ludo"))
    head = writer.state.head
    while not writer.state.table.position.movable:
        await writer.ask(decision)
    await Bookmarks(store, DAY).save("match", msgspec.structs.replace(writer.state, head=head, length=1))

    await (reader := new_room(store)).refresh()
    assert contents(reader.state) == contents(writer.state)
