"""Big answers are worked out once, shared, and kept within a number of bytes."""

import asyncio
import json

import msgspec
import pytest

from dicehall_server.matches import downloads
from dicehall_server.matches.downloads import Downloads
from dicehall_server.matches.records import new_id, pack
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.runtime import recent
from tests.server.test_bookmarks import decision, opening

ENDLESS = {"board": "custom", "jumps": [[40 + 15 * (n // 5) + n % 5, 2 + n] for n in range(20)]}
"""Four walls of five snakes."""


class Match:
    """As much of a room as a download needs. It counts the records that are read."""

    def __init__(self, id="match"):
        self.id, self.state, self.log, self.events, self.read = id, MatchState(), [], [], 0
        self.add(opening("snakes", **ENDLESS))

    def add(self, entry):
        id = new_id()
        self.state, events = advance(self.state, id, 0, entry)
        self.log.append(pack(id, 0, entry))
        self.events += events

    def play(self, rolls):
        for _ in range(rolls):
            if not self.state.over:
                self.add(decision(self.state))
        return self

    async def records(self, start=0):
        await asyncio.sleep(0)
        self.read += len(self.log[start:])
        return self.log[start:]


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(downloads, "PIECE_BYTES", 100)


@pytest.mark.parametrize("cache_bytes", [1, downloads.MOST_BYTES])
async def test_overlapping_fetches_of_a_moving_match_share_their_work_and_bytes(monkeypatch, cache_bytes):
    monkeypatch.setattr(downloads, "MOST_BYTES", cache_bytes)
    match, source, fetches = Match().play(1000), Downloads(), []
    for _ in range(50):
        fetches.append((match.play(1).state.seq, asyncio.create_task(source.record(match))))
        await asyncio.sleep(0)
    records = [await fetch for _, fetch in fetches]
    for (seq, _), record in zip(fetches, records, strict=True):
        assert json.loads(b"".join(record))["seq"] >= seq
    assert json.loads(b"".join(records[-1]))["events"] == json.loads(msgspec.json.encode(match.events))
    assert match.read <= len(match.log) + 50
    events = {id(piece): len(piece) for record in records for piece in record[1:]}
    assert sum(events.values()) < 1.5 * len(b"".join(records[-1]))


async def test_a_log_whose_end_was_lost_is_read_again():
    match, source = Match().play(5), Downloads()
    before = match.state, match.log[:], match.events[:]
    await source.record(match.play(5))
    match.state, match.log, match.events = before
    match.add(match.state.roll("ab", "player"))
    record = json.loads(b"".join(await source.record(match.play(8))))
    assert record["events"] == json.loads(msgspec.json.encode(match.events))


async def test_records_are_kept_within_a_number_of_bytes(monkeypatch):
    monkeypatch.setattr(downloads, "MOST_BYTES", int(2.5 * downloads.STATE_BYTES))
    source, matches = Downloads(), [Match(id) for id in "abc"]
    for match in matches + matches[::-1]:
        await source.record(match)
    assert [match.read for match in matches] == [2, 1, 1]


async def test_answers_are_shared_and_kept_within_a_number_of_bytes():
    cache, worked = recent.Recent(), []

    def ask(question, size=12 << 20):
        async def work():
            worked.append(question)
            return bytes(size)

        return cache.answer(question, 600, work)

    await asyncio.gather(ask("a"), ask("a"))
    for question in "bccba":
        await ask(question)
    assert len(await ask("huge", 40 << 20)) == 40 << 20
    await ask("a")
    assert worked == ["a", "b", "c", "a", "huge"]


async def test_an_answer_that_is_still_being_sent_is_shared_after_the_cache_lets_it_go(monkeypatch):
    monkeypatch.setattr(recent, "MOST_BYTES", recent.ENTRY_BYTES + 100)
    cache, worked = recent.Recent(), []

    def ask(question, seconds=600):
        async def work():
            worked.append(question)
            return question.encode()

        return cache.big_answer(question, seconds, work)

    being_sent = [await ask("slow"), await ask("stale", 0)]
    await ask("other")
    assert await ask("slow") is being_sent[0]
    assert await ask("stale", 0) is not being_sent[1]
    being_sent.clear()
    await ask("slow")
    assert worked == ["slow", "stale", "other", "stale", "slow"]
