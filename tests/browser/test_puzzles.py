"""The daily puzzles, one's own mistakes and the coach, with no Dicehall server behind the page."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_violations
from tests.browser.offline_play import expect_decisions, go, hurry, saved_match, serving_files, store, stored
from tests.browser.people import button, link
from tests.engine.test_puzzles import SETS, moves_of

NOON = datetime.datetime(2027, 3, 1, 12, tzinfo=datetime.UTC)


@pytest.fixture
def page(visit, page_dir):
    with serving_files(page_dir) as url:
        page = visit(f"{url}/licenses.txt", timezone_id="UTC", service_workers="block", **PHONE)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        hurry(page.context)
        page.goto(url)
        yield page


def choose(page, token):
    page.locator(".choices").get_by_role("button", name=f"Token {token + 1}:").click()


def test_a_day_of_puzzles(page):
    page.clock.set_fixed_time(NOON)
    puzzles = [moves_of(each) for each in SETS[int(NOON.timestamp()) // 86400 % len(SETS)]]
    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator(".choices")).to_be_visible()
    assert axe_violations(page) == []
    best, wrong = puzzles[0][0], next(move for move in puzzles[0] if move["kind"])
    choose(page, wrong["token"])
    expect(page.get_by_role("heading", name=f"Token {best['token'] + 1} is best")).to_be_focused()
    page.reload()
    shown = page.locator(".judged .missed .judged-chance").inner_text()
    assert float(re.search(r"[\d.]+", shown)[0]) == pytest.approx(100 * wrong["chance"], abs=0.06)
    assert axe_violations(page) == []

    for puzzle in puzzles[1:]:
        button(page, "Next puzzle").click()
        choose(page, puzzle[0]["token"])
    button(page, "See your result").click()
    expect(page.get_by_role("heading", name="4 of 5 right")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert "❌✅✅✅✅ 1 day in a row" in page.evaluate("navigator.clipboard.readText()")

    page.clock.set_fixed_time(NOON + datetime.timedelta(days=1))
    go(page, "/")
    page.reload()
    page.get_by_role("link", name="Daily puzzles 1 day in a row").click()
    expect(page.locator(".mark.open")).to_have_count(5)


def test_a_review_is_worked_out_once_and_its_mistakes_can_be_tried_again(page):
    saved = saved_match("ludo", {"tokens": 3, "start_out": True}, ["easy", "hard"], 4)
    store(page, "offline.replays", [saved])
    page.add_init_script(
        """window.asked = [];
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
          asked.push(message.method);
          post.call(this, message);
        }"""
    )
    go(page, f"/replay/{saved['match']}")
    reviews = []
    for _ in range(2):
        page.reload()
        expect(page.locator(".costly").first).to_be_visible()
        expect(link(page, "Try your mistakes again")).to_be_visible()
        reviews.append(
            (page.locator(".replay").inner_text(), page.evaluate("asked.includes('advance_review')"))
        )
    assert [worked for _, worked in reviews] == [True, False] and reviews[0][0] == reviews[1][0]

    page.get_by_role("link", name="Try your mistakes again").click()
    expect(page.get_by_text("House rule").first).to_be_visible()
    for mistake in stored(page, "puzzles.mistakes"):
        choose(page, mistake["moves"][0]["token"])
        expect(page.get_by_text(f"In the match you moved token {mistake['played'] + 1}.")).to_be_visible()
        page.get_by_role("button", name=re.compile("Next puzzle|Finish")).click()
    expect(page.get_by_text("You have mended them all")).to_be_visible()


@pytest.mark.parametrize("first", ["Hint", "Take back"])
def test_the_coach_hints_and_takes_back_and_either_marks_the_match(page, first):
    go(page, "/offline/ludo?players=2&start_out=true")
    page.get_by_label("Who plays seat 2").select_option(label="Master")
    page.get_by_role("checkbox", name="Coach").check()
    button(page, "Start the match").click()
    expect(page.locator(".table")).to_be_visible()
    store(page, "offline.match", stored(page, "offline.match") | {"decisions": "6"})
    page.reload()
    moves = page.locator(".moves:not(.arriving) button")
    expect(moves).to_have_count(2)
    if first == "Hint":
        button(page, "Hint").click()
        expect(page.locator(".judged li")).to_have_count(2)
        assert axe_violations(page) == []
        page.get_by_role("button", name="Move token").click()
    else:
        moves.first.click()
    expect(moves).to_have_count(0)
    button(page, "Roll").click()
    page.wait_for_function(
        "() => JSON.parse(localStorage['dicehall.offline.match']).value.decisions.length > 2"
    )
    assert stored(page, "offline.match").get("coached", False) == (first == "Hint")

    button(page, "Take back your last choice").click()
    expect_decisions(page, "6")
    expect(moves).to_have_count(2)
    assert stored(page, "offline.match")["coached"]
