import asyncio
import json

from click.testing import CliRunner

from dicehall_server.cli.commands.loadtest import command
from dicehall_server.cli.crowd import LoadTest
from tests.harness import Server, free_port, until


def run(*words):
    return CliRunner().invoke(command, [str(word) for word in words])


async def test_the_crowd_finishes_both_games_with_watchers_and_then_leaves(server):
    test = LoadTest(server.url, players=4, watchers=2, think=0)
    running = asyncio.create_task(test.run(150))
    await until(lambda: len(test.finished) == 2 and test.timings["watch"], 120)
    running.cancel()
    await asyncio.wait([running])
    assert not test.errors and not test.clients
    assert len(test.timings["connect"]) == 6


def test_the_command_stops_by_itself_and_reports_percentiles(server):
    # Signing in and queueing count towards the seconds, so a stall must leave some for a move.
    result = run(server.url, "--players", 4, "--seconds", 9, "--think", 0.05, "--json")
    report = json.loads(result.stdout)
    moves = report["latency_ms"]["move"]
    assert (result.exit_code, report["errors"], moves["count"]) == (0, {}, report["moves"])
    assert 0 < moves["p50"] <= moves["p90"] <= moves["p99"] <= moves["max"]
    assert "moves/s" in result.stderr


def test_players_that_the_server_turns_away_are_reported_and_fail_the_run():
    with Server("--max-address-guests", 1) as server:
        result = run(server.url, "--players", 3, "--watchers", 0, "--seconds", 60)
    assert result.exit_code == 1
    assert "Too many new guests" in result.stdout and "No move was played" in result.stdout


def test_a_bad_address_or_a_missing_server_is_one_clear_error():
    assert "is not a server's address" in run("localhost").stderr
    missing = run(f"http://127.0.0.1:{free_port()}")
    assert (missing.exit_code, missing.stderr.count("\n")) == (1, 1)
    assert "No connection to ws://127.0.0.1" in missing.stderr
