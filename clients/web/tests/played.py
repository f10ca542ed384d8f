"""Prints a match as the engine plays it, for the tests of the page. The argument describes it, as JSON."""

import json
import random
import sys
from typing import Any

from dicehall_engine import facts, view
from dicehall_engine.games import game_named
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, open_table


def played(
    game: str, names: list[str], options: dict[str, Any], decisions: str = "", seed: int | None = None
) -> list[dict[str, Any]]:
    """Each state with its events. A digit is a die and a letter a token; a seed plays the rest."""
    setup = Setup(game, len(names), game_named(game).settle(len(names), options, True), private=False)
    seats = tuple(Seat(id=f"player-{seat}", name=name) for seat, name in enumerate(names))
    table, events = open_table(setup, seats, 0)
    steps = [{"state": view.state(table), "events": events}]
    chance, script = random.Random(seed), list(decisions)
    while script or (seed is not None and table.position.ranks is None):
        legal = ["abcd"[token] for token in table.position.movable] or list("123456")
        decision = script.pop(0) if script else chance.choice(legal)
        fact = facts.Roll(int(decision)) if decision.isdigit() else facts.Move("abcd".index(decision))
        table, events = apply(table, fact, 0)
        steps.append({"state": view.state(table), "events": events})
    return steps


print(json.dumps(played(**json.loads(sys.argv[1]))))
