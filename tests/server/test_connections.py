"""HTTP as slow, odd and broken clients and proxies send it."""

import asyncio
import contextlib
import json
import logging
import resource
import sys

import httpx
import pytest

from dicehall_server import Settings, create_app
from dicehall_server.runtime import files
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.limits import Limits
from tests.harness import Server, until

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
QUESTION = b'{"game": "ludo", "players": 2}'
POST = b"POST /api/length HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n" % len(QUESTION)
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.fixture(scope="module")
def server():
    with Server("--max-address-connections", 5, "--trusted-proxy", "127.0.0.9") as server:
        yield server


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    page = tmp_path_factory.mktemp("page")
    (page / "index.html").write_bytes(bytes(8 << 20))
    with Server("--request-seconds", 0.5, "--page", page) as server:
        yield server


@pytest.fixture
async def send():
    writers = []

    async def send(server, data, source="127.0.0.1"):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port, local_addr=(source, 0))
        writers.append(writer)
        writer.write(data)
        reader.writer = writer
        return reader

    yield send
    for writer in writers:
        writer.transport.abort()


async def answer(reader):
    async with asyncio.timeout(30):
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.lower().partition(b"content-length: ")[2].split()[0])
        return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def rest(reader):
    """All that comes until the server hangs up."""
    heard = b""
    with contextlib.suppress(ConnectionError):
        async with asyncio.timeout(15):
            while more := await reader.read(1 << 20):
                heard += more
    return heard


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nX: ",
        b"POST /api/length HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: ",
    ],
    ids=["path", "header", "trailer"],
)
async def test_a_head_that_never_ends_is_refused(server, send, start):
    status, body = await answer(await send(server, start + b"a" * 70_000))
    assert (status, body["code"]) == (431, "too_large")


async def test_the_limit_on_headers_is_for_each_request(server, send):
    reader = await send(server, (HEALTH[:-2] + b"Cookie: " + b"a" * 30_000 + b"\r\n\r\n") * 3)
    assert [(await answer(reader))[0] for _ in range(3)] == [200] * 3


async def test_requests_cannot_pile_up_on_one_connection(server, send):
    assert (await rest(await send(server, HEALTH * 1000))).count(b" 200 OK") < 20


@pytest.mark.parametrize(
    ("start", "drip", "heard"),
    [
        (b"", b"", b""),
        (b"GET / HTTP/1.1\r\nX: ", b"a", b"HTTP/1.1 408"),
        (b"POST /api/length HTTP/1.1\r\nContent-Length: 9999\r\n\r\n", b" ", b"HTTP/1.1 408"),
        (HEALTH, b"\r\n", b"HTTP/1.1 200"),
    ],
    ids=["silent", "head", "body", "kept-alive"],
)
async def test_dripping_bytes_buys_no_time(hasty, send, start, drip, heard):
    reader = await send(hasty, start)
    ended = asyncio.create_task(rest(reader))
    while not (await asyncio.wait([ended], timeout=0.1))[0]:
        reader.writer.write(drip)
    assert ended.result()[:12] == heard


async def test_one_who_stops_reading_is_dropped_but_a_socket_has_no_deadline(hasty, send, connect):
    def timeouts():
        lines = httpx.get(f"{hasty.url}/metrics", trust_env=False).text.splitlines()
        return [line for line in lines if line.startswith('dicehall_limited_total{limit="request_s')]

    player, before = await connect(hasty), timeouts()
    reader = await send(hasty, b"GET / HTTP/1.1\r\n\r\n")
    await reader.readuntil(b"200 OK")
    await until(lambda: timeouts() != before)
    assert len(await rest(reader)) < 8 << 20
    await player.settle()


async def test_an_address_at_its_limit_loses_its_oldest_idler_and_not_its_newcomer(server, send):
    neighbour = await send(server, HEALTH[:5], "127.0.0.3")
    idlers = [await send(server, HEALTH[:5], "127.0.0.2") for _ in range(5)]
    assert (await answer(await send(server, HEALTH, "127.0.0.2")))[0] == 200
    assert await rest(idlers[0]) == b""
    for reader in (neighbour, *idlers[1:]):
        reader.writer.write(HEALTH[5:])
        assert (await answer(reader))[0] == 200


async def test_a_trusted_proxy_may_hold_more_connections(server, send):
    for reader in [await send(server, HEALTH[:5], "127.0.0.9") for _ in range(20)]:
        reader.writer.write(HEALTH[5:])
        assert (await answer(reader))[0] == 200


async def test_refused_sockets_count_until_they_are_gone(server, send):
    idler = await send(server, HEALTH[:5], "127.0.0.4")
    for _ in range(5):
        await rest(await send(server, HANDSHAKE + b"Origin: http://other.test\r\n\r\n", "127.0.0.4"))
    assert await rest(idler) == b""
    assert "Origin is not its Host" in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux changes another process's limit")
async def test_running_out_of_files_is_logged_and_locks_nobody_out(send, connect):
    with Server() as server:
        resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (100, 100))
        for _ in range(120):
            await (await send(server, HEALTH + HEALTH[:5], "127.0.0.2")).readuntil(b"ok")
        await (await connect(server)).settle()
        assert server.output.count("limit of 100 open files") == 1


def test_the_file_limit_rises_where_infinity_is_refused(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def like_macos(kind, wanted):
        if not 0 < wanted[0] <= 10_240:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits)
    monkeypatch.setattr(resource, "setrlimit", like_macos)
    files.raise_file_limit()
    assert limits[0] > 8900


@pytest.mark.parametrize("together", [True, False])
async def test_a_post_that_offers_http2_keeps_its_body(server, send, together):
    head = POST + b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nExpect: 100-continue\r\n\r\n"
    reader = await send(server, head + QUESTION * together)
    await reader.readuntil(b"100 Continue\r\n\r\n")
    reader.writer.write(QUESTION * (not together) + HEALTH)
    assert (await answer(reader))[1]["rolls"] > 0
    assert (await answer(reader))[0] == 200


async def test_a_proxy_that_passes_no_upgrade_is_named_once_in_the_log(server, send):
    for _ in range(2):
        status, _ = await answer(await send(server, HANDSHAKE.replace(b"Upgrade", b"X") + b"\r\n"))
        assert status == 426
    assert server.output.count("pass the Upgrade and Connection headers") == 1


@pytest.mark.parametrize(
    "path", [b"/metrics%0A", b"/metrics%0D%0A", b"/metrics%00", b"/metrics/", b"/healthz%0A"]
)
async def test_no_other_spelling_reaches_a_route_that_a_proxy_hides(server, send, path):
    assert (await answer(await send(server, HEALTH.replace(b"/healthz", path))))[0] == 404


def test_a_forwarded_address_may_have_a_port_and_a_useless_one_is_logged(caplog):
    limits = Limits(Settings(trusted_proxy=("10.0.0.0/8",)), Clock())
    assert limits.address("10.0.0.1", ["203.0.113.1:5123, 10.0.0.2:80"]).key == "203.0.113.1"
    assert limits.address("10.0.0.1", ["[2001:db8::1]:5123"]) == limits.address("2001:db8::2", [])
    assert caplog.text == ""
    for _ in range(2):
        assert limits.address("10.0.0.1", ["unknown"]).key == "10.0.0.1"
        assert limits.address("192.168.0.1", ["203.0.113.1"]).key == "192.168.0.1"
    assert caplog.text.count("is no address") == caplog.text.count("--trusted-proxy") == 1


def test_bad_utf8_logs_no_traceback_under_somebody_elses_uvicorn(caplog, monkeypatch):
    log = logging.getLogger("uvicorn.error")
    monkeypatch.setattr(log, "filters", [])
    create_app(Settings())
    log.error("Invalid UTF-8 sequence received from client.")
    log.error("Something else")
    assert caplog.messages == ["Something else"]
