"""Each check, passing and failing, against real nginx, Redis, PostgreSQL and SMTP on loopback."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest
import trustme
from click.testing import CliRunner

from dicehall_server.cli import main
from dicehall_server.cli.doctor import findings
from tests.accounts.mailroom import Mailroom
from tests.faults.proxy import Nginx
from tests.harness import MovedClock, RedisServer, Server, free_port

FORWARD = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"


def doctor(*words):
    """Each check's finding, by name."""
    result = CliRunner().invoke(main, ["doctor", "--json", *map(str, words)], catch_exceptions=False)
    found = json.loads(result.stdout)["checks"]
    failures = [each for each in found if each["status"] == "failed"]
    assert result.exit_code == bool(failures) and all(each["mend"] for each in failures)
    assert "broke off" not in result.stdout and "sesame" not in result.output
    return {each["check"]: each for each in found}


def having(status, found):
    return {name for name, each in found.items() if each["status"] == status}


def failures(*words):
    return having("failed", doctor(*words))


@pytest.fixture(scope="module")
def server(redis_server, postgres_server):
    places = {"store": redis_server.new_database(), "database": postgres_server.new_database()}
    with Server("--trusted-proxy", "127.0.0.2", clock=MovedClock(), **places) as server:
        yield server


def proxy(server, old="", new="", prefix=""):
    """The shipped configuration with one change. It calls from an address of its own."""
    nginx = Nginx([server], prefix)
    file = nginx.folder / "nginx.conf"
    text = file.read_text().replace("server_tokens off;", "server_tokens off; proxy_bind 127.0.0.2;")
    assert old in text
    file.write_text(text.replace(old, new, 1))
    return nginx


def test_a_sound_deployment_passes_and_is_left_as_it_was(server, postgres_server):
    with proxy(server, prefix="/games") as nginx, Mailroom() as mailroom:
        inside = ["--store", server.store, "--database", server.database, "--mail", mailroom.url]
        found = doctor("--public-url", nginx.url, *inside)
    assert having("ok", found) == found.keys() - {
        "database durability"
    }  # The tests' PostgreSQL has fsync off.
    assert {"upgrade", "origin", "forwarding", "metrics", "redis rights", "pairing", "mail"} < found.keys()
    assert not mailroom.mails
    with postgres_server.client(server.database.rpartition("/")[2]) as client:
        assert client.execute("SELECT count(*) FROM accounts").fetchone() == (0,)


@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        ("proxy_set_header Upgrade $http_upgrade;", "", "upgrade", "426"),
        ("proxy_set_header Host $http_host;", "", "origin", "own page is refused"),
        (FORWARD, f'{FORWARD} proxy_set_header Origin "";', "origin", "Any site"),
        (FORWARD, "", "forwarding", "sends no"),
        ("proxy_bind 127.0.0.2", "proxy_bind 127.0.0.3", "forwarding", "does not believe"),
        ("$proxy_add_x_forwarded_for", '"$remote_addr, $http_x_forwarded_for"', "forwarding", "no address"),
        (
            FORWARD,
            f"{FORWARD} set_real_ip_from 127.0.0.1; real_ip_header X-Forwarded-For;",
            "forwarding",
            "choose",
        ),
        ("location = /metrics", "location = /other", "metrics", "Anyone"),
        (
            "location = /metrics",
            "location = /api/server { return 301 /moved; } location = /metrics",
            "site",
            "redirects",
        ),
        ("location = /metrics", "location = /api/server", "site", "404"),
    ],
)
def test_a_fault_of_the_proxy_fails_its_own_check(server, old, new, check, words):
    with proxy(server, old, new) as nginx:
        found = doctor(nginx.url)
    assert having("failed", found) == {check} and words in found[check]["found"]


def test_tls_needs_a_certificate_that_is_trusted(server, tmp_path, monkeypatch):
    authority, chain = trustme.CA(), tmp_path / "chain.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(chain)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    port = free_port()
    secure = (
        f"listen 127.0.0.1:{port} ssl; ssl_certificate {chain}; ssl_certificate_key {chain}; server_tokens"
    )
    with proxy(server, "server_tokens", secure):
        assert "TLS failed" in doctor(f"https://127.0.0.1:{port}")["site"]["found"]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert failures(f"https://127.0.0.1:{port}") == set()


def test_clocks_that_disagree_fail(server, monkeypatch):
    now = findings.system_time
    monkeypatch.setattr(findings, "system_time", lambda: now() + 60_000)
    found = failures(server.url, "--store", server.store, "--database", server.database)
    assert found == {"server clock", "redis clock", "database clock"}


def test_redis_s_persistence_memory_and_rights(server):
    with RedisServer() as redis, redis.client() as client:
        assert failures("--store", redis.url) == set() and client.dbsize() == 0
        for name, rules in {
            "keyless": "&* ~other:*",
            "deaf": "~dicehall:*",
            "enough": "~dicehall:* &dicehall:*",
        }.items():
            client.execute_command(
                "ACL", "SETUSER", name, "on", ">sesame", *rules.split(), "+@all", "-@admin"
            )
            url = redis.url.replace("//", f"//{name}:sesame@")
            assert failures("--store", url) == (set() if name == "enough" else {"redis rights"})
        assert failures("--store", redis.url.replace("//", "//deaf:wrong@")) == {"redis"}
        client.config_set("maxmemory", 1000)
        assert failures("--store", redis.url) == {"redis memory"}
        client.config_set("maxmemory", 0, "appendonly", "no", "maxmemory-policy", "allkeys-lru")
        assert failures("--store", redis.url) == {"redis persistence", "redis memory"}
    assert failures("--store", server.store) == {"pairing"}


def test_postgresql_s_rights_and_schema(server, postgres_server):
    def check(url):
        return failures(server.url, "--database", url)

    url = postgres_server.new_database()
    name = url.rpartition("/")[2]
    assert check(url) == set()
    with postgres_server.client(name) as client:
        assert not client.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").fetchall()
        client.execute("CREATE TABLE marks (name text, value text)")
        client.execute("CREATE TABLE alembic_version AS SELECT '9999_later' AS version_num")
        assert check(url) == {"database schema"}
        client.execute(f"CREATE ROLE reader_{name} LOGIN")
        assert check(url.replace("dicehall@", f"reader_{name}:sesame@")) == {"database rights"}
        client.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        assert check(url) == {"database rights"}
    assert check(f"{url}_missing") == {"database"}


def test_the_embedded_store_is_read_and_nothing_is_made(tmp_path):
    with Server(store=tmp_path / "a.db") as running:
        assert {"store", "store schema"} <= having("ok", doctor(running.url, "--store", running.store))
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE theirs (x)")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert failures("--store", tmp_path / "a.db") == failures("--store", tmp_path / "new/b.db") == set()
    assert (
        failures("--store", tmp_path / "other.db") == failures("--store", tmp_path / "a.db/c.db") == {"store"}
    )
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_mail_needs_its_login_and_its_authority(server, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    with Mailroom("starttls", authority, ("hall", "sesame")) as mailroom:

        def check(password, options):
            url = mailroom.url.replace("//", f"//hall:{password}@") + options
            return doctor(server.url, "--public-url", server.url, "--mail", url)["mail"]

        assert check("sesame", f"?ca={ca}")["status"] == "ok"
        assert "refuses the login" in check("wrong", f"?ca={ca}")["found"]
        assert "CERTIFICATE" in check("sesame", "")["found"]


def test_services_that_never_answer_fail_in_time():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        place = f"127.0.0.1:{mute.getsockname()[1]}"
        inside = [
            "--store",
            f"redis://{place}",
            "--database",
            f"postgresql://{place}/a",
            "--mail",
            f"smtp://{place}",
        ]
        result = CliRunner().invoke(
            main, ["doctor", "--seconds", "0.2", "--public-url", f"http://{place}", *inside]
        )
    assert result.exit_code == 1 and result.output.endswith("4 of 4 checks failed.\n")
