"""Why one move is worse than another, in a player's terms. It reads the board, and asks no network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.board import YARD
from dicehall_engine.ludo.master.race import can_meet
from dicehall_engine.ludo.risk import risk
from dicehall_engine.ludo.rules import destination

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.ludo.position import LudoPosition
    from dicehall_engine.ludo.rules import Places

    Exposure = tuple[float, float]
    """The chance of a hit within the next round, and the squares that it costs on average."""

KINDS = (
    "race",
    "capture_missed",
    "risk",
    "stake",
    "wrong_capture",
    "yard",
    "home",
    "shelter",
    "chase",
    "position",
)
# In squares of progress that stand to be lost; and what the wait for a 6 adds to a token's own.
TELLING = 1.0
REENTRY = 6
A_REAL_CHANCE = 0.05


class Effects:
    """What a move does at once."""

    def __init__(self, position: LudoPosition, token: int) -> None:
        rules, mover = position.rules, position.mover
        self.start = position.places[mover][token]
        self.to = destination(self.start, position.die)
        victims = rules.victims(position.places, mover, self.to)
        self.taken = sum([position.places[seat][each] + REENTRY for seat, each in victims])
        self.gains_cover = rules.exposed[self.start] - rules.exposed[self.to]
        """1 for a move to a safe square from one that is not, and -1 for the other way."""
        self.heads_home = self.start < rules.board.column <= self.to or self.to == rules.home
        self._after, self._mover = position.move(token)[0], mover

    def danger(self) -> Exposure:
        return _exposure(self._after, [self._mover], self._after.places)

    def threat(self) -> Exposure:
        after, mover = self._after, self._mover
        alone = tuple([tokens if seat == mover else () for seat, tokens in enumerate(after.places)])
        return _exposure(after, [rival for rival, _ in after.rules.rivals[mover]], alone)


def _exposure(position: LudoPosition, seats: list[int], hunters: Places) -> Exposure:
    rules, places = position.rules, position.places
    spared, loss = 1.0, 0.0
    for seat in seats:
        for at in sorted(set(places[seat])):
            together = places[seat].count(at)
            if rules.exposed[at] and not (rules.blockades and together > 1):
                chance = risk(rules, hunters, seat, at)
                spared *= 1 - chance
                loss += chance * together * (at + REENTRY)
    return 1 - spared, loss


def _clearly_more(one: Exposure, other: Exposure) -> bool:
    return one[0] - other[0] >= A_REAL_CHANCE and one[1] - other[1] >= TELLING


def kind_of(position: LudoPosition, played: int, best: int) -> str:
    """One of KINDS: the main way in which moving the token `played` falls short of moving `best`."""
    if not can_meet(position):
        return "race"
    ours, better = Effects(position, played), Effects(position, best)
    if better.taken > ours.taken:
        return "capture_missed"
    danger, least_danger = ours.danger(), better.danger()
    if _clearly_more(danger, least_danger):
        return "risk"
    if ours.taken:
        return "wrong_capture"
    if better.start == YARD:
        return "yard"
    if better.heads_home and not ours.heads_home:
        return "home"
    if _clearly_more(better.threat(), ours.threat()):
        return "chase"
    if better.gains_cover > ours.gains_cover:
        return "shelter"
    return "stake" if danger[1] - least_danger[1] >= TELLING else "position"


def explained(position: LudoPosition, token: int, best: int) -> Json:
    """A move's `risk` and `threat` in whole percents, and the `kind` of mistake that it is, if it is one."""
    effects = Effects(position, token)
    tokens = position.places[position.mover]
    return {
        "risk": int(effects.danger()[0] * 100 + 0.5),
        "threat": int(effects.threat()[0] * 100 + 0.5),
        "kind": None if tokens[token] == tokens[best] else kind_of(position, token, best),
    }
