"""Ludo's computer players. Each sees the position and the die just rolled, never the source of dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.game import Refusal
from dicehall_engine.ludo.board import YARD
from dicehall_engine.ludo.master import search
from dicehall_engine.ludo.risk import risk
from dicehall_engine.ludo.rules import destination
from dicehall_engine.options import bad_options, quote

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from dicehall_engine.game import Luck
    from dicehall_engine.ludo.expert.player import Expert
    from dicehall_engine.ludo.position import LudoPosition

LEVELS = ("easy", "medium", "hard", "expert", "master")
MEDIUM_SLIPS = 0.25

CAPTURE = 50
CAPTURED_PROGRESS = 50
LEAVE_YARD = 45
REACH_HOME = 40
ENTER_COLUMN = 35
MOVE_IN_COLUMN = -15
LAND_SAFE = 10
LEAVE_SAFETY = -5
RISK = 30
RISKED_PROGRESS = 120
OWN_PROGRESS = 10


def choose(position: LudoPosition, level: str, luck: Luck) -> int:
    """The token that `level` moves: one of LEVELS, or the yardstick `greedy`."""
    if not position.movable:
        raise Refusal("illegal_move", "No choice is open.")
    if level == "easy" or (level == "medium" and luck() < MEDIUM_SLIPS):
        moves = position.distinct_moves()
        return moves[int(luck() * len(moves))]
    if level in ("medium", "hard"):
        return _best(position, _hand_score)
    if level == "greedy":
        return _best(position, _greedy_score)
    if level in batched():
        return batched()[level]([position])[0]
    raise bad_options(f"There is no level {quote(level)}. The levels are {', '.join(LEVELS)}.")


def expert() -> Expert:
    # Imported on first use: a match without Expert never pays for its tables or for numpy.
    from dicehall_engine.ludo.expert.player import shipped_expert

    return shipped_expert()


def master() -> Expert:
    """Master's network, which plays as Expert does until a search is put on top of it."""
    from dicehall_engine.ludo.expert.player import shipped_master

    return shipped_master()


def batched() -> dict[str, Callable[[Sequence[LudoPosition]], Sequence[int]]]:
    """The levels that are much faster when asked about many positions at once."""
    return {
        "expert": lambda positions: expert().choose_each(positions),
        "master": lambda positions: search.choose_each(master(), positions),
    }


def _best(position: LudoPosition, score: Callable[[LudoPosition, int, int], float]) -> int:
    tokens = position.places[position.mover]
    best, best_score = 0, -1e9
    for token in position.distinct_moves():
        value = score(position, tokens[token], destination(tokens[token], position.die))
        if value > best_score:
            best, best_score = token, value
    return best


def _greedy_score(position: LudoPosition, start: int, to: int) -> float:
    rules = position.rules
    if rules.victims(position.places, position.mover, to):
        priority = 4
    elif to == rules.home:
        priority = 3
    elif start == YARD:
        priority = 2
    else:
        priority = 0 if rules.exposed[to] else 1
    return priority * 100 + start


def _hand_score(position: LudoPosition, start: int, to: int) -> float:
    rules, places = position.rules, position.places
    if start == YARD:
        return LEAVE_YARD
    progress = start / rules.home
    score = OWN_PROGRESS * progress
    victims = rules.victims(places, position.mover, to)
    if victims:
        score += (
            CAPTURE + CAPTURED_PROGRESS * sum([places[seat][token] for seat, token in victims]) / rules.home
        )

    if to == rules.home:
        score += REACH_HOME
    elif to >= rules.board.column:
        score += MOVE_IN_COLUMN if start >= rules.board.column else ENTER_COLUMN
    elif not rules.exposed[to]:
        score += LAND_SAFE
    elif not rules.exposed[start]:
        score += LEAVE_SAFETY

    before, after = [risk(rules, places, position.mover, at) for at in (start, to)]
    if rules.blockades:
        own = places[position.mover]
        # Breaking up a pair exposes the token left behind; joining one shields the token already there.
        before = (before, -before, 0.0, 0.0)[own.count(start) - 1]
        after = (after, -after, 0.0, 0.0)[own.count(to)]
    return score + (RISK + RISKED_PROGRESS * progress) * (before - after)
