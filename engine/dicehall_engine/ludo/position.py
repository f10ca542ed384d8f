"""The course of a Ludo turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.events import extra_roll, no_move, placed
from dicehall_engine.game import Refusal
from dicehall_engine.ludo import bots, mistakes
from dicehall_engine.ludo.board import TOKENS, YARD
from dicehall_engine.ludo.events import came_home, captured, moved
from dicehall_engine.ludo.master.opinion import second_opinion
from dicehall_engine.ludo.master.search import Search
from dicehall_engine.ludo.rules import destination
from dicehall_engine.memo import remember

if TYPE_CHECKING:
    from typing import Any, Final

    from dicehall_engine.game import Event, Json, Luck
    from dicehall_engine.ludo.rules import Places, Rules

TRIES = 3
LOSING_SIX = 3


def _put(places: Places, seat: int, token: int, progress: int) -> Places:
    tokens = list(places[seat])
    tokens[token] = progress
    seats = list(places)
    seats[seat] = tuple(tokens)
    return tuple(seats)


class LudoPosition:
    """`finished` lists seats in the order they got home. `sixes` and `misses` count this turn's run of
    sixes and of failed tries at one. `die` and `movable` are set while a choice is open.
    `mover` owns the tokens in play: it is `seat`, unless that is home and rolls for a teammate.
    """

    __slots__ = ("die", "finished", "misses", "movable", "mover", "places", "ranks", "rules", "seat", "sixes")

    def __init__(
        self,
        rules: Rules,
        places: Places,
        seat: int,
        finished: tuple[int, ...] = (),
        sixes: int = 0,
        misses: int = 0,
        die: int = 0,
        movable: tuple[int, ...] = (),
        ranks: tuple[int, ...] | None = None,
    ) -> None:
        self.rules: Final = rules
        self.places: Final = places
        self.seat: Final = seat
        self.mover: Final = rules.mover(seat, finished) if finished else seat
        self.finished: Final = finished
        self.sixes: Final = sixes
        self.misses: Final = misses
        self.die: Final = die
        self.movable: Final = movable
        self.ranks: Final = ranks

    def decision(self) -> Json:
        tokens = self.places[self.mover]
        turn: Json = {"action": "roll"}
        if self.movable:
            moves = []
            for token in self.movable:
                to = destination(tokens[token], self.die)
                captures = bool(self.rules.victims(self.places, self.mover, to))
                moves.append({"token": token, "to": to, "captures": captures})
            turn = {"action": "move", "die": self.die, "tokens": list(self.movable), "moves": moves}
        elif self.rules.needs_six(tokens):
            turn["tries"] = TRIES - self.misses
        if self.mover != self.seat:
            turn["for_seat"] = self.mover
        return turn

    def roll(self, die: int) -> tuple[LudoPosition, list[Event]]:
        if self.movable or self.ranks is not None:
            raise Refusal("illegal_move", "Choose a token first." if self.movable else "The match is over.")
        rules, places, seat = self.rules, self.places, self.seat
        tokens = places[self.mover]
        sixes = self.sixes + 1 if die == 6 else 0
        if sixes == LOSING_SIX and rules.three_sixes:
            return self._pass(places, self.finished), [no_move(seat, "three_sixes")]

        movable = rules.in_range(tokens, die)
        if not movable:
            if rules.needs_six(tokens):
                return self._miss(), [no_move(seat, "needs_six")]
            return self._go_on(places, sixes, None, [no_move(seat, "overshoot")])
        if rules.blockades:
            movable = [
                token for token in movable if not rules.is_blocked(places, self.mover, tokens[token], die)
            ]
            if not movable:
                return self._go_on(places, sixes, None, [no_move(seat, "blocked")])

        # Tokens on one square are one choice, so the game moves the first of them itself.
        if tokens.count(tokens[movable[0]]) == len(movable):
            return self._advance(movable[0], die, sixes)
        return LudoPosition(rules, places, seat, self.finished, sixes, 0, die, tuple(movable)), []

    def move(self, token: int) -> tuple[LudoPosition, list[Event]]:
        if type(token) is not int or token not in self.movable:
            raise Refusal("illegal_move", "That token cannot move." if self.movable else "No choice is open.")
        return self._advance(token, self.die, self.sixes)

    def _advance(self, token: int, die: int, sixes: int) -> tuple[LudoPosition, list[Event]]:
        seat = self.mover
        start = self.places[seat][token]
        to = destination(start, die)
        places = _put(self.places, seat, token, to)
        events = [moved(seat, token, start, to, list(range(start + 1, to + 1)))]
        reward = None
        for rival, victim in self.rules.victims(places, seat, to):
            events.append(captured(rival, victim, places[rival][victim]))
            places = _put(places, rival, victim, YARD)
            reward = "capture"
        if to == self.rules.home:
            events.append(came_home(seat, token))
            if min(places[seat]) == to:
                return self._finish(places, events)
            reward = "home"
        return self._go_on(places, sixes, reward, events)

    def _go_on(
        self, places: Places, sixes: int, reward: str | None, events: list[Event]
    ) -> tuple[LudoPosition, list[Event]]:
        """A capture, a token home or a 6 earns one more roll; otherwise the turn passes."""
        if not reward and not sixes:
            return self._pass(places, self.finished), events
        events.append(extra_roll(self.seat, reward or "six"))
        return LudoPosition(self.rules, places, self.seat, self.finished, sixes), events

    def _finish(self, places: Places, events: list[Event]) -> tuple[LudoPosition, list[Event]]:
        rules = self.rules
        finished = self.finished + (self.mover,)
        ranks = rules.final_ranks(places, finished)
        side = rules.side(self.mover)
        if all(seat in finished for seat in side):
            events += [placed(seat, rules.rank_at(len(rules.sides_home(finished)))) for seat in side]
        if ranks:
            return LudoPosition(rules, places, self.seat, finished, ranks=ranks), events
        return self._pass(places, finished), events

    def _miss(self) -> LudoPosition:
        if self.misses + 1 == TRIES:
            return self._pass(self.places, self.finished)
        return LudoPosition(self.rules, self.places, self.seat, self.finished, 0, self.misses + 1)

    def _pass(self, places: Places, finished: tuple[int, ...]) -> LudoPosition:
        return LudoPosition(self.rules, places, self.rules.following(self.seat, finished), finished)

    def stopped(self) -> LudoPosition:
        ranks = self.rules.ranks(self.places, self.finished)
        return LudoPosition(self.rules, self.places, self.seat, self.finished, ranks=ranks)

    def distinct_moves(self) -> list[int]:
        """The first movable token on each square."""
        tokens = self.places[self.mover]
        return [token for token in self.movable if tokens.index(tokens[token]) == token]

    def choose(self, level: str, luck: Luck) -> int:
        return bots.choose(self, level, luck)

    def ponder(self) -> Search:
        return Search(bots.master(), self)

    def second_opinion(self) -> dict[int, list[float]]:
        return second_opinion(bots.master(), self)

    def explain(self, token: int, best: int) -> Json:
        return mistakes.explained(self, token, best)

    def chances(self) -> list[float]:
        if self.movable or self.ranks:
            return bots.expert().chances(self)
        places = tuple([tuple(sorted(tokens)) for tokens in self.places])
        return list(_chances(self.rules, places, self.seat, self.finished, self.misses))

    def saved(self) -> tuple[Any, ...]:
        return (
            self.places,
            self.seat,
            self.finished,
            self.sixes,
            self.misses,
            self.die,
            self.movable,
            self.ranks,
        )

    def restored(self, saved: tuple[Any, ...]) -> LudoPosition:
        return LudoPosition(self.rules, *saved)


@remember(TOKENS)
def _chances(rules: Rules, places: Places, seat: int, finished: tuple[int, ...], misses: int) -> list[float]:
    """A review asks about each move on offer, and moves from one square differ only in the tokens' order."""
    return bots.expert().chances(LudoPosition(rules, places, seat, finished, 0, misses))
