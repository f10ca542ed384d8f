"""A tournament's rows as values. Everything here runs in a database thread."""

import logging
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Row, func, select

from dicehall_engine import Refusal
from dicehall_engine.seating import Seat
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.database.schema import insert_into
from dicehall_server.tournaments.progress import Progress
from dicehall_server.tournaments.tables import tournament_entries, tournament_tables, tournaments
from dicehall_server.tournaments.terms import Latecomers, Terms

log = logging.getLogger(__name__)

T = TypeVar("T")

FORMAT = 1
"""The first item of `terms` and of `progress`. It stands for the tournament's other rows too."""

CODE_LENGTH = 7
"""One more than a room's, so that a client can tell what a typed code is for."""

EntryState = Literal["in", "out", "dropped", "withdrawn", "applying", "removed"]
UNLISTED = ("applying", "removed")

_row, _entry, _table = tournaments.c, tournament_entries.c, tournament_tables.c


class Stored(Struct):
    code: str
    organiser: str | None
    public: bool
    terms: Terms
    progress: Progress
    version: int

    @property
    def closed(self) -> bool:
        """Whether no further round will begin."""
        terms, progress = self.terms, self.progress
        all_begun = not terms.knockout and progress.round >= terms.rounds + terms.final
        return all_begun or progress.final or progress.ending or progress.phase == "over"

    @property
    def latecomers(self) -> Latecomers:
        """The rule in force. To come into a knockout late is to skip rounds, which takes an organiser."""
        wished = self.terms.latecomers
        rule = "ask" if wished == "welcome" and self.terms.knockout else wished
        return "refuse" if rule == "ask" and self.organiser is None else rule


class Entry(Struct, frozen=True):
    player: str
    name: str | None
    """None once the account has gone."""
    state: EntryState
    lot: int

    @property
    def active(self) -> bool:
        return self.state == "in" and self.name is not None


class Score(Struct, frozen=True, array_like=True):
    rank: int
    points: float
    absent: bool
    left: bool


class Pairing(Struct, frozen=True):
    """A table of one round. Its bots sit after its players, and `scores` and `losses` go by seat."""

    round: int
    number: int
    match: str
    players: list[str]
    bots: list[Seat]
    scores: list[Score] | None
    losses: list[float | None] | None
    judge_at: int | None


def no_tournament() -> Refusal:
    return Refusal("not_found", "No tournament has that code. It may have expired.")


def insert(connection: Connection, new: Stored, occasion: str | None, now: int) -> bool:
    """False if the code or the occasion is taken."""
    values = {"code": new.code, "organiser_id": new.organiser, "occasion": occasion} | _columns(new, now)
    return bool(
        connection.execute(insert_into(connection, tournaments).on_conflict_do_nothing(), values).rowcount
    )


def find(connection: Connection, code: str, lock: bool = False) -> Stored | None:
    query = select(tournaments).where(_row.code == code)
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    return None if row is None else stored_in(row)


def read(connection: Connection, code: str, lock: bool = False) -> Stored:
    if found := find(connection, code, lock):
        return found
    raise no_tournament()


def stored_in(row: Row[Any]) -> Stored:
    terms, progress = _decoded(row.terms, Terms), _decoded(row.progress, Progress)
    return Stored(row.code, row.organiser_id, row.occasion is not None, terms, progress, row.version)


def save(connection: Connection, locked: Stored, now: int, shown: bool = True) -> None:
    """What is not `shown` leaves the version alone, so that nobody is told to look again."""
    locked.version += shown
    connection.execute(tournaments.update().where(_row.code == locked.code), _columns(locked, now))
    if locked.closed:
        # Nobody is left waiting to be admitted to nothing.
        connection.execute(
            tournament_entries.delete().where(_entry.code == locked.code, _entry.state == "applying")
        )


def entries(connection: Connection, code: str, *conditions: ColumnElement[bool]) -> list[Entry]:
    """In the order of entry."""
    query = (
        select(_entry.player, func.coalesce(_entry.given_name, accounts.c.name), _entry.state, _entry.lot)
        .outerjoin_from(tournament_entries, accounts)
        .where(_entry.code == code, *conditions)
        .order_by(_entry.number)
    )
    return [Entry(*row) for row in connection.execute(query).all()]


def set_state(connection: Connection, code: str, players: list[str], state: EntryState) -> None:
    if players:
        theirs = tournament_entries.update().where(_entry.code == code, _entry.player.in_(players))
        connection.execute(theirs, {"state": state})


def pairings(connection: Connection, code: str, *conditions: ColumnElement[bool]) -> list[Pairing]:
    columns = [column for column in _table if column is not _table.code]
    query = select(*columns).where(_table.code == code, *conditions).order_by(_table.round, _table.number)
    return [
        msgspec.convert(dict(zip(Pairing.__struct_fields__, row, strict=True)), Pairing)
        for row in connection.execute(query).all()
    ]


def _columns(stored: Stored, now: int) -> dict[str, Any]:
    return {
        "status": stored.progress.status,
        "terms": msgspec.to_builtins([FORMAT, stored.terms]),
        "progress": msgspec.to_builtins([FORMAT, stored.progress]),
        "version": stored.version,
        "due": stored.progress.due,
        "changed_at": now,
    }


def _decoded(value: list[Any], shape: type[T]) -> T:
    if value[0] > FORMAT:
        log.error("A tournament is in format %d, from a newer Dicehall", value[0])
        raise Unavailable
    return msgspec.convert(value[1], shape)
