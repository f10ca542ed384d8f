"""Snakes and Ladders as a table sees it: its options and its opening position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.options import Option, bad_options, settle, with_defaults
from dicehall_engine.snakes.boards import BOARDS, fault
from dicehall_engine.snakes.events import EVENTS
from dicehall_engine.snakes.position import SnakesPosition
from dicehall_engine.snakes.race import expected_rolls
from dicehall_engine.snakes.track import SIZE, START, shared_track

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.options import Options
    from dicehall_engine.snakes.track import Track

PLAYERS = Option("players", (2, 3, 4), house=(5, 6))
OVERSHOOT = Option("overshoot", ("bounce", "stay"), house=("win",))
OPTIONS = (
    Option("board", ("classic", "thrilling"), house=("custom",)),
    OVERSHOOT,
    Option("six_again", (False, True)),
    Option("play_on", (False,), house=(True,)),
)


def track_for(options: Options) -> Track:
    """The track for options that `Snakes.settle` accepts."""
    full = with_defaults(OPTIONS, options)
    jumps = BOARDS.get(full["board"]) or tuple([(start, end) for start, end in options["jumps"]])
    return shared_track(jumps, full["overshoot"], full["six_again"])


class Snakes:
    name = "snakes"
    players = PLAYERS
    events = EVENTS
    options: tuple[Option, ...] = OPTIONS
    levels: tuple[str, ...] = ()

    def settle(self, players: int, chosen: Options, house_rules: bool) -> Options:
        settled = settle(OPTIONS, players, chosen, house_rules, also=("jumps",), sizes=PLAYERS)
        if settled["board"] != "custom":
            if "jumps" in chosen:
                raise bad_options('Option jumps goes with board "custom" only.')
            return settled
        if "jumps" not in chosen:
            raise bad_options("A custom board needs the option jumps, a list of [from, to] pairs.")
        found = fault(chosen["jumps"], settled["overshoot"])
        if found:
            raise bad_options(found["message"], {"key": found["key"], "values": found["values"]})
        settled["jumps"] = [list(jump) for jump in chosen["jumps"]]
        return settled

    def start(self, players: int, options: Options, first_seat: int) -> SnakesPosition:
        play_on = options.get("play_on", False)
        return SnakesPosition(track_for(options), play_on, (START,) * players, first_seat)

    def geometry(self) -> Json:
        boards = {
            name: {
                "ladders": [[start, end] for start, end in jumps if start < end],
                "snakes": [[start, end] for start, end in jumps if start > end],
            }
            for name, jumps in BOARDS.items()
        }
        return {"size": SIZE, "boards": boards}

    def usual_rolls(self, players: int, options: Options) -> float:
        return expected_rolls(track_for(options), players, options.get("play_on", False))
