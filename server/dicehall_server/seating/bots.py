"""Computer players for the seats that nobody takes."""

import secrets
from collections.abc import Iterable

from dicehall_engine import Refusal, game_named
from dicehall_engine.plugins import usual_level
from dicehall_engine.seating import Seat
from dicehall_server.accounts.names import friendly_name


def bot_level(game: str, asked: str | None) -> str | None:
    levels = game_named(game).levels
    if levels and asked is not None and asked not in levels:
        raise Refusal("bad_options", f"The field `level` is one of {', '.join(levels)}.")
    return (asked or usual_level(game_named(game))) if levels else None


def bots(count: int, level: str | None, beside: Iterable[Seat | None] = ()) -> tuple[Seat, ...]:
    taken = {seat.name for seat in beside if seat}
    names: set[str] = set()
    while len(names) < count:
        names |= {f"{friendly_name().split()[1]} Bot"} - taken
    return tuple(Seat(f"bot-{secrets.token_hex(4)}", name, bot=True, level=level) for name in names)
