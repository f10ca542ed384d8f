"""Loopback is a trusted proxy here, so that each test can come from addresses of its own."""

import asyncio
import itertools

import httpx
import pytest

from dicehall_server import Settings
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Limits
from tests.harness import Refused, Server, play_out
from tests.server.tables import QUICK

_addresses = (f"198.51.100.{n}" for n in itertools.count(1))

TIGHT = {
    "max-messages": 5,
    "max-watchers": 2,
    "max-address-sockets": 4,
    "max-address-guests": 5,
    "max-address-rooms": 2,
    "max-address-wrong-codes": 3,
    "max-address-requests": 5,
    "trusted-proxy": "127.0.0.0/8",
    "exempt-address": "203.0.113.7",
}


@pytest.fixture(scope="module")
def server():
    with Server(*(f"--{name}={value}" for name, value in TIGHT.items())) as server:
        yield server


@pytest.fixture
def come(server, connect):
    def come(address=None, **options):
        return connect(server, additional_headers={"X-Forwarded-For": address or next(_addresses)}, **options)

    return come


async def test_too_many_messages_are_refused_and_a_flood_is_closed(come):
    hasty, flooder, bystander = await come(), await come(), await come()
    for ref in range(30):
        await hasty.send("ping", ref=ref)
    assert "5 messages a second" in (await hasty.hear("error", code="rate_limited"))["message"]
    flooder.socket.transport.write((b"\x81\x82" + bytes(4) + b"{}") * 200)
    assert await flooder.closed() == 1008
    await bystander.settle()


async def test_an_exempt_address_is_never_refused(come):
    tester = [await come("203.0.113.7") for _ in range(8)][-1]
    for _ in range(100):
        await tester.send("ping")
    await tester.until(lambda: len(tester.all("pong")) == 100)


async def test_an_address_has_only_so_many_sockets_and_guests(come):
    address = next(_addresses)
    people = [await come(address) for _ in range(4)]
    extra = await come(address, hello=False)
    assert await extra.closed() == 1013
    assert "your network" in extra.socket.close_reason

    for person in people:
        await person.close()
    await come(address)
    with pytest.raises(Refused, match=r"rate_limited.*guests"):
        await come(address)
    assert (await come(address, token=people[0].token)).id == people[0].id
    await come()


async def test_guessing_codes_is_stopped_for_that_address_alone(come):
    host, guesser = await come(), await come()
    await host.ask("snapshot", "create", game="ludo", players=2)
    assert [await guesser.refusal("join", code="AAAAAA") for _ in range(3)] == ["not_found"] * 3
    assert await guesser.refusal("join", code=host.code) == "rate_limited"
    assert await guesser.refusal("watch", code=host.code) == "rate_limited"
    await (await come()).ask("snapshot", "join", code=host.code)


async def test_an_address_opens_only_so_many_rooms(come):
    host = await come()
    for _ in range(2):
        await host.ask("snapshot", "create", game="ludo", players=2)
        await host.ask("left", "leave")
    assert await host.refusal("create", game="ludo", players=2) == "rate_limited"


async def test_an_address_abandons_only_so_many_public_matches(come):
    quitters = [await come(), await come()]
    for _ in range(2):
        await asyncio.gather(*(each.ask("snapshot", "queue", game="ludo", players=2) for each in quitters))
        for each in reversed(quitters):
            await each.ask("left", "leave")
    with pytest.raises(Refused, match=r"rate_limited.*abandoned"):
        await quitters[0].ask("queued", "queue", game="ludo", players=2)
    await (await come()).ask("queued", "queue", game="ludo", players=2)


async def test_watchers_at_their_limit_never_keep_a_player_out(come):
    host = await come()
    await host.ask("snapshot", "create", game="ludo", players=2)
    for _ in range(2):
        await (await come()).ask("snapshot", "watch", code=host.code)
    guest = await come()
    assert await guest.refusal("watch", code=host.code) == "rate_limited"
    await guest.ask("snapshot", "join", code=host.code)
    assert (await host.ask("snapshot", "watch", match=host.match))["seat"] == 0
    assert (await come(token=host.token)).seat == 0

    for _ in range(3):
        await guest.send("emote", emote="wow")
    assert await guest.refusal("emote", emote="wow") == "rate_limited"


def test_requests_are_limited_but_health_checks_are_not(server):
    with httpx.Client(
        base_url=server.url, headers={"X-Forwarded-For": next(_addresses)}, verify=False
    ) as client:
        assert [client.get("/api/server").status_code for _ in range(6)] == [200] * 5 + [429]
        assert client.get("/readyz").status_code == 200
        assert client.get("/api/server", headers={"X-Forwarded-For": next(_addresses)}).status_code == 200


async def test_a_full_server_says_so_and_its_matches_go_on(connect):
    with Server("--max-sockets", 3, "--max-rooms", 1) as server:
        host, guest, third = [await connect(server) for _ in range(3)]
        assert await (await connect(server, hello=False)).closed() == 1013
        await host.ask("snapshot", "create", game="snakes", players=2, options=QUICK)
        assert await third.refusal("create", game="ludo", players=2) == "rate_limited"
        await guest.ask("snapshot", "join", code=host.code)
        await host.until(lambda: host.turn)
        await play_out(host, guest)


async def test_with_the_defaults_a_class_behind_one_address_can_all_play(connect):
    with Server() as server:
        pupils = await asyncio.gather(*(connect(server) for _ in range(32)))
        await asyncio.gather(*(each.ask("snapshot", "queue", game="snakes", players=4) for each in pupils))
        await asyncio.gather(*(each.play() for each in pupils))
        assert [each.all("error") for each in pupils] == [[]] * 32


@pytest.mark.parametrize(
    ("peer", "forwarded", "key"),
    [
        ("192.0.2.9", ["1.1.1.1"], "192.0.2.9"),
        ("10.0.0.1", ["1.1.1.1"], "1.1.1.1"),
        ("10.0.0.1", ["6.6.6.6, 1.1.1.1", "10.0.0.2"], "1.1.1.1"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["2001:db8::1"], "20010db800000000"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(peer, forwarded, key):
    assert Limits(Settings(trusted_proxy=("10.0.0.0/8",)), Clock()).address(peer, forwarded).key == key
