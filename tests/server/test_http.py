import gzip

import httpx
import pytest

from tests.harness import Server, play_out, until
from tests.server.tables import QUICK, private_table, public_table


async def all_pages(site, **params):
    pages = [(await site.get("/api/matches", **params)).json()]
    while pages[-1]["next"]:
        pages.append((await site.get("/api/matches", after=pages[-1]["next"], **params)).json())
    return [[match["match"] for match in page["matches"]] for page in pages]


async def test_public_matches_in_play_are_listed_in_pages_newest_first(site, connect):
    await private_table(site, connect)
    tables = [await public_table(site, connect, "snakes" if n % 5 == 0 else "ludo") for n in range(25)]
    matches = [table[0].match for table in tables]

    pages = await all_pages(site)
    assert [len(page) for page in pages] == [20, 5]
    assert pages[0] + pages[1] == matches[::-1]
    assert await all_pages(site, game="snakes") == [matches[::5][::-1]]

    await play_out(*tables[0])

    async def unlisted():
        return await all_pages(site, game="snakes") == [matches[5::5][::-1]]

    await until(unlisted)


async def test_a_review_waits_for_the_end(site, connect):
    people = await private_table(site, connect, options=QUICK)
    path = f"/api/matches/{people[0].match}/review"
    assert (await site.get(path)).status_code == 409
    await play_out(*people)
    assert (await site.get(path)).json()["options"] == people[0].state["options"]


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    page = tmp_path_factory.mktemp("page")
    (page / "assets").mkdir()
    (page / "index.html").write_text("<p>hall</p>" * 100)
    (page / "assets/app-1234.js").write_text("play();" * 100)
    (page.parent / "outside.txt").write_text("private")
    with (
        Server("--page", page) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client,
    ):
        yield client


def test_games_come_with_their_options_and_geometry(web):
    games = {each["game"]: each for each in web.get("/api/games").json()["games"]}
    assert games["snakes"]["options"]["board"]["default"] == "classic"
    assert [8, 53] in games["snakes"]["geometry"]["boards"]["classic"]["ladders"]
    assert games["ludo"]["geometry"]["stars"] == [8, 21, 34, 47]


def test_the_length_of_a_game_is_worked_out_or_its_board_refused(web):
    def ask(**options):
        return web.post("/api/length", json={"game": "snakes", "players": 2, "options": options})

    assert ask(**QUICK).json()["rolls"] < 6 < 40 < ask().json()["rolls"]
    refused = ask(board="custom", jumps=[[5, 20], [20, 40]])
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_options")
    assert "20" in refused.json()["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/api/nothing", None, 404, "not_found"),
        ("GET", "/nothing.js", None, 404, "not_found"),
        ("GET", "/%2e%2e/outside.txt", None, 404, "not_found"),
        ("GET", "/assets", None, 404, "not_found"),
        ("GET", "/api/rooms/AAAAAA", None, 404, "not_found"),
        ("GET", "/api/matches?game=chess", None, 400, "bad_options"),
        ("GET", "/api/matches?after=x", None, 400, "bad_message"),
        ("DELETE", "/api/games", None, 405, "bad_message"),
        ("POST", "/api/length", b"{", 400, "bad_message"),
        ("POST", "/api/length", b"[" * 5000, 400, "bad_message"),
        ("POST", "/api/length", b" " * 20_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_errors_are_json_with_a_fitting_status(web, method, path, body, status, code):
    response = web.request(method, path, content=body)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["message"]


def test_the_page_is_compressed_and_only_hashed_files_are_cached_for_good(web):
    with web.stream("GET", "/") as index:
        assert gzip.decompress(b"".join(index.iter_raw())) == b"<p>hall</p>" * 100
    assert index.headers["cache-control"] == "no-cache"
    assert web.get("/", headers={"If-None-Match": index.headers["etag"]}).status_code == 304

    script = web.get("/assets/app-1234.js", headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in script.headers
    assert "immutable" in script.headers["cache-control"]
    assert script.headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize("path", ["/", "/api/games", "/api/nothing", "/healthz"])
def test_every_response_has_the_security_headers(web, path):
    headers = web.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "'unsafe-" not in policy
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")
