"""The boards show what the engine has, and their tokens can be picked."""

import math
from functools import cache

import pytest
from playwright.sync_api import expect

from dicehall_engine.ludo.board import CROSS, RING
from dicehall_engine.snakes.boards import BOARDS
from tests.browser.chromium import DESKTOP, PHONE, Visitors, axe_violations
from tests.browser.drawn import centre, load_dice, measure, piece, sit_down
from tests.browser.offline_play import expect_decisions, serving_files, stored

SCREENS = pytest.mark.parametrize("screen", ["phone", "desktop"])
AWKWARD = [[1, 100], [99, 2], [45, 44], [11, 10], [20, 21], [91, 81], [31, 40]]

JUMPS_DRAWN = """
  const along = (path, share) =>
    path.getPointAtLength(path.getTotalLength() * share).matrixTransform(path.getScreenCTM());
  const between = (a, b) => new DOMPoint((a.x + b.x) / 2, (a.y + b.y) / 2);
  const ladders = all(".ladder .rails").map((rails) =>
    [between(along(rails, 0), along(rails, 0.501)), between(along(rails, 0.499), along(rails, 1))]);
  const snakes = all(".snake").map((snake) => [middle(snake.querySelector(".head")), tip(snake)]);
  function tip(snake) {
    const body = snake.querySelector(".skin");
    const outline = body.getAttribute("d").slice(1, -1).split("L");
    return new DOMPoint(...outline[outline.length / 2].split(" ")).matrixTransform(body.getScreenCTM());
  }
  return [ladders, snakes].map((jumps) => jumps.map((ends) => ends.map(numberUnder)));
"""


@pytest.fixture(scope="module")
def pages(browser, page_dir):
    """Starting the engine costs more than any test here, so they share three pages."""
    visitors = Visitors(browser)
    with serving_files(page_dir) as site:
        kinds = {"phone": PHONE, "desktop": DESKTOP, "clocked": {"viewport": {"width": 480, "height": 640}}}
        yield cache(lambda kind: visitors.open(f"{site}/#/nowhere", **kinds[kind]))
        visitors.close()
    assert visitors.errors == []


def assert_jumps_drawn(board, jumps):
    ladders, snakes = measure(board, JUMPS_DRAWN)
    assert sorted(ladders) == sorted([start, end] for start, end in jumps if start < end)
    assert sorted(snakes) == sorted([start, end] for start, end in jumps if start > end)


@SCREENS
def test_every_snake_and_ladder_joins_the_squares_that_the_engine_joins(pages, screen):
    page = pages(screen)
    for name, jumps in BOARDS.items():
        assert_jumps_drawn(sit_down(page, "snakes", board=name), jumps)

    board = sit_down(page, "snakes", "35", board="custom", jumps=AWKWARD)
    assert_jumps_drawn(board, AWKWARD)
    assert measure(board, "return all('.piece').map(middle).map(numberUnder)") == [3, 5]

    numbers = measure(board, "return all('.number').map((n) => [Number(n.textContent), middle(n).toJSON()])")
    numbers.sort(key=lambda number: (-round(number[1]["y"]), number[1]["x"]))
    winding = [sorted(range(row * 10 + 1, row * 10 + 11), reverse=row % 2 == 1) for row in range(10)]
    assert [number for number, _ in numbers] == [square for row in winding for square in row]


@SCREENS
def test_the_ludo_ring_turns_with_the_viewer_and_has_its_stars_where_the_engine_does(pages, screen):
    # Orange, a computer, walks to its star. Purple, the viewer, walks to its own and rolls next.
    board = sit_down(pages(screen), "ludo", "44" + "44" + "1", bots=[0], start_out=True)
    ring = measure(board, "return all('.square[data-square]').map(middle).map(({x, y}) => [x, y])")
    side = math.dist(ring[0], ring[1])
    assert len({(round(x), round(y)) for x, y in ring}) == RING
    steps = list(zip(ring, ring[1:] + ring[:1], strict=True))
    assert all(math.dist(here, there) < side * 1.5 for here, there in steps)
    clockwise_area = sum(here[0] * there[1] - there[0] * here[1] for here, there in steps)
    assert clockwise_area > 0

    def under(selector):
        return measure(board, f"return all({selector!r}).map(middle).map(ringSquareUnder)")

    assert under(".star") == list(CROSS.stars)
    assert under(".start-arrow") == list(CROSS.starts)
    assert under(".piece[data-token='0']") == [CROSS.stars[0] + 1, CROSS.stars[2]]

    middle = centre(board)
    for own in (board.locator("[data-yard='2']"), piece(board, 1, 1), board.locator("[data-square='26']")):
        x, y = centre(own)
        assert x < middle[0]
        assert y > middle[1]


def test_house_rules_are_drawn(pages):
    rules = {"tokens": 2, "safe_stars": False, "teams": True, "blockades": True, "start_out": True}
    # Orange brings its second token out, then walks both to square 8: no star here, so they bar the way.
    board = sit_down(pages("phone"), "ludo", "6b" + "4" + "111" + "4a" + "111" + "6b2b", players=4, **rules)
    expect(board.locator(".star")).to_have_count(0)
    expect(board.locator(".nest")).to_have_count(8)
    expect(board.locator(".partner")).to_have_count(4)
    assert measure(board, "return all('.wall').map(middle).map(ringSquareUnder)") == [8]


# Three tokens share the start square and a fourth is a step ahead. The last roll leaves all four to choose.
STACKED = "6" + "6b" + "6c" + "6d" + "1" + "111" + "3"


THREE_IN_A_ROW = "623154422456c2c4155215336b2c3115214312b4255334231b1554524341"
THREE_ON_A_STAR = "2566b6c6b3c5314514346d2d2323214113a1532211432b5132535435c1251455114a5542413411a4121245324"
THREE_ON_THE_START = "41554135444132251115115566b6c6"


@pytest.mark.parametrize("width", [390, 320])
def test_tokens_are_drawn_on_their_squares_and_a_tap_moves_the_one_under_it(pages, width):
    page = pages("phone")
    page.set_viewport_size({"width": width, "height": 720})
    for decisions, square in ((THREE_ON_A_STAR, 8), (THREE_ON_THE_START, 0)):
        board = sit_down(page, "ludo", decisions, players=4)
        pile = f'all(\'.piece[data-seat="0"][data-place="{square}"] .body\')'
        assert measure(board, f"return {pile}.map(middle).map(ringSquareUnder)") == [square] * 3
        expect(board.locator(".piece-count")).to_have_text("\N{MULTIPLICATION SIGN}3")

    board = sit_down(page, "ludo", THREE_IN_A_ROW, players=4)
    page.touchscreen.tap(*centre(piece(board, 0, 3)))
    x, y = centre(piece(board, 0, 1))
    page.touchscreen.tap(x, y + 3)
    expect(board.get_by_role("button")).to_have_count(0)
    expect_decisions(page, THREE_IN_A_ROW + "b")
    page.set_viewport_size(PHONE["viewport"])


def test_a_move_can_be_picked_by_its_large_button(pages):
    page = pages("phone")
    board = sit_down(page, "ludo", STACKED)
    moves = page.get_by_role("group", name="Pick a token").get_by_role("button")
    expect(moves).to_have_count(2)
    assert all(move.bounding_box()["height"] >= 48 for move in moves.all())
    moves.filter(has_text="Token 2: Forward 3, to a square 53 from home").tap()
    expect(piece(board, 0, 1)).to_have_attribute("data-place", "3")


def test_a_token_can_be_picked_by_keyboard_or_by_its_landing_ring(pages):
    page = pages("phone")
    board = sit_down(page, "ludo", STACKED)
    assert axe_violations(page) == []
    board.get_by_role("button").first.focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(piece(board, 0, 1)).to_have_attribute("data-place", "3")

    load_dice(page, 1, 1, 1, 5)
    for _ in range(4):
        roll(page)
    page.mouse.click(*centre(board.locator(".landing[data-token='0'] .ring")))
    expect(piece(board, 0, 0)).to_have_attribute("data-place", "6")


def roll(page):
    controls = page.locator(".controls")
    turn = controls.get_attribute("data-turn")
    page.keyboard.press("r")
    expect(controls).not_to_have_attribute("data-turn", turn)


HOLD_ANIMATIONS = """() => {
  window.animate ??= Element.prototype.animate;
  window.animations = [];
  Element.prototype.animate = function (...given) {
    animations.push(animate.apply(this, given));
    animations.at(-1).pause();
    return animations.at(-1);
  };
}"""


@pytest.fixture
def clocked(pages):
    page = pages("clocked")
    page.emulate_media(reduced_motion="no-preference")
    page.clock.resume()
    return page


def stop_time(page):
    """From here, timers run only by `page.clock`, and each animation is held and kept in `animations`."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    page.evaluate(HOLD_ANIMATIONS)


def test_the_next_player_cannot_roll_until_the_token_has_arrived(clocked):
    page = clocked
    board = sit_down(page, "snakes")
    load_dice(page, 5, 2)
    stop_time(page)
    page.keyboard.press("r")
    expect(page.locator(".seat .die:not(.tumbling)")).to_have_attribute("data-face", "5")
    page.clock.run_for(500)
    page.keyboard.press("r")
    expect(page.locator(".headline")).to_have_text("Seat 0's turn")
    page.clock.run_for(2000)
    expect(piece(board, 0)).to_have_attribute("data-place", "5")
    expect(page.locator(".headline")).to_have_text("Hand the phone to Seat 1")
    assert stored(page, "offline.match")["decisions"] == "5"


def test_a_token_slides_along_the_body_of_its_snake(clocked):
    page = clocked
    board = sit_down(page, "snakes", "11", board="custom", jumps=[[1, 94], [95, 3]])
    load_dice(page, 1)
    stop_time(page)
    page.keyboard.press("r")
    expect(page.locator(".seat .die:not(.tumbling)")).to_have_attribute("data-face", "1")
    page.clock.run_for(1000)
    expect(piece(board, 0)).to_have_attribute("data-place", "3")
    trail = measure(
        board,
        """const slide = animations.at(-1);
        return [0.2, 0.3, 0.4, 0.5, 0.6, 0.7].map((share) => {
          slide.currentTime = share * slide.effect.getTiming().duration;
          const point = middle(slide.effect.target);
          return [point.y, covers(board.querySelector(".snake .skin"), point)];
        });""",
    )
    heights, on_the_body = zip(*trail, strict=True)
    assert list(heights) == sorted(set(heights))
    assert all(on_the_body)


def test_with_reduced_motion_nothing_moves_and_a_failed_try_is_still_said(clocked):
    page = clocked
    page.emulate_media(reduced_motion="reduce")
    board = sit_down(page, "ludo")
    load_dice(page, 2, 6)
    stop_time(page)
    roll(page)
    expect(board.locator(".callout")).to_have_text("Needs a 6: 2 tries left")
    roll(page)
    expect(piece(board, 0)).to_have_attribute("data-place", "0")
    assert page.evaluate("animations.length") == 0
