"""Prints the guide's examples as JSON. Only the opening position and the dice are chosen here."""

import json
import sys
from typing import Any

from dicehall_engine.game import Position
from dicehall_engine.games import GAMES
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.snakes.game import track_for
from dicehall_engine.snakes.position import SnakesPosition

Json = dict[str, Any]
Action = tuple[str, int]


def roll(die: int) -> Action:
    return "roll", die


def move(token: int) -> Action:
    return "move", token


def step(position: Position, events: list[Json]) -> Json:
    turn = (
        None if position.ranks else {**position.decision(), "id": 0, "seat": position.seat, "deadline": None}
    )
    return {"events": events, "positions": position.places, "turn": turn}


def example(game: str, options: Json, position: Position, actions: list[Action]) -> Json:
    steps = [step(position, [])]
    for kind, number in actions:
        rolled = [{"type": "rolled", "seat": position.seat, "die": number, "nonce": ""}]
        position, events = position.roll(number) if kind == "roll" else position.move(number)
        steps.append(step(position, rolled + events if kind == "roll" else events))
    setup = {"game": game, "players": 2, "options": GAMES[game].settle(2, options, True)}
    return {"setup": setup, "steps": steps}


def snakes(places: tuple[int, int], dice: list[int], **options: Any) -> Json:
    position = SnakesPosition(track_for(options), False, places, 0)
    return example("snakes", options, position, [roll(die) for die in dice])


def ludo(places: tuple[tuple[int, ...], ...], actions: list[Action], **options: Any) -> Json:
    position = LudoPosition(Ludo().start(2, options, 0).rules, places, 0)
    return example("ludo", options, position, actions)


EXAMPLES = {
    "ladder": snakes((0, 0), [4, 6, 5, 1]),
    "snake": snakes((57, 90), [3, 4, 2, 1]),
    "bounce": snakes((97, 99), [5, 6, 2]),
    "stay": snakes((97, 88), [5, 6, 3, 3], overshoot="stay", six_again=True),
    "out": ludo(((-1, -1, -1, -1), (3, -1, -1, -1)), [roll(2), roll(4), roll(6), roll(5)]),
    "capture": ludo(((3, 17, -1, -1), (46, 10, -1, -1)), [roll(3), move(1), roll(5), move(0)]),
    "safe": ludo(((5, -1, -1, -1), (34, -1, -1, -1)), [roll(3), roll(2), roll(2)]),
    "home": ludo(((49, 56, 56, 56), (20, 56, -1, -1)), [roll(4), roll(2), roll(5), roll(1), roll(3)]),
    "blockade": ludo(((14, -1, -1, -1), (43, 43, -1, -1)), [roll(4), roll(1), roll(3)], blockades=True),
}

if __name__ == "__main__":
    json.dump(EXAMPLES, sys.stdout)
