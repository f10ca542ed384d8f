"""Takes a table's result, in the transaction that archives its match, which happens exactly once."""

from collections import defaultdict

import msgspec
from sqlalchemy import Connection

from dicehall_engine.ludo.game import Ludo
from dicehall_server.matches.results import Abandonment, MatchResult
from dicehall_server.runtime.clock import Clock
from dicehall_server.tournaments import records
from dicehall_server.tournaments.records import Score
from dicehall_server.tournaments.standings import scores
from dicehall_server.tournaments.tables import tournament_tables

Ended = MatchResult | Abandonment

_table = tournament_tables.c


def score_tables(clock: Clock, connection: Connection, ended: list[Ended]) -> None:
    by_code: defaultdict[str, list[Ended]] = defaultdict(list)
    for match in ended:
        if match.setup.fixture:
            by_code[match.setup.fixture.code].append(match)
    # In one order, so that two processes cannot wait for each other's rows.
    for code, matches in sorted(by_code.items()):
        if locked := records.find(connection, code, lock=True):
            for match in matches:
                locked.progress.playing -= _score(connection, match, clock.now())
            records.save(connection, locked, clock.now())


def _score(connection: Connection, match: Ended, now: int) -> int:
    """1 if the table had no result before."""
    fixture = match.setup.fixture
    assert fixture
    judged = isinstance(match, MatchResult) and match.setup.game == Ludo.name
    unscored = tournament_tables.update().where(
        _table.code == fixture.code,
        _table.round == fixture.round,
        _table.number == fixture.table,
        _table.scores.is_(None),
    )
    values = {"scores": msgspec.to_builtins(_scores(match)), "judge_at": now if judged else None}
    return connection.execute(unscored, values).rowcount


def _scores(match: Ended) -> list[Score]:
    """A table that staff closed leaves everyone level who was still at it."""
    if isinstance(match, Abandonment):
        seats = range(len(match.seats))
        return scores([1] * len(seats), [seat in match.gone for seat in seats], [False] * len(seats))
    placings = match.placings
    return scores(
        [each.rank for each in placings], [each.left for each in placings], [each.absent for each in placings]
    )
