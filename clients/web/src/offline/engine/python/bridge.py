"""The engine as the page's worker calls it: JSON in, JSON out, and no rules of its own.

MicroPython collects garbage only between calls, so long work (restoring a match, reviewing one)
is offered in steps.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from dicehall_engine import facts, view
from dicehall_engine.game import Refusal
from dicehall_engine.games import game_named
from dicehall_engine.seating import Seat
from dicehall_engine.snakes import boards
from dicehall_engine.snakes.game import track_for
from dicehall_engine.snakes.odds import odds
from dicehall_engine.table import Setup, apply, bot_token, open_table

if TYPE_CHECKING:
    from collections.abc import Callable

    from dicehall_engine.game import Json, Luck

DICE = "123456"
TOKENS = "abcd"

_held: dict[int, Any] = {}
"""Tables and reviews in progress, by the handle that the page chose."""


def _luck(seed: int) -> Luck:
    """Lehmer's generator, which gives the same numbers in every Python. Never a source of dice."""
    modulus = 2**31 - 1
    last = seed % (modulus - 1) + 1

    def draw() -> float:
        nonlocal last
        last = last * 48271 % modulus
        return last / modulus

    return draw


def open_match(handle: int, game: str, players: int, options: Json, round: int, seats: list[Json]) -> Json:
    setup = Setup(game, players, game_named(game).settle(players, options, True), private=False, round=round)
    table, events = open_table(setup, tuple([Seat(**seat) for seat in seats]), 0)
    _held[handle] = table
    if any(seat["level"] == "expert" for seat in seats):
        # Loads the network now, so that Expert's first choice is as quick as the rest.
        table.position.chances()
    return {"state": view.state(table), "events": events}


def play(handle: int, decisions: str) -> Json:
    """Play each of `decisions`: a digit is a die, a letter a token. If one is refused, none is played."""
    before = table = _held[handle]
    events = []
    for decision in decisions:
        fact = (
            facts.Roll(DICE.index(decision) + 1) if decision in DICE else facts.Move(TOKENS.index(decision))
        )
        table, happened = apply(table, fact, 0)
        events += happened
    _held[handle] = table
    return {"patch": view.patch(before, table), "events": events}


def choose(handle: int, seed: int) -> int:
    return bot_token(_held[handle], _luck(seed))


def release(handle: int) -> None:
    _held.pop(handle, None)


def usual_rolls(game: str, players: int, options: Json) -> float:
    rules = game_named(game)
    return rules.usual_rolls(players, rules.settle(players, options, True))


def board_odds(jumps: Any, overshoot: str, six_again: bool) -> Json:
    fault = boards.fault(jumps, overshoot)
    options = {"board": "custom", "jumps": jumps, "overshoot": overshoot, "six_again": six_again}
    return {"fault": fault, "odds": None if fault else odds(track_for(options))}


def random_board(seed: int) -> list[list[int]]:
    return boards.random_board(_luck(seed))


def open_review(handle: int, record: Json) -> Json:
    """The steps of a record at once; `advance_review` then works out the chances."""
    from dicehall_engine.review import Review, replay

    steps = replay(record)
    _held[handle] = Review(record)
    return steps


def advance_review(handle: int) -> Json:
    review = _held[handle]
    if not review.done:
        review.advance()
    return {"progress": review.progress, "review": review.result() if review.done else None}


_METHODS: dict[str, Callable[..., object]] = {
    "open_match": open_match,
    "play": play,
    "choose": choose,
    "release": release,
    "usual_rolls": usual_rolls,
    "board_odds": board_odds,
    "random_board": random_board,
    "open_review": open_review,
    "advance_review": advance_review,
}


def call(method: str, arguments: str) -> str:
    try:
        return json.dumps({"value": _METHODS[method](**json.loads(arguments))})
    except Refusal as refusal:
        error = {"code": refusal.code, "message": refusal.message, "reason": refusal.reason}
        return json.dumps({"error": error})
