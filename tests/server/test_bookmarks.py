"""A room that starts from a bookmark holds what a replay of the whole log would."""

import random
from dataclasses import replace

import msgspec
import pytest

from dicehall_engine import facts, game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server import Settings
from dicehall_server.clock import DAY
from dicehall_server.players.openings import open_match, seeded
from dicehall_server.rooms import story as stories
from dicehall_server.rooms.bookmarks import BOOKMARK_EVERY, Bookmarks
from dicehall_server.rooms.records import Opening
from dicehall_server.rooms.registry import Rooms
from dicehall_server.rooms.schedule import Schedule
from dicehall_server.rooms.story import Story, advance
from dicehall_server.storage.opening import open_store
from dicehall_server.tasks import Tasks
from tests.harness import until


@pytest.fixture
async def store(tmp_path):
    store = await open_store(str(tmp_path / "store.db"))
    yield store
    await store.close()


def opening(game, **options):
    setup = seeded(Setup(game, 4, game_named(game).settle(4, options, True), 15))
    return Opening(setup, tuple(Seat(f"p{n}", f"P{n}") for n in range(4)), ("claim",), "CODE")


def decision(story, now=0):
    movable = story.table.position.movable
    return facts.Move(movable[-1]) if movable else story.roll("", facts.PLAYER)


def contents(story):
    position = story.table.position
    slots = {name: getattr(position, name) for name in position.__slots__ if name != "rules"}
    return msgspec.structs.replace(story, table=replace(story.table, position=slots))


def new_room(store):
    return Rooms(store, Schedule(Settings()), Tasks()).room("match")


@pytest.mark.parametrize(
    ("game", "options"), [("snakes", {"six_again": True}), ("ludo", {"tokens": 2, "three_sixes": True})]
)
async def test_every_position_of_a_match_comes_back_whole(store, game, options):
    bookmarks, first = Bookmarks(store, DAY), opening(game, play_on=True, **options)
    first = msgspec.structs.replace(
        first, setup=replace(first.setup, seed=random.Random(1).randbytes(32).hex())
    )
    story, _ = advance(Story(), b"0" * 12, 1, first)
    while story.status == "playing":
        await bookmarks.save("match", story)
        found, entry = await bookmarks.load("match"), decision(story)
        assert contents(found) == contents(story)
        (story, events), (also, its_events) = (advance(each, b"1" * 12, 2, entry) for each in (story, found))
        assert (contents(also), its_events) == (contents(story), events)


async def test_a_room_replays_only_what_follows_the_bookmark_unless_the_log_disowns_it(store, monkeypatch):
    writer, bookmarks = new_room(store), Bookmarks(store, DAY)
    await open_match(writer, opening("ludo"))
    while writer.story.length < BOOKMARK_EVERY + 3:
        await writer.ask(decision)

    async def saved():
        return (await bookmarks.load("match")).length

    await until(saved)
    replayed, unpack = [], stories.unpack
    monkeypatch.setattr(stories, "unpack", lambda record: replayed.append(record) or unpack(record))

    async def records_replayed():
        replayed.clear()
        reader = new_room(store)
        await reader.refresh()
        assert contents(reader.story) == contents(writer.story)
        return len(replayed)

    assert await records_replayed() == 3
    await bookmarks.save("match", msgspec.structs.replace(writer.story, head=b"lost in Redis", seq=0))
    assert await records_replayed() == BOOKMARK_EVERY + 3
