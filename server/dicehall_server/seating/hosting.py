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
