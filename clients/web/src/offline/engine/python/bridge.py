"""The engine as the page's worker calls it: JSON in, JSON out, and no rules of its own.

MicroPython collects garbage only between calls, so long work (restoring a match, reviewing one)
is offered in steps.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from dicehall_engine import facts, view
from dicehall_engine.game import Refusal
from dicehall_engine.games import TOOLS, game_named
from dicehall_engine.luck import seeded
from dicehall_engine.plugins import chances_of
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, bot_token, open_table

if TYPE_CHECKING:
    from collections.abc import Callable

    from dicehall_engine.game import Json

DICE = "123456"
TOKENS = "abcdefghijklmnopqrstuvwxyz"

_held: dict[int, Any] = {}
"""Tables and reviews in progress, by the handle that the page chose."""


def open_match(handle: int, game: str, players: int, options: Json, round: int, seats: list[Json]) -> Json:
    rules = game_named(game)
    setup = Setup(game, players, rules.settle(players, options, True), private=False, round=round)
    table, events = open_table(setup, tuple([Seat(**seat) for seat in seats]), 0)
    _held[handle] = table
    if any(seat["level"] in rules.levels[-1:] for seat in seats):
        # Loads what the strongest level needs now, so that its first choice is as quick as the rest.
        chances_of(table.position)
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
    return bot_token(_held[handle], seeded(seed))


def release(handle: int) -> None:
    _held.pop(handle, None)


def usual_rolls(game: str, players: int, options: Json) -> float:
    rules = game_named(game)
    return rules.usual_rolls(players, rules.settle(players, options, True))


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
    "open_review": open_review,
    "advance_review": advance_review,
}
_METHODS.update(TOOLS)


def call(method: str, arguments: str) -> str:
    try:
        return json.dumps({"value": _METHODS[method](**json.loads(arguments))})
    except Refusal as refusal:
        error = {"code": refusal.code, "message": refusal.message, "reason": refusal.reason}
        return json.dumps({"error": error})
