"""How a room's next match is laid out: as a rematch that starts at once, or as a lobby."""

from dataclasses import replace

from dicehall_engine import Refusal, arranging
from dicehall_engine.gathering import EVENING_BREAK, Person
from dicehall_engine.seating import Seat, Seating
from dicehall_server.matches.records import Opening
from dicehall_server.matches.state import MatchState
from dicehall_server.seating.bots import bot_level, bots
from dicehall_server.seating.seater import Reservation


def layout(before: MatchState, now: int, holding: list[Reservation]) -> Opening | None:
    """Everyone keeps their seat. Bots keep the seats of those who are not back yet."""
    lobby = bool(before.agreed and before.agreed.lobby)
    if not holding and not lobby:
        return None
    old, people = before.need_table(), {each.seat.id: each.seat for each in holding}
    setup, seating = old.setup, old.seating
    absent = [seat for seat in seating.seats if seat and not seat.bot and seat.player not in people]
    stand_ins = iter(bots(len(absent), bot_level(setup.game, None), seating.seats))
    same_evening = _same_evening(before, now)

    def successor(seat: Seat | None) -> Seat | None:
        if seat is None:
            return None
        if seat.bot:
            return None if lobby and seat.keeps else seat
        person = replace(seat, auto=False, left=False)
        if seat.player in people:
            return people.get(seat.id, person)
        if lobby and (seat.left or not same_evening):
            return None
        return replace(next(stand_ins), keeps=person)

    seats = tuple(map(successor, seating.seats))
    staying = {seat.id: number for number, seat in enumerate(seats) if seat and seat.id in people}
    host = _host(seating, same_evening)
    presiding = host if host and host.id not in staying and (lobby or seating.presides(host.id)) else None
    played = old.turn_id != setup.first_turn
    return Opening(
        replace(setup, round=setup.round + played, first_turn=old.turn_id + 1),
        seats,
        code=before.code,
        host=staying.get(host.id if host else "", min(staying.values(), default=-1)),
        origin=before.origin,
        gathering=seating.gathering and replace(seating.gathering, lobby=lobby, presiding=presiding),
    )


def check_coming_free(before: MatchState, number: int, player: str, now: int) -> None:
    """Whoever is still looking at the result has not given their seat up."""
    seating = before.need_table().seating
    arranging.check_number(seating, number)
    if number in seating.humans and number not in seating.seats_of(player) and _same_evening(before, now):
        raise Refusal("room_full", f"Seat {number} is taken.")


def _same_evening(before: MatchState, now: int) -> bool:
    return now - before.active_at < EVENING_BREAK


def _host(seating: Seating, same_evening: bool) -> Person | None:
    owner = seating.gathering.owner if seating.gathering else None
    still_here = seating.presiding or seating.host in seating.humans
    return seating.hosting if same_evening and still_here else owner or seating.hosting
