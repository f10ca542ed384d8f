"""A tournament as clients see it."""

from typing import Annotated, Any

from msgspec import Struct

from dicehall_server.tournaments.books import Book
from dicehall_server.tournaments.progress import Phase, TournamentStatus
from dicehall_server.tournaments.records import EntryState, Pairing
from dicehall_server.tournaments.standings import Entrant, TieBreak, tie_breaks
from dicehall_server.tournaments.terms import Format, Latecomers
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.shapes import GameName, Options, Person


class BestPlayer(Struct):
    id: str
    name: str
    loss: float


class OwnPart(Struct):
    """`match` and `table` are the player's in this round, and `playing` says that it has no result yet."""

    organiser: bool
    entrant: Entrant | None
    state: EntryState | None
    match: str | None
    table: int | None
    playing: bool


class Tournament(Struct, kw_only=True):
    """`until` is when the phase ends. While the tournament is paused, `remaining` stands in for it."""

    code: str
    version: int
    now: int
    name: str
    public: bool
    organiser: Person | None
    game: GameName
    players: int
    options: Annotated[dict[str, Any], Shape(Options)]
    format: Format
    final: bool
    rounds: int
    round_seconds: float
    break_seconds: float
    turn_seconds: float
    latecomers: Latecomers
    status: TournamentStatus
    phase: Phase
    round: int
    is_final: bool
    paused: bool
    ending: bool
    held: bool
    until: int | None
    remaining: int | None
    entrants: int
    tables: int
    tables_playing: int
    tie_breaks: list[TieBreak]
    through: int | None
    standings: list[Entrant]
    applicants: list[Person]
    removed: list[Person]
    best_play: BestPlayer | None
    best_play_pending: bool
    me: OwnPart | None


def view(book: Book, player: str | None, top: int, now: int) -> Tournament:
    tournament, best = book.tournament, book.best
    terms, progress = tournament.terms, tournament.progress
    tables = [each for each in book.tables if each.round == progress.round]
    active = sum(entry.active for entry in book.entries.values())
    organises = player is not None and player == tournament.organiser
    private = book.entries.values() if organises else ()

    def people(state: EntryState) -> list[Person]:
        return [
            Person(id=each.player, name=each.name) for each in private if each.state == state and each.name
        ]

    return Tournament(
        code=tournament.code,
        version=tournament.version,
        now=now,
        name=terms.name,
        public=tournament.public,
        organiser=Person(id=tournament.organiser, name=book.organiser_name or "")
        if tournament.organiser
        else None,
        game=terms.game,
        players=terms.players,
        options=terms.options,
        format=terms.format,
        final=terms.final,
        rounds=_rounds(book, active, len(tables)),
        round_seconds=terms.limit_for(active),
        break_seconds=terms.break_seconds,
        turn_seconds=terms.turn_seconds,
        latecomers=tournament.latecomers,
        status=progress.status,
        phase=progress.phase,
        round=progress.round,
        is_final=progress.final,
        paused=progress.paused,
        ending=progress.ending,
        held=progress.held,
        until=None if progress.paused or progress.held else progress.until,
        remaining=max(progress.until - progress.paused_at, 0)
        if progress.until and progress.paused_at
        else None,
        entrants=len(book.standings),
        tables=len(tables),
        tables_playing=sum(each.scores is None for each in tables),
        tie_breaks=tie_breaks(terms),
        through=terms.through if terms.knockout else None,
        standings=book.standings[:top],
        applicants=people("applying"),
        removed=people("removed"),
        best_play=BestPlayer(best.id, best.name, best.loss or 0) if best else None,
        best_play_pending=any(each.judge_at for each in book.tables),
        me=None if player is None else _own_part(book, player, tables),
    )


def _rounds(book: Book, active: int, tables: int) -> int:
    terms, progress = book.tournament.terms, book.tournament.progress
    if not terms.knockout:
        return terms.rounds_for(active)
    if book.tournament.closed:
        return progress.round
    return progress.round + terms.rounds_for(tables * terms.through if progress.in_round else active)


def _own_part(book: Book, player: str, tables: list[Pairing]) -> OwnPart:
    entry = book.entries.get(player)
    table = next((each for each in tables if player in each.players), None)
    return OwnPart(
        organiser=player == book.tournament.organiser,
        entrant=next((each for each in book.standings if each.id == player), None),
        state=entry.state if entry else None,
        match=table.match if table else None,
        table=table.number if table else None,
        playing=table is not None and table.scores is None,
    )
