"""Text as people and platforms really give it."""

import subprocess
import sys

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicehall_server import cleaning
from dicehall_server.cli.environment import clean_argument
from tests.harness import FreshServer

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
BROWSER = {"Accept": "text/html,*/*", "User-Agent": "Mozilla/5.0"}
KUBERNETES = {
    "DICEHALL_PORT": "tcp://10.0.0.1:8000",
    "DICEHALL_PORT_8000_TCP_ADDR": "10.0.0.1",
    "DICEHALL_SERVICE_HOST": "10.0.0.1",
    "DICEHALL_REDIS_PORT": "tcp://10.0.0.2:6379",
}


@pytest.fixture(scope="module")
def server():
    env = {"DICEHALL_LOG_LEVEL": "INFO", "DICEHALL_TURN_SECONDS": '"7" ', "DICEHALL_BOT_DELAI": "1"}
    flags = ("--public-url", "HTTPS://Bücher.test/hall/ ", '--store="my games.db"')
    with FreshServer(*flags, env=env | KUBERNETES) as server:
        yield server


@pytest.mark.parametrize("typed", ["P٤٣NJT", "p४३-njt", "Ｐ４３ＮＪＴ", "\u200fP۴۳ − NJT\u2069\ufe0f\n"])
def test_a_code_may_be_typed_in_any_digits(typed):
    assert cleaning.code(typed) == "P43NJT"


async def test_a_room_is_joined_by_its_code_in_arabic_digits(server, connect):
    host, guest = await connect(server), await connect(server)
    while not host.code or host.code.isalpha():
        host = await connect(server)
        await host.ask("snapshot", "create", game="ludo", players=2)
    await guest.ask("snapshot", "join", code=host.code.translate(str.maketrans("34679", "٣٤٦٧٩")))
    assert guest.match == host.match


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u2065", ""),
        ("\ufe0f\u200d\U000e0100", ""),
        (f"Isla {SCOTLAND}", f"Isla {SCOTLAND}"),
        ("Isla\U000e0067\u2065", "Isla"),
        ("e\u200b\u0301", "é"),
        *[(name, name) for name in ("श्री" * 15, "👨‍👩‍👧‍👦" * 32, "❤️", "علی\u200cرضا")],
    ],
)
def test_a_name_keeps_what_a_reader_sees(typed, kept):
    assert cleaning.name(typed) == kept


@pytest.mark.parametrize("typed", ["कि" * 33, "x" + "\u0301" * 40, ("x" + "\u0301" * 20) * 20])
def test_a_name_is_bounded_in_characters_and_in_code_points(typed):
    with pytest.raises(ValueError, match=r"at most 32|too many marks"):
        cleaning.name(typed)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from(SCOTLAND + " \u200d\u0301\u2065"), max_size=10))
def test_a_clean_name_stays_as_it_is(typed):
    assert cleaning.name(cleaning.name(typed)) == cleaning.name(typed)


async def test_settings_are_cleaned_and_a_misspelt_one_is_named(server, connect):
    about = httpx.get(f"{server.url}/api/server", trust_env=False).json()
    assert (about["public_url"], about["turn_seconds"]) == ("https://bücher.test/hall", 7)
    await (await connect(server, origin="https://xn--bcher-kva.test")).settle()
    assert (server.folder / "my games.db").exists()
    assert [line for line in server.output.splitlines() if "DICEHALL_" in line] == [
        "Warning: DICEHALL_BOT_DELAI is not a setting, and is ignored. Did you mean DICEHALL_BOT_DELAY?"
    ]


def test_a_store_that_really_has_quotes_in_its_name_is_still_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert clean_argument('\u202a"old.db"') == "old.db"
    (tmp_path / '"old.db"').touch()
    assert clean_argument('"old.db"') == '"old.db"'


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DICEHALL_PORT": "eighty"}, "Invalid value for DICEHALL_PORT"),
        ({"DICEHALL_PUBLIC_URL": "https://g .test"}, "is not an address"),
        (KUBERNETES | {"DICEHALL_WORKERS": "2"}, "needs Redis"),
    ],
)
def test_an_error_names_its_real_cause(monkeypatch, env, words):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-m", "dicehall_server", "serve"]
    assert words in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr


@pytest.mark.parametrize(
    ("path", "location"),
    [
        ("/join/P43NJT", "../#/join/P43NJT"),
        ("/JOIN/p٤٣njt/?fbclid=1", "../../#/join/P43NJT"),
        ("/join/P43NJT%0A", "../#/join/P43NJT"),
        ("/%23/join/P43NJT", "../../#/join/P43NJT"),
        ("/%2523%252Fjoin%252FP43NJT", "./#/join/P43NJT"),
        ("/index.html%23/recover?key=ab.cd", "../#/recover?key=ab.cd"),
        ("/%23//other.test/%22%3E", "../../../#/other.test/%22%3E"),
    ],
)
def test_a_mangled_link_leads_a_browser_to_its_screen_and_a_program_to_json(server, path, location):
    response = httpx.get(server.url + path, headers=BROWSER, trust_env=False)
    assert (response.status_code, response.headers["location"]) == (302, location)
    assert httpx.get(server.url + path, trust_env=False).json()["code"] == "not_found"


def test_any_other_path_leads_to_the_page_under_its_public_prefix(server):
    headers = BROWSER | {"Host": "xn--bcher-kva.test"}
    response = httpx.get(f"{server.url}/api/no/<b>", headers=headers, trust_env=False)
    assert response.status_code == 404
    assert 'url=/hall/#/api/no/%3Cb%3E"' in response.text
    java = httpx.get(f"{server.url}/api/no", headers={"Accept": "text/html, */*"}, trust_env=False)
    assert java.json()["code"] == "not_found"
