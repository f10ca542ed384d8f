"""How people come to sit as they do: chosen seats, the host's role, and a change of size."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from dicehall_engine.game import Refusal

if TYPE_CHECKING:
    from dicehall_engine.seating import Seat, Seating


def check_waiting(seating: Seating) -> None:
    if seating.status != "waiting":
        raise Refusal("illegal_move", "That can be done only before play starts.")


def check_number(seating: Seating, number: int) -> None:
    if not 0 <= number < len(seating.seats):
        raise Refusal("not_found", f"The seats here are 0 to {len(seating.seats) - 1}, not {number}.")


def check_available(seating: Seating, number: int, player: str) -> None:
    _check_vacant(seating, number, player)
    if number in seating.finished_bots:
        raise Refusal("room_full", f"The bot in seat {number} has finished. You can watch the rest.")


def _check_vacant(seating: Seating, number: int, player: str) -> None:
    """A seat that was left in play is its own player's alone, and the only one that they can have."""
    check_number(seating, number)
    if seating.over:
        raise Refusal("room_full", f"This match is {seating.status}.")
    for other, seat in enumerate(seating.seats):
        if seat and seat.left and seat.id == player and other != number:
            raise Refusal("room_full", f"Your own seat, number {other}, is still there for you.")
    sitting = seating.seats[number]
    if sitting and not sitting.bot and not (sitting.left and sitting.id == player):
        raise Refusal("room_full", f"Seat {number} is taken.")


def kept_for(seating: Seating, player: str) -> int | None:
    """The seat that the player left, or that a bot keeps for them."""
    for number, seat in enumerate(seating.seats):
        absent = seat and (seat if seat.left else seat.keeps)
        if absent and absent.id == player and number not in seating.finished_bots:
            return number
    return None


def take(seating: Seating, number: int, newcomer: Seat) -> tuple[Seating, list[int]]:
    """Also gives the seats that were filled."""
    _check_vacant(seating, number, newcomer.id)
    seating, filled = seating.sit(number, newcomer), [number]
    for other, seat in enumerate(seating.seats):
        absent = seat and (seat if seat.left else seat.keeps)
        if seat and absent and absent.owner == newcomer.id and other not in seating.finished_bots:
            seating = seating.with_seat(other, replace(absent, left=False, auto=False))
            filled.append(other)
        elif seat and absent and absent.id == newcomer.id:
            # They chose another seat than the one that was kept.
            waiting = seating.status == "waiting"
            seating = seating.with_seat(other, None if waiting else replace(seat, keeps=None))
    return seating, filled


def swap(seating: Seating, first: int, second: int) -> Seating:
    check_waiting(seating)
    check_number(seating, first)
    check_number(seating, second)
    host = second if seating.host == first else first if seating.host == second else seating.host
    swapped = seating.with_seat(first, seating.seats[second]).with_seat(second, seating.seats[first])
    return replace(swapped, host=host)


def hand_on(seating: Seating, number: int, for_good: bool) -> Seating:
    heir = seating.occupant(number)
    if number not in seating.heirs:
        raise Refusal("illegal_move", "The host must be a person who is here on a device of their own.")
    if for_good:
        seating = replace(seating, gathering=replace(seating.need_gathering(), owner=heir.person))
    return seating.with_host(number)


def stand_up(seating: Seating, host: int) -> Seating:
    check_waiting(seating)
    if len(seating.alongside(host)) > 1:
        raise Refusal("illegal_move", "Others play on your device, so you need a seat too.")
    return seating.with_seat(host, None).with_host(None, seating.occupant(host).person)


def resize(seating: Seating, size: int) -> Seating:
    """A smaller table loses its free seats first, then its bots. Those who stay keep their order."""
    check_waiting(seating)
    people = len(seating.humans)
    if people > size:
        raise Refusal(
            "bad_options", f"{people} people are seated, so the table needs {people} seats or more."
        )
    seats = list(seating.seats) + [None] * (size - len(seating.seats))
    while len(seats) > size:
        free = [number for number, seat in enumerate(seats) if seat is None]
        bots = [number for number, seat in enumerate(seats) if seat and seat.bot]
        del seats[(free or bots)[-1]]
    host = None if seating.host is None else seats.index(seating.seats[seating.host])
    return replace(seating, seats=tuple(seats), host=host)
