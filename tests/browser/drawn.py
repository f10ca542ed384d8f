"""Setting a board up at a known position, and measuring what is drawn on it, in pixels."""

from playwright.sync_api import expect

from dicehall_engine.games import GAMES
from tests.browser.offline_play import go, store

GEOMETRY = """
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
  };
  const covers = (shape, point) => shape.isPointInFill(point.matrixTransform(shape.getScreenCTM().inverse()));
  const all = (selector) => [...board.querySelectorAll(selector)];
  const numbers = all(".number").map((number) => [Number(number.textContent), middle(number)]);
  const numberUnder = (point) => {
    const tile = all(".tile").find((each) => covers(each, point));
    return tile && numbers.find(([, place]) => covers(tile, place))?.[0];
  };
  const ringSquareUnder = (point) => {
    const square = all(".square[data-square]").find((each) => covers(each.firstChild, point));
    return square && Number(square.dataset.square);
  };
"""


def measure(board, body):
    """Runs JavaScript with `board` and the functions of GEOMETRY in scope."""
    return board.evaluate(f"(board) => {{ {GEOMETRY} {body} }}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sit_down(page, game, decisions="", players=2, bots=(), names=(), **options):
    """Opens an offline match after `decisions`: a digit for each roll, a letter for each token chosen."""
    seats = [
        {
            "id": str(seat),
            "name": names[seat] if names else f"Seat {seat}",
            "bot": seat in bots,
            "level": None,
        }
        for seat in range(players)
    ]
    settled = GAMES[game].settle(players, options, True)
    match = {"match": "local-test", "game": game, "players": players, "options": settled, "seats": seats}
    progress = {"round": 1, "decisions": decisions, "ranks": None, "at": 0, "score": [0] * players, "tab": ""}
    go(page, "/nowhere")
    expect(page.locator(".table")).to_have_count(0)
    # Told as another tab would tell it, the page takes the match without a reload, and its engine stays warm.
    store(page, "offline.match", match | progress)
    page.evaluate("dispatchEvent(new StorageEvent('storage', {key: 'dicehall.offline.match'}))")
    go(page, "/offline")
    expect(page.locator(".table .piece").first).to_be_visible()
    return page.locator(".table .board")


def load_dice(page, *faces):
    page.evaluate(
        """(faces) => {
          const real = crypto.getRandomValues.bind(crypto);
          crypto.getRandomValues = (array) =>
            array instanceof Uint8Array && array.length === 1 ? array.fill(faces.shift() - 1) : real(array);
        }""",
        list(faces),
    )


def piece(board, seat, token=0):
    return board.locator(f".piece[data-seat='{seat}'][data-token='{token}']")
