"""What is asked of the analyst's process, which imports this module and little else."""

import random
from typing import Any

import msgspec

from dicehall_engine import game_named
from dicehall_engine.plugins import usual_visits
from dicehall_engine.review import review


def review_json(pieces: list[bytes]) -> bytes:
    return msgspec.json.encode(review(msgspec.json.decode(b"".join(pieces))))


def length_json(game: str, players: int, options: dict[str, Any]) -> bytes:
    rules = game_named(game)
    return msgspec.json.encode(
        {"rolls": rules.usual_rolls(players, options), "visits": usual_visits(rules, players, options)}
    )


def pondered_token(
    game: str, players: int, options: dict[str, Any], saved: tuple[Any, ...], level: str
) -> int:
    return game_named(game).start(players, options, 0).restored(saved).choose(level, random.random)
