from datetime import UTC, datetime

import pytest

from dicehall_server.notifications import kinds
from dicehall_server.notifications.subscriptions import BROWSERS_SERVICES, QuietHours, known_service
from tests.accounts.callers import refusal
from tests.harness import until
from tests.harness.push_service import PushService


def devices(person):
    return person.ok("GET", "me/export")["push_devices"]


def pending(person):
    return [text for device in devices(person) for text in device["pending"]]


async def arrives(inbox, count):
    await until(lambda: len(inbox.pushes) >= count)
    assert len(inbox.pushes) == count
    return inbox.pushes[-1]


async def look(person, visible):
    await person.socket.send("visibility", visible=visible)
    await person.socket.settle()


@pytest.fixture
def subscribed(people, services):
    """Ann, and her friend Bo, whose page is hidden and whose pushes go to the inbox."""

    async def subscribed(service=services[0], **wishes):
        ann, bo = await people("Ann", "Bo")
        ann.befriend(bo)
        inbox = service.inbox()
        await look(bo, False)
        bo.ok("PUT", "me/push", inbox.subscription | {"topics": ["friends"]} | wishes)
        return ann, bo, inbox

    return subscribed


async def test_a_push_is_signed_encrypted_and_in_the_players_language(subscribed, services):
    ann, bo, inbox = await subscribed(language="es-MX")
    challenge = ann.challenge(bo, game="ludo")
    push = await arrives(inbox, 1)
    assert (push["text"], push["path"]) == ("\u2068Ann\u2069 te reta a Ludo.", f"/challenge/{challenge}")
    assert push["topic"] == "challenge" and 500 < push["ttl"] <= 600
    assert push["claims"]["aud"] == services[0].url
    assert push["key"] == bo.ok("GET", "push")["key"] == bo.ok("GET", "push")["key"]


async def test_a_slow_turn_is_pushed_to_a_player_who_has_gone(subscribed):
    ann, bo, inbox = await subscribed(topics=["turns"])
    await bo.socket.close()
    match = bo.challenge(ann, turn_seconds=3600)
    ann.ok("POST", f"me/challenges/{match}/accept")
    push = await arrives(inbox, 1)
    assert (push["kind"], push["path"]) == ("your_turn", f"/match/{match}")
    assert [each["your_turn"] for each in bo.ok("GET", "me/matches")["matches"]] == [True]


async def test_nothing_is_pushed_while_the_player_looks_or_on_a_topic_that_is_off(subscribed):
    ann, bo, inbox = await subscribed()
    await look(bo, True)
    ann.challenge(bo, turn_seconds=3600)
    await bo.socket.hear("notification", kind="slow_challenge")
    other_ann, other_bo, other_inbox = await subscribed(topics=["turns"])
    other_ann.challenge(other_bo)
    await look(bo, False)
    ann.challenge(bo)
    assert (await arrives(inbox, 1))["kind"] == "challenge"
    assert pending(other_bo) == other_inbox.pushes == []


async def test_a_burst_is_limited_and_what_waits_collapses_into_the_newest(subscribed, site):
    ann, bo, inbox = await subscribed()
    for count in range(1, 7):
        ann.challenge(bo)
        await arrives(inbox, count)
    await until(lambda: not pending(bo))
    ann.challenge(bo)
    await until(lambda: pending(bo))
    ann.challenge(bo, game="ludo")
    await until(lambda: pending(bo) == ["\u2068Ann\u2069 challenges you to Ludo."])
    await swept(subscribed)
    assert len(inbox.pushes) == 6
    site.clock.advance(300)
    assert "Ludo" in (await arrives(inbox, 7))["text"]


async def swept(subscribed):
    """Returns once a later push has arrived, so that an earlier one would have too."""
    ann, bo, inbox = await subscribed()
    ann.challenge(bo)
    await arrives(inbox, 1)


async def test_quiet_hours_hold_a_push_until_they_end_unless_it_lapses_or_is_seen(subscribed, site):
    quiet = quiet_now(site)
    (ann, bo, inbox), (cy, di, seen) = await subscribed(quiet=quiet), await subscribed(quiet=quiet)
    ann.challenge(bo)
    ann.challenge(bo, turn_seconds=3600)
    cy.challenge(di, turn_seconds=3600)
    await swept(subscribed)
    assert (len(pending(bo)), len(pending(di)), inbox.pushes) == (1, 1, [])
    await look(di, True)
    await until(lambda: not pending(di))
    await look(di, False)
    site.clock.advance(3 * 3600)
    assert (await arrives(inbox, 1))["kind"] == "slow_challenge"
    assert seen.pushes == []


def quiet_now(site):
    hour = datetime.fromtimestamp(site.clock.now() / 1000, UTC).hour
    return {"start": hour, "end": (hour + 3) % 24, "zone": "UTC"}


async def test_a_held_push_is_dropped_once_it_is_untrue_or_names_a_deleted_player(subscribed, people, site):
    ann, bo, inbox = await subscribed(quiet=quiet_now(site))
    cy, di = await people("Cy", "Di")
    challenge = ann.challenge(bo, turn_seconds=3600)
    cy.ask(bo)
    bo.befriend(di)
    await until(lambda: len(pending(bo)) == 3)
    di.call("DELETE", "me")
    assert len(pending(bo)) == 2
    ann.ok("DELETE", f"me/challenges/{challenge}")
    cy.ok("DELETE", f"me/friends/{bo.id}")
    site.clock.advance(3 * 3600)
    await until(lambda: not pending(bo))
    assert inbox.pushes == []


async def test_a_held_push_names_a_match_that_still_waits(subscribed, site):
    ann, bo, inbox = await subscribed(quiet=quiet_now(site), topics=["turns"])
    matches = []
    for _ in range(2):
        matches.append(bo.challenge(ann, turn_seconds=86_400))
        ann.ok("POST", f"me/challenges/{matches[-1]}/accept")
        await swept(subscribed)
    assert len(pending(bo)) == 1
    await bo.socket.ask("snapshot", "watch", match=matches[1])
    await bo.socket.ask("left", "leave")
    site.clock.advance(3 * 3600)
    assert (await arrives(inbox, 1))["path"] == f"/match/{matches[0]}"


async def test_a_failure_is_tried_again_and_a_dead_subscription_is_dropped(subscribed, site):
    ann, bo, inbox = await subscribed()
    inbox.status = 503
    ann.challenge(bo)
    await arrives(inbox, 1)
    inbox.status = 410
    site.clock.advance(61)
    await arrives(inbox, 2)
    await until(lambda: not devices(bo))


async def test_a_stalled_service_delays_no_other(subscribed, services):
    ann, bo, stalled = await subscribed(services[1])
    stalled.open.clear()
    ann.challenge(bo)
    await arrives(stalled, 1)
    await swept(subscribed)
    stalled.open.set()
    await until(lambda: not pending(bo))


async def test_no_other_service_is_reached_even_by_a_redirect(subscribed, services):
    ann, bo, inbox = await subscribed()
    with PushService() as unknown:
        elsewhere = unknown.inbox()
        endpoint = elsewhere.subscription["endpoint"]
        for disguised in (endpoint, endpoint.replace("http://", f"{services[0].url}@")):
            wish = elsewhere.subscription | {"endpoint": disguised, "topics": ["friends"]}
            assert refusal(bo.call("PUT", "me/push", wish)) == (409, "unknown_push_service")
        inbox.status, inbox.headers = 307, {"Location": endpoint}
        ann.challenge(bo)
        await arrives(inbox, 1)
        await until(lambda: not pending(bo))
        assert elsewhere.pushes == []


async def test_pushes_end_with_the_devices_token_or_when_its_browser_changes_account(subscribed, people):
    ann, bo, inbox = await subscribed()
    ann.ok("PUT", "me/push", inbox.subscription | {"topics": ["friends"]})
    assert devices(bo) == []
    await ann.socket.close()
    code = ann.ok("POST", "me/device-link")["code"]
    second = ann.ok("POST", "device-link/claim", {"code": code})
    ann.ok("POST", "me/device-link/confirm", {"code": code, "number": second["number"]})
    ann.token = second["token"]
    ann.ok("POST", "me/sign-out-others")
    bo.challenge(ann)
    await until(lambda: not devices(ann))
    assert inbox.pushes == []


async def test_a_waiting_player_is_announced_to_those_who_asked_but_not_to_themselves(subscribed, services):
    ann, _, inbox = await subscribed(topics=["players"])
    own = services[0].inbox()
    ann.ok("PUT", "me/push", own.subscription | {"topics": ["players"]})
    await look(ann, False)
    await ann.socket.ask("queued", "queue", game="snakes", players=3)
    push = await arrives(inbox, 1)
    assert push["text"] == "Someone wants to play Snakes and Ladders."
    assert push["path"].startswith("/queue/snakes?players=3&")
    assert own.pushes == pending(ann) == []


async def test_bad_subscriptions_name_their_cause(subscribed):
    _, bo, inbox = await subscribed()
    good = inbox.subscription | {"topics": []}
    causes = {
        "keys": {"keys": good["keys"] | {"p256dh": "B" * 87}},
        "topics": {"topics": ["news"]},
        "zone": {"quiet": {"start": 1, "end": 2, "zone": "Europe"}},
    }
    for field, wrong in causes.items():
        answer = bo.call("PUT", "me/push", good | wrong)
        assert answer.status_code == 400 and field in answer.json()["message"]
    bo.ok("DELETE", "me/push")
    assert devices(bo) == []


def test_the_usual_services_match_whole_origins():
    for service in BROWSERS_SERVICES:
        origin = service.replace("*", "any")
        assert known_service(f"{origin}/w/?token=a%2b_c:d-e", BROWSERS_SERVICES) == origin
        for other in (f"{origin}.invalid/", f"{origin}@a.invalid/", f"{origin}:1/", f"{origin}/\n"):
            assert known_service(other, BROWSERS_SERVICES) is None


@pytest.mark.parametrize(
    ("now", "over"),
    [
        ("2026-03-28T21:59+01:00", "2026-03-28T21:59+01:00"),
        ("2026-03-28T22:00+01:00", "2026-03-29T08:00+02:00"),
        ("2026-03-29T07:59+02:00", "2026-03-29T08:00+02:00"),
        ("2026-03-29T08:00+02:00", "2026-03-29T08:00+02:00"),
    ],
)
def test_quiet_hours_follow_the_local_clock_over_midnight_and_summer_time(now, over):
    now, over = (int(datetime.fromisoformat(each).timestamp() * 1000) for each in (now, over))
    assert QuietHours(22, 8, "Europe/Madrid").over_at(now) == over


def test_every_kind_has_its_words_in_every_language():
    for kind in (each for each in vars(kinds).values() if isinstance(each, kinds.Kind)):
        sentences = {kinds.sentence(kind, language, "Ann", "ludo") for language in kinds.LANGUAGES}
        assert len(sentences) == 4 and len({"Ann" in each for each in sentences}) == 1
