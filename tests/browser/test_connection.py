"""Hidden tabs, lost messages, restarts and proxies."""

import json
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST
from tests.browser.people import SPRINT, button, heading, invite_link, play_out, ranks, take_seat, token_of
from tests.harness import Server
from tests.harness.processes import Process

# Headless Chromium never hides a tab, so this does what hiding does: says so, and stops animation frames.
HIDE = """() => {
  const frames = requestAnimationFrame, held = [];
  const tell = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  window.requestAnimationFrame = (callback) => held.push(callback);
  window.reveal = () => {
    window.requestAnimationFrame = frames;
    tell(false);
    for (const callback of held) frames(callback);
  };
  tell(true);
}"""
TOKENS = "Array.from(document.querySelectorAll('.piece'), piece => piece.style.transform)"


def test_a_tab_hidden_for_thirty_moves_calls_its_player_shows_the_present_and_can_roll(hall, visit, rival):
    other = rival(hall)
    page = visit(reduced_motion="no-preference")
    take_seat(page, hall, other.host("ludo", start_out=True))
    opening = page.evaluate(TOKENS)
    page.evaluate(HIDE)

    same_player = rival(hall, token=token_of(page))
    for _ in range(15):
        other.play_turn()
        same_player.play_turn()
    other.play_turn()
    turn = other.state["turn"]["id"]
    page.locator(f".controls[data-turn='{turn}']").wait_for()
    expect(page).to_have_title("🎲 Your turn · Ludo · Dicehall")

    on_return = page.evaluate(f"reveal(), {TOKENS}")
    assert button(page, "Roll").is_enabled()
    fresh = page.context.new_page()
    fresh.goto(page.url)
    expect(fresh.locator(".piece")).to_have_count(8)
    assert on_return == fresh.evaluate(TOKENS) != opening
    expect(page).to_have_title("Ludo · Dicehall")
    button(page, "Roll").click()
    other.wait(lambda state: state["turn"]["id"] == turn + 1)


def test_a_roll_that_is_lost_on_the_way_is_sent_again_with_the_same_nonce(hall, visit, rival):
    rolls = []

    def lose_first_roll(route):
        upstream = route.connect_to_server()

        def forward(text):
            if is_roll := json.loads(text)["type"] == "roll":
                rolls.append(json.loads(text))
            if not is_roll or len(rolls) > 1:
                upstream.send(text)

        route.on_message(forward)

    other = rival(hall)
    page = visit()
    page.route_web_socket("**/ws", lose_first_roll)
    take_seat(page, hall, other.host("snakes"))
    other.play_turn()
    button(page, "Roll").click()
    expect(page.locator(".standing").last).to_contain_text("Square")
    assert rolls[0] == rolls[1]
    assert rolls[0]["nonce"] in json.dumps(other.until("update")["events"])


def test_a_reload_or_a_restart_puts_a_player_back_in_their_seat(page_dir, visit, rival):
    with Server("--page", str(page_dir)) as server:
        other = rival(server, name="Noor")
        page = visit()
        take_seat(page, server, other.host("snakes"))
        other.play_turn()
        page.reload()
        expect(button(page, "Roll")).to_be_enabled()
        expect(page.locator(".table-log")).to_contain_text("Noor rolled")

        server.kill()
        expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
        expect(button(page, "Roll")).to_be_disabled()
        server.start()
        button(page, "Roll").click()
        expect(page.locator(".standing").last).to_contain_text("Square")


def test_a_match_that_is_gone_on_reconnecting_is_said_to_be_and_not_asked_for_again(
    page_dir, visit, rival, tmp_path
):
    sent = []
    page = visit()
    page.on(
        "websocket", lambda link: link.on("framesent", lambda text: sent.append(json.loads(text)["type"]))
    )
    with Server("--page", str(page_dir), store=str(tmp_path / "first.db")) as server:
        take_seat(page, server, rival(server).host("snakes"))
        server.stop()
        server.store = str(tmp_path / "empty.db")
        server.start()
        expect(heading(page, "This match no longer exists")).to_be_visible()
        assert sent.count("watch") == 1

        server.stop()
        with page.expect_websocket(lambda _: True):
            server.start()
        # Opening a room proves that the socket is back, and that all it had to say is said.
        page.evaluate("location.hash = '/host/snakes'")
        button(page, "Create room").click()
        invite_link(page)
        assert sent.count("watch") == 1


NGINX = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{port};
    location / {{ return 404; }}
    location /games/dice/ {{
      proxy_pass {upstream}/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      {upgrade}
    }}
  }}
}}
"""
UPGRADE = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"


class Nginx(Process):
    """Serves `upstream` under a path prefix."""

    def __init__(self, upstream, upgrade=UPGRADE):
        super().__init__()
        self.url = f"http://{PLAIN_HOST}:{self.port}/games/dice/"
        (self.folder / "nginx.conf").write_text(
            NGINX.format(folder=self.folder, port=self.port, upstream=upstream, upgrade=upgrade)
        )

    def command(self):
        return [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", self.folder / "nginx.conf"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def test_page_socket_and_invites_work_under_a_path_prefix(hall, visit):
    with Nginx(hall.url) as proxy:
        host, friend, paths = visit(), visit(), []
        for page in (host, friend):
            page.on("request", lambda request: paths.append(urlsplit(request.url).path))
        host.goto(f"{proxy.url}#/host/snakes?{SPRINT}")
        button(host, "Create room").click()
        assert invite_link(host).startswith(f"{proxy.url}join/")
        friend.goto(invite_link(host))
        button(friend, "Take a seat").click()
        play_out([host, friend])
        assert ranks(host) == ranks(friend)
        assert [path for path in paths if not path.startswith("/games/dice/")] == []


def test_a_proxy_that_passes_no_upgrade_is_named(hall, visit):
    with Nginx(hall.url, upgrade="") as proxy:
        page = visit(f"{proxy.url}#/host/snakes")
        expect(page.get_by_text("pass the Upgrade and Connection headers for /games/dice/ws")).to_be_visible()


@pytest.mark.parametrize(("feature", "path"), [("WebSocket", "/host/ludo"), ("WebAssembly", "/")])
def test_a_missing_browser_feature_is_named(hall, visit, feature, path):
    page = visit()
    page.add_init_script(f"delete window.{feature}")
    page.goto(f"{hall.url}/#{path}")
    expect(page.get_by_role("alert")).to_contain_text(f"This browser lacks {feature},")
    expect(page.get_by_text("Connecting…")).to_have_count(0)
    expect(page.get_by_text("No connection")).to_have_count(0)
