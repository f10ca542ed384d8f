"""A player's roll or move, judged against the match's state."""

from dicehall_engine import facts
from dicehall_engine.table import check_turn
from dicehall_server.matches.state import MatchState
from dicehall_server.wire import requests


def decide(player: str, request: requests.Roll | requests.Move, state: MatchState, now: int) -> facts.Fact:
    table, seat = state.need_seat(player)
    on_turn = table.seating.seats[table.position.seat]
    if on_turn and on_turn.owner == player and not on_turn.left:
        seat = table.position.seat
    check_turn(table, seat, request.turn)
    if isinstance(request, requests.Roll):
        return state.roll(request.nonce or "", facts.PLAYER)
    return facts.Move(request.token)
