"""Skill on the device, and the rankings."""

from playwright.sync_api import expect

from tests.browser.chromium import axe_violations
from tests.browser.offline_play import go, saved_match, store, stored
from tests.browser.people import link, sign_in
from tests.harness import Server
from tests.wasm.engines import Transcript

QUICK = {"tokens": 2, "start_out": True}
UNTIL_RANKED = """async () => {
  const ranked = async () => (await (await fetch("api/rankings")).json()).players.length;
  while (!(await ranked())) await new Promise((go) => setTimeout(go, 200));
}"""


def test_the_device_scores_its_matches_once_as_the_server_would(hall, visit):
    matches = [
        saved_match("ludo", QUICK, ["easy", "hard"], seed) | {"match": f"local-{seed}"} for seed in (1, 2, 3)
    ]
    matches[0]["coached"] = True
    cpython, due = Transcript(), {"career": None}
    for match in matches[:0:-1]:
        cpython.ask(
            "open_scoring",
            handle=1,
            **{name: match[name] for name in ("players", "options", "round", "decisions")},
        )
        while not cpython.ask("advance_scoring", handle=1):
            pass
        due = cpython.ask("extend_career", handle=1, seat=0, career=due["career"])

    page = visit(hall.url)
    store(page, "offline.replays", matches)
    for _ in range(2):
        page.goto(f"{hall.url}/#/skill")
        page.reload()
        expect(page.get_by_text("After 2 matches")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("Scoring")).to_have_count(0)
    (person,) = stored(page, "offline.skill")["people"]
    assert (person["name"], person["summary"]) == ("Asha", due["summary"])
    for heading in ("Match by match", "Your luck so far", "What costs you most"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert axe_violations(page) == []


def test_leaving_a_rated_match_shows_in_the_rankings(page_dir, visit, rival):
    with Server("--page", page_dir, "--bot-delay", 0) as server:
        page, pair = visit(server.url), [rival(server, name=name) for name in ("Asha", "<b>Ben</b>")]
        for each in pair:
            each.send("queue", game="ludo", players=2, options=QUICK)
        for each in pair:
            each.until("snapshot")
        for each in pair:
            each.ask("leave", "left")
        sign_in(page, pair[0])
        page.reload()
        go(page, "/play/ludo")
        link(page, "Rankings").click()
        page.evaluate(UNTIL_RANKED)
        page.get_by_text("All time").click()
        page.reload()
        expect(page.get_by_role("list", name="All time")).to_contain_text("<b>Ben</b>")
        expect(page.get_by_role("list", name="Your place")).to_contain_text("Won 0 of 1")
        assert axe_violations(page) == []
        page.get_by_text("Bots", exact=True).click()
        expect(page.get_by_text("No programs have played each other yet")).to_be_visible()

        programs = [rival(server, name=name, program=True) for name in ("Deep Roll", "Pipsqueak")]
        for each in programs:
            each.send("queue", game="ludo", players=2, options=QUICK)
        for each in programs:
            each.until("snapshot")
        go(page, f"/match/{programs[0].match}")
        expect(page.locator(".seats").get_by_text("Bot", exact=True)).to_have_count(2)
