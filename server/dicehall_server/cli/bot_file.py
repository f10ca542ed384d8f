"""A bot author's Python file, as a player in the arena. It is shown what the Python client would show it."""

import operator
import random
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import click
import msgspec

from dicehall_client.state import Seat, State, Turn
from dicehall_engine import Position
from dicehall_engine.plugins import turn_of


class BotFile:
    def __init__(self, path: Path, options: dict[str, Any], seed: int) -> None:
        self._path, self._options = path, options
        module = ModuleType(f"dicehall_bot_{id(self)}")
        module.__file__ = str(path)
        # As when Python runs the file: dataclasses look their module up, and its neighbours can be imported.
        sys.modules[module.__name__] = module
        sys.path.append(str(path.resolve().parent))
        random.seed(seed)
        with self._running("while it was loaded"):
            SourceFileLoader(module.__name__, str(path)).exec_module(module)
        if not callable(getattr(module, "choose", None)):
            raise click.ClickException(f"{path} has no function choose(state), to return the token to move.")
        self._choose = module.choose

    def choose_each(self, positions: Sequence[Position]) -> list[int]:
        return [self._token(position) for position in positions]

    def _token(self, position: Position) -> int:
        state = self._state(position)
        where = f"for seat {position.seat} at {position.places} with a {state.turn and state.turn.die}"
        with self._running(where):
            answer = self._choose(state)
        token = operator.index(answer) if hasattr(answer, "__index__") else None
        if token not in position.movable or isinstance(answer, bool):
            legal = ", ".join(map(str, position.movable))
            raise click.ClickException(f"{self._path} chose {answer!r:.80} {where}. These can move: {legal}.")
        return token

    def _state(self, position: Position) -> State:
        players = len(position.places)
        seats = tuple(Seat(f"seat-{seat}", f"Seat {seat}", True, False) for seat in range(players))
        turn = msgspec.convert({**turn_of(position), "id": 0, "seat": position.seat, "deadline": None}, Turn)
        places = tuple(list(tokens) for tokens in position.places)
        return State(
            "ludo", players, dict(self._options), "playing", 1, seats, places, turn, None, "", None, None
        )

    @contextmanager
    def _running(self, where: str) -> Iterator[None]:
        """What the bot prints must not spoil the report, and its faults are told as its own."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if each.filename != __file__ and not each.filename.startswith("<")]
            story = "".join(traceback.format_list(own) + traceback.format_exception_only(error))
            raise click.ClickException(f"{self._path} failed {where}:\n{story.rstrip()}") from None
