"""The built-in boards, the checks on a board of one's own, and random boards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.options import quote
from dicehall_engine.snakes.odds import expected_turns
from dicehall_engine.snakes.track import FACES, GOAL, SIZE, Track

if TYPE_CHECKING:
    from typing import Any

    from dicehall_engine.game import Json, Luck
    from dicehall_engine.snakes.track import Jumps

# fmt: off
BOARDS: dict[str, tuple[tuple[int, int], ...]] = {
    "classic": (
        (6, 26), (8, 53), (12, 32), (25, 76), (43, 62), (61, 81), (70, 90), (73, 94), (78, 98),
        (22, 4), (31, 10), (40, 20), (54, 34), (60, 24), (63, 44), (74, 55), (93, 50), (95, 75),
    ),
    "thrilling": (
        (5, 55), (7, 34), (11, 50), (23, 78), (26, 74), (29, 53), (60, 81), (64, 97),
        (33, 8), (42, 20), (44, 3), (62, 40), (86, 57), (89, 49), (91, 70), (93, 68),
    ),
}
# fmt: on

MOST_JUMPS = GOAL // 2
RANDOM_JUMPS_EACH_WAY = 8
RANDOM_ATTEMPTS = 400
RANDOM_TURNS = (25, 50)


def fault(jumps: Any, overshoot: str = "bounce") -> Json | None:
    """Why a board cannot be played, as `{reason, square, message, key, values}`, or None if it can.

    `reason` is malformed, too_many, off_board, repeat, chain or trap; `square` may be None.
    `key` names the message, and `values` are the numbers in it (docs/rules.md).
    """
    return (
        _malformed(jumps)
        or _off_board(jumps)
        or _repeat([jump[0] for jump in jumps], "start")
        or _chain(jumps)
        or _trap(Track(jumps, overshoot, False))
        or _repeat([jump[1] for jump in jumps], "end")
    )


def _fault(reason: str, key: str, message: str, **values: int) -> Json:
    square = values.get("square")
    return {"reason": reason, "square": square, "message": message, "key": "board." + key, "values": values}


def _malformed(jumps: Any) -> Json | None:
    if not isinstance(jumps, (list, tuple)):
        return _fault("malformed", "not_a_list", f"Jumps are a list of [from, to] pairs, not {quote(jumps)}.")
    if len(jumps) > MOST_JUMPS:
        message = f"A board has at most {MOST_JUMPS} jumps, not {len(jumps)}."
        return _fault("too_many", "too_many", message, most=MOST_JUMPS, count=len(jumps))
    for index, jump in enumerate(jumps):
        if not isinstance(jump, (list, tuple)) or [type(square) for square in jump] != [int, int]:
            message = f"Jump {index + 1} is not a [from, to] pair of whole numbers."
            return _fault("malformed", "not_a_pair", message, jump=index + 1)
    return None


def _off_board(jumps: Jumps) -> Json | None:
    for start, end in jumps:
        if not 1 <= start < GOAL:
            message = f"A jump starts on 1 to {GOAL - 1}, not on {quote(start)}."
            return _fault("off_board", "start_off", message, square=start, last=GOAL - 1)
        if not 1 <= end <= GOAL:
            message = f"A jump ends on 1 to {GOAL}, not on {quote(end)}."
            return _fault("off_board", "end_off", message, square=end, last=GOAL)
        if start == end:
            message = f"Square {start} is repeated: a jump starts and ends there."
            return _fault("repeat", "loop", message, square=start)
    return None


def _repeat(squares: list[int], verb: str) -> Json | None:
    for square in squares:
        if squares.count(square) > 1:
            message = f"Square {square} is repeated: two jumps {verb} there."
            return _fault("repeat", "same_" + verb, message, square=square)
    return None


def _chain(jumps: Jumps) -> Json | None:
    starts = [jump[0] for jump in jumps]
    for start, end in jumps:
        if end in starts:
            message = f"Jumps may not chain: the one from {start} ends on {end}, where another starts."
            return _fault("chain", "chain", message, start=start, square=end)
    return None


def _trap(track: Track) -> Json | None:
    squares = track.reachable()
    sources: dict[int, list[int]] = {}
    for square in squares:
        for die in FACES:
            sources.setdefault(track.lands(square, die), []).append(square)
    stuck = set(squares)
    waiting = [GOAL]
    while waiting:
        for square in sources.get(waiting.pop(), []):
            if square in stuck:
                stuck.remove(square)
                waiting.append(square)
    if not stuck:
        return None
    square = max(stuck)
    message = f"The board cannot be finished: no rolls lead from square {square} to {GOAL}."
    return _fault("trap", "trap", message, square=square, last=GOAL)


def random_board(luck: Luck) -> list[list[int]]:
    """Jumps for a board of ordinary length that can be finished under every overshoot rule."""
    while True:
        jumps = _scatter(luck)
        if len(jumps) < 2 * RANDOM_JUMPS_EACH_WAY or fault(jumps, "stay") or fault(jumps, "bounce"):
            continue
        if RANDOM_TURNS[0] <= expected_turns(Track(jumps, "bounce", False)) <= RANDOM_TURNS[1]:
            return jumps


def _scatter(luck: Luck) -> list[list[int]]:
    free = list(range(2, GOAL))
    jumps: list[list[int]] = []
    for climbs in (True, False):
        taken: set[tuple[int, int]] = set()
        placed = 0
        for _ in range(RANDOM_ATTEMPTS):
            low, high = sorted([free[int(luck() * len(free))] for _ in range(2)])
            cells = _cells_under(low, high)
            # No ladder touches a square under another ladder, nor a snake one under another snake.
            if cells and not cells & taken:
                taken |= cells
                free.remove(low)
                free.remove(high)
                jumps.append([low, high] if climbs else [high, low])
                placed += 1
                if placed == RANDOM_JUMPS_EACH_WAY:
                    break
    return sorted(jumps)


def _cells_under(low: int, high: int) -> set[tuple[int, int]]:
    """The row and column of each square under a jump; none unless it is steep and fairly short."""
    (row, column), (top, far) = _cell(low), _cell(high)
    rows, across = top - row, far - column
    if not 1 <= rows <= 4 or high - low <= 6 or abs(across) > rows + 1:
        return set()
    steps = 4 * rows
    # Rounding each point both ways at a border keeps two lines from slipping across each other at a corner.
    return {
        (row + (step + up) // 4, column + (2 * step * across + steps - left) // (2 * steps))
        for step in range(steps + 1)
        for up in (1, 2)
        for left in (0, 1)
    }


def _cell(square: int) -> tuple[int, int]:
    row, along = divmod(square - 1, SIZE)
    return row, SIZE - 1 - along if row % 2 else along
