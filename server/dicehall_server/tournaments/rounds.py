"""From one round to the next. Each step is part of a transaction that holds the tournament's row, and a
table's key is its round and number, so no round is paired twice."""

import random
from collections import Counter

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from dicehall_server.matches.rooms import new_match_id
from dicehall_server.runtime.clock import SECOND
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.tournaments import records
from dicehall_server.tournaments.pairing import Past, pair
from dicehall_server.tournaments.progress import LONGEST_PAUSE
from dicehall_server.tournaments.records import Pairing, Stored
from dicehall_server.tournaments.standings import standings
from dicehall_server.tournaments.tables import tournament_tables

ABSENCES = 2
"""Rounds in a row after which an absent entrant is dropped."""
HELD_FOR = 5 * SECOND


def move_on(connection: Connection, locked: Stored, now: int, withheld: bool) -> None:
    """Does all that is due in the database. While new matches are `withheld`, no round begins."""
    progress = locked.progress
    if progress.paused_at is not None and now >= progress.paused_at + LONGEST_PAUSE:
        progress.end(now)
    if progress.in_round and not progress.playing:
        _close_round(connection, locked, now)
    if not progress.time_is_up(now):
        return
    if progress.in_round:
        progress.call_time()
    elif withheld:
        progress.held, progress.until = True, now + HELD_FOR
    else:
        open_round(connection, locked, now)


def open_round(connection: Connection, locked: Stored, now: int) -> None:
    terms, progress = locked.terms, locked.progress
    entries, earlier = records.entries(connection, locked.code), records.pairings(connection, locked.code)
    active = [entry.player for entry in entries if entry.active]
    if not _goes_on(locked, len(active)):
        progress.ending = not progress.round
        progress.finish()
        return
    final = len(active) <= terms.players if terms.knockout else progress.round == terms.rounds
    if final:
        able = set(active)
        tables = [
            [each.id for each in standings(locked, entries, earlier) if each.id in able][: terms.players]
        ]
        if not earlier:
            random.shuffle(tables[0])
    else:
        past = Past((table.players for table in earlier), terms.players)
        tables = pair(active, terms.players, past, random.Random())

    limit = terms.limit_for(len(active))
    locked.terms = replace(terms, round_seconds=limit)
    progress.phase, progress.round, progress.final = "round", progress.round + 1, final
    progress.playing, progress.until, progress.held = len(tables), now + int(limit * SECOND), False
    progress.seated, progress.visit_at, progress.busy_until = False, None, 0
    progress.orders += 1
    level = bot_level(terms.game, None)
    rows = [
        {
            "code": locked.code,
            "round": progress.round,
            "number": number,
            "match_id": new_match_id(),
            "players": players,
            "bots": msgspec.to_builtins(bots(terms.players - len(players), level)),
        }
        for number, players in enumerate(tables, 1)
    ]
    connection.execute(tournament_tables.insert(), rows)


def _goes_on(tournament: Stored, active: int) -> bool:
    """Someone who is left alone plays out their rounds against bots, but no final."""
    terms, progress = tournament.terms, tournament.progress
    alone_will_do = not terms.knockout and 0 < progress.round < terms.rounds
    return not tournament.closed and active >= (1 if alone_will_do else 2)


def _close_round(connection: Connection, locked: Stored, now: int) -> None:
    code, progress = locked.code, locked.progress
    entries, tables = records.entries(connection, code), records.pairings(connection, code)
    active = {entry.player for entry in entries if entry.active}
    absences = Counter(
        player
        for table in tables
        if table.round > progress.round - ABSENCES
        for player, score in zip(table.players, table.scores or (), strict=False)
        if score.absent
    )
    dropped = [player for player in active if absences[player] == ABSENCES]
    records.set_state(connection, code, dropped, "dropped")
    active.difference_update(dropped)
    if locked.terms.knockout:
        ranks = {each.id: each.rank for each in standings(locked, entries, tables)}
        through = 1 if progress.final else locked.terms.through
        latest = [table for table in tables if table.round == progress.round]
        out = [player for table in latest for player in _finishers(table, active, ranks)[through:]]
        records.set_state(connection, code, out, "out")
        active.difference_update(out)
    if _goes_on(locked, len(active)):
        began = now if progress.paused_at is None else progress.paused_at
        progress.phase, progress.until = "break", began + int(locked.terms.break_seconds * SECOND)
    else:
        progress.finish()


def _finishers(table: Pairing, active: set[str], ranks: dict[str, int]) -> list[str]:
    """A table's people who are still in, best first. The standings part those who were level."""
    at_table = {player: score.rank for player, score in zip(table.players, table.scores or (), strict=False)}
    return sorted(active.intersection(at_table), key=lambda player: (at_table[player], ranks[player]))
