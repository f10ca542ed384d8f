"""The engine that browsers run gives the answers that CPython gives."""

import itertools
import random

import pytest

from dicehall_engine import GAMES
from dicehall_engine.options import with_defaults
from tests.engine.matches import every_setup
from tests.engine.matches import record as record_of
from tests.wasm.engines import Transcript

JUMPS = [[2, 38], [9, 31], [28, 84], [80, 100], [47, 26], [62, 19], [98, 78]]


def close_to(expected, tolerance):
    if isinstance(expected, dict):
        return {key: close_to(value, tolerance) for key, value in expected.items()}
    if isinstance(expected, list):
        return [close_to(value, tolerance) for value in expected]
    return pytest.approx(expected, abs=tolerance) if isinstance(expected, float) else expected


def assert_same(worker, transcript, tolerance=0):
    heard = worker.answers(transcript.questions)
    for question, expected, answer in zip(transcript.questions, transcript.answers, heard, strict=True):
        assert answer == (close_to(expected, tolerance) if tolerance else expected), question


def every_table(game, sizes):
    """With the options that `settle` leaves out filled in, and without a custom board's jumps."""
    setups = [setup for setup in every_setup(game) if setup[0] in sizes]
    return [{"players": players} | with_defaults(GAMES[game].options, options) for players, options in setups]


def covering(tables, together):
    """A few of the tables, among which every `together` values that can meet do meet."""
    meetings = [set(itertools.combinations(table.items(), together)) for table in tables]
    missing = set().union(*meetings)
    chosen = []
    while missing:
        best = max(range(len(tables)), key=lambda index: len(meetings[index] & missing))
        chosen.append(tables[best])
        missing -= meetings[best]
    return chosen


def options_of(table):
    options = {name: value for name, value in table.items() if name != "players"}
    return options | {"jumps": JUMPS} if options.get("board") == "custom" else options


def name_of(table):
    return "-".join(str(name if value is True else value) for name, value in table.items() if value)


@pytest.mark.parametrize(
    ("game", "table", "seed"),
    [
        pytest.param(game, table, seed, id=f"{game}-{name_of(table)}")
        for game in GAMES
        for sizes, together in (((2, 3, 4), 3), ((5, 6), 2))
        for seed, table in enumerate(covering(every_table(game, sizes), together))
    ],
)
def test_house_rules_play_the_same_down_to_the_ranks(worker, game, table, seed):
    quick_levels = [level for level in GAMES[game].levels if level not in ("expert", "master")] or [None]
    levels = random.Random(seed).choices(quick_levels, k=table["players"])
    transcript = Transcript()
    record = transcript.play_match(game, options_of(table), levels, seed)
    assert min(record["state"]["ranks"]) == 1
    assert_same(worker, transcript)


@pytest.mark.parametrize(
    ("levels", "options"),
    [
        (["easy", "medium", "hard", "expert"], {}),
        (["expert", "expert"], {"tokens": 3, "start_out": True, "safe_stars": False}),
        (["hard", "expert", "easy"], {"tokens": 2, "play_on": True, "three_sixes": True}),
        (["expert", "hard", "medium", "hard"], {"tokens": 2, "teams": True, "blockades": True}),
        (["expert", "hard"] * 2, {"tokens": 2, "teams": True, "partner_rolls": True}),
        (["master", "hard"], {"tokens": 2, "start_out": True, "three_sixes": True}),
        (["easy", "medium", "hard", "expert", "hard"], {"tokens": 2}),
        (["expert"] + ["hard"] * 5, {"tokens": 2, "teams": True, "team_size": 3, "partner_rolls": True}),
    ],
)
def test_every_level_chooses_the_same(worker, levels, options):
    transcript = Transcript()
    transcript.play_match("ludo", options, levels, seed=7)
    assert sum(method == "choose" for method, _ in transcript.questions) > 20
    assert_same(worker, transcript)


def test_a_hint_says_the_same(worker):
    transcript = Transcript()
    transcript.open("ludo", {"start_out": True}, ["easy"] * 2)
    transcript.ask("play", handle=1, decisions="326")
    assert len(transcript.ask("advise", handle=1)) == 4
    assert_same(worker, transcript, tolerance=3e-4)


@pytest.mark.parametrize(
    ("game", "options", "levels"),
    [
        ("snakes", {"six_again": True}, [None] * 2),
        ("snakes", {}, [None] * 6),
        ("ludo", {"tokens": 2}, ["easy"] * 2),
    ],
)
def test_a_review_says_the_same(worker, game, options, levels):
    record = Transcript().play_match(game, options, levels, seed=3)
    transcript = Transcript()
    transcript.ask("open_review", handle=2, record=record)
    while not (review := transcript.ask("advance_review", handle=2)["review"]):
        pass
    assert review["steps"][-1]["chances"] == [rank == 1 for rank in record["state"]["ranks"]]
    # Chances are rounded to four places, and the two Pythons may round a half apart.
    assert_same(worker, transcript, tolerance=3e-4)


@pytest.mark.parametrize("game", ["snakes", "ludo"])
def test_a_match_that_ran_out_of_time_replays_the_same(worker, game):
    transcript = Transcript()
    transcript.ask("open_review", handle=2, record=record_of(game, 3, {}, 4, time_at=20))
    while not (review := transcript.ask("advance_review", handle=2)["review"]):
        pass
    assert review["steps"][-1]["events"][-1]["type"] == "time_up"
    assert_same(worker, transcript, tolerance=3e-4)


def test_a_review_on_six_arms_says_the_same(worker):
    transcript = Transcript()
    record = Transcript().play_match("ludo", {"tokens": 2, "teams": True}, ["easy"] * 6, seed=3)
    rolls = [at for at, event in enumerate(record["events"]) if event["type"] == "rolled"]
    transcript.ask("open_review", handle=2, record=dict(record, events=record["events"][: rolls[60]]))
    while not (review := transcript.ask("advance_review", handle=2)["review"]):
        pass
    assert sum(split["decisions"] for split in review["split"]) > 0
    assert_same(worker, transcript, tolerance=3e-4)


def test_boards_and_lengths_are_the_same(worker):
    transcript = Transcript()
    for jumps in (transcript.ask("random_board", seed=5), JUMPS, [[2, 9], [9, 30]], [[5, 101]], "ladders"):
        transcript.ask("board_odds", jumps=jumps, overshoot="stay", six_again=True)
    transcript.ask("usual_rolls", game="snakes", players=3, options={"play_on": True})
    transcript.ask("usual_rolls", game="ludo", players=4, options={"tokens": 2, "start_out": True})
    transcript.ask("usual_rolls", game="snakes", players=6, options={"play_on": True})
    transcript.ask("usual_rolls", game="ludo", players=6, options={"teams": True, "partner_rolls": True})
    assert all("value" in answer for answer in transcript.answers)
    assert_same(worker, transcript, tolerance=1e-6)


def test_refusals_are_the_same_and_leave_the_table_alone(worker):
    transcript = Transcript()
    transcript.open("ludo", {"teams": True}, ["easy"] * 3)
    transcript.open("ludo", {"tokens": True}, ["easy"] * 2)
    transcript.open("snakes", {"board": "custom", "jumps": [[4, 4]]}, [None] * 2)
    transcript.open("ludo", {}, ["easy"] * 2)
    transcript.ask("play", handle=1, decisions="6d")
    assert transcript.ask("play", handle=1, decisions="6")["patch"]["turn"]["id"] == 2
    codes = [answer["error"]["code"] for answer in transcript.answers if "error" in answer]
    assert codes == ["bad_options"] * 3 + ["illegal_move"]
    assert transcript.answers[2]["error"]["reason"] == {"key": "board.loop", "values": {"square": 4}}
    assert_same(worker, transcript)
