"""The first record of a new match."""

import secrets
from dataclasses import replace

from dicehall_engine import Refusal, dice, facts, game_named
from dicehall_engine.plugins import usual_level
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup
from dicehall_server.accounts.names import friendly_name
from dicehall_server.matches.records import Opening
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime import metrics
from dicehall_server.seating.claims import Standing


def seeded(setup: Setup) -> Setup:
    seed = secrets.token_bytes(32)
    return replace(setup, seed=seed.hex(), commitment=dice.commitment(seed).hex())


def bot_level(game: str, asked: str | None) -> str | None:
    levels = game_named(game).levels
    if levels and asked is not None and asked not in levels:
        raise Refusal("bad_options", f"The field `level` is one of {', '.join(levels)}.")
    return (asked or usual_level(game_named(game))) if levels else None


def bots(count: int, level: str | None) -> tuple[Seat, ...]:
    names: set[str] = set()
    while len(names) < count:
        names.add(f"{friendly_name().split()[1]} Bot")
    return tuple(Seat(f"bot-{secrets.token_hex(4)}", name, bot=True, level=level) for name in names)


async def open_match(room: Room, opening: Opening) -> bool:
    """False if one of its claims was voided first."""

    def judge(state: MatchState, now: int) -> Opening | None:
        return opening if state.table is None and state.voided.isdisjoint(opening.claims) else None

    opened = await room.ask(judge)
    metrics.matches_opened.inc(opened)
    return opened


async def leave_finished(standing: Standing) -> None:
    """Queueing or sitting elsewhere is leaving: a rematch no longer waits for this player."""

    def judge(state: MatchState, now: int) -> facts.Leave | None:
        seat = state.seat_of(standing.player)
        return (
            facts.Leave(seat)
            if seat is not None and state.status == "finished" and not state.agreed
            else None
        )

    if standing.room:
        await standing.room.ask(judge)
