"""Friends, challenges, pushes and a second device, as people use them."""

import contextlib
import itertools
import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST, axe_violations
from tests.browser.people import button, heading, link, ranks, sign_in, token_of
from tests.harness import Server
from tests.harness.push_service import PushService

SHORT_BOARD = "players=2&jumps=1-87,2-88,3-89,4-90,5-91,6-92&overshoot=win"
"""It takes three rolls at least, and about four."""

SUBSCRIBE = """PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });"""
"""Chromium's own would call a real push service."""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def hall(page_dir, service):
    with Server("--page", page_dir, "--bot-delay", 0, "--push-service", service.url) as server:
        yield server


def call(server, token, method, path, body=None):
    headers = {"Authorization": f"Bearer {token}"}
    answer = httpx.request(method, f"{server.url}/api/{path}", json=body, headers=headers, trust_env=False)
    assert answer.is_success, answer.text
    return answer.json() if answer.content else None


def wait_for(page, condition):
    for _ in range(600):
        if found := condition():
            return found
        page.wait_for_timeout(50)
    raise AssertionError("Waited in vain")


def test_two_who_are_never_online_together_befriend_and_finish_a_slow_match_across_a_restart(hall, visit):
    ann, bo = visit(), visit()

    @contextlib.contextmanager
    def visiting(page, address=hall.url):
        wait_for(page, lambda: call(hall, "none", "GET", "online")["online"] == 0)
        page.goto(address)
        yield page
        page.goto("about:blank")

    with visiting(ann, f"{hall.url}/#/friends"):
        field = ann.get_by_label("Your friend link", exact=True)
        expect(field).to_have_value(re.compile("/friends/link/"))
        friend_link, token = field.input_value(), token_of(ann)
    with visiting(bo, friend_link):
        button(bo, "Add friend").dblclick()
        expect(bo.get_by_text("Request sent")).to_be_visible()
    with visiting(ann):
        button(ann, "Accept").click()
        expect(ann.locator(".person")).to_contain_text("Offline")
        ann.goto(f"{hall.url}/#/friends/rules/snakes?{SHORT_BOARD}")
        ann.get_by_text("Turn a day", exact=True).click()
        button(ann, "Done").click()
        ann.get_by_role("button", name=re.compile("^Challenge ")).click()
        expect(ann.locator(".waiting-card")).to_contain_text("You challenged")
        assert axe_violations(ann) == []
    with visiting(bo):
        expect(bo.locator(".waiting-card.urgent")).to_contain_text("challenges you")
        button(bo, "Accept").click()
        expect(bo.locator(".table")).to_be_visible()
        match = bo.url.rpartition("/")[2]

    def state():
        return call(hall, token, "GET", f"matches/{match}")["state"]

    for visits in itertools.count():
        if visits == 1:
            assert state()["status"] == "playing"
            hall.kill()
            hall.start()
        seat = state()["turn"]["seat"]
        with visiting((ann, bo)[seat]) as page:
            page.locator(".waiting-card.urgent", has_text="Your turn").click()
            if visits:
                button(page, "Take my turn").click()
            turn = state()["turn"]["id"]
            page.locator("#act[aria-disabled=false]").click()
            wait_for(page, lambda turn=turn: (state()["turn"] or {}).get("id") != turn)
            if state()["status"] == "finished":
                assert [rank for rank, _ in ranks(page)] == [1, 2]
                break

    with visiting((bo, ann)[seat]) as loser:
        expect(loser.locator(".waiting-card")).to_contain_text("has ended")
        expect(loser.locator(".person")).to_contain_text("You won 0, lost 1")


def test_a_push_is_shown_by_the_worker_and_a_live_challenge_reaches_any_screen(
    hall, service, visit_in_whole_browser, rival
):
    inbox, friend = service.inbox(), rival(hall, name="Ann")
    page = visit_in_whole_browser(service_workers="allow", permissions=["notifications"])
    page.add_init_script(SUBSCRIBE % json.dumps(inbox.subscription))
    page.goto(f"{hall.url}/#/notifications")
    page.get_by_label("Quiet hours").click()
    with page.expect_response("**/api/me/push"):
        page.get_by_label("Friends and challenges").click()
    assert axe_violations(page) == []
    token, own = friend.welcome["token"], token_of(page)
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")

    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    call(hall, token, "POST", "me/friends", {"code": call(hall, own, "GET", "me/friends")["code"]})
    expect(page).to_have_title(re.compile("wants to be your friend"))
    [push] = wait_for(page, lambda: inbox.pushes)
    worker = wait_for(page, lambda: workers)[0]["registrationId"]
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": hall.url, "registrationId": worker, "data": json.dumps(push)},
    )
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
      .map(({ body, data }) => [body, data.path])"""
    assert wait_for(page, lambda: page.evaluate(shown)) == [[push["text"], "/friends"]]

    call(hall, own, "POST", "me/friends", {"player": friend.welcome["player"]["id"]})
    terms = {"player": own.partition(".")[0], "game": "ludo", "turn_seconds": 0}
    withdrawn = call(hall, token, "POST", "me/challenges", terms)["id"]
    notice = page.locator(".notice", has_text="challenges you to Ludo")
    expect(notice).to_be_visible()
    call(hall, token, "DELETE", f"me/challenges/{withdrawn}")
    expect(notice).to_be_hidden()
    call(hall, token, "POST", "me/challenges", terms)
    button(notice, "Open").click()
    button(page, "Accept").dblclick()
    expect(page.locator(".table")).to_be_visible()
    assert page.url.endswith(friend.until("snapshot")["match"])


def test_a_phone_on_plain_http_signs_in_by_a_code_and_is_told_why_it_gets_no_pushes(hall, visit, rival):
    first, plain = visit(), hall.url.replace("127.0.0.1", PLAIN_HOST)
    sign_in(first, rival(hall, name="Ann"))
    first.goto(f"{hall.url}/#/profile")
    link(first, "Add a device").click()
    code = first.locator(".device-digits [aria-hidden]").inner_text()
    second = visit(f"{plain}/#/sign-in")
    second.get_by_label("The code that it shows").fill(code)
    button(second, "Continue").click()
    number = second.locator(".device-digits [aria-hidden]").inner_text()
    second.reload()
    first.get_by_label("The number on that device").fill(number)
    assert axe_violations(first) == []
    button(first, "Sign it in").click()
    expect(heading(second, "Ann")).to_be_visible()

    second.goto(f"{plain}/#/notifications")
    expect(second.get_by_role("alert")).to_contain_text("need an https address")
    expect(second.get_by_label("Your turn")).to_be_disabled()
