"""The board editor, with only a file server behind the page."""

import re

import pytest
from playwright.sync_api import expect

from dicehall_engine.snakes.boards import fault
from dicehall_engine.snakes.odds import expected_turns
from dicehall_engine.snakes.track import Track
from tests.browser.chromium import PHONE, axe_violations
from tests.browser.offline_play import go, serving_files, store, stored
from tests.browser.people import button


@pytest.fixture(scope="module")
def site(page_dir):
    with serving_files(page_dir) as url:
        yield url


def square(page, number):
    return page.locator(f".editor-squares [value='{number}']")


def expect_board(page, jumps, overshoot="bounce"):
    turns = f"{expected_turns(Track(jumps, overshoot, False)):.1f}".removesuffix(".0")
    expect(page.locator(".editor-verdict[aria-busy=false] strong")).to_have_text(f"{turns} turns on average")
    expect(page.locator(".board [data-jump]")).to_have_count(len(jumps))


def test_a_board_drawn_by_touch_is_measured_kept_and_played(visit, site):
    page = visit(f"{site}/#/offline/snakes?players=3&board=custom", **PHONE)
    page.get_by_role("link", name="Draw your board").tap()
    for number in (4, 57, 98, 12):
        square(page, number).tap()
    expect_board(page, [[4, 57], [98, 12]])
    for number in (98, 30):
        square(page, number).tap()
    page.get_by_role("radio", name="Stay put").tap()
    jumps = [[4, 57], [98, 30]]
    expect_board(page, jumps, "stay")
    assert axe_violations(page) == []

    go(page, "/editor?jumps=2-90")
    expect_board(page, [[2, 90]])
    page.get_by_role("button", name="Undo").tap()
    expect_board(page, jumps, "stay")
    page.reload()
    expect_board(page, jumps, "stay")

    page.get_by_role("link", name="On this device").tap()
    page.get_by_role("button", name="Start the match").tap()
    expect(page.locator(".table [data-jump='98-30']")).to_be_visible()
    options = stored(page, "offline.match")["options"]
    assert (options["jumps"], options["overshoot"]) == (jumps, "stay")


def test_a_board_is_drawn_by_keyboard_and_a_random_one_is_shared(visit, site):
    page = visit(f"{site}/#/editor", permissions=["clipboard-read", "clipboard-write"])
    square(page, 1).focus()
    for key in ("Enter", "Escape", "ArrowRight", "Enter", "ArrowUp", "ArrowUp", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("Square 30: Ladder from 2 to 30")
    page.keyboard.press("Delete")
    expect_board(page, [])

    page.get_by_role("button", name="Random").click()
    expect(page.locator(".board .snake").first).to_be_visible()
    page.get_by_role("button", name="Share the link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    jumps = [[int(end) for end in jump] for jump in re.findall(r"(\d+)-(\d+)", link)]
    assert fault(jumps) is None
    page.get_by_role("button", name="New board").click()
    expect_board(page, [])
    page.goto(link)
    expect_board(page, jumps)


def test_a_board_that_cannot_be_played_is_refused_with_the_reason(visit, site):
    page = visit(f"{site}/#/editor", color_scheme="dark", viewport={"width": 320, "height": 568})
    wall = ",".join(f"{head}-{head - 40}" for head in range(51, 57))
    crowd = ",".join(f"{foot}-{foot + 40}" for foot in range(1, 60))
    reasons = {
        crowd: "more snakes and ladders than a board can hold",
        "5-500": "Square 500 cannot be used",
        "5-30,5-40": "Square 5 is used twice",
        wall: "A token on square 50 could never reach 100",
        "5-30,30-60": "ends on 30, where another starts",
    }
    for jumps, reason in reasons.items():
        go(page, f"/editor?jumps={jumps}")
        expect(page.locator(".editor-verdict")).to_contain_text(reason)
        expect(page.locator(".editor-objection")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="With friends")).to_be_disabled()
    expect(square(page, 30)).to_have_class("faulty")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Remove: Ladder from 30 to 60").click()
    expect_board(page, [[5, 30]])

    go(page, "/editor?jumps=4-14,9to31")
    expect(page.get_by_role("alert")).to_contain_text("“9to31” in this link is not a pair of squares")
    expect_board(page, [[4, 14]])


def test_a_friends_board_joins_those_from_before_the_list_and_replaces_none(visit, site):
    page = visit(f"{site}/licenses.txt")
    store(page, "editor", "jumps=4-30,30-60&overshoot=stay")
    store(page, "board", [[4, 30]])
    page.goto(f"{site}/#/editor?jumps=2-90")
    for number in (50, 10):
        square(page, number).click()
    expect_board(page, [[2, 90], [50, 10]])
    page.get_by_role("link", name="On this device").click()
    expect(button(page, "Start the match")).to_be_visible()
    page.go_back()
    page.reload()
    expect(page.locator(".saved-boards li")).to_have_count(3)
    page.get_by_role("button", name="Open board 3").click()
    expect_board(page, [[4, 30]])
    button(page, "Delete board 2").click()
    assert axe_violations(page) == []
    button(page, "Delete").click()
    expect(page.locator(".saved-boards li")).to_have_count(2)
    assert stored(page, "boards") == ["jumps=2-90,50-10&overshoot=bounce", "jumps=4-30&overshoot=bounce"]


def test_an_empty_board_and_an_endless_one_get_a_warning(visit, site):
    page = visit(f"{site}/#/offline/snakes?jumps=")
    expect(page.locator(".usual-length")).to_contain_text("no snakes and no ladders")
    heads = [head for row in (30, 50, 70, 90) for head in range(row, row + 5)]
    slog = ",".join(f"{head}-{tail}" for tail, head in enumerate(heads, start=1))
    go(page, f"/offline/snakes?jumps={slog}")
    expect(page.locator(".usual-length")).to_contain_text("may never finish")
    go(page, f"/editor?jumps={slog}")
    expect(page.locator(".editor-verdict")).to_contain_text("may never finish")
