"""Names, looks, devices, the export, and the end of an account."""

import json

import pytest
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_server.accounts.addresses import address_key
from dicehall_server.accounts.document_histories import DocumentHistories, History
from dicehall_server.accounts.own_data import OwnData
from dicehall_server.accounts.profiles import Device, Profiles, token_hash
from dicehall_server.runtime.clock import DAY, system_time
from dicehall_server.settings import Settings
from tests.accounts.callers import Caller, refusal
from tests.harness import Refused, until

OWN_ROUTES = [
    ("GET", "me"),
    ("PATCH", "me"),
    ("DELETE", "me"),
    ("GET", "me/history"),
    ("GET", "me/export"),
    ("POST", "me/check-in"),
    ("POST", "me/purchases"),
    ("POST", "me/sign-out"),
    ("POST", "me/sign-out-others"),
    ("POST", "me/email"),
    ("POST", "me/email/confirm"),
    ("DELETE", "me/email"),
]


def test_every_own_route_needs_the_token(guest):
    for token in (None, "nonsense", guest.token[:17] + "A" * 43):
        stranger = Caller(*guest.servers, token=token)
        for method, path in OWN_ROUTES:
            assert refusal(stranger.call(method, path, {})) == (401, "bad_token"), path


def test_a_name_can_be_in_any_script(guest):
    for name in ("आशा", "ليلى", "李明", "Zoë 🎲"):
        assert guest.ok("PATCH", "me", {"name": f"  {name} "})["name"] == name
    assert guest.me()["name"] == "Zoë 🎲"


def test_a_bad_change_names_its_field_and_changes_nothing(guest):
    before = guest.me()
    for body, status, field in [
        ({"name": " \u202e\u200b"}, 400, "name"),
        ({"name": "x" * 33}, 400, "name"),
        ({"name": 5}, 400, "name"),
        ({"name": "Asha", "look": {"die": "gold"}}, 409, "look.die"),
        ({"name": "Asha", "look": {"board": "ruby"}}, 400, "look.board"),
        ({"name": "Asha", "coins": 1000}, 400, "coins"),
    ]:
        response = guest.call("PATCH", "me", body)
        assert response.status_code == status, body
        assert field in response.json()["message"]
    assert guest.me() == before


def test_a_bought_style_can_be_put_away_and_used_again(guest):
    guest.ok("POST", "me/check-in")
    guest.ok("POST", "me/purchases", {"item": "token-gem"})
    for style in ("pawn", "gem"):
        look = guest.ok("PATCH", "me", {"look": {"token": style}})["look"]
        assert look == {"die": "ivory", "token": style, "board": "meadow"}


async def test_others_see_the_name_and_die_but_never_the_address_or_token(guest, mailroom, connect):
    address = guest.link(mailroom)
    guest.ok("POST", "me/check-in")
    guest.ok("POST", "me/purchases", {"item": "die-ruby"})
    guest.ok("PATCH", "me", {"name": "Asha"})
    host, rival = await connect(guest.servers[0], token=guest.token), await connect(guest.servers[-1])
    await host.ask("snapshot", "create", game="ludo", players=2)
    await rival.ask("snapshot", "join", code=host.code)
    seat = rival.state["seats"][0]
    assert (seat["name"], seat["look"]) == ("Asha", {"die": "ruby", "token": "pawn"})
    seen = json.dumps([rival.heard, Caller(*guest.servers).ok("GET", f"matches/{rival.match}")])
    assert address not in seen
    assert guest.token not in seen


async def test_signing_out_other_devices_closes_their_sockets(guest, mailroom, connect):
    other = Caller(*guest.servers).recover(mailroom, guest.link(mailroom))
    own = await connect(guest.servers[0], token=guest.token)
    others = [await connect(server, token=other.token) for server in guest.servers]
    assert guest.me()["devices"] == 2
    assert guest.ok("POST", "me/sign-out-others")["devices"] == 1
    assert {await socket.closed() for socket in others} == {4002}
    assert refusal(other.call("GET", "me")) == (401, "bad_token")
    await own.settle()


def test_only_a_linked_account_can_be_signed_out_of(guest, mailroom):
    assert refusal(guest.call("POST", "me/sign-out")) == (409, "not_linked")
    player, address = guest.me()["id"], guest.link(mailroom)
    guest.ok("POST", "me/sign-out")
    assert refusal(guest.call("GET", "me")) == (401, "bad_token")
    assert guest.recover(mailroom, address).me()["id"] == player


def test_the_export_holds_the_account_and_no_secret(guest, mailroom):
    guest.link(mailroom)
    guest.ok("POST", "me/check-in")
    export = guest.ok("GET", "me/export")
    assert (export["format"], export["history"]) == (1, [])
    assert guest.me().items() <= export["profile"].items()
    assert guest.token not in json.dumps(export)
    assert token_hash(guest.token) not in json.dumps(export)


async def test_deleting_gives_up_the_seat_and_frees_the_address(guest, mailroom, connect):
    address = guest.link(mailroom)
    Caller(*guest.servers).ok("POST", "recovery", {"email": address})
    earlier = mailroom.next(address)
    host, rival = await connect(guest.servers[-1], token=guest.token), await connect(guest.servers[0])
    await host.ask("snapshot", "create", game="ludo", players=3)
    await rival.ask("snapshot", "join", code=host.code)

    guest.ok("DELETE", "me")
    assert await host.closed() == 4002
    await rival.until(lambda: rival.state["seats"][0] is None and rival.state["host"] == 1)
    with pytest.raises(Refused, match="bad_token"):
        await connect(guest.servers[0], token=guest.token)
    assert refusal(guest.call("POST", "recovery/confirm", {"key": earlier.key})) == (409, "wrong_code")
    heir = Caller.guest(*guest.servers)
    assert heir.link(mailroom, address) == heir.me()["email"]


async def test_deleting_ends_a_ticket(guest, connect):
    player = await connect(guest.servers[-1], token=guest.token)
    await player.ask("queued", "queue", game="ludo", players=4)
    await until(lambda: guest.ok("GET", "queues")["queues"])
    guest.ok("DELETE", "me")
    await until(lambda: not guest.ok("GET", "queues")["queues"])


async def played_and_linked(profiles, histories, email):
    profile, token = await profiles.new_guest(None)
    await histories.documents.swap(profile.id, None, History())
    profile = await profiles.edit(Device(profile.id, token_hash(token)), lambda p: replace(p, email=email))
    await profiles.renew(profile)
    return profile, token


async def test_deleting_leaves_no_document(store):
    profiles = Profiles(store, Settings(), store.clock)
    histories = DocumentHistories(store, profiles)
    profile, _ = await played_and_linked(profiles, histories, "asha@example.org")
    keys = [f"player:{profile.id}", f"history:{profile.id}", f"email:{address_key(profile.email)}"]
    assert all([await store.get(key) for key in keys])
    own_data = OwnData(profiles, None)
    own_data.forgetting.subscribe(histories.forget)
    await own_data.delete(profile.id)
    assert not any([await store.get(key) for key in keys])


@pytest.mark.parametrize("store_address", ["embedded"], indirect=True)
async def test_a_linked_account_outlives_a_guest_and_visits_renew_all_of_it(store, clock):
    def move_to(day):
        clock.move_to(system_time() + day * DAY)

    profiles = Profiles(store, Settings(), store.clock)
    histories = DocumentHistories(store, profiles)
    _, guest_token = await played_and_linked(profiles, histories, None)
    linked, token = await played_and_linked(profiles, histories, "asha@example.org")
    move_to(181)
    with pytest.raises(Refusal, match="not known"):
        await profiles.sign_in(guest_token)
    for day in (1090, 2180):
        move_to(day)
        assert await histories.documents.get(linked.id)
        assert await profiles.owners.get(address_key(linked.email))
        await profiles.sign_in(token)
    move_to(2180 + 1097)
    assert await profiles.documents.get(linked.id) is None
    assert await histories.documents.get(linked.id) is None
    assert await profiles.owners.get(address_key(linked.email)) is None
