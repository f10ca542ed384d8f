"""A match step by step, with each seat's chances, and how much of the result was luck (docs/bots.md)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicehall_engine.advice import best_offer, explained, offers, rounded
from dicehall_engine.facts import BOT, PLAYER
from dicehall_engine.plugins import chances_of, turn_of
from dicehall_engine.record import Record

if TYPE_CHECKING:
    from dicehall_engine.advice import Offer
    from dicehall_engine.game import Json, Position
    from dicehall_engine.record import Decision

FORMAT = 1
# A move within this much of the best counts as agreeing with it; one that costs under NOTABLE is not listed.
AS_GOOD = 0.001
NOTABLE = 0.01
LISTED_FOR_A_SEAT = 3
# Choices times players, up to which `review` looks closely at every choice: about a second's work.
MOST_THOROUGH = 1600


def replay(parsed: Any) -> Json:
    """A record's steps, without the chances that take time."""
    record = Record(parsed)
    return _replay(record, list(record.decisions()))


def review(parsed: Any) -> Json:
    work = Review(parsed, thorough=True)
    while not work.done:
        work.advance()
    return work.result()


class Review:
    """`review`, one step at a time, for a caller that shows progress."""

    def __init__(self, parsed: Any, thorough: bool = False) -> None:
        self._record = Record(parsed)
        self._decisions = list(self._record.decisions())
        self._positions = [self._record.opening] + [decision.after for decision in self._decisions]
        self._estimated = bool(chances_of(self._record.opening))
        choices = len([position for position in self._positions if position.movable])
        self._thorough = thorough and choices * self._record.players <= MOST_THOROUGH
        self.chances: list[list[float]] = []
        """For each step reviewed so far."""
        self._offers: list[Offer] = []
        self._offered: dict[int, list[Offer]] = {}
        self._choices: list[Json] = []

    @property
    def done(self) -> bool:
        return len(self.chances) == len(self._positions)

    @property
    def progress(self) -> float:
        return len(self.chances) / len(self._positions)

    def advance(self) -> None:
        step = len(self.chances)
        position = self._positions[step]
        if self._offers:
            self.chances.append(self._judge(step))
            self._offers = []
        elif position.movable and self._estimated:
            self._offers = self._weigh(step)
            self.chances.append(best_offer(position, self._offers)[1])
        else:
            self.chances.append(chances_of(position))

    def _weigh(self, step: int) -> list[Offer]:
        """With little time, the closer look is kept for a person's move that seems to be a mistake."""
        position = self._positions[step]
        offered = offers(position, self._thorough)
        if self._thorough or step == len(self._decisions) or self._decisions[step].by != PLAYER:
            return offered
        played = _offer_of(offered, self._decisions[step].token)
        doubtful = best_offer(position, offered)[1][position.seat] - played[1][position.seat] > AS_GOOD
        return offers(position, closely=True) if doubtful else offered

    def _judge(self, step: int) -> list[float]:
        """Compare the move made with the best one offered, and give the chances after it."""
        decision = self._decisions[step - 1]
        seat = decision.seat
        played, chances = _offer_of(self._offers, decision.token)
        if _chooser(decision) is None:
            return chances
        best, best_chances = best_offer(self._positions[step - 1], self._offers)
        self._offered[step] = self._offers
        self._choices.append(
            {
                "step": step,
                "seat": seat,
                "die": decision.die,
                "cost": rounded(best_chances[seat] - chances[seat]),
                "auto": False,
                "played": dict(played, chance=rounded(chances[seat])),
                "best": dict(best, chance=rounded(best_chances[seat])),
            }
        )
        return chances

    def result(self) -> Json:
        result = _replay(self._record, self._decisions)
        if not self._estimated:
            return dict(result, exact=False)
        for step, chances in zip(result["steps"], self.chances):
            step["chances"] = [rounded(chance) for chance in chances]
        if self._record.game.levels:
            seats = range(result["players"])
            result["split"] = [self._split(seat) for seat in seats]
            result["costliest"] = _dearest_first([move for seat in seats for move in self._costliest(seat)])
        return result

    def _split(self, seat: int) -> Json:
        changes = {"luck": 0.0, "choices": 0.0, "others": 0.0}
        for step, decision in enumerate(self._decisions):
            cause = (
                "luck" if decision.token is None else "choices" if _chooser(decision) == seat else "others"
            )
            changes[cause] += self.chances[step + 1][seat] - self.chances[step][seat]
        changes["start"], changes["result"] = self.chances[0][seat], self.chances[-1][seat]
        split: Json = {name: rounded(value) for name, value in changes.items()}
        costs = [choice["cost"] for choice in self._choices if choice["seat"] == seat]
        agreed = len([cost for cost in costs if cost <= AS_GOOD])
        moves = len([each for each in self._decisions if each.seat == seat and each.token is not None])
        return dict(split, decisions=len(costs), agreed=agreed, auto_played=moves - len(costs))

    def _costliest(self, seat: int) -> list[Json]:
        notable = [move for move in self._choices if move["seat"] == seat and move["cost"] >= NOTABLE]
        return [
            dict(move, moves=explained(self._positions[move["step"] - 1], self._offered[move["step"]]))
            for move in _dearest_first(notable)[:LISTED_FOR_A_SEAT]
        ]


def _chooser(decision: Decision) -> int | None:
    """The seat that answers for a decision: none when it was made for somebody who was away."""
    return decision.seat if decision.by in (PLAYER, BOT) else None


def _offer_of(offered: list[Offer], token: int | None) -> Offer:
    return next(offer for offer in offered if offer[0]["token"] == token)


def _dearest_first(moves: list[Json]) -> list[Json]:
    return sorted(moves, key=lambda move: (-move["cost"], move["step"]))


def _replay(record: Record, decisions: list[Decision]) -> Json:
    steps = [_step(record.opening, None, None, None, [])]
    steps += [_step(each.after, each.seat, each.by, each.die, each.events) for each in decisions]
    return {
        "format": FORMAT,
        "game": record.game.name,
        "players": record.players,
        "options": record.options,
        "ranks": decisions[-1].after.ranks if decisions else None,
        "exact": not record.game.levels,
        "steps": steps,
        "split": None,
        "costliest": [],
    }


def _step(after: Position, seat: int | None, by: str | None, die: int | None, events: list[Json]) -> Json:
    turn = None if after.ranks else dict(turn_of(after), seat=after.seat)
    return {
        "seat": seat,
        "by": by,
        "die": die,
        "events": events,
        "positions": after.places,
        "turn": turn,
        "chances": None,
    }
