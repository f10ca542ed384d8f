"""Pig, written by docs/adding-a-game.md and no more, as proof that the recipe works.

Roll to add to the pot, then hold to bank it or roll again. A 1 loses the pot. The first to the target wins.
"""

from dataclasses import astuple, dataclass, replace

from dicehall_engine.events import placed
from dicehall_engine.options import Option, settle, with_defaults
from dicehall_engine.standings import rank_seats

AGAIN, HOLD = 0, 1
HOLDS_AT = {"timid": 8, "bold": 20}


def banked(seat: int, points: int):
    return {"type": "banked", "seat": seat, "points": points}


def bust(seat: int):
    return {"type": "bust", "seat": seat}


@dataclass(frozen=True)
class PigPosition:
    target: int
    places: tuple[int, ...]
    seat: int
    pot: int = 0
    movable: tuple[int, ...] = ()
    ranks: tuple[int, ...] | None = None

    def roll(self, die):
        if die == 1:
            return self._next_turn(self.places), [bust(self.seat)]
        return replace(self, pot=self.pot + die, movable=(AGAIN, HOLD)), []

    def move(self, token):
        if token == AGAIN:
            return replace(self, movable=()), []
        places = tuple(score + self.pot * (seat == self.seat) for seat, score in enumerate(self.places))
        after, events = self._next_turn(places), [banked(self.seat, self.pot)]
        if places[self.seat] < self.target:
            return after, events
        return replace(after, ranks=rank_seats((self.seat,), places)), [*events, placed(self.seat, 1)]

    def _next_turn(self, places):
        return PigPosition(self.target, places, (self.seat + 1) % len(places))

    def choose(self, level, luck):
        return HOLD if self.pot >= min(HOLDS_AT[level], self.target - self.places[self.seat]) else AGAIN

    def saved(self):
        return astuple(self)[1:]

    def restored(self, saved):
        return PigPosition(self.target, *saved)


class Pig:
    name = "pig"
    players = Option("players", (3,), house=(2, 7))
    options = (Option("target", (50,), house=(20,)),)
    levels = tuple(HOLDS_AT)
    events = (banked, bust, placed)

    def settle(self, players, chosen, house_rules):
        return settle(self.options, players, chosen, house_rules, sizes=self.players)

    def start(self, players, options, first_seat):
        return PigPosition(with_defaults(self.options, options)["target"], (0,) * players, first_seat)

    def geometry(self):
        return {}

    def usual_rolls(self, players, options):
        return players * with_defaults(self.options, options)["target"] / 2
