"""Problem reports: filed by anyone, bounded, and read by the operator while the server runs."""

import json
import secrets
from functools import partial

import pytest
from click.testing import CliRunner

from dicehall_server.accounts import reports
from dicehall_server.cli import main
from dicehall_server.version import VERSION
from tests.accounts.callers import Caller, at_once, refusal


def read(store, *flags):
    run = CliRunner().invoke(main, ["reports", "--store", str(store), *map(str, flags)], color=True)
    assert run.exit_code == 0, run.output
    return run.stdout


def read_from(server, *flags):
    return read(server.store, *(("--database", server.database) if server.database else ()), *flags)


def test_the_operator_reads_a_report_while_the_server_runs(servers):
    sent = {"text": "पासा अटक गया\nTwice.", "match": "abc123", "version": "0.9.0"}
    number = Caller(*servers).ok("POST", "reports", sent)["number"]
    heading, _browser, *lines = read_from(servers[0], "--last", 1).strip().splitlines()
    assert heading.startswith(f"#{number}  ")
    assert heading.endswith(f"UTC  match abc123  page 0.9.0  server {VERSION}")
    assert lines == ["  | पासा अटक गया", "  | Twice."]
    assert sent.items() <= json.loads(read_from(servers[0], "--after", number - 1, "--json")).items()
    assert read_from(servers[0], "--after", number) == ""


def test_a_report_cannot_drive_the_terminal_or_pose_as_another(servers):
    text = "\x1b[2J\x9b31m\x07\u202eoops\r#999  2030-01-01\u2028#998"
    Caller(*servers).ok("POST", "reports", {"text": text, "match": "a\n#997\x1b]0;x", "version": "\x08"})
    for flags in ((), ("--json",)):
        lines = read_from(servers[0], "--last", 1, *flags).split("\n")
        assert all(line.isprintable() for line in lines)
        assert not any(line.startswith("#99") for line in lines)
    assert r"\x1b[2J" in read_from(servers[0], "--last", 1)


def test_reports_at_once_are_all_kept_and_a_resent_one_is_kept_once(servers):
    bodies = [{"text": f"Report {n}", "id": secrets.token_hex(8)} for n in range(8)]
    caller = Caller(*servers)
    answers = at_once([partial(caller.ok, "POST", "reports", body) for body in bodies * 2])
    assert answers[:8] == answers[8:]
    first = min(answer["number"] for answer in answers)
    found = [json.loads(line) for line in read_from(servers[0], "--after", first - 1, "--json").splitlines()]
    assert sorted(each["text"] for each in found) == [body["text"] for body in bodies]


def test_a_bad_report_names_its_field_and_a_flood_is_refused(servers):
    caller = Caller(*servers)
    for body, field in [
        ({}, "text"),
        ({"text": " \n"}, "text"),
        ({"text": "x" * 2001}, "text"),
        ({"text": "Stuck", "match": "m" * 65}, "match"),
    ]:
        response = caller.call("POST", "reports", body)
        assert refusal(response) == (400, "bad_message")
        assert field in response.json()["message"]
    statuses = [caller.call("POST", "reports", {"text": "Stuck"}).status_code for _ in range(21)]
    assert statuses == [201] * 20 + [429]


async def test_the_newest_reports_replace_the_oldest(store, monkeypatch):
    monkeypatch.setattr(reports, "RING", 5)
    ring = reports.Reports(store)
    for number in [*range(1, 13), 1]:
        await ring.file(f"id-{number}", reports.Report(at=0, text=str(number), server_version=VERSION))
    assert [each.text for each in await ring.latest(100)] == ["8", "9", "10", "11", "12"]
    assert await store.get("report:5") is None


@pytest.mark.parametrize(("content", "words"), [(None, "no store at"), ("notes", "not a Dicehall database")])
def test_a_wrong_store_is_explained_and_left_alone(tmp_path, content, words):
    path = tmp_path / "other.db"
    if content:
        path.write_text(content)
    run = CliRunner().invoke(main, ["reports", "--store", str(path)])
    assert run.exit_code == 1
    assert words in run.output
    assert [each.read_text() for each in tmp_path.iterdir()] == ([content] if content else [])
