from tests.accounts.callers import SPRINT, refusal
from tests.harness import play_out, until


async def sit_together(host, guest):
    await host.socket.ask("snapshot", "create", game="snakes", players=2, options=SPRINT, turn_seconds=0)
    await guest.socket.ask("snapshot", "join", code=host.socket.code)
    await host.socket.until(lambda: host.socket.status == "playing")
    return host.socket.match


async def test_a_request_by_link_reaches_the_other_and_is_a_friendship_once_accepted(people):
    ann, bo, cy = await people("Ann", "Bo", "Cy")
    ann.ask(bo)
    ann.ask(bo)
    assert (await bo.socket.hear("notification"))["name"] == "Ann"
    await bo.socket.hear("changed", what="invitations")
    assert bo.waiting("requests") == [{"id": ann.id, "name": "Ann"}]
    assert ann.ok("GET", "me/friends")["asked"] == [{"id": bo.id, "name": "Bo"}]
    assert ann.friends() == bo.friends() == {}
    assert refusal(cy.call("POST", "me/friends", {"player": ann.id})) == (404, "not_found")

    bo.ok("POST", "me/friends", {"player": ann.id})
    await ann.socket.hear("notification", kind="new_friend")
    assert (list(ann.friends()), list(bo.friends()), bo.waiting("requests")) == ([bo.id], [ann.id], [])
    assert len(bo.socket.all("notification")) == 1

    ann.ok("DELETE", f"me/friends/{bo.id}")
    assert (ann.friends(), bo.friends(), ann.waiting("requests")) == ({}, {}, [])


async def test_links_can_be_replaced_and_bad_requests_name_their_cause(people):
    ann, bo = await people("Ann", "Bo")
    code = ann.ok("GET", "me/friends")["code"]
    assert bo.ok("GET", f"friend-links/{code.upper()}.") == {"id": ann.id, "name": "Ann"}
    assert refusal(ann.call("POST", "me/friends", {"code": code})) == (409, "own_link")
    assert ann.ok("PATCH", "me/friends", {"new_code": True})["code"] != code
    assert refusal(bo.call("POST", "me/friends", {"code": code})) == (404, "not_found")
    assert refusal(bo.call("POST", "me/friends", {})) == (400, "bad_message")
    assert bo.call("POST", "me/friends", {"player": "a\0"}).status_code in (400, 404)


async def test_only_those_at_a_table_can_add_each_other_and_their_record_counts_its_result(people, site):
    ann, bo, cy = await people("Ann", "Bo", "Cy")
    match = await sit_together(ann, bo)
    assert refusal(cy.call("POST", "me/friends", {"player": bo.id, "match": match})) == (409, "not_seated")
    assert refusal(ann.call("POST", "me/friends", {"player": cy.id, "match": match})) == (404, "not_found")
    ann.ok("POST", "me/friends", {"player": bo.id, "match": match})
    await play_out(ann.socket, bo.socket)
    await until(lambda: ann.ok("GET", "me/history")["matches"])
    assert bo.ok("GET", f"me/opponents/{match}")["people"] == [
        {"id": ann.id, "name": "Ann", "standing": "asking"}
    ]

    bo.ok("POST", "me/friends", {"player": ann.id, "match": match})
    winner, loser = (ann, bo) if ann.socket.state["ranks"][0] == 1 else (bo, ann)
    assert winner.friends()[loser.id]["record"] == {"played": 1, "won": 1, "lost": 0}
    assert loser.friends()[winner.id]["record"] == {"played": 1, "won": 0, "lost": 1}


async def test_friends_see_presence_and_only_a_public_match_unless_it_is_hidden(people):
    ann, bo, cy = await people("Ann", "Bo", "Cy")
    ann.befriend(bo)

    def seen():
        friend = ann.friends()[bo.id]
        return friend["presence"], friend["match"]

    assert seen() == ("online", None)
    await sit_together(cy, bo)
    await until(lambda: seen() == ("playing", None))
    await bo.socket.ask("left", "leave")
    await bo.socket.ask("queued", "queue", game="ludo", players=2)
    await bo.socket.ask("snapshot", "fill")
    assert seen() == ("playing", bo.socket.match)
    bo.ok("PATCH", "me/friends", {"hidden": True})
    assert seen() == ("offline", None)
    bo.ok("PATCH", "me/friends", {"hidden": False})
    assert seen()[0] == "playing"
    await bo.socket.close()
    await until(lambda: seen() == ("offline", None))


async def test_a_block_ends_a_friendship_and_its_challenge_and_holds_both_ways(people):
    ann, bo = await people("Ann", "Bo")
    ann.befriend(bo)
    challenge = ann.challenge(bo)
    bo.ok("PUT", f"me/blocks/{ann.id}")
    assert (ann.friends(), bo.friends(), bo.waiting("challenges")) == ({}, {}, [])
    assert refusal(bo.call("POST", f"me/challenges/{challenge}/accept")) == (404, "not_found")
    for one, other in ((ann, bo), (bo, ann)):
        code = other.ok("GET", "me/friends")["code"]
        assert refusal(one.call("POST", "me/friends", {"code": code})) == (409, "blocked")


async def test_asking_again_and_again_is_limited(people):
    ann, bo = await people("Ann", "Bo")
    request = {"code": bo.ok("GET", "me/friends")["code"]}
    for _ in range(50):
        ann.ok("POST", "me/friends", request)
        bo.ok("DELETE", f"me/friends/{ann.id}")
    assert refusal(ann.call("POST", "me/friends", request)) == (429, "rate_limited")


async def test_export_and_deletion_cover_friends_challenges_and_pushes(people, services):
    ann, bo = await people("Ann", "Bo")
    ann.befriend(bo)
    challenge, subscription = ann.challenge(bo), services[0].inbox().subscription
    ann.ok("PUT", "me/push", subscription | {"topics": ["turns"]})
    code, export = ann.ok("GET", "me/friends")["code"], ann.ok("GET", "me/export")
    assert export["friends"]["settings"] == {"code": code, "hidden": False}
    assert {each["other_id"] for each in export["friends"]["links"]} == {ann.id, bo.id}
    assert [each["id"] for each in export["challenges"]] == [challenge]
    [device] = export["push_devices"]
    assert device["endpoint"] == subscription["endpoint"] and "keys" not in device

    ann.ok("DELETE", "me")
    export = bo.ok("GET", "me/export")
    assert (export["friends"]["links"], export["challenges"]) == ([], [])
    assert bo.call("GET", f"friend-links/{code}").status_code == 404


async def test_a_regular_is_told_when_another_opens_their_room_on_a_later_day(people, site):
    ann, bo = await people("Ann", "Bo")
    await sit_together(ann, bo)
    code = ann.socket.code
    await play_out(ann.socket, bo.socket)
    for person in (ann, bo):
        await person.socket.ask("left", "leave")
    site.clock.advance(12 * 3600)
    await ann.socket.ask("snapshot", "reopen", code=code)
    await bo.socket.hear("notification", kind="room_opened", name="Ann", path=f"/join/{code}")
    assert ann.socket.all("notification") == []
