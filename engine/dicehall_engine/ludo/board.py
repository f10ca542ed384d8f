"""The Ludo board. A token's place is its progress, counted from its own colour's start."""

COLOURS = ("orange", "green", "purple", "blue")
SEAT_COLOURS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
TOKENS = 4

RING = 52
SIDE = RING // len(COLOURS)
STARTS = (0, 13, 26, 39)
STARS = (8, 21, 34, 47)

YARD = -1
START = 0
COLUMN = 51
HOME = 56


def exposure(safe_stars: bool) -> tuple[bool, ...]:
    """For each progress, whether a token can be captured there.

    The board looks the same from every start, so one table serves all colours. The yard, as index -1,
    shares the entry of home.
    """
    safe = STARTS + STARS if safe_stars else STARTS
    return tuple([progress < COLUMN and progress not in safe for progress in range(HOME + 1)])


def _seen_from(colours_ahead: int) -> tuple[int | None, ...]:
    theirs = [(progress - colours_ahead * SIDE) % RING for progress in range(COLUMN)]
    return tuple([each if each < COLUMN else None for each in theirs] + [None] * (HOME + 1 - COLUMN))


SAME_SQUARE = tuple([_seen_from(colours_ahead) for colours_ahead in range(len(COLOURS))])
"""`SAME_SQUARE[k][p]`: the progress at which the colour `k` further clockwise meets a token at `p`."""
