"""A match's pure state, and what each fact does to it. Times are milliseconds, passed in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from dicehall_engine import arranging, facts
from dicehall_engine.events import last_lap, left, paused, rolled, seated, started, timed_out, unpaused
from dicehall_engine.game import Refusal
from dicehall_engine.games import game_named
from dicehall_engine.last_lap import can_stop, in_last_lap
from dicehall_engine.plugins import make_choice, usual_level
from dicehall_engine.seating import Seat, Seating

if TYPE_CHECKING:
    from collections.abc import Callable

    from dicehall_engine.game import Event, Luck, Position
    from dicehall_engine.gathering import Gathering

    Step = tuple["Table", list[Event]]


SHORTEST_CLOCK = 5


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match's place in a tournament."""

    code: str
    round: int
    table: int


@dataclass(frozen=True, slots=True)
class Setup:
    """What is fixed once play starts."""

    game: str
    players: int
    options: dict[str, Any]
    turn_seconds: float = 0
    private: bool = True
    round: int = 1
    first_turn: int = 1
    commitment: str | None = None
    seed: str | None = None
    hurries: bool = False
    """A seat's second timeout halves its clock, its third leaves a third, and so on."""
    slow: bool = False
    """Its players come and go, so the server rolls for them, and a timeout costs only that decision."""
    fixture: Fixture | None = None

    @property
    def first_seat(self) -> int:
        return (self.round - 1) % self.players


@dataclass(frozen=True, slots=True)
class Table:
    setup: Setup
    seating: Seating
    position: Position
    turn_id: int
    deadline: int | None

    @property
    def unattended(self) -> bool:
        """Whether the open turn is a bot's, auto-play's, or a roll that a slow match makes itself."""
        seat = self.seating.occupant(self.position.seat)
        return seat.bot or seat.auto or _rolls_itself(self.setup, self.position)

    @property
    def seconds(self) -> float:
        """The whole time that the open turn's seat is given."""
        return _seconds(self.setup, self.seating, self.position.seat)

    def with_seating(self, seating: Seating, deadline: int | None) -> Table:
        return Table(self.setup, seating, self.position, self.turn_id, deadline)


def open_table(
    setup: Setup,
    seats: tuple[Seat | None, ...],
    now: int,
    host: int = 0,
    hold: bool = False,
    gathering: Gathering | None = None,
) -> Step:
    """A table with its first occupants. Play starts at once if they fill it, unless it is a lobby."""
    seating = Seating((None,) * setup.players, None, gathering=gathering and gathering.at(now))
    events = []
    for number, seat in enumerate(seats):
        if seat:
            seating = seating.sit(number, seat)
            events.append(seated(number))
    if seating.presiding is None:
        seating = replace(seating, host=host if setup.private and host >= 0 else None)
    table = Table(setup, seating, _first_position(setup), setup.first_turn, None)
    return _after_seating(table, seating, events, not (gathering and gathering.lobby), hold, now)


def apply(table: Table, fact: facts.Fact, now: int) -> Step:
    """The next table and the events that led to it, or a Refusal."""
    return _EFFECTS[type(fact)](table, fact, now)


def check_turn(table: Table, seat: int, turn_id: int) -> None:
    """Refuse a decision that is not for the open turn, or not this seat's to make."""
    if table.seating.status != "playing":
        raise Refusal("stale_turn", f"No turn is open: the match is {table.seating.status}.")
    if turn_id != table.turn_id:
        raise Refusal("stale_turn", f"Turn {turn_id} is not the open turn, which is {table.turn_id}.")
    if seat != table.position.seat:
        raise Refusal("not_your_turn", f"It is the turn of seat {table.position.seat}.")


def bot_token(table: Table, luck: Luck) -> int:
    """The token that a bot, or auto-play, moves on the open turn."""
    level = table.seating.occupant(table.position.seat).level
    return table.position.choose(level or usual_level(game_named(table.setup.game)), luck)


def _first_position(setup: Setup) -> Position:
    return game_named(setup.game).start(setup.players, setup.options, setup.first_seat)


def _rolls_itself(setup: Setup, position: Position) -> bool:
    """A game with no choices would be over at once, so there the players still roll."""
    return setup.slow and not position.movable and bool(game_named(setup.game).levels)


def _seconds(setup: Setup, seating: Seating, number: int) -> float:
    timeouts = seating.timeouts.count(number) if setup.hurries else 0
    if timeouts < 2:
        return setup.turn_seconds
    return min(setup.turn_seconds, max(SHORTEST_CLOCK, int(setup.turn_seconds * 10 / timeouts) / 10))


def _deadline(setup: Setup, seating: Seating, position: Position, now: int) -> int | None:
    if not setup.turn_seconds or seating.status != "playing" or seating.paused or seating.held:
        return None
    if _rolls_itself(setup, position):
        return None
    seat = seating.seats[position.seat]
    if seat is None or seat.bot or seat.auto:
        return None
    return now + int(_seconds(setup, seating, position.seat) * 1000)


def _restarted(table: Table, seating: Seating, now: int) -> Table:
    return table.with_seating(seating, _deadline(table.setup, seating, table.position, now))


def _reseated(table: Table, seating: Seating, now: int) -> Table:
    """A running timer runs on; otherwise the change may start or stop one."""
    deadline = _deadline(table.setup, seating, table.position, now)
    runs_on = table.deadline is not None and deadline is not None
    return table.with_seating(seating, table.deadline if runs_on else deadline)


def _check_playing(table: Table) -> None:
    if table.seating.status != "playing":
        raise Refusal("illegal_move", f"The match is {table.seating.status}, not in play.")


def _check_open(table: Table) -> None:
    _check_playing(table)
    if table.seating.paused:
        raise Refusal("illegal_move", "The host has paused the match.")


def _after_seating(
    table: Table, seating: Seating, events: list[Event], may_start: bool, hold: bool, now: int
) -> Step:
    if may_start and seating.full and seating.status == "waiting":
        held = hold and bool(table.setup.turn_seconds) and not table.setup.slow
        gathering = seating.gathering and seating.gathering.at(now)
        seating = replace(seating, status="playing", held=held, gathering=gathering)
        events.append(started(table.position.seat, table.position.places))
    return _reseated(table, seating, now), events


def _sit(table: Table, fact: facts.Sit, now: int) -> Step:
    seating = table.seating
    events: list[Event] = []
    for seat in fact.seats:
        number = seating.lowest_free()
        seating = seating.sit(number, seat)
        events.append(seated(number))
    return _after_seating(table, seating, events, True, fact.hold, now)


def _take(table: Table, fact: facts.Take, now: int) -> Step:
    lobby = table.seating.need_gathering().lobby
    seating, filled = arranging.take(table.seating, fact.number, fact.seat)
    return _after_seating(table, seating, [seated(number) for number in filled], not lobby, fact.hold, now)


def _swap(table: Table, fact: facts.Swap, now: int) -> Step:
    return table.with_seating(arranging.swap(table.seating, fact.first, fact.second), None), []


def _set_host(table: Table, fact: facts.SetHost, now: int) -> Step:
    return table.with_seating(arranging.hand_on(table.seating, fact.seat, fact.for_good), table.deadline), []


def _stand_up(table: Table, fact: facts.StandUp, now: int) -> Step:
    host = table.seating.host
    if host is None:
        raise Refusal("not_seated", "The host has no seat.")
    return table.with_seating(arranging.stand_up(table.seating, host), None), [left(host, False)]


def _set_rules(table: Table, fact: facts.SetRules, now: int) -> Step:
    seating = arranging.resize(table.seating, fact.players)
    if fact.players != table.setup.players:
        seating = replace(seating, gathering=replace(seating.need_gathering(), lobby=True))
    setup = replace(
        table.setup,
        game=fact.game,
        players=fact.players,
        options=fact.options,
        turn_seconds=fact.turn_seconds,
    )
    return Table(setup, seating, _first_position(setup), table.turn_id, None), []


def _set_room(table: Table, fact: facts.SetRoom, now: int) -> Step:
    before = table.seating.need_gathering()
    after = replace(
        before, name=fact.name, locked=fact.locked, removed=() if fact.readmit else before.removed
    )
    return table.with_seating(replace(table.seating, gathering=after), table.deadline), []


def _leave(table: Table, fact: facts.Leave, now: int) -> Step:
    seating = table.seating
    if fact.removed and seating.status != "waiting":
        raise Refusal("illegal_move", "A player can be removed only before play starts.")
    if fact.removed and seating.gathering and fact.seat in seating.heirs:
        seating = replace(seating, gathering=seating.gathering.barring(seating.occupant(fact.seat).id))
    going = seating.alongside(fact.seat)
    for number in going:
        seating = seating.leave(number)
    return _reseated(table, seating, now), [left(number, fact.removed) for number in going]


def _roll(table: Table, fact: facts.Roll, now: int) -> Step:
    _check_open(table)
    before = table.position
    if before.movable:
        raise Refusal("illegal_move", "The die is already rolled: choose a token to move.")
    position, events = before.roll(fact.die)
    return _decided(table, position, [rolled(before.seat, fact.die, fact.nonce)] + events, fact.by, now)


def _move(table: Table, fact: facts.Move, now: int) -> Step:
    _check_open(table)
    movable = table.position.movable
    if not movable:
        raise Refusal("illegal_move", "There is no token to choose: roll the die.")
    if fact.token not in movable:
        raise Refusal("illegal_move", f"Token {fact.token} cannot move; these can: {list(movable)}.")
    position, events = make_choice(table.position, fact.token)
    return _decided(table, position, events, fact.by, now)


def _decided(table: Table, position: Position, events: list[Event], by: str, now: int) -> Step:
    seating = table.seating
    number = table.position.seat
    occupant = seating.occupant(number)
    if occupant.bot or by != facts.PLAYER:
        events[0]["by"] = facts.BOT if occupant.bot else by
    if by == facts.TIMEOUT:
        seating = seating if table.setup.slow else seating.with_auto(number, True)
        seating = replace(seating, timeouts=seating.timeouts + (number,))
        events = [timed_out(number)] + events
    elif by == facts.PLAYER and occupant.auto:
        seating = seating.with_auto(number, False)
    if seating.held:
        seating = replace(seating, held=False)
    if seating.gathering:
        for event in events:
            if event["type"] == "placed":
                seating = seating.place(event["seat"])
    if table.setup.fixture and by == facts.PLAYER and number not in seating.attended:
        seating = replace(seating, attended=seating.attended + (number,))
    if seating.last_lap:
        position, ending = in_last_lap(table.setup.first_seat, table.position, position)
        events = events + ending
    if position.ranks is not None:
        seating = seating.finish(position.ranks, now)
    deadline = _deadline(table.setup, seating, position, now)
    return Table(table.setup, seating, position, table.turn_id + 1, deadline), events


def _set_auto(table: Table, fact: facts.SetAuto, now: int) -> Step:
    _check_playing(table)
    seating = table.seating
    # A device that is back is back for everyone who shares it.
    for number in [fact.seat] if fact.auto else seating.alongside(fact.seat):
        seating = seating.with_auto(number, fact.auto)
    return _reseated(table, seating, now), []


def _set_paused(table: Table, fact: facts.SetPaused, now: int) -> Step:
    _check_playing(table)
    event = paused() if fact.paused else unpaused()
    return _reseated(table, replace(table.seating, paused=fact.paused), now), [event]


def _start_clock(table: Table, fact: facts.StartClock, now: int) -> Step:
    return _restarted(table, replace(table.seating, held=False), now), []


def _extend_clock(table: Table, fact: facts.ExtendClock, now: int) -> Step:
    return table.with_seating(table.seating, table.deadline and table.deadline + fact.by), []


def _call_time(table: Table, fact: facts.CallTime, now: int) -> Step:
    _check_playing(table)
    if table.seating.last_lap or not table.setup.fixture or not can_stop(table.position):
        raise Refusal("illegal_move", "Time is called once, and only at a tournament's table.")
    return table.with_seating(replace(table.seating, last_lap=True), table.deadline), [last_lap()]


def _ask_rematch(table: Table, fact: facts.AskRematch, now: int) -> Step:
    if table.setup.fixture:
        raise Refusal("illegal_move", "A tournament's table has no rematch.")
    return table.with_seating(table.seating.ask_rematch(fact.seat, now), table.deadline), []


def _next_match(table: Table, fact: facts.NextMatch, now: int) -> Step:
    return table.with_seating(replace(table.seating, next_match=fact.match), table.deadline), []


def _close(table: Table, fact: facts.Close, now: int) -> Step:
    return _restarted(table, replace(table.seating, status="closed", paused=False), now), []


_EFFECTS: dict[type, Callable[[Table, Any, int], Step]] = {
    facts.Sit: _sit,
    facts.Take: _take,
    facts.Swap: _swap,
    facts.SetHost: _set_host,
    facts.StandUp: _stand_up,
    facts.SetRules: _set_rules,
    facts.SetRoom: _set_room,
    facts.Leave: _leave,
    facts.Roll: _roll,
    facts.Move: _move,
    facts.SetAuto: _set_auto,
    facts.SetPaused: _set_paused,
    facts.StartClock: _start_clock,
    facts.ExtendClock: _extend_clock,
    facts.CallTime: _call_time,
    facts.AskRematch: _ask_rematch,
    facts.NextMatch: _next_match,
    facts.Close: _close,
}
