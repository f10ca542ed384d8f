import asyncio
import hashlib
import hmac
import json

from tests.harness import play_out
from tests.server.tables import QUICK, private_table, public_table


async def test_refusals_come_in_the_contracts_order_and_change_nothing(site, connect):
    first, second = await private_table(site, connect, "ludo")
    watcher = await connect(site.b)
    await watcher.ask("snapshot", "watch", match=first.match)
    assert await watcher.refusal("roll", turn=99) == "not_seated"
    assert await second.refusal("roll", turn=99) == "stale_turn"
    assert await second.refusal("move", turn=1, token=9) == "not_your_turn"
    assert await first.refusal("move", turn=1, token=0) == "illegal_move"
    for nonce in ("ABC", "g", "0" * 33, "ab\n", 7):
        assert await first.refusal("roll", turn=1, nonce=nonce) == "bad_message"
    assert (await site.get(f"/api/matches/{first.match}")).json()["seq"] == watcher.seq


async def test_double_clicks_from_two_tabs_roll_once_and_never_spend_a_bonus_roll(site, connect):
    first, second = await private_table(site, connect, options={"six_again": True})
    tabs = {each: await connect(site[each.seat + 1], token=each.token) for each in (first, second)}
    while not first.events("extra_roll") and first.turn:
        mover, turn = (first, second)[first.turn["seat"]], first.turn["id"]
        clicks = [mover, mover, tabs[mover]]
        await asyncio.gather(*(each.send("roll", turn=turn) for each in clicks))
        await asyncio.gather(mover.settle(), tabs[mover].settle())
        await first.until(lambda turn=turn: not first.turn or first.turn["id"] > turn)

    rolls = len(first.events("rolled"))
    errors = [error["code"] for each in (*tabs, *tabs.values()) for error in each.all("error")]
    assert errors == ["stale_turn"] * 2 * rolls
    assert (await site.get(f"/api/matches/{first.match}")).json()["seq"] == first.seq


async def test_an_open_choice_survives_a_reload_and_cannot_be_rolled_away(site, connect):
    people = await private_table(site, connect, "ludo", options={"start_out": True})
    await play_out(*people, stop=lambda: people[0].turn["action"] == "move")
    chooser, turn = people[people[0].turn["seat"]], people[0].turn
    await chooser.close()

    reloaded = await connect(site[chooser.seat + 1], token=chooser.token)
    assert reloaded.turn == turn
    assert await reloaded.refusal("roll", turn=turn["id"]) == "illegal_move"
    assert await reloaded.refusal("roll", turn=turn["id"] - 1) == "stale_turn"
    assert await reloaded.refusal("move", turn=turn["id"], token=4) == "illegal_move"
    assert (await reloaded.ask("snapshot", "watch", match=reloaded.match))["state"]["turn"] == turn
    await reloaded.act()


async def test_a_ludo_turn_that_no_token_can_use_passes_by_itself(site, connect):
    while True:
        first, second = await private_table(site, connect, "ludo")
        tries = []
        while (
            first.on_turn and "tries" in first.turn and not any(e["die"] == 6 for e in first.events("rolled"))
        ):
            tries.append(first.turn["tries"])
            await first.act()
        if all(event["die"] != 6 for event in first.events("rolled")):
            break
    assert tries == [3, 2, 1]
    assert len(first.events("no_move")) == 3
    await second.until(lambda: second.on_turn)


async def test_a_winning_six_ends_the_match_once_and_earns_no_roll(site, connect):
    while True:
        people = await private_table(site, connect, options=QUICK | {"six_again": True})
        await play_out(*people)
        last = people[0].events("rolled")[-1]
        if last["die"] == 6:
            break
    winner = people[last["seat"]]
    assert [m["patch"].get("status") for m in winner.all("update")].count("finished") == 1
    assert "extra_roll" not in [event["type"] for event in winner.all("update")[-1]["events"]]
    assert winner.turn is None
    assert await winner.refusal("roll", turn=len(winner.events("rolled")) + 1) == "stale_turn"


async def test_a_deadline_is_a_full_turn_on_the_servers_own_clock(site, connect):
    first, second = await private_table(site, connect, turn_seconds=15)
    before = (await first.ask("pong", "ping"))["now"]
    await first.act()
    after = (await first.ask("pong", "ping"))["now"]
    assert before + 15_000 <= first.turn["deadline"] <= after + 15_000
    assert second.welcome["now"] <= before


async def test_every_die_follows_from_the_seed_and_the_nonces(site, connect):
    first, second = await public_table(site, connect)
    commitment = first.state["commitment"]
    await play_out(first, second)

    seed = bytes.fromhex(first.state["seed"])
    chain = hashlib.sha256(seed).digest()
    assert chain.hex() == commitment
    for roll in first.events("rolled"):
        chain = hashlib.sha256(chain + roll["nonce"].encode()).digest()
        assert len(roll["nonce"]) == 16
        assert roll["die"] == 1 + int.from_bytes(hmac.digest(seed, chain, "sha256")) % 6


async def test_no_secret_is_sent_before_the_end_or_to_others(site, connect):
    host, guest = await private_table(site, connect)
    watcher = await connect(site.b)
    await watcher.ask("snapshot", "watch", code=host.code)
    await play_out(host, guest, watcher, stop=lambda: host.seq > 4)
    paths = [f"/api/matches/{host.match}", f"/api/matches/{host.match}/review", "/api/matches", "/metrics"]
    served = "".join([(await site.get(path)).text for path in paths])
    await play_out(host, guest, watcher)

    seed = host.state["seed"]
    for each in (host, guest, watcher):
        assert [m.get("seq") for m in each.heard if seed in json.dumps(m)] == [host.seq]
    shown_to_others = served + json.dumps(watcher.heard) + site.a.output + site.b.output
    assert seed not in served + site.a.output + site.b.output
    for secret in (host.token, guest.token, host.code):
        assert secret not in shown_to_others
    assert host.token not in json.dumps(guest.heard)


async def test_reconnecting_beside_the_old_socket_works_and_its_death_changes_nothing(site, connect):
    old, rival = await private_table(site, connect)
    new = await connect(site.b, token=old.token)
    assert (new.id, new.seat, new.state) == (old.id, 0, old.state)
    await new.act()
    await old.hear("update", seq=new.seq)

    await rival.until(lambda: rival.presence["away"] == [])
    since = len(rival.heard)
    old.socket.transport.abort()
    await play_out(new, rival, stop=lambda: new.seq > 8)
    assert all(m["away"] == [] for m in rival.heard[since:] if m["type"] == "presence")
    await new.close()
    await rival.hear("presence", since, away=[0])
    assert not rival.state["seats"][0]["auto"]


async def test_a_match_or_a_token_that_does_not_exist_is_said_so(site, connect):
    player = await connect(site.a)
    for match in ("0" * 24, "nonsense", "../x"):
        assert await player.refusal("watch", match=match) == "not_found"
    assert await player.refusal("watch") == "bad_message"
    assert (await site.get("/api/matches/" + "0" * 24)).json()["code"] == "not_found"

    stranger = await connect(site.b, hello=False)
    for token in ("", "nonsense", player.token[:-1] + ("A" if player.token[-1] != "A" else "B")):
        assert await stranger.refusal("hello", protocol=1, token=token) == "bad_token"
    await stranger.ask("welcome", "hello", protocol=1)
    assert stranger.id != player.id


async def test_messages_sent_without_waiting_are_served_in_order(site, connect):
    player = await connect(site.a, hello=False)
    await player.send("hello", protocol=1)
    await player.send("create", game="snakes", players=2, turn_seconds=0)
    await player.send("fill")
    await player.send("roll", turn=1)
    await player.send("roll", turn=1, ref=7)
    await player.settle()
    answers = [m for m in player.heard if m["type"] not in ("presence", "update")]
    assert [m["type"] for m in answers] == ["welcome", "snapshot", "error", "pong"]
    assert (answers[2]["code"], answers[2]["ref"]) == ("stale_turn", 7)
