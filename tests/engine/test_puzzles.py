import json
from pathlib import Path

import numpy as np
import pytest

from dicehall_engine import GAMES, advice
from dicehall_engine.ludo import mistakes
from dicehall_engine.ludo.puzzles import mining, rollouts
from dicehall_server.cli.commands import puzzles
from tests.engine.matches import as_sent
from tests.engine.test_commands import run
from tests.engine.test_ludo_rules import H, at

PAGE = Path(__file__).parents[2] / "clients/web/src/puzzles"
SETS = json.loads((PAGE / "mined.json").read_text())["sets"]


def position_of(puzzle):
    opening = GAMES["ludo"].start(puzzle["players"], puzzle["options"], 0)
    return opening.restored((tuple(map(tuple, puzzle["positions"])), puzzle["seat"])).roll(puzzle["die"])[0]


def test_every_shipped_puzzle_is_what_the_engine_says_clear_and_not_obvious():
    for each in SETS:
        for puzzle, grade in zip(each, mining.GRADES, strict=True):
            position = position_of(puzzle)
            moves = as_sent(advice.explained(position, advice.offers(position, closely=True)))
            assert moves == puzzle["moves"]
            best = moves[0]
            assert all(best["chance"] - move["chance"] >= grade.lead for move in moves if move["kind"])
            assert position.choose("greedy", None) != best["token"]
    assert len({json.dumps(puzzle) for each in SETS for puzzle in each}) == 5 * len(SETS)


def test_the_page_has_words_for_every_kind_of_mistake():
    words = json.loads((PAGE / "text/en.json").read_text(encoding="utf-8"))
    assert {f"{part}.{kind}" for part in ("why", "kind") for kind in mistakes.KINDS} <= words.keys()


def test_rollouts_find_the_chance_of_a_race_that_can_be_worked_out():
    """Each needs a 1, and a 6 rolls again: one turn in five brings it, and the first to roll wins 5 in 9."""
    random = np.random.default_rng(1)
    trials = [rollouts.roll_out([at((55, H), (55, H))], 0, random) for _ in range(12)]
    assert np.mean(trials) == pytest.approx(5 / 9, abs=0.025)


def test_a_position_that_rollouts_do_not_bear_out_is_dropped(monkeypatch):
    position, random = position_of(SETS[0][0]), np.random.default_rng(1)
    assert as_sent(mining.checked(position, mining.GRADES[0], random)) == SETS[0][0]
    monkeypatch.setattr(mining, "roll_out", lambda *given: rollouts.roll_out(*given)[::-1])
    assert mining.checked(position, mining.GRADES[0], random) is None


def test_the_command_finds_the_shipped_puzzles_again_and_writes_over_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(mining, "GRADES", mining.GRADES[:1])
    out = tmp_path / "mined.json"
    run(puzzles, "--days", 2, "--out", out)
    assert "File exists" in run(puzzles, "--out", out, exits=1)
    assert json.loads(out.read_text())["sets"] == [each[:1] for each in SETS[:2]]
