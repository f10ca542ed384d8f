"""Who may run a private room, and what they may set it to."""

from dataclasses import replace

from dicehall_engine import Refusal, game_named
from dicehall_engine.table import Setup, Table
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState, not_seated
from dicehall_server.wire import requests

SHORTEST_TURN, LONGEST_TURN = 5, 300


def need_part(state: MatchState, player: str) -> Table:
    if not state.takes_part(player):
        raise not_seated()
    return state.need_table()


def check_host(table: Table, player: str, or_away: Room | None = None) -> None:
    """What would otherwise leave a table stuck, anyone may do while the host is away.

    The host of a slow match is nearly always away, and comes back."""
    host, or_away = table.seating.hosting, None if table.setup.slow else or_away
    if table.setup.fixture:
        raise Refusal("not_host", "A tournament's table has no host.")
    if host is None:
        raise Refusal("not_host", "A public match has no host.")
    if host.id != player and not (or_away and not or_away.audience.presence.host_is_here(table.seating)):
        raise Refusal("not_host", "Only the room's host can do that.")


def check_stand_in(table: Table, player: str, room: Room) -> None:
    """For what is the host's alone while they have a seat. A room's owner hosts each new evening, even one
    that they never come to, so the players may do it while a host with no seat is away."""
    check_host(table, player, or_away=room if table.seating.presiding else None)


def check_may_remove(table: Table, player: str, number: int, room: Room) -> None:
    """A newcomer must not be able to turn the family out while its host is away."""
    seating = table.seating
    if any(seat and seat.bot for seat in seating.seats[number : number + 1]):
        check_host(table, player, or_away=room)
        return
    check_stand_in(table, player, room)
    standing_in = seating.presiding and not seating.presides(player)
    if standing_in and seating.need_gathering().came_before(seating.occupant(number).player, player):
        raise Refusal("not_host", "Only the room's host can remove someone who came here before you.")


def someone_is_away(room: Room) -> bool:
    return bool(room.audience.presence.away(room.state.need_table().seating))


def chosen_setup(request: requests.Create | requests.SetRules, usual_seconds: float) -> Setup:
    options = game_named(request.game).settle(request.players, request.options or {}, True)
    setup, seconds = Setup(request.game, request.players, options, usual_seconds), request.turn_seconds
    if seconds and not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        allowed = (
            f"{SHORTEST_TURN} to {LONGEST_TURN}, 0 for no timer, or 3600 to 259200 for a new turn-a-day match"
        )
        raise Refusal("bad_options", f"The field `turn_seconds` is {allowed}, not {seconds:g}.")
    return setup if seconds is None else replace(setup, turn_seconds=seconds)
