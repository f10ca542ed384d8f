"""The rules of Snakes and Ladders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import extra_roll, no_move, placed
from dicehall_engine.game import Refusal
from dicehall_engine.snakes.events import jumped, moved
from dicehall_engine.snakes.race import win_chances
from dicehall_engine.snakes.track import GOAL, walk
from dicehall_engine.standings import next_seat, race_is_over, rank_seats

if TYPE_CHECKING:
    from typing import Any, Final

    from dicehall_engine.game import Event, Json, Luck
    from dicehall_engine.snakes.track import Track

NO_CHOICE = "Snakes and Ladders has no token to choose."


class SnakesPosition:
    """`rolls` counts those already made in this turn; `finished` lists seats in the order they arrived."""

    __slots__ = ("finished", "places", "play_on", "ranks", "rolls", "seat", "track")

    movable: tuple[int, ...] = ()

    def __init__(
        self,
        track: Track,
        play_on: bool,
        places: tuple[int, ...],
        seat: int,
        rolls: int = 0,
        finished: tuple[int, ...] = (),
        ranks: tuple[int, ...] | None = None,
    ) -> None:
        self.track: Final = track
        self.play_on: Final = play_on
        self.places: Final = places
        self.seat: Final = seat
        self.rolls: Final = rolls
        self.finished: Final = finished
        self.ranks: Final = ranks

    def decision(self) -> Json:
        return {"action": "roll"}

    def roll(self, die: int) -> tuple[SnakesPosition, list[Event]]:
        if self.ranks is not None:
            raise Refusal("illegal_move", "The match is over.")
        track, seat, places = self.track, self.seat, self.places
        square = places[seat]
        path = walk(square, die, track.overshoot)
        if path:
            stop = path[-1]
            events = [moved(seat, square, stop, path)]
            square = track.jumps.get(stop, stop)
            if square != stop:
                events.append(jumped(seat, stop, square))
            places = places[:seat] + (square,) + places[seat + 1 :]
        else:
            events = [no_move(seat, "overshoot")]

        finished = self.finished
        if square == GOAL:
            finished += (seat,)
            events.append(placed(seat, len(finished)))
            if race_is_over(len(places), finished, self.play_on):
                return SnakesPosition(track, self.play_on, places, seat, 0, finished).stopped(), events
        elif track.earns_roll(die, self.rolls):
            events.append(extra_roll(seat, "six"))
            return SnakesPosition(track, self.play_on, places, seat, self.rolls + 1, finished), events
        following = next_seat(seat, len(places), finished)
        return SnakesPosition(track, self.play_on, places, following, 0, finished), events

    def stopped(self) -> SnakesPosition:
        ranks = rank_seats(self.finished, self.places)
        return SnakesPosition(self.track, self.play_on, self.places, self.seat, 0, self.finished, ranks)

    def move(self, token: int) -> tuple[SnakesPosition, list[Event]]:
        raise Refusal("illegal_move", NO_CHOICE)

    def choose(self, level: str, luck: Luck) -> int:
        raise Refusal("illegal_move", NO_CHOICE)

    def chances(self) -> list[float]:
        if self.ranks:
            return [float(rank == 1) for rank in self.ranks]
        if self.finished:
            return [float(seat == self.finished[0]) for seat in range(len(self.places))]
        return win_chances(self.track, self.places, self.seat, self.rolls)

    def saved(self) -> tuple[Any, ...]:
        return self.places, self.seat, self.rolls, self.finished, self.ranks

    def restored(self, saved: tuple[Any, ...]) -> SnakesPosition:
        return SnakesPosition(self.track, self.play_on, *saved)
