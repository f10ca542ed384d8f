import json
from collections import Counter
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
    places, seat, die, _ = puzzle
    return GAMES["ludo"].start(len(places), {}, 0).restored((tuple(map(tuple, places)), seat)).roll(die)[0]


def moves_of(puzzle):
    return [dict(zip(mining.MOVE, move, strict=True)) for move in puzzle[-1]]


def reason_of(puzzle, grade):
    return mining.reason_of(position_of(puzzle), grade, moves_of(puzzle)[0]["token"])


def test_every_shipped_puzzle_is_clear_and_not_obvious():
    for each in SETS:
        for puzzle, grade in zip(each, mining.GRADES, strict=True):
            best, *others = moves_of(puzzle)
            assert all(best["chance"] - move["chance"] >= grade.lead for move in others if move["kind"])
            assert all(position_of(puzzle).choose(level, None) != best["token"] for level in grade.fooled)
    assert len({json.dumps(puzzle) for each in SETS for puzzle in each}) == 5 * len(SETS)


def test_shipped_puzzles_are_what_the_engine_says_and_a_hint_would_agree():
    for puzzle in [puzzle for each in SETS[::12] for puzzle in each]:
        position = position_of(puzzle)
        assert mining.judged(position) == moves_of(puzzle)
        hinted, _ = advice.best_offer(position, advice.offers(position, closely=True))
        assert hinted["to"] == moves_of(puzzle)[0]["to"]


def test_no_reason_fills_a_day_or_the_whole():
    days = [Counter(map(reason_of, each, mining.GRADES)) for each in SETS]
    assert max(max(day.values()) for day in days) <= mining.SAME_IN_A_DAY
    whole = sum(days, Counter())
    assert len(whole) >= 7 and max(whole.values()) < whole.total() / 3


def test_the_page_has_words_for_every_kind_of_mistake():
    words = json.loads((PAGE / "text/en.json").read_text(encoding="utf-8"))
    assert {f"{part}.{kind}" for part in ("why", "kind") for kind in mistakes.KINDS} <= words.keys()


def test_rollouts_find_the_chance_of_a_race_that_can_be_worked_out():
    """Each needs a 1, and a 6 rolls again: one turn in five brings it, and the first to roll wins 5 in 9."""
    random = np.random.default_rng(1)
    trials = [rollouts.roll_out([at((55, H), (55, H))], 0, random) for _ in range(12)]
    assert np.mean(trials) == pytest.approx(5 / 9, abs=0.025)
    # With the luck left in, trials that end in a win or a loss would spread by almost 0.5.
    assert np.std(trials) < 0.1


def test_a_position_that_rollouts_do_not_bear_out_is_dropped(monkeypatch):
    puzzle, grade = SETS[0][0], mining.GRADES[0]
    given = position_of(puzzle), grade, reason_of(puzzle, grade), np.random.default_rng(1)
    assert as_sent(mining.checked(*given)) == puzzle
    monkeypatch.setattr(mining, "roll_out", lambda *given: rollouts.roll_out(*given)[::-1])
    assert mining.checked(*given) is None


def test_the_command_finds_the_shipped_puzzles_again_and_writes_over_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(mining, "GRADES", mining.GRADES[:1])
    out = tmp_path / "mined.json"
    run(puzzles, "--days", 1, "--out", out)
    assert "File exists" in run(puzzles, "--out", out, exits=1)
    assert json.loads(out.read_text())["sets"] == [SETS[0][:1]]
