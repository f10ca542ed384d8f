"""What `dicehall serve` says when it starts, or cannot."""

import contextlib
import socket
import sqlite3
import subprocess
import sys

import httpx
import pytest

from dicehall_server import Settings
from dicehall_server.cli.banner import print_banner
from dicehall_server.runtime import network
from tests.harness import FreshServer, free_port


def refusal(*flags):
    command = [sys.executable, "-m", "dicehall_server", "serve", "--port", "0", *map(str, flags)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    (line,) = (ended.stdout + ended.stderr).splitlines()
    return line


def test_a_busy_port_is_named_before_any_file_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port}: it is already in use" in refusal("--port", port, "--store", tmp_path / "new.db")
    assert list(tmp_path.iterdir()) == []


def test_an_unreachable_redis_is_named_without_its_password():
    port = free_port()
    line = refusal("--store", f"redis://:hunter2@127.0.0.1:{port}")
    assert f"Redis at 127.0.0.1:{port}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("kind", ["text", "sqlite"])
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, kind):
    path = tmp_path / "theirs.db"
    if kind == "text":
        path.write_text("shopping list")
    else:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE matches (x)")
    before = path.read_bytes()
    assert "not a Dicehall database" in refusal("--store", path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_store_in_use_or_from_a_newer_release_is_refused():
    with FreshServer() as server:
        assert "Another Dicehall is using" in refusal("--store", server.store)
        assert "--host 0.0.0.0" in server.output
        server.stop()
        with contextlib.closing(sqlite3.connect(server.store)) as database:
            database.execute("PRAGMA user_version = 99")
        assert "newer Dicehall" in refusal("--store", server.store)


def test_other_mistakes_get_one_line(tmp_path):
    assert "needs Redis" in refusal("--workers", 2, "--store", tmp_path / "a.db")
    assert "not postgres://" in refusal("--store", "postgres://127.0.0.1/x")
    assert "Is a directory" in refusal("--store", tmp_path)


@pytest.mark.parametrize("log_format", ["text", "json"])
@pytest.mark.parametrize(
    ("store", "database", "off"),
    [("redis://localhost", "", True), ("redis://localhost", "lasting.db", False), ("a.db", "", False)],
)
def test_the_banner_says_when_there_is_no_database(capsys, caplog, log_format, store, database, off):
    caplog.set_level("INFO", "dicehall_server")
    print_banner(Settings(store=store, database=database, log_format=log_format))
    assert ("There is no database" in capsys.readouterr().out + caplog.text) == off


def test_flags_come_from_the_environment_too():
    env = {"DICEHALL_TURN_SECONDS": "7.5", "DICEHALL_PUBLIC_URL": "https://games.example/hall/"}
    with FreshServer(env=env) as server:
        about = httpx.get(f"{server.url}/api/server", verify=False).json()
        assert (about["turn_seconds"], about["public_url"]) == (7.5, "https://games.example/hall")
        assert "https://games.example/hall" in server.output
        assert "█" in server.output


@pytest.mark.parametrize(
    ("listening", "seen", "base"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "[::1]:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "0.0.0.0:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "family-pc.local:8000", None),
        ("127.0.0.1", "localhost:8000", None),
    ],
)
def test_invites_never_point_at_localhost_when_the_server_is_on_the_lan(monkeypatch, listening, seen, base):
    monkeypatch.setattr(network, "_outward_address", lambda: "192.168.1.20")
    assert network.invite_base(Settings(host=listening), seen) == base
