import json
import re
import statistics
from pathlib import Path

import pytest

from dicehall_engine.ludo import arena
from dicehall_server.cli.commands import arena as command
from tests.engine.test_commands import run

QUICK = ("--rule", "tokens=2", "--rule", "start_out")


def test_taking_the_luck_out_keeps_the_mean_and_narrows_the_spread():
    line_up, options = ["greedy", "easy"], {"tokens": 2, "start_out": True}
    results = list(arena.play(line_up, options, 40, 1, count_luck=True))
    assert [each.ranks for each in results] == [each.ranks for each in arena.play(line_up, options, 40, 1)]
    assert all(sum(each.without_luck) == pytest.approx(1) for each in results)
    values = [each.without_luck[0] for each in results]
    assert statistics.variance(values) < statistics.variance(each.ranks[0] == 1 for each in results) / 5
    mean, reach = arena.estimate(values)
    low, high = arena.interval(sum(each.ranks[0] == 1 for each in arena.play(line_up, options, 600, 2)), 600)
    assert 0.5 < mean - reach < high and low < mean + reach


def test_the_estimate_has_students_interval():
    assert arena.estimate([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) == pytest.approx((5.5, 2.166), abs=5e-3)


def test_the_documented_bot_plays(tmp_path):
    page = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    table = run(command, tmp_path / "mybot.py", "easy", "--games", 6, *QUICK).splitlines()
    assert "Without luck" in table[0] and table[1].count("%") == 6


def test_a_bot_file_is_shown_the_moves_and_may_print_roll_dice_and_import_its_neighbours(tmp_path):
    (tmp_path / "my_neighbour.py").write_text("import random\npick = random.choice")
    (tmp_path / "bot.py").write_text(
        "from my_neighbour import pick\n"
        "def choose(state):\n"
        "    print('thinking')\n"
        "    turn = state.turn\n"
        "    move = pick(turn.moves)\n"
        "    assert move.to in (0, state.positions[turn.seat][move.token] + turn.die)\n"
        "    return move.token\n"
        "if __name__ == '__main__':\n"
        "    raise SystemExit('only when run by itself')\n"
    )
    arguments = (tmp_path / "bot.py", "easy", "--games", 8, "--raw", "--json", *QUICK)
    reports = [run(command, *arguments).replace("thinking\n", "") for _ in range(2)]
    assert reports[0] == reports[1]
    assert json.loads(reports[0])["players"][0]["without_luck"] is None


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(state:", "SyntaxError"),
        ("import nothing_by_this_name", "failed while it was loaded"),
        ("choose = 3", "has no function choose(state)"),
        ("def choose(state):\n    return 1 / 0", 'bot.py", line 2, in choose'),
        ("def choose(state):\n    raise SystemExit(0)", "SystemExit"),
        ("def choose(state):\n    return 7", "These can move: 0, 1"),
        ("def choose(state):\n    pass", "chose None"),
        ("def choose(state):\n    return state.turn.moves[0]", "chose Move("),
    ],
)
def test_a_faulty_bot_file_is_told_what_is_wrong(tmp_path, source, cause):
    (tmp_path / "bot.py").write_text(source)
    assert cause in run(command, tmp_path / "bot.py", "easy", "--games", 3, "--raw", *QUICK, exits=1)
