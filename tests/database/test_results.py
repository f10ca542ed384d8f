"""Accounts, results and the archive's rows, without a server."""

import asyncio

import pytest
from sqlalchemy import func, select

from dicehall_engine import Refusal, facts
from dicehall_server import Settings
from dicehall_server.accounts.database_documents import DatabaseDocuments, accounts
from dicehall_server.accounts.database_histories import (
    DatabaseHistories,
    drop_unshared_results,
    import_history,
    record_results,
)
from dicehall_server.accounts.document_histories import History
from dicehall_server.accounts.history import Result, Totals
from dicehall_server.accounts.profiles import Profiles
from dicehall_server.accounts.result_tables import result_seats, results, totals
from dicehall_server.matches.archive import Archive, archived_matches
from dicehall_server.matches.records import Settled
from dicehall_server.matches.results import result_of
from dicehall_server.moderation.blocks import Blocks
from dicehall_server.moderation.name_filter import name_filter
from dicehall_server.runtime.clock import DAY
from dicehall_server.storage.database import sharing
from dicehall_server.storage.database.sharing import SharedWrites
from tests.database.logs import Log


class Parts:
    def __init__(self, database, clock):
        self.database, self.clock = database, clock
        self.documents = DatabaseDocuments(database, clock)
        self.documents.before_deleting.append(drop_unshared_results)
        self.profiles = Profiles(self.documents, Settings(), clock)
        self.histories = DatabaseHistories(database)
        self.archive = Archive(database, 30 * DAY, clock)
        self.archive.recorders.append(record_results)

    async def guests(self, count):
        return [(await self.profiles.new_guest(None))[0].id for _ in range(count)]

    def played(self, players, seed=1):
        return Log(players, "snakes", seed, self.clock.now()).play()

    async def store(self, *matches):
        return await self.database.write(lambda connection: self.archive.store(connection, matches))

    async def rows(self, table):
        return await self.database.read(
            lambda connection: connection.scalar(select(func.count()).select_from(table))
        )


@pytest.fixture
def parts(database, clock):
    return Parts(database, clock)


async def test_documents_are_swapped_only_if_unchanged_and_lapse(parts, clock):
    swap, later = parts.documents.swap, clock.now() + DAY
    assert sum(await asyncio.gather(*(swap("email:k", None, b"1", later) for _ in range(8)))) == 1
    assert sum(await asyncio.gather(*(swap("email:k", b"1", b"2", later) for _ in range(8)))) == 1
    assert not await swap("email:k", b"1", None, 0)
    assert not await swap("email:k", None, None, 0)
    assert await parts.documents.get("email:k") == b"2"
    clock.move_to(later + 1)
    assert await parts.documents.get("email:k") is None
    assert not await swap("email:k", b"2", b"3", later + DAY)
    assert await swap("email:k", None, b"4", later + DAY)
    assert await swap("email:k", b"4", None, 0)


async def test_an_account_can_be_found_by_its_name(parts):
    profile, _ = await parts.profiles.new_guest("Straße")
    query = select(accounts.c.id).where(accounts.c.search_name == "strasse")
    assert await parts.database.read(lambda connection: connection.scalar(query)) == profile.id


async def test_a_result_counts_once_however_often_it_is_stored_and_names_every_player(parts):
    players = await parts.guests(2)
    log = parts.played(players)
    await asyncio.gather(*(parts.store(log.ended()) for _ in range(6)))
    await parts.store(log.add(Settled()).ended())
    for player, rank in zip(players, log.state.table.position.ranks, strict=True):
        assert await parts.histories.totals(player) == {"snakes": Totals(1, rank == 1)}
    query = select(result_seats.c.player_id, results.c.origin, results.c.options).join(results)
    found = await parts.database.read(lambda connection: connection.execute(query.order_by("seat")).all())
    assert [(id, origin, options["board"]) for id, origin, options in found] == [
        (id, "room", "classic") for id in players
    ]


async def test_one_transaction_takes_new_repeated_extended_and_missing_matches(parts):
    players, kept = await parts.guests(2), []
    parts.archive.keepers.append(lambda connection, matches: kept.extend(match.id for match in matches))
    new, again, extended, missing = (parts.played(players, seed) for seed in range(4))
    await parts.store(again.ended(), extended.ended())
    epilogues = [log.add(Settled()).ended(log.state.ending.length) for log in (extended, missing)]
    assert await parts.store(new.ended(), again.ended(), new.ended(), *epilogues) == [True] * 4 + [False]
    assert (await parts.histories.totals(players[0]))["snakes"].played == 3
    assert kept == [log.id for log in (again, extended, new, again, new)]
    logs = await asyncio.gather(*(parts.archive.read(log.id) for log in (new, missing, extended)))
    assert list(map(len, logs)) == [len(new.records), 0, len(extended.records)]


async def test_a_match_that_ends_again_after_a_failover_keeps_its_first_result(parts):
    players = await parts.guests(2)
    first, second = parts.played(players), parts.played(players, seed=2)
    second.id = first.id
    await parts.store(first.ended())
    before = await parts.histories.totals(players[0])
    await parts.store(second.ended())
    assert (await parts.archive.read(first.id))[-1] == second.records[-1]
    assert await parts.histories.totals(players[0]) == before


async def test_groups_that_are_asked_about_together_each_get_their_own_blocks(parts, clock):
    ann, bo, cy, di = await parts.guests(4)
    blocks = Blocks(parts.database, name_filter(Settings()), clock)
    await blocks.add(ann, bo)
    found = await asyncio.gather(*map(blocks.among, ([ann, cy], [bo, di], [cy, bo, ann], [cy, di], [ann])))
    assert found == [set(), set(), {frozenset((ann, bo))}, set(), set()]


async def test_a_recorder_that_fails_leaves_nothing_so_that_the_next_try_counts(parts):
    players = await parts.guests(2)
    log = parts.played(players)
    parts.archive.recorders.append(lambda connection, finished: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await parts.store(log.ended())
    assert await parts.rows(archived_matches) == await parts.rows(totals) == 0
    parts.archive.recorders.pop()
    await parts.store(log.ended())
    assert (await parts.histories.totals(players[0]))["snakes"].played == 1


async def test_the_epilogue_only_grows_and_needs_its_match(parts):
    log = parts.played(await parts.guests(2))
    first, ended = log.ended(), log.state.length
    shorter, longer = log.add(Settled()).ended(ended), log.add(facts.Leave(0)).ended(ended)
    assert await parts.store(shorter) == [False]
    for match in (first, longer, shorter, first):
        assert await parts.store(match) == [True]
    assert len(await parts.archive.read(log.id)) == len(log.records)
    for start in range(ended - 1, ended + 3):
        assert await parts.archive.read(log.id, start) == log.records[start:]


async def test_pages_run_from_the_newest_and_reach_past_a_hundred(parts):
    players = await parts.guests(2)
    logs = [parts.played(players, seed) for seed in range(105)]
    await parts.store(*(log.ended() for log in logs))
    found, after = [], ""
    while after is not None:
        page, after = await parts.histories.page(players[1], after)
        found += [(each.finished_at, each.match) for each in page]
    assert found == sorted(((log.state.active_at, log.id) for log in logs), reverse=True)
    for nonsense in ("nonsense", "\0"):
        with pytest.raises(Refusal) as refused:
            await parts.histories.page(players[1], nonsense)
        assert refused.value.code == "bad_message"


async def test_a_result_that_a_history_document_holds_is_not_counted_again(parts):
    players = await parts.guests(2)
    log = parts.played(players)
    ranks = log.state.table.position.ranks
    known = Result(log.id, "snakes", log.state.active_at, 0, tuple(f"Player {id}" for id in players), ranks)
    history = History({"snakes": Totals(150, 70)}, (known,))
    await parts.database.write(lambda connection: import_history(connection, players[0], history))
    await parts.store(log.ended())
    assert await parts.histories.page(players[0], "") == ((known,), None)
    assert await parts.histories.totals(players[0]) == history.totals
    assert (await parts.histories.totals(players[1]))["snakes"].played == 1


async def test_a_result_goes_with_the_last_of_its_accounts_and_a_log_with_its_time(parts, clock):
    players = await parts.guests(2)
    log = parts.played(players)
    await parts.store(log.ended())
    await parts.profiles.delete(players[0])
    clock.advance(31 * 86_400)
    assert await parts.archive.read(log.id) == []
    await parts.archive.purge()
    await parts.documents.purge()
    assert [await parts.rows(each) for each in (archived_matches, accounts, results, totals)] == [0, 1, 1, 1]
    clock.advance(150 * 86_400)
    await parts.documents.purge()
    assert [await parts.rows(each) for each in (accounts, results, result_seats, totals)] == [0] * 4


def test_whoever_leaves_after_coming_home_first_has_won():
    log = Log("abc", tokens=2, play_on=True).play(lambda state: state.placed)
    (first,) = log.state.placed
    other = (first + 1) % 3
    log.add(facts.Leave(first)).add(facts.Leave(other)).play(by=lambda: facts.AUTO)
    placings = result_of(log.id, log.state).placings
    assert (placings[first].won, placings[first].left, placings[other].left) == (True, False, True)


async def test_writes_that_come_together_share_a_transaction_and_a_bad_one_fails_alone(database):
    batches = []

    def write(connection, numbers):
        batches.append(numbers)
        return [6 / number > 2 for number in numbers]

    writes = SharedWrites(database, write)
    assert await asyncio.gather(*map(writes.add, (1, 2, 3))) == [True, True, False]
    assert batches == [[1, 2, 3]]
    first, bad, last = await asyncio.gather(*map(writes.add, (1, 0, 3)), return_exceptions=True)
    assert (first, type(bad), last) == (True, ZeroDivisionError, False)


async def test_unhurried_writes_wait_for_company_only_once_they_come_thick_and_fast(database, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(sharing, "monotonic", lambda: 1000)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    writes = SharedWrites(database, lambda connection, items: [True] * len(items), unhurried=True)
    for number in range(sharing.BURST + 1):
        await writes.add(number)
    assert [wait for wait in waits if wait > 0] == [sharing.GAP]
