import pytest

from tests.accounts.callers import SPRINT, at_once, refusal
from tests.harness import play_out, until


@pytest.fixture
async def friends(people):
    ann, bo = await people("Ann", "Bo")
    ann.befriend(bo)
    return ann, bo


def accept(person, challenge):
    return person.call("POST", f"me/challenges/{challenge}/accept")


async def test_accepting_seats_both_under_the_senders_rules_however_often_it_is_tapped(friends):
    ann, bo = friends
    await ann.socket.ask("queued", "queue", game="ludo", players=4)
    challenge = ann.challenge(bo, options=SPRINT, turn_seconds=60)
    await bo.socket.hear("notification", kind="challenge", path=f"/challenge/{challenge}")
    assert refusal(accept(ann, challenge)) == (404, "not_found")

    answers = at_once([lambda: accept(bo, challenge)] * 4)
    assert [each.json() for each in answers] == [{"match": challenge}] * 4
    for person in friends:
        state = (await person.socket.hear("snapshot", match=challenge))["state"]
        assert (state["status"], state["turn_seconds"], state["options"]["board"]) == (
            "playing",
            60,
            "custom",
        )
        assert person.waiting("challenges") == []
    await play_out(ann.socket, bo.socket)
    for person in friends:
        await person.socket.ask("update", "rematch")
    await ann.socket.until(lambda: ann.socket.state["round"] == 2)


async def test_a_challenge_is_replaced_declined_withdrawn_or_lapses(friends, site):
    ann, bo = friends
    replaced, declined = bo.challenge(ann), ann.challenge(bo)
    assert [(each["id"], each["sent"]) for each in bo.waiting("challenges")] == [(declined, False)]
    bo.ok("DELETE", f"me/challenges/{declined}")
    await ann.socket.hear("notification", kind="challenge_declined")
    withdrawn = ann.challenge(bo)
    ann.ok("DELETE", f"me/challenges/{withdrawn}")
    assert bo.waiting("challenges") == []
    lapsed = ann.challenge(bo)
    site.clock.advance(601)
    assert bo.waiting("challenges") == []
    assert refusal(accept(ann, replaced)) == (404, "not_found")
    assert {refusal(accept(bo, each)) for each in (declined, withdrawn, lapsed)} == {(404, "not_found")}


async def test_a_live_challenge_goes_back_to_a_sender_who_is_away_or_seated(friends, site, connect):
    ann, bo = friends
    challenge = ann.challenge(bo, game="ludo")
    await ann.socket.close()
    await until(lambda: bo.friends()[ann.id]["presence"] == "offline")
    assert accept(bo, challenge).json() == {"match": None}
    [returned] = ann.waiting("challenges")
    assert (returned["sent"], returned["game"]) == (False, "ludo")

    again = await connect(site.a, token=ann.token)
    await again.ask("snapshot", "create", game="ludo", players=2)
    assert refusal(accept(ann, returned["id"])) == (409, "already_seated")
    await again.ask("left", "leave")
    await bo.socket.ask("snapshot", "create", game="ludo", players=2)
    assert accept(ann, returned["id"]).json() == {"match": None}
    await bo.socket.hear("notification", kind="challenge_returned")
    await again.ask("snapshot", "create", game="ludo", players=2)


async def test_a_live_challenge_does_not_show_that_a_sender_who_hides_is_online(friends):
    ann, bo = friends
    for person in friends:
        person.ok("PATCH", "me/friends", {"hidden": True})
    assert accept(bo, ann.challenge(bo)).json() == {"match": None}
    [returned] = ann.waiting("challenges")
    assert accept(ann, returned["id"]).json() == {"match": returned["id"]}


async def test_a_slow_challenge_starts_while_its_sender_is_offline_and_its_accepter_seated(friends, site):
    ann, bo = friends
    challenge = ann.challenge(bo, game="ludo", turn_seconds=86_400)
    await ann.socket.close()
    site.clock.advance(86_400)
    await bo.socket.ask("snapshot", "create", game="ludo", players=2)
    assert accept(bo, challenge).json() == accept(bo, challenge).json() == {"match": challenge}
    await until(lambda: [each["match"] for each in ann.ok("GET", "me/matches")["matches"]] == [challenge])


async def test_bad_challenges_name_their_cause(friends, people):
    (ann, bo), [cy] = friends, await people("Cy")
    cy.ask(ann)
    terms = {"player": ann.id, "game": "ludo"}
    assert refusal(cy.call("POST", "me/challenges", terms)) == (409, "not_friends")
    for wrong in (
        {"game": "chess"},
        {"options": {"teams": True}},
        {"turn_seconds": 1},
        {"turn_seconds": 1e9},
    ):
        assert refusal(bo.call("POST", "me/challenges", terms | wrong)) == (400, "bad_options"), wrong
    assert ann.waiting("challenges") == []
