"""Sending: the `--mail` URL, TLS and logins, and mail servers that are slow or failing."""

import asyncio
import tomllib
from importlib.resources import files

import pytest
import trustme
from click.testing import CliRunner

from dicehall_server.accounts import outbox
from dicehall_server.accounts.letters import Letter, write_letter
from dicehall_server.accounts.mail_server import mail_server
from dicehall_server.cli import main
from dicehall_server.runtime.tasks import Tasks
from tests.accounts.callers import PUBLIC_URL, Caller, new_address, refusal
from tests.accounts.mailroom import Mailroom
from tests.harness import Server, free_port, until

ASHA = "asha@example.org"
LETTER = Letter("A code", "Type\n    12345678\nor open https://games.example.org/#/recover?key=abc")
LOGIN = ("post@example.org", "p/ss word")
USER = "post%40example.org:p%2Fss%20word"


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    made = trustme.CA()
    made.file = tmp_path_factory.mktemp("authority") / "ca.pem"
    made.cert_pem.write_to_path(made.file)
    return made


@pytest.fixture
async def post(monkeypatch):
    monkeypatch.setattr(outbox, "PAUSES", (0, 0))
    tasks = Tasks()

    def post(url, to=(ASHA,)):
        box = outbox.Outbox(mail_server(url, PUBLIC_URL), tasks)
        for address in to:
            box.post(address, LETTER)

    yield post
    await tasks.stop()


async def given_up(caplog):
    await until(lambda: "could not be sent" in caplog.text)
    logged = "\n".join(each.getMessage() for each in caplog.records if each.name == outbox.log.name)
    for secret in (ASHA, "12345678", "ss word"):
        assert secret not in logged
    return logged


@pytest.mark.parametrize(("scheme", "security"), [("smtp", "starttls"), ("smtps", "tls")])
async def test_mail_goes_encrypted_and_with_a_login(post, authority, scheme, security):
    with Mailroom(security, authority, LOGIN) as room:
        post(f"{scheme}://{USER}@127.0.0.1:{room.port}?ca={authority.file}&from=hall+mail@example.org")
        (mail,) = await until(lambda: room.mails)
    assert (mail.encrypted, mail.logged_in, mail.to, mail.code) == (True, True, ASHA, "12345678")
    assert (mail.sender, mail.message["From"]) == (
        "hall+mail@example.org",
        "Dicehall <hall+mail@example.org>",
    )
    assert mail.message["Date"]
    assert mail.message["Message-ID"]


@pytest.mark.parametrize(
    ("security", "url", "reason"),
    [
        ("starttls", f"smtp://{USER}@127.0.0.1:PORT", "certificate verify failed"),
        ("tls", f"smtps://{USER}@127.0.0.1:PORT", "certificate verify failed"),
        (None, f"smtp://{USER}@127.0.0.1:PORT?starttls=on", "STARTTLS"),
        ("starttls", "smtp://post:wrong@127.0.0.1:PORT?ca=CA", "535"),
    ],
)
async def test_no_mail_goes_when_security_fails(post, authority, caplog, security, url, reason):
    with Mailroom(security, authority, LOGIN) as room:
        post(url.replace("CA", str(authority.file)).replace("PORT", str(room.port)))
        assert reason in await given_up(caplog)
    assert room.mails == []


async def test_a_passing_refusal_is_tried_again_and_a_final_one_is_not(post, caplog):
    with Mailroom() as room:
        room.refusals = [451, 451]
        post(room.url)
        await until(lambda: room.mails)
        room.refusals = [550, 550]
        post(room.url)
        assert "550" in await given_up(caplog)
    assert (len(room.mails), room.refusals) == (1, [550])


async def test_a_mail_server_that_is_down_is_logged(post, caplog):
    post(f"smtp://127.0.0.1:{free_port()}")
    assert (await given_up(caplog)).count("Error connecting") == 3


async def test_a_silent_mail_server_is_given_up_on_and_the_backlog_is_bounded(post, caplog, monkeypatch):
    monkeypatch.setattr(outbox, "ATTEMPT_SECONDS", 0.05)
    monkeypatch.setattr(outbox, "MOST_WAITING", 2)
    callers = []
    silent = await asyncio.start_server(lambda reader, writer: callers.append(writer), "127.0.0.1", 0)
    post(f"smtp://127.0.0.1:{silent.sockets[0].getsockname()[1]}", [ASHA] * 3)
    logged = await given_up(caplog)
    for each in (silent, *callers):
        each.close()
    assert "did not answer in time" in logged
    assert logged.count("dropped") == 1


async def test_a_domain_in_another_script_is_sent_as_ascii(post):
    with Mailroom() as room:
        post(room.url, ["asha@bücher.example.org"])
        (mail,) = await until(lambda: room.mails)
    assert mail.to == "asha@xn--bcher-kva.example.org"


async def test_a_stalled_mail_server_holds_up_neither_requests_nor_play(sites, mailroom, connect):
    (server,) = sites["embedded"]
    guest, addresses = Caller.guest(server), [new_address() for _ in range(6)]
    mailroom.stalled = True
    try:
        for address in addresses:
            guest.ok("POST", "me/email", {"email": address})
        await until(lambda: mailroom.waiting == outbox.MOST_CONNECTIONS)
        player = await connect(server, token=guest.token)
        await player.ask("snapshot", "create", game="snakes", players=2)
        await player.ask("update", "fill")
        await player.act()
        assert not any(mail.to in addresses for mail in mailroom.mails)
    finally:
        mailroom.stalled = False
    assert all(mailroom.next(address).code for address in addresses)


def test_without_mail_settings_recovery_is_off(sites):
    assert Caller(*sites["embedded"]).ok("GET", "server")["mail"] is True
    with Server() as server:
        guest = Caller.guest(server)
        assert guest.ok("GET", "server")["mail"] is False
        for path in ("recovery", "recovery/confirm", "me/email", "me/email/confirm"):
            assert refusal(guest.call("POST", path, {"email": ASHA})) == (409, "mail_off")


def test_starttls_is_demanded_beyond_this_machine():
    remote = mail_server(f"smtp://{USER}@mail.example.org", PUBLIC_URL)
    assert (remote.port, remote.starttls, remote.sender.addr_spec) == (587, True, "post@example.org")
    local = mail_server("smtp://localhost:25", PUBLIC_URL)
    assert (local.starttls, local.sender.addr_spec) == (None, "dicehall@games.example.org")
    assert mail_server("smtp://relay:25?starttls=off", PUBLIC_URL).starttls is False
    assert mail_server("smtps://mail.example.org", "http://[::1]:8000").port == 465


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("http://post:hunter2@127.0.0.1", "smtp://"),
        ("smtp://post:hunter2/x@127.0.0.1", "Percent-encode"),
        ("smtp://hunter2@127.0.0.1", "both a user and a password"),
        ("smtp://post:hunter2@127.0.0.1?tls=1", "only options"),
        ("smtp://post:hunter2@127.0.0.1?starttls=maybe", "on or off"),
        ("smtp://post:hunter2@127.0.0.1?from=nobody", "email address"),
        ("smtp://post:hunter2@127.0.0.1?from=", "email address"),
        ("smtp://post:hunter2@127.0.0.1?ca=missing.pem", "PEM"),
    ],
)
def test_a_bad_mail_url_is_explained_without_its_password(url, words):
    run = CliRunner().invoke(main, ["serve", "--mail", url], env={"DICEHALL_PUBLIC_URL": PUBLIC_URL})
    assert run.exit_code == 2
    assert words in run.output
    assert "hunter2" not in run.output


def test_mail_needs_a_public_url():
    run = CliRunner().invoke(main, ["serve", "--mail", "smtp://127.0.0.1"], env={"DICEHALL_PUBLIC_URL": None})
    assert run.exit_code == 2
    assert "needs --public-url" in run.output


@pytest.mark.parametrize("kind", ["confirm", "taken", "recover"])
def test_every_language_has_every_letter(kind):
    languages = tomllib.loads((files("dicehall_server.accounts") / "letters.toml").read_text("utf-8"))
    letters = [write_letter(kind, language, "LINK", "CODE", 15) for language in languages]
    assert len({letter.body for letter in letters}) == 4
    for letter in letters:
        assert "LINK" in letter.body
        assert ("CODE" in letter.body) == ("15" in letter.body) == (kind != "taken")
    assert write_letter(kind, "tlh", "LINK", "CODE", 15) == letters[0]
