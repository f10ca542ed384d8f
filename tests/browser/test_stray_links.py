"""Links that have lost their #, behind a proxy that strips a prefix."""

from playwright.sync_api import expect

from tests.browser.test_connection import Nginx


def test_an_unknown_path_shows_the_screen_meant_or_a_way_home_in_the_readers_language(hall, visit):
    with Nginx(hall.url) as proxy:
        page = visit(locale="es")
        for path, screen in (("%23/join/P43NJT", "join/P43NJT"), ("guide/ludo", "guide/ludo"), ("a/b/",) * 2):
            page.goto(proxy.url + path, wait_until="commit")
            expect(page).to_have_url(f"{proxy.url}#/{screen}")
        expect(page.get_by_text("Te has salido del tablero")).to_be_visible()
