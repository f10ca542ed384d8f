"""Checking a finished match from its record alone (docs/fair-dice.md). Not loaded in the browser."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicehall_engine import dice
from dicehall_engine.options import quote
from dicehall_engine.record import Record, bad_record, same, show

if TYPE_CHECKING:
    from dicehall_engine.game import Event, Position

HEX_32_BYTES = re.compile("[0-9a-fA-F]{64}")
NONCE = re.compile("[0-9a-f]{0,32}")


@dataclass(frozen=True, slots=True)
class Proof:
    """What was found to be in order."""

    game: str
    commitment: str
    rolls: int
    rolls_with_nonce: int
    choices: int
    ranks: tuple[int, ...] | None


class _Dice:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._chain = dice.commitment(seed)
        self.rolls = 0
        self.with_nonce = 0

    def check(self, rolled: Event) -> str | None:
        self.rolls += 1
        roll = f"roll {self.rolls} (seat {rolled['seat']})"
        nonce = rolled.get("nonce")
        if not isinstance(nonce, str) or not NONCE.fullmatch(nonce):
            return f"{roll} has the nonce {quote(nonce)}, which is not up to 32 lower-case hex digits"
        self.with_nonce += bool(nonce)
        self._chain = dice.advance(self._chain, nonce)
        due = dice.die(self._seed, self._chain)
        if rolled["die"] != due:
            return f"{roll} shows the die {rolled['die']}, but the seed and the nonces give {due}"
        return None


def verify(parsed: object, seen_commitment: str | None = None) -> Proof:
    """Check the commitment, then every die and move in order, then the result.

    The first thing wrong raises a `bad_record` Refusal that names it.
    """
    record = Record(parsed)
    seed = _seed(record, seen_commitment)
    rolls = _Dice(seed)
    position, choices = record.opening, 0
    for decision in record.decisions(rolls.check):
        position = decision.after
        choices += decision.token is not None
    _check_result(record, position)
    commitment = dice.commitment(seed).hex()
    return Proof(record.game.name, commitment, rolls.rolls, rolls.with_nonce, choices, position.ranks)


def _seed(record: Record, seen_commitment: str | None) -> bytes:
    state = record.state
    if state.get("commitment") is None and state.get("seed") is None:
        raise bad_record("The record has no commitment: only an online match has dice that can be checked.")
    if state.get("seed") is None and state.get("status") in ("waiting", "playing"):
        raise bad_record(
            "The match has not finished, so its seed is still secret. Try again when it is over."
        )
    for name in ("commitment", "seed"):
        if not isinstance(state.get(name), str) or not HEX_32_BYTES.fullmatch(state[name]):
            raise bad_record(f"The {name} is {quote(state.get(name))}, which is not 64 hex digits.")
    commitment, seed = state["commitment"].lower(), bytes.fromhex(state["seed"])
    if seen_commitment is not None and commitment != seen_commitment.lower():
        raise bad_record(f"The record's commitment is {commitment}, not the one that you saw.")
    hashed = dice.commitment(seed).hex()
    if hashed != commitment:
        raise bad_record(
            f"The seed does not match the commitment: its SHA-256 is {hashed}, not {commitment}."
        )
    return seed


def _check_result(record: Record, end: Position) -> None:
    status = "closed" if end.ranks is None else "finished"
    if end.ranks is None and record.state.get("status") == "finished":
        raise bad_record("The result is wrong: the record says finished, but the events stop before the end.")
    for name, due in (("positions", end.places), ("ranks", end.ranks), ("status", status)):
        found = record.state.get(name)
        if not same(found, due):
            raise bad_record(
                f"The result is wrong: the record has {name} {show(found)}, but the moves give {show(due)}."
            )
