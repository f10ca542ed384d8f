"""Matches as they were played in release 1.0. Add to these files; never make them anew to pass a test."""

import hashlib
import json
from pathlib import Path

import pytest

from dicehall_engine import GAMES
from dicehall_engine.proof import verify
from tests.engine.matches import as_sent, positions

RECORDED = Path(__file__).with_name("recorded")
MATCHES = [json.loads(line) for line in (RECORDED / "decisions.jsonl").read_text().splitlines()]


def outcome(match):
    """A digit in `decisions` is a die, and a letter from a to d is a token."""
    position = GAMES[match["game"]].start(match["players"], match["options"], match["first_seat"])
    course = hashlib.sha256()
    for sign in match["decisions"]:
        position, _ = position.roll(int(sign)) if sign.isdigit() else position.move("abcd".index(sign))
        course.update(json.dumps([position.seat, position.places, position.movable]).encode())
    return as_sent({"positions": position.places, "ranks": position.ranks, "course": course.hexdigest()[:16]})


@pytest.mark.parametrize("match", MATCHES, ids=lambda match: f"{match['game']}-{match['outcome']['course']}")
def test_stored_decisions_replay_the_same(match):
    assert outcome(match) == match["outcome"]


@pytest.mark.parametrize("name", ["snakes.json", "ludo.json"])
def test_a_downloaded_record_still_verifies(name):
    record = json.loads((RECORDED / name).read_bytes())
    assert list(verify(record).ranks) == record["state"]["ranks"]


@pytest.mark.parametrize(
    ("level", "players", "options", "course"),
    [
        ("hard", 2, {}, "b5ade7742d92"),
        ("expert", 2, {}, "336e9e59425e"),
        ("hard", 3, {"play_on": True, "tokens": 3, "safe_stars": False}, "bfda8278ed0c"),
        ("expert", 3, {"play_on": True, "tokens": 3, "safe_stars": False}, "76f683a1af0d"),
        ("hard", 4, {}, "b2a101cf7004"),
        ("expert", 4, {}, "d62a337cc923"),
        ("hard", 4, {"teams": True, "blockades": True}, "55912fde2786"),
        ("expert", 4, {"teams": True, "blockades": True}, "3b6566e1df1e"),
    ],
)
def test_the_bots_play_the_cross_as_they_did(level, players, options, course):
    seen = [position.places for position in positions("ludo", players, options, 1, level)]
    assert hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:12] == course


@pytest.mark.parametrize("name", ["snakes.json", "ludo.json"])
def test_options_that_came_later_leave_a_table_without_them_as_it_was(name):
    state = json.loads((RECORDED / name).read_bytes())["state"]
    assert GAMES[state["game"]].settle(state["players"], state["options"], True) == state["options"]
