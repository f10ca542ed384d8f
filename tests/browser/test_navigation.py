"""Back, reload, double taps and translators lose nothing. Only a file server is behind the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline_play import go, serving_files, store
from tests.browser.people import button, heading, link

SMALL = {"viewport": {"width": 320, "height": 568}}
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
  for (const text of texts) {
    const font = Object.assign(document.createElement("font"), { textContent: `«${text.data}»` });
    text.parentNode.insertBefore(font, text);
    text.remove();
  }
}"""


@pytest.fixture(scope="module")
def site(page_dir):
    with serving_files(page_dir) as url:
        yield url


def test_a_form_survives_a_reload_another_screen_and_the_editor(visit, site):
    page = visit(f"{site}/licenses.txt", **SMALL)
    store(page, "setup.offline.snakes", "players=4&overshoot=win&six_again=true")
    page.goto(f"{site}/#/offline/snakes")
    expect(button(page, "Start the match")).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("A six rolls again").uncheck()
    page.get_by_role("radio", name="Your own").check()
    form = page.url
    page.reload()
    link(page, "Settings").click()
    expect(heading(page, "At the table")).to_be_visible()
    link(page, "Back").click()
    link(page, "Draw your board").click()
    for number in (4, 57):
        page.locator(f".editor-squares [value='{number}']").click()
    page.go_back()
    expect(page).to_have_url(f"{form}4-57")
    expect(page.get_by_role("radio", name="3", exact=True)).to_be_checked()
    expect(page.get_by_role("radio", name="Win", exact=True)).to_be_checked()
    assert "six_again" not in page.url


def test_back_and_reload_find_the_place_and_the_arrow_never_leaves_the_page(visit, site):
    page = visit(f"{site}/#/guide/snakes", **SMALL)
    onward = link(page, "Learn Ludo too")
    onward.click()
    expect(link(page, "Learn Snakes and Ladders too")).to_be_attached()
    expect(link(page, "Back")).to_be_in_viewport()
    link(page, "Back").click()
    expect(onward).to_be_in_viewport()
    page.reload()
    expect(onward).to_be_in_viewport()
    link(page, "Back").click()
    expect(page).to_have_url(f"{site}/#/")


def test_a_double_click_does_not_reach_the_next_screen(visit, site):
    page = visit(f"{site}/#/guide/snakes")
    link(page, "Settings").click()
    dark = page.get_by_role("radio", name="Dark")
    dark.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(dark).not_to_be_checked()
    dark.dblclick()
    expect(dark).to_be_checked()


def test_a_translated_screen_goes_on_changing(visit, site):
    page = visit(f"{site}/#/editor?jumps=4-14")
    prompt = page.locator(".editor-prompt")
    expect(page.locator(".editor-verdict strong")).to_be_visible()
    for square, words in [(4, "Ladder from 4 to 14: choose"), (20, "Choose the square"), (7, "From 7")]:
        page.evaluate(TRANSLATE)
        expect(prompt).to_contain_text("«")
        page.locator(f".editor-squares [value='{square}']").click()
        expect(prompt).to_contain_text(words)
        expect(prompt).not_to_contain_text("«")
    expect(page.locator("h1")).to_contain_text("«Board editor»")


def test_two_against_two_promises_no_places(visit, site):
    page = visit(f"{site}/#/offline/ludo?players=4&play_on=true")
    expect(page.get_by_label("Play on for places")).to_be_visible()
    page.get_by_label("Teams").check()
    expect(page.get_by_label("Play on for places")).to_have_count(0)
    expect(page.get_by_text("Every partner must bring all their tokens home")).to_be_visible()


def test_settings_say_when_the_server_keeps_no_database(visit, site):
    page = visit(site)
    page.route("**/api/server", lambda route: route.fulfill(json={"database": False, "mail": False}))
    go(page, "/settings")
    expect(page.get_by_text("This server keeps no database")).to_be_visible()
    expect(heading(page, "Account")).to_be_visible()
    expect(link(page, "Recover an account")).to_have_count(0)
