"""The replay and review of a match that was played on this device."""

import pytest
from playwright.sync_api import expect

from dicehall_engine.review import Review
from tests.browser.chromium import PHONE, axe_violations
from tests.browser.offline_play import go, saved_match, serving_files, store
from tests.wasm.engines import Transcript


@pytest.fixture
def replay(visit, page_dir):
    """Opens a seeded match's replay, and gives the page with what CPython says of that match."""

    def open_replay(*match, second_name="Bot 2", **context_options):
        saved = saved_match(*match)
        saved["seats"][1]["name"] = second_name
        page = visit(f"{url}/licenses.txt", **context_options)
        store(page, "offline.replays", [saved])
        page.goto(f"{url}/#/replay/{saved['match']}")
        work = Review(Transcript().play_match(*match, person=0))
        while not work.done:
            work.advance()
        return page, work.result()

    with serving_files(page_dir) as url:
        yield open_replay


def shown_chances(page):
    return [
        float(text.strip("<>%")) / 100 for text in page.locator(".chance-now li > [dir]").all_inner_texts()
    ]


def test_a_replay_steps_scrubs_and_plays(replay):
    page, expected = replay("snakes", {}, [None] * 3, 4, **PHONE)
    steps, last = expected["steps"], len(expected["steps"]) - 1
    place = page.get_by_role("slider")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".replay-story")).to_contain_text(f"Asha rolled {steps[1]['die']}")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Previous step").click()
    expect(place).to_have_value("2")

    place.fill("30")
    expect(page.locator(".replay-count")).to_have_text(f"30 / {last}")
    expect(page.locator(".chance-now li")).to_have_count(3)
    assert shown_chances(page) == pytest.approx(steps[30]["chances"], abs=0.01)
    for step in range(31, 40):
        place.fill(str(step))
        expect(page.locator(".replay-count")).to_have_text(f"{step} / {last}")
        assert sum(shown_chances(page)) == pytest.approx(1), step
    page.locator(".chance-plot").click()
    assert int(place.input_value()) == pytest.approx(last / 2, abs=1)
    assert axe_violations(page) == []

    place.fill(str(last - 3))
    page.get_by_role("button", name="Speed: 1×").click()
    page.get_by_role("button", name="Speed: 2×").click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(place).to_have_value(str(last))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert shown_chances(page) == [rank == 1 for rank in expected["ranks"]]
    expect(page.locator(".final-ranks b")).to_have_text([str(rank) for rank in sorted(expected["ranks"])])

    go(page, "/replay/local-elsewhere")
    expect(page.get_by_text("This replay is not on this device")).to_be_visible()


def test_a_ludo_review_shows_luck_choices_and_experts_move(replay):
    page, expected = replay(
        "ludo", {"tokens": 3, "start_out": True}, ["easy", "hard"], 4, color_scheme="dark"
    )
    dearest = next(move for move in expected["costliest"] if move["seat"] == 0)
    page.locator(".costly").first.click()
    expect(page.get_by_role("slider")).to_have_value(str(dearest["step"] - 1))
    played, best = dearest["played"]["token"], dearest["best"]["token"]
    expect(page.locator(".replay-story")).to_have_text(
        f"Asha is about to move token {played + 1}. The computer would move token {best + 1}."
    )
    for token in (played, best):
        expect(page.locator(f".landing[data-token='{token}']")).to_be_attached()

    shown = [int(text) for text in page.locator(".split dd b").all_inner_texts()]
    parts = [100 * seat[part] for seat in expected["split"] for part in ("luck", "choices", "others")]
    assert shown == pytest.approx(parts, abs=0.6)
    assert axe_violations(page) == []

    page.get_by_role("button", name="Rolled on this device").click()
    dice = [
        event["die"]
        for step in expected["steps"]
        for event in step["events"]
        if event["type"] == "rolled" and event["seat"] == 0
    ]
    expect(page.locator(".faces").first.locator("text")).to_have_text(
        [str(dice.count(face)) for face in range(1, 7)]
    )
    assert axe_violations(page) == []


def test_namesakes_are_told_apart(replay):
    page, _ = replay("snakes", {}, [None] * 2, 4, second_name="Asha")
    names = page.locator(".final-ranks bdi")
    expect(names).to_have_count(2)
    assert len(set(names.all_inner_texts())) == 2
