"""The WebSocket layer, on the native path and on the ASGI route."""

import asyncio
import itertools
import json
import re
import socket

import httpx
import pytest
from websockets.frames import Frame, Opcode

from tests.harness import Server, play_out, until
from tests.server.tables import private_table

PING = b'{"type":"ping"}'


@pytest.fixture(scope="module", params=["native", "asgi"])
def path(request):
    return request.param


@pytest.fixture(scope="module")
def server(path):
    flags = ["--exempt-address", "127.0.0.1", "--max-outbox-bytes", 16_384, "--ping-seconds", 600]
    with Server("--sockets", path, "--allow-origin", "https://friend.example", *flags) as server:
        yield server


def frame(data, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "JSON"),
        ("{", "JSON"),
        ("[]", "object"),
        ("{}", "type"),
        ('{"type":"dance"}', "type"),
        ('{"type":"roll"}', "turn"),
        ('{"type":"roll","turn":"1"}', "turn"),
        ('{"type":"roll","turn":true}', "turn"),
        ('{"type":"roll","turn":' + "9" * 400 + "}", "turn"),
        ('{"type":"join","code":5}', "code"),
        ('{"type":"ping","ref":"' + "r" * 65 + '"}', "ref"),
        ('{"type":"ping","x":' + "[" * 2000 + "]" * 2000 + "}", "nested"),
        ('{"type":"hello","protocol":1}', "already"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_malformed_message_is_named_and_the_socket_stays_open(server, connect, text, cause):
    player = await connect(server)
    await player.socket.send(text)
    assert cause in (await player.hear("error", code="bad_message"))["message"]
    await player.settle()


async def test_hello_comes_first_and_in_our_protocol(server, connect):
    player = await connect(server, hello=False)
    assert await player.refusal("ping") == "hello_first"
    assert await player.refusal("hello", protocol=2) == "bad_protocol"
    assert await player.refusal("hello", protocol=1, name="n" * 33) == "bad_message"
    await player.ask("welcome", "hello", protocol=1, unknown={"field": ["[" * 50]})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  मीरा \n देवी ", "मीरा देवी"),
        ("a\u202eb\x00c", "abc"),
        ("<b>👩‍🚀</b>", "<b>👩‍🚀</b>"),
        ("\u200b\u3164", None),
    ],
)
async def test_names_are_one_visible_line_in_any_script(server, connect, typed, kept):
    name = (await connect(server, name=typed)).welcome["player"]["name"]
    assert name == kept if kept else re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", name)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (frame(PING, Opcode.BINARY), 1003),
        (frame(b" " * 4097), 1009),
        (frame(b" " * 200_000), 1009),
        (frame(b" " * 3000, fin=False) + frame(b" " * 3000, Opcode.CONT), 1009),
        (frame(b'"\xff"'), 1007),
        (frame(PING, mask=False), 1002),
        (frame(b"{", fin=False) + frame(PING), 1002),
        (frame(PING, Opcode.CONT), 1002),
        (b"\xc1" + frame(PING)[1:], 1002),
    ],
    ids=[
        "binary",
        "large",
        "huge",
        "large-in-parts",
        "utf8",
        "unmasked",
        "interleaved",
        "orphan",
        "reserved",
    ],
)
async def test_a_bad_frame_closes_the_socket_with_its_code(server, connect, data, code):
    player = await connect(server)
    player.socket.transport.write(data)
    assert await player.closed() == code


async def test_frames_may_be_fragmented_split_or_run_together(server, connect):
    player = await connect(server)
    padded = json.dumps({"type": "ping", "pad": "é" * 100}, ensure_ascii=False).encode()
    fragments = frame(padded[:28], fin=False) + frame(b"", Opcode.PING) + frame(padded[28:], Opcode.CONT)
    for byte in frame(PING) + frame(padded) + fragments:
        player.socket.transport.write(bytes([byte]))
        await asyncio.sleep(0)
    player.socket.transport.write(frame(PING) * 5 + fragments + frame(PING.ljust(4096)))
    await player.until(lambda: len(player.all("pong")) == 10)
    assert player.all("error") == []


async def test_pings_and_closes_are_answered(server, connect):
    player = await connect(server)
    await asyncio.wait_for(await player.socket.ping(b"there?"), 30)
    await player.socket.close(4321, "bye")
    assert await player.closed() == 4321


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "http://127.0.0.1:1", "null", "http://friend.example"]
)
async def test_another_sites_page_is_turned_away(server, connect, origin):
    player = await connect(server, hello=False, origin=origin)
    assert await player.closed() == 1008
    assert "Origin" in player.socket.close_reason


async def test_our_own_page_and_a_named_site_are_let_in(server, connect):
    for origin in (server.url, "https://friend.example"):
        assert (await connect(server, origin=origin)).id


async def test_a_watcher_who_stops_reading_slows_nobody_and_is_dropped(server, connect):
    first, second = await private_table([server] * 2, connect, "ludo", turn_seconds=0)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    stalled = await connect(server, sock=narrow)
    await stalled.ask("snapshot", "watch", match=first.match)
    await first.hear("presence", watchers=1)
    stalled.socket.transport.pause_reading()

    # Each of these is answered by a long error, which fills the buffers far sooner than play would.
    for count in itertools.count():
        if not first.presence["watchers"]:
            break
        stalled.socket.transport.write(frame(b'{"type":"?"}') * 30)
        await first.settle()
        if count % 50 == 0:
            await play_out(first, second, stop=lambda seq=first.seq: first.seq > seq)

    metrics = httpx.get(f"{server.url}/metrics", verify=False).text
    assert 'dicehall_limited_total{limit="outbox"} 1.0' in metrics
    stalled.socket.transport.resume_reading()
    assert await stalled.closed() == 4001


async def test_a_crowd_of_watchers_gets_every_update_in_order_whenever_each_joins(server, connect):
    first, second = await private_table([server] * 2, connect, "ludo", turn_seconds=0)
    crowd = await asyncio.gather(*(connect(server) for _ in range(50)))
    playing = asyncio.create_task(play_out(first, second, stop=lambda: all(each.state for each in crowd)))
    for watcher in crowd:
        await watcher.ask("snapshot", "watch", match=first.match)
    await playing
    await until(lambda: all(watcher.state == first.state for watcher in crowd))
    await first.hear("presence", watchers=50)


async def test_silent_sockets_are_dropped_live_ones_kept_and_a_restart_is_announced(path, connect):
    with Server("--sockets", path, "--ping-seconds", 3, "--hello-seconds", 4) as server:
        quiet, dead = await private_table([server] * 2, connect)
        await quiet.until(lambda: quiet.presence["away"] == [])
        dead.socket.transport.pause_reading()
        mute = await connect(server, hello=False)
        assert await mute.closed() == 4000
        await quiet.until(lambda: quiet.presence["away"] == [1])
        dead.socket.transport.abort()

        await quiet.settle()
        assert await asyncio.to_thread(server.stop) == 0
        assert await quiet.closed() == 1012
