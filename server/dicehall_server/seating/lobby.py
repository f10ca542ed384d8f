"""What players ask about a private room's seats, rules and name, judged against the match's state."""

from dataclasses import replace
from hashlib import sha256
from itertools import count

from dicehall_engine import Refusal, arranging, facts
from dicehall_engine.seating import Seat, Seating
from dicehall_engine.table import Table
from dicehall_server.accounts.names import clean_name
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.seating.hosting import (
    check_host,
    check_stand_in,
    chosen_setup,
    need_part,
    someone_is_away,
)
from dicehall_server.wire import requests

LobbyRequest = (
    requests.AddSeat
    | requests.MoveSeat
    | requests.SetBot
    | requests.SetHost
    | requests.StandUp
    | requests.SetRules
    | requests.SetRoom
)


def judge(player: str, request: LobbyRequest, room: Room, state: MatchState) -> facts.Fact | None:
    """None when the room is already as asked."""
    table = need_part(state, player)
    seating, gathering = table.seating, table.seating.need_gathering()
    if state.continued:
        raise Refusal("illegal_move", "This round is over, and the room has gone on to the next.")
    match request:
        case requests.AddSeat(name=name, seat=number):
            state.need_seat(player)
            number = seating.lowest_free() if number is None else number
            companion = _companion(player, name, seating)
            arranging.check_available(seating, number, companion.id)
            return facts.Take(number, companion, someone_is_away(room))
        case requests.MoveSeat(seat=number, to=to):
            if number not in seating.seats_of(player) or to in set(seating.humans) - {
                *seating.seats_of(player)
            }:
                check_host(table, player, or_away=room)
            seating.occupant(number)
            return None if number == to else facts.Swap(number, to)
        case requests.SetBot():
            check_host(table, player, or_away=room)
            return _set_bot(table, request, someone_is_away(room))
        case requests.SetHost(seat=number):
            check_host(table, player)
            return None if number == seating.host else facts.SetHost(number, for_good=_owns(seating, player))
        case requests.StandUp():
            check_host(table, player)
            return None if seating.presiding else facts.StandUp()
        case requests.SetRules():
            check_host(table, player, or_away=room)
            setup = chosen_setup(request, table.setup.turn_seconds)
            return facts.SetRules(setup.game, setup.players, setup.options, setup.turn_seconds)
        case requests.SetRoom(name=title, locked=locked, readmit=readmit):
            check_stand_in(table, player, room)
            if title is not None:
                check_host(table, player)
            wanted = facts.SetRoom(
                gathering.name if title is None else clean_name(title),
                gathering.locked if locked is None else locked,
                readmit and bool(gathering.removed),
            )
            return None if wanted == facts.SetRoom(gathering.name, gathering.locked) else wanted


def _owns(seating: Seating, player: str) -> bool:
    owner = seating.need_gathering().owner
    return owner is None or owner.id == player


def _companion(player: str, typed: str, seating: Seating) -> Seat:
    """The same name beside the same player is the same person, so their score adds up over the evenings."""
    name = clean_name(typed)
    if not name:
        raise Refusal("bad_message", "The field `name` needs something visible.")
    ids = (f"beside-{sha256(f'{player} {n} {name.casefold()}'.encode()).hexdigest()[:16]}" for n in count())
    here = {seat.id for seat in seating.seats if seat}
    return Seat(next(id for id in ids if id not in here), name, owner=player)


def _set_bot(table: Table, request: requests.SetBot, hold: bool) -> facts.Take:
    seating = table.seating
    arranging.check_waiting(seating)
    arranging.check_number(seating, request.seat)
    level, sitting = bot_level(table.setup.game, request.level), seating.seats[request.seat]
    if sitting and sitting.bot:
        return facts.Take(request.seat, replace(sitting, level=level, keeps=None), hold)
    return facts.Take(request.seat, bots(1, level, seating.seats)[0], hold)
