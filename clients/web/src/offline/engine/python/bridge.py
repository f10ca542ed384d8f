"""The engine as the page's worker calls it: JSON in, JSON out, and no rules of its own.

MicroPython collects garbage only between calls, so long work (restoring a match, reviewing one,
a bot's choice) is offered in steps.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from dicehall_engine import advice, facts, view
from dicehall_engine.game import Refusal
from dicehall_engine.games import TOOLS, game_named
from dicehall_engine.luck import seeded
from dicehall_engine.ludo import bots
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.plugins import chances_of, ponders
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, bot_token, open_table

if TYPE_CHECKING:
    from collections.abc import Callable

    from dicehall_engine.game import Json

SCORED_AT_ONCE = 4
DICE = "123456"
TOKENS = "abcdefghijklmnopqrstuvwxyz"

_held: dict[int, Any] = {}
"""Tables and reviews in progress, by the handle that the page chose."""
_pondering: dict[int, Any] = {}
"""By a table's handle, the position that a bot is thinking about, and its search."""


def open_match(handle: int, game: str, players: int, options: Json, round: int, seats: list[Json]) -> Json:
    rules = game_named(game)
    setup = Setup(game, players, rules.settle(players, options, True), private=False, round=round)
    table, events = open_table(setup, tuple([Seat(**seat) for seat in seats]), 0)
    _held[handle] = table
    if any(seat["level"] in rules.levels[-2:] for seat in seats):
        # Loads what the strongest levels need now, so that their first choice is as quick as the rest.
        chances_of(table.position)
    if game == Ludo.name and any(ponders(rules, seat["level"]) for seat in seats):
        bots.master()
    return {"state": view.state(table), "events": events}


def _fact(decision: str) -> facts.Roll | facts.Move:
    return facts.Roll(DICE.index(decision) + 1) if decision in DICE else facts.Move(TOKENS.index(decision))


def play(handle: int, decisions: str) -> Json:
    """Play each of `decisions`: a digit is a die, a letter a token. If one is refused, none is played."""
    before = table = _held[handle]
    events = []
    for decision in decisions:
        table, happened = apply(table, _fact(decision), 0)
        events += happened
    _held[handle] = table
    return {"patch": view.patch(before, table), "events": events}


def choose(handle: int, seed: int) -> int | None:
    """None while the bot is still thinking: ask again."""
    table = _held[handle]
    position = table.position
    if not ponders(game_named(table.setup.game), table.seating.occupant(position.seat).level):
        return bot_token(table, seeded(seed))
    pondered, search = _pondering.get(handle, (None, None))
    if pondered is position:
        search.advance()
    else:
        search = position.ponder()
        _pondering[handle] = position, search
    return search.token if search.done else None


def advise(handle: int) -> list[Json]:
    position = _held[handle].position
    return advice.explained(position, advice.offers(position, closely=True))


def release(handle: int) -> None:
    _held.pop(handle, None)
    _pondering.pop(handle, None)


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


def open_scoring(handle: int, players: int, options: Json, round: int, decisions: str) -> None:
    from dicehall_engine.ludo.skill.scoring import Scoring

    ludo = Ludo()
    opening = ludo.start(players, ludo.settle(players, options, True), (round - 1) % players)
    _held[handle] = Scoring(opening, [_fact(decision) for decision in decisions])


def advance_scoring(handle: int) -> bool:
    _held[handle].advance(SCORED_AT_ONCE)
    return bool(_held[handle].done)


def extend_career(handle: int, seat: int, career: Json | None) -> Json:
    from dicehall_engine.ludo.skill.career import extended, new_career, summary

    longer = extended(career or new_career(), _held[handle].cards[seat])
    return {"career": longer, "summary": summary(longer)}


_METHODS: dict[str, Callable[..., object]] = {
    "open_match": open_match,
    "play": play,
    "choose": choose,
    "advise": advise,
    "release": release,
    "open_scoring": open_scoring,
    "advance_scoring": advance_scoring,
    "extend_career": extend_career,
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
