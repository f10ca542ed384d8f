"""The guides, with only a file server behind the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_violations
from tests.browser.drawn import piece
from tests.browser.offline_play import serving_files


@pytest.fixture(scope="module")
def site(page_dir):
    with serving_files(page_dir) as url:
        yield url


def test_picking_a_step_shows_what_it_changes(visit, site):
    page = visit(f"{site}/#/guide/snakes")
    board = page.locator(".walk .board")
    page.get_by_role("radio", name="Bouncing back").check()
    expect(piece(board, 1)).to_have_attribute("data-place", "99")
    page.get_by_role("button", name="Green bounced back to square 95. Green slid down a snake to 75.").click()
    expect(piece(board, 0)).to_have_attribute("data-place", "98")
    expect(piece(board, 1)).to_have_attribute("data-place", "75")
    page.get_by_role("button", name="Previous step").click()
    expect(piece(board, 1)).to_have_attribute("data-place", "99")

    page.get_by_role("link", name="Learn Ludo too").click()
    page.get_by_role("radio", name="Capturing").check()
    page.get_by_role("button", name="Next step").click()
    expect(board.locator(".landing")).to_have_count(2)
    expect(board.locator(".clash")).to_have_count(1)
    page.get_by_role("button", name="Next step").click()
    expect(page.locator("[aria-current=step]")).to_contain_text("Token 1 of Purple was captured.")
    expect(piece(board, 1)).to_have_attribute("data-place", "-1")
    expect(page.get_by_role("link", name="Learn Snakes and Ladders too")).to_be_attached()


@pytest.mark.parametrize(
    ("game", "locale", "scheme", "heading"),
    [("snakes", "en", "light", "The rules"), ("ludo", "ar", "dark", "القواعد")],
)
def test_a_guide_is_complete_and_accessible_on_a_narrow_phone(visit, site, game, locale, scheme, heading):
    narrow = PHONE | {"viewport": {"width": 320, "height": 640}}
    page = visit(f"{site}/#/guide/{game}", locale=locale, color_scheme=scheme, **narrow)
    expect(page.get_by_role("heading", level=2).first).to_have_text(heading)
    expect(page.locator("main section")).to_have_count(9)
    unfilled = re.findall(r"\{\w+\}|\b(?:rule|option|example|level)\.[a-z]\w*", page.text_content("main"))
    assert unfilled == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert axe_violations(page) == []


def test_on_a_phone_the_current_step_is_in_sight_with_its_button(visit, site):
    page = visit(f"{site}/#/guide/ludo", viewport={"width": 320, "height": 568})
    page.get_by_role("radio", name="Capturing").check()
    step = page.get_by_role("button", name="Next step")
    step.evaluate("button => button.scrollIntoView({block: 'end'})")
    step.dispatch_event("click")
    step.dispatch_event("click")
    expect(page.locator(".walk-caption")).to_contain_text("was captured")
    for part in (".walk-caption", ".walk .board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
