"""A table as clients see it: the wire's `state`, and patches between two states."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.plugins import turn_of

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.gathering import Gathering
    from dicehall_engine.seating import Seat
    from dicehall_engine.table import Table


def state(table: Table) -> Json:
    return _state(table, [_seat(seat) if seat else None for seat in table.seating.seats])


def _state(table: Table, seats: list[Json | None]) -> Json:
    setup, seating = table.setup, table.seating
    shown: Json = {
        "game": setup.game,
        "players": setup.players,
        "options": setup.options,
        "turn_seconds": setup.turn_seconds if setup.turn_seconds % 1 else int(setup.turn_seconds),
        "host": seating.host,
        "status": seating.status,
        "paused": seating.paused,
        "round": setup.round,
        "seats": seats,
        "positions": table.position.places,
        "turn": _turn(table),
        "ranks": table.position.ranks,
        "commitment": setup.commitment,
        "seed": setup.seed if seating.over else None,
        "rematch": seating.rematch,
        "next_match": seating.next_match,
    }
    if seating.forfeited:
        shown["forfeited"] = seating.forfeited
    if setup.slow:
        shown["slow"] = True
    if setup.fixture:
        fixture = setup.fixture
        shown["tournament"] = {"code": fixture.code, "round": fixture.round, "table": fixture.table}
        shown["last_lap"] = seating.last_lap
    if seating.gathering:
        shown["room"] = room(seating.gathering)
        if seating.finished_bots and not seating.over:
            shown["room"]["finished_bots"] = seating.finished_bots
    return shown


def room(gathering: Gathering) -> Json:
    host = gathering.presiding
    return {
        "name": gathering.name,
        "lobby": gathering.lobby,
        "locked": gathering.locked,
        "removed": len(gathering.removed),
        "host": {"id": host.id, "name": host.name} if host else None,
        "score": [
            {"id": each.id, "name": each.name, "bot": each.bot, "wins": each.wins, "played": each.played}
            for each in gathering.score
        ],
    }


def patch(before: Table, after: Table) -> Json:
    """The top-level fields of `state` that differ."""
    if after.seating is before.seating and after.turn_id != before.turn_id:
        # Nearly every update is a plain decision, which can change only these two.
        places = after.position.places
        if places == before.position.places:
            return {"turn": _turn(after)}
        return {"positions": places, "turn": _turn(after)}
    if after.seating.seats is before.seating.seats:
        old, new = _state(before, []), _state(after, [])
    else:
        old, new = state(before), state(after)
    return {name: value for name, value in new.items() if value != old.get(name)}


def _turn(table: Table) -> Json | None:
    if table.seating.status != "playing":
        return None
    turn = turn_of(table.position)
    turn["id"] = table.turn_id
    turn["seat"] = table.position.seat
    turn["deadline"] = table.deadline
    if table.seating.timeouts and table.seconds != table.setup.turn_seconds:
        turn["seconds"] = table.seconds
    return turn


def _seat(seat: Seat) -> Json:
    shown: Json = {
        "id": seat.id,
        "name": seat.name,
        "bot": seat.bot,
        "auto": seat.auto,
        "left": seat.left,
        "level": seat.level,
        "look": {"die": seat.die, "token": seat.token},
    }
    if seat.program:
        shown["program"] = True
    if seat.owner:
        shown["owner"] = seat.owner
    if seat.keeps:
        shown["kept_for"] = {"id": seat.keeps.id, "name": seat.keeps.name, "player": seat.keeps.player}
    return shown
