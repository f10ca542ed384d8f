"""One match, choice by choice. The judge is always Expert's network, so that old and new scores compare."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.facts import PLAYER, Move, Roll
from dicehall_engine.ludo.bots import expert
from dicehall_engine.ludo.mistakes import kind_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicehall_engine.ludo.lookahead import Shares
    from dicehall_engine.ludo.position import LudoPosition

POINTS = 100
# Decisions. The positions of a whole match, held at once, set off a full collection of garbage.
AT_ONCE = 400
AS_GOOD = 0.1
"""Moves within this many points of each other are no real choice."""


class Scorecard:
    """One seat's match, in points of its chance to win. Only `lost_absent` and `luck` count more than the
    choices that the seat's person made."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.choices = 0
        self.agreed = 0
        """The choices that were Expert's own."""
        self.lost = 0.0
        """Beside Expert's moves."""
        self.lost_absent = 0.0
        """By the moves that were made for the seat."""
        self.at_stake = 0.0
        """What choosing at random would have lost, on average."""
        self.stakes_squared = 0.0
        self.luck = 0.0
        """What all the rolls of the match added."""
        self.mistakes: dict[str, float] = {}
        """What was lost, by kind of mistake."""


class Scoring:
    """`scorecards`, a few decisions at a time."""

    def __init__(self, opening: LudoPosition, decisions: Sequence[Roll | Move]) -> None:
        self._position, self._decisions, self._read = opening, decisions, 0
        players = opening.rules.players
        self.cards = [Scorecard(players) for _ in range(players)]
        # Luck is what remains of the result once the start and every choice are accounted for.
        self._explain([0.0] * opening.rules.sides, expert().prospects([opening])[0])
        self.done = False

    def advance(self, most: int) -> None:
        chosen, offers = [], []
        position = self._position
        rules = position.rules
        for decision in self._decisions[self._read : self._read + most]:
            self._read += 1
            if isinstance(decision, Roll):
                position = position.roll(decision.die)[0]
            else:
                before, tokens = position, position.distinct_moves()
                position = before.move(decision.token)[0]
                chosen.append((before, decision, tokens))
                # A seat with a choice has two tokens out, so none of these moves ends its race.
                offers += [position if token == decision.token else before.move(token)[0] for token in tokens]
            if position.finished and rules.sides_home(position.finished):
                break
        self._position = position
        prospects, judged = expert().prospects(offers), 0
        for before, move, tokens in chosen:
            self._judge(before, move, tokens, prospects[judged : judged + len(tokens)])
            judged += len(tokens)
        home = rules.sides_home(position.finished)
        if not self.done and (home or self._read == len(self._decisions)):
            self.done = True
            self._explain(self._result(home), [0.0] * rules.sides)

    def _result(self, home: tuple[int, ...]) -> list[float]:
        """A match that ran out of time comes to the chances with which it stopped."""
        if home:
            return [float(side == home[0]) for side in range(self._position.rules.sides)]
        return expert().prospects([self._position])[0]

    def _explain(self, before: Shares, after: Shares) -> None:
        """Takes a change in each side's chance out of its luck."""
        for seat, card in enumerate(self.cards):
            card.luck -= POINTS * (after[seat % len(after)] - before[seat % len(before)])

    def _judge(self, position: LudoPosition, move: Move, tokens: list[int], prospects: list[Shares]) -> None:
        card, squares = self.cards[position.seat], position.places[position.mover]
        side = position.seat % position.rules.sides
        worth = [POINTS * shares[side] for shares in prospects]
        best, played = worth.index(max(worth)), tokens.index(squares.index(squares[move.token]))
        if played != best:
            self._explain(prospects[best], prospects[played])
        lost = worth[best] - worth[played]
        if move.by != PLAYER:
            card.lost_absent += lost
            return
        stake = worth[best] - sum(worth) / len(worth)
        card.lost += lost
        card.at_stake += stake
        card.stakes_squared += stake * stake
        if worth[best] - min(worth) > AS_GOOD:
            card.choices += 1
            card.agreed += not lost
        if lost > AS_GOOD:
            kind = kind_of(position, move.token, tokens[best])
            card.mistakes[kind] = card.mistakes.get(kind, 0.0) + lost


def scorecards(opening: LudoPosition, decisions: Sequence[Roll | Move]) -> list[Scorecard]:
    """By seat, for a finished match. Choices made after a side got home are not judged."""
    scoring = Scoring(opening, decisions)
    while not scoring.done:
        scoring.advance(AT_ONCE)
    return scoring.cards
