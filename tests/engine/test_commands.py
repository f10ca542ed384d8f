import json
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner

from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.training.selfplay import SelfPlay
from dicehall_server.cli.commands import arena, odds, train, verify
from tests.engine.matches import PONDER_THIS, record
from tests.harness import Player, Server

RECORD = record("snakes", 2, {}, 1)
PRETTY = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", "\r\n")


def run(module, *arguments, exits=0, **settings):
    result = CliRunner().invoke(module.command, list(map(str, arguments)), catch_exceptions=False, **settings)
    assert result.exit_code == exits, result.output
    return result.output


def test_odds_gives_the_published_figure():
    report = json.loads(run(odds, "--jumps", PONDER_THIS, "--overshoot", "stay", "--json"))
    assert round(report["expected_turns"], 6) == 39.225122
    assert report["fewest_turns"] == 7
    assert report["percentiles"]["10"] < report["expected_turns"] < report["percentiles"]["90"]


def test_odds_reads_jumps_as_people_write_them():
    assert run(odds, "--jumps", " 4 → 14; 16–6,\n20->40 50:30, ") == run(
        odds, "--jumps", "4-14,16-6,20-40,50-30"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_odds_reads_a_file_of_jumps(tmp_path, encoding):
    (tmp_path / "board.csv").write_bytes("Zoë's board\r\n4;14\r\n16;6\r\n".encode(encoding))
    assert run(odds, "--file", tmp_path / "board.csv") == run(odds, "--jumps", "{4: 14, 16: 6}")


def test_odds_knows_the_built_in_boards():
    assert round(float(run(odds).split()[2]), 4) == 38.5218
    assert (
        round(json.loads(run(odds, "--board", "thrilling", "--six-again", "--json"))["expected_turns"], 4)
        == 30.9486
    )


@pytest.mark.parametrize(
    ("arguments", "exits", "cause"),
    [
        (["--jumps", "4-14,sixteen"], 2, '"sixteen" is not FROM-TO'),
        (["--jumps", "4-14,14-20"], 1, "may not chain"),
        (["--jumps", "4-14", "--board", "classic"], 2, "not both"),
    ],
)
def test_odds_names_what_is_wrong(arguments, exits, cause):
    assert cause in run(odds, *arguments, exits=exits)


def test_arena_is_seeded_and_counts_every_game():
    arguments = [
        "expert",
        "random,greedy",
        "--games",
        30,
        "--rule",
        "tokens=2",
        "--rule",
        "start-out",
        "--raw",
        "--json",
    ]
    report = json.loads(run(arena, *arguments))
    assert [row["player"] for row in report["players"]] == ["expert", "random", "greedy"]
    assert sum(row["wins"] for row in report["players"]) == 30
    assert all(row["interval"][0] < row["win_rate"] < row["interval"][1] for row in report["players"])
    assert (report["options"]["tokens"], report["options"]["start_out"]) == (2, True)
    assert json.loads(run(arena, *arguments)) == report
    assert json.loads(run(arena, *arguments, "--seed", 2))["players"] != report["players"]


def test_arena_plays_a_weights_file(tmp_path):
    path = tmp_path / "mine.bin"
    path.write_bytes(weights.shipped())
    from_file = run(arena, path, "hard", "--games", 10, "--raw").replace(str(path), "expert")
    assert from_file.split() == run(arena, "expert", "hard", "--games", 10, "--raw").split()


@pytest.mark.parametrize(
    ("arguments", "exits", "cause"),
    [
        (["hard"], 2, "2, 3, 4, 5 or 6 players, not 1"),
        (["hard", "genius"], 2, '"genius" is neither a file nor a player'),
        (["hard", "easy", "--rule", "teams"], 2, "needs 4 players"),
        pytest.param(["hard", "easy", "--rule", "tokens=" + "[" * 100_000], 2, 'not "[[[', id="nested"),
        pytest.param(["hard", "x" * 5000], 2, "neither a file nor a player", id="long"),
        (["hard", sys.executable], 1, "not a file of Expert's weights"),
    ],
)
def test_arena_names_what_is_wrong(arguments, exits, cause):
    assert cause in run(arena, *arguments, exits=exits)


def test_arena_refuses_a_huge_file_without_reading_it_all(tmp_path):
    with (tmp_path / "huge.bin").open("wb") as file:
        file.write(weights.shipped())
        file.truncate(200 << 20)
    assert "too large for Expert's weights" in run(arena, tmp_path / "huge.bin", "hard", exits=1)


def test_arena_plays_weights_however_wild(tmp_path):
    layers = [[(32_000,) * len(row) for row in layer] for layer in weights.decode(weights.shipped())]
    (tmp_path / "wild.bin").write_bytes(weights.encode(layers))
    assert "2 games" in run(arena, tmp_path / "wild.bin", "hard", "--games", 2)


def test_train_carries_on_after_an_interruption(tmp_path, monkeypatch):
    out = tmp_path / "mine.bin"
    play_round = SelfPlay.play_round

    def one_match_a_round(self):
        play_round(self)
        self.played += 1

    def interrupt_the_second(self):
        if self.played:
            raise KeyboardInterrupt
        one_match_a_round(self)

    monkeypatch.setattr(train, "SAVE_SECONDS", 0)
    monkeypatch.setattr(SelfPlay, "play_round", interrupt_the_second)
    assert "50%  1 of 2 games" in run(train, "--games", 2, "--out", out, exits=130)
    halfway = out.read_bytes()
    assert "is a run with --seed 1 --games 2" in run(train, "--games", 3, "--out", out, exits=1)

    monkeypatch.setattr(SelfPlay, "play_round", one_match_a_round)
    assert "Resuming after 1 games" in run(train, "--games", 2, "--out", out)
    run(train, "--games", 2, "--out", tmp_path / "unbroken.bin")
    assert out.read_bytes() == (tmp_path / "unbroken.bin").read_bytes() != halfway


@pytest.mark.parametrize(
    ("name", "cause"), [("mine.bin", "has no checkpoint"), ("mine.bin.checkpoint", "Cannot resume")]
)
def test_train_leaves_a_file_that_is_not_its_own_alone(tmp_path, name, cause):
    (tmp_path / name).write_text("precious")
    assert cause in run(train, "--out", tmp_path / "mine.bin", exits=1)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "precious")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_verify_reads_a_record_that_was_saved_again_on_windows(tmp_path, encoding):
    (tmp_path / "match.json").write_bytes(PRETTY.encode(encoding))
    assert run(verify, tmp_path / "match.json").startswith("Verified")


def test_verify_reads_whole_numbers_written_with_a_point():
    assert run(verify, "-", input=json.dumps(json.loads(PRETTY, parse_int=float))).startswith("Verified")


def test_verify_fails_an_altered_record():
    altered = json.dumps({**RECORD, "state": {**RECORD["state"], "ranks": [1, 1]}})
    assert run(verify, "-", input=altered, exits=1).startswith("Not verified. The result is wrong")
    assert "not the one that you saw" in run(verify, "-", "--commitment", "0" * 64, input=PRETTY, exits=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (PRETTY[:500], "is not JSON"),
        ("[" * 200_000, "is not JSON"),
        ("<!doctype html>", "web page"),
        ("[" + "{}," * 600_000 + "{}]", "too many for a record"),
    ],
    ids=["empty", "cut", "nested", "html", "swollen"],
)
def test_verify_says_why_it_cannot_read(text, cause):
    assert cause in run(verify, "-", input=text, exits=2)


def test_verify_names_a_missing_file(tmp_path):
    assert "No such file" in run(verify, tmp_path / "gone.json", exits=2)


def test_verify_takes_a_share_link_or_the_api_address(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "hall/api/matches").mkdir(parents=True)
    (tmp_path / "hall/api/matches/a-1_B").write_text(json.dumps(RECORD))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/hall/"
        try:
            for link in ("api/matches/a-1_B", "#/replay/a-1_B?step=3", "index.html?from=chat#/match/a-1_B"):
                assert "Verified" in run(verify, site + link)
            assert "status 404" in run(verify, site + "#/replay/other", exits=2)
            assert "not a link to a match" in run(verify, site + "#/join/ABCDEF", exits=2)
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def hall():
    with Server("--bot-delay", "0", "--exempt-address", "127.0.0.1") as server:
        yield server


@pytest.mark.parametrize(("game", "options"), [("snakes", {}), ("ludo", {"tokens": 2, "blockades": True})])
async def test_verify_accepts_a_match_that_a_real_server_played(hall, game, options):
    player = await Player.connect(hall)
    await player.ask("snapshot", "create", game=game, players=2, options=options)
    commitment = player.state["commitment"]
    await player.send("fill")
    await player.play()
    await player.close()
    assert "Verified" in run(verify, f"{hall.url}/#/replay/{player.match}", "--commitment", commitment)
