"""The Ludo boards. A token's place is its progress, counted from its own colour's start."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Final

    from dicehall_engine.game import Json

COLOURS = ("orange", "green", "purple", "blue", "yellow", "pink")
TOKENS = 4
SIDE = 13
STAR = 8
COLUMN_SQUARES = 5

YARD = -1
START = 0


class Board:
    """A ring with an arm for each colour. `seat_colours` gives each seat's arm, by the table's size."""

    def __init__(self, arms: int, seat_colours: dict[int, tuple[int, ...]]) -> None:
        self.arms: Final = arms
        self.seat_colours: Final = seat_colours
        self.ring: Final = arms * SIDE
        self.starts: Final = tuple(range(START, self.ring, SIDE))
        self.stars: Final = tuple([start + STAR for start in self.starts])
        self.column: Final = self.ring - 1
        self.home: Final = self.column + COLUMN_SQUARES
        self.same_square: Final = tuple([self._seen_from(colours_ahead) for colours_ahead in range(arms)])
        """`same_square[k][p]`: the progress at which the colour `k` arms clockwise meets a token at `p`."""

    def _seen_from(self, colours_ahead: int) -> tuple[int | None, ...]:
        theirs = [(progress - colours_ahead * SIDE) % self.ring for progress in range(self.column)]
        return tuple(
            [each if each < self.column else None for each in theirs] + [None] * (COLUMN_SQUARES + 1)
        )

    def exposure(self, safe_stars: bool) -> tuple[bool, ...]:
        """For each progress, whether a token can be captured there.

        The board looks the same from every start, so one table serves all colours. The yard, as index -1,
        shares the entry of home.
        """
        safe = self.starts + self.stars if safe_stars else self.starts
        return tuple([progress < self.column and progress not in safe for progress in range(self.home + 1)])

    def geometry(self) -> Json:
        return {
            "ring": self.ring,
            "colours": list(COLOURS[: self.arms]),
            "starts": list(self.starts),
            "stars": list(self.stars),
            "column": self.column,
            "home": self.home,
            "seat_colours": {str(players): list(colours) for players, colours in self.seat_colours.items()},
        }


CROSS = Board(4, {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)})
SIX_ARMS = Board(6, {5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)})

# Expert is trained on the cross alone, and its code reads that board by these names.
RING, COLUMN, HOME = CROSS.ring, CROSS.column, CROSS.home


def board_for(players: int) -> Board:
    return CROSS if players in CROSS.seat_colours else SIX_ARMS
