"""The manual's pictures, taken of real matches. scripts/screenshots runs this."""

import sys
import time
from base64 import b64decode, b64encode
from collections import defaultdict
from contextlib import ExitStack
from math import inf
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.accounts.callers import Caller
from tests.browser.chromium import DESKTOP, PHONE, Visitors, launch_options
from tests.browser.people import SPRINT_BOARD, Rival, sign_in
from tests.harness import Server

FAMILY = ("Mum", "Dad", "Grandma", "Grandpa", "Auntie", "Junior")
PUPILS = 16
PLAN = {"minutes": 45, "turn_seconds": 120}
TV = {"viewport": {"width": 1920, "height": 1080}}
SIDE_BY_SIDE = """<body style="display:flex;gap:28px;margin:0;padding:28px;background:#f7edd9">{}</body>"""
FRAMED = (
    """<img width=390 style="border:8px solid #17120e;border-radius:32px" src="data:image/webp;base64,{}">"""
)


class Studio:
    def __init__(self, server, visitors, sockets):
        self.server, self.visitors, self.sockets = server, visitors, sockets

    def player(self, **hello):
        rival = Rival(self.server, **hello)
        self.sockets.enter_context(rival.socket)
        return rival

    def match(self, game, players, rounds):
        """Plays a public match for a while, and gives the player who is to act: in Ludo, to pick a token."""
        rivals = [self.player() for _ in range(players)]
        for rival in rivals:
            rival.send("queue", game=game, players=players)
        for rival in rivals:
            rival.until("snapshot")
        rivals.sort(key=lambda rival: rival.seat)
        state, first = rivals[0].state, rivals[0].state["turn"]["id"]
        while turn := state["turn"]:
            actor = rivals[turn["seat"]]
            if turn["id"] - first >= rounds * players and (game == "snakes" or turn["action"] == "move"):
                return actor
            actor.wait(lambda seen, turn=turn: seen["turn"]["id"] == turn["id"])
            actor.decide()
            state = actor.state
        return self.match(game, players, rounds)

    def evening(self, decisions):
        """The host of a room that has played three short rounds, and is now at a choice in Ludo."""
        host = self.player(name=FAMILY[0])
        room = {"name": "Friday night", "lobby": True, "turn_seconds": 0}
        host.ask("create", "snapshot", game="snakes", players=6, options=SPRINT_BOARD, **room)
        for name in FAMILY[1:]:
            host.ask("add_seat", "update", name=name)
        for _ in range(3):
            start(host)
            while host.state["turn"]:
                host.decide()
            host.ask("reopen", "snapshot", code=host.code)
        host.ask("set_rules", "update", game="ludo", players=6, options={"start_out": True}, turn_seconds=0)
        start(host)
        while (turn := host.state["turn"])["id"] < decisions or turn["action"] != "move":
            host.decide()
        return host

    def tournament(self, decisions):
        """The code of a tournament whose second round has been played for a while."""
        entrants = [self.player() for _ in range(PUPILS)]
        callers = [Caller(self.server, token=each.welcome["token"]) for each in entrants]
        wish = {"game": "ludo", "players": 4, "name": "Class 7B lunch cup", "options": {"start_out": True}}
        path = "tournaments/" + callers[0].ok("POST", "tournaments", wish | PLAN)["code"]
        for caller in callers:
            caller.ok("POST", f"{path}/entries")
        for round in (1, 2):
            callers[0].ok("POST", f"{path}/start")
            tables = defaultdict(dict)
            for each in entrants:
                each.wait(lambda state, round=round: state and state["tournament"]["round"] == round)
                tables[each.match][each.seat] = each
            for seats in tables.values():
                play(seats, decisions)
            if round == 1:
                callers[0].ok("POST", f"{path}/call-time")
                for seats in tables.values():
                    play(seats, inf)
                while callers[0].ok("GET", path)["phase"] != "break":
                    time.sleep(0.1)
        return path.removeprefix("tournaments/")

    def look(self, shown, player=None, path="/", **options):
        """The page once `shown` is on it. A seated player is taken to their table."""
        page = self.visitors.open(**{"has_touch": False} | options)
        if player:
            sign_in(page, player)
        page.goto(f"{self.server.url}/#{path}", wait_until="networkidle")
        page.locator(shown).first.wait_for()
        page.evaluate("document.fonts.ready.then(() => null)")
        return page


def start(host):
    host.send("fill")
    host.wait(lambda state: state["turn"])


def play(seats, last_turn):
    """The players at one table, by seat, act until that turn or the end."""
    state = max((each.state for each in seats.values()), key=lambda state: state["turn"]["id"])
    while (turn := state["turn"]) and turn["id"] < last_turn:
        actor = seats[turn["seat"]]
        actor.wait(lambda seen, turn=turn: seen["turn"]["id"] == turn["id"])
        actor.decide()
        state = actor.state


def picture(page):
    """The page as WebP. It is closed afterwards, so that it slows no later one."""
    shot = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 80}
    )
    page.context.close()
    return b64decode(shot["data"])


def take_all(studio, folder):
    def table(game, players, rounds, **options):
        return picture(studio.look(".seat .die", studio.match(game, players, rounds), **options))

    (folder / "ludo.webp").write_bytes(table("ludo", 4, 45, **DESKTOP))
    (folder / "snakes.webp").write_bytes(table("snakes", 3, 12, color_scheme="dark", **DESKTOP))

    family = studio.evening(330)
    (folder / "tv.webp").write_bytes(picture(studio.look(".tv-qr svg", path=f"/tv/{family.code}", **TV)))

    wall = studio.look(".table-tile", path=f"/tournament/{studio.tournament(90)}/wall", **TV)
    (folder / "wall.webp").write_bytes(picture(wall))

    host = studio.player()
    studio.player().ask("join", "snapshot", code=host.host("ludo", players=4, tokens=2))
    phones = [
        picture(studio.look(".live", **PHONE)),
        picture(studio.look(".qr svg", host, color_scheme="dark", **PHONE)),
        picture(studio.look(".seat .die", family, **PHONE)),
        table("snakes", 4, 8, locale="ar", **PHONE),
    ]
    sheet = studio.visitors.open(viewport={"width": 1764, "height": 916})
    sheet.set_content(
        SIDE_BY_SIDE.format("".join(FRAMED.format(b64encode(each).decode()) for each in phones))
    )
    (folder / "phones.webp").write_bytes(picture(sheet))

    studio.player().ask("queue", "queued", game="ludo", players=2)
    home = studio.look(".home:has(.live):has(.queues)", viewport={"width": 1280, "height": 1400})
    (folder / "home.webp").write_bytes(picture(home))


def main(page_dir, folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    flags = ("--page", page_dir, "--turn-seconds", "30", "--public-url", "https://dicehall.example")
    with Server(*flags) as server, sync_playwright() as playwright, ExitStack() as sockets:
        visitors = Visitors(playwright.chromium.launch(**launch_options()))
        take_all(Studio(server, visitors, sockets), Path(folder))
        assert visitors.errors == []


if __name__ == "__main__":
    main(*sys.argv[1:])
