"""What flags set, on a Redis with no database."""

import asyncio

import httpx
import pytest

from dicehall_server import Settings, create_app
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.site.pages import read_pages
from tests.harness import Refused, Server
from tests.operations.commands import dicehall

PRIVACY = (
    "# Privacy\n\n<script>alert(1)</script> [a](javascript:alert(1)) [b](https://school.example) ![c](c.png)"
)


@pytest.fixture(scope="module")
def school(redis_server, tmp_path_factory):
    privacy = tmp_path_factory.mktemp("pages") / "privacy.md"
    privacy.write_text(PRIVACY, encoding="utf-8-sig")
    flags = ["--site-name", "Hill School", "--contact", "it@school.example", "--privacy-page", privacy]
    flags += ["--announcement", "Old news", "--announcement-until", "2001-01-01T00:00Z"]
    flags += [
        "--invite-only",
        "on",
        "--invite-code",
        "hill-2030",
        "--public-matches",
        "off",
        "--live-list",
        "off",
    ]
    with Server(*flags, store=redis_server.new_database()) as server:
        server.web = httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=30)
        yield server
        server.web.close()


def test_the_site_shows_its_name_and_its_pages_with_no_raw_html(school):
    site = school.web.get("site").json()
    assert (site["name"], site["contact"], site["pages"]) == ("Hill School", "it@school.example", ["privacy"])
    assert site["announcement"] is None
    html = school.web.get("site/pages/privacy").json()["html"]
    assert "<h2>Privacy</h2>" in html and '<a href="https://school.example">' in html
    assert not any(each in html for each in ("<script", 'href="javascript', "<img"))
    assert school.web.get("site/pages/rules").status_code == 404


async def test_only_the_invited_play_or_see_players_and_only_in_private(school, connect):
    with pytest.raises(Refused, match="not_invited"):
        await connect(school)
    assert school.web.post("site/enter", json={"code": "hill-2029"}).status_code == 403
    token = school.web.post("site/enter", json={"code": "HILL 2030", "name": "Asha"}).json()["token"]
    pupil, own = await connect(school, token=token), {"Authorization": f"Bearer {token}"}
    assert pupil.welcome["player"]["name"] == "Asha"
    assert await pupil.refusal("queue", game="ludo", players=2) == "turned_off"
    assert school.web.get("matches", headers=own).json()["code"] == "turned_off"
    await pupil.ask("snapshot", "create", game="ludo", players=2)
    for path in (f"rooms/{pupil.code}", f"matches/{pupil.match}"):
        assert (school.web.get(path).status_code, school.web.get(path, headers=own).status_code) == (403, 200)
    assert (
        "Asha" not in school.web.get(f"{school.url}/join/{pupil.code}", headers={"Accept": "text/html"}).text
    )


async def test_maintenance_by_flag(redis_server, connect):
    with Server("--maintenance", "on", "--announcement", "Soon", store=redis_server.new_database()) as server:
        assert await (await connect(server)).refusal("create", game="ludo", players=2) == "maintenance"
        assert httpx.get(f"{server.url}/api/site", trust_env=False).json()["announcement"]["text"] == "Soon"


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--contact", "javascript://alert(1)", "http"),
        ("--contact", "the office", "not an email"),
        ("--announcement-until", "teatime", "not a time"),
        ("--invite-code", "abc", "at least 8"),
    ],
)
async def test_a_bad_flag_names_its_cause(flag, value, cause):
    result = await dicehall("serve", flag, value, "--port", "-1")
    assert result.exit_code == 2 and flag in result.output and cause in result.output


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"\xff\xfe#", "UTF-8"), (b"#" * 300_000, "over")],
    ids=["missing", "utf-16", "huge"],
)
def test_so_does_a_bad_page(tmp_path, content, cause):
    if content:
        (tmp_path / "rules.md").write_bytes(content)
    with pytest.raises(CannotOpen, match=cause):
        read_pages(Settings(rules_page=str(tmp_path / "rules.md")))


async def test_a_page_that_is_missing_stops_the_start_with_its_cause_and_no_traceback(tmp_path):
    missing, asked, said = tmp_path / "rules.md", asyncio.Queue(), asyncio.Queue()
    app = create_app(Settings(store=str(tmp_path / "site.db"), rules_page=str(missing)))
    asked.put_nowait({"type": "lifespan.startup"})
    with pytest.raises(CannotOpen):
        await app({"type": "lifespan", "state": {}}, asked.get, said.put)
    cause = f"Cannot read --rules-page {missing}: No such file or directory."
    assert said.get_nowait() == {"type": "lifespan.startup.failed", "message": cause}
