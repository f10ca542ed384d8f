"""Pig (pig/game.py) is known to nothing but `GAMES`, and gets all that a game gets."""

import os
from pathlib import Path

import httpx
import pytest

from dicehall_engine import GAMES, Refusal
from dicehall_engine.plugins import sizes_of
from dicehall_engine.proof import verify
from dicehall_engine.review import review
from dicehall_engine.snakes.game import Snakes
from tests.engine.harness import check_game
from tests.engine.matches import record
from tests.engine.pig.game import HOLD, Pig, PigPosition
from tests.harness import FreshServer, Player, described


@pytest.fixture(autouse=True)
def pig(monkeypatch):
    monkeypatch.setitem(GAMES, "pig", Pig())


@pytest.mark.parametrize("players", Pig.players.values)
def test_it_passes_the_harness(players):
    check_game("pig", players)


@pytest.mark.parametrize(
    ("owner", "name", "mistake", "complaint"),
    [
        (Pig, "events", Pig.events[1:], "does not list banked"),
        (PigPosition, "saved", lambda position: (position.places, position.seat), "loses movable"),
    ],
)
def test_the_harness_names_a_mistake(monkeypatch, owner, name, mistake, complaint):
    monkeypatch.setattr(owner, name, mistake)
    with pytest.raises(AssertionError, match=complaint):
        check_game("pig", 2)


def test_its_sizes_are_its_own():
    with pytest.raises(Refusal, match="2, 3 or 7 players, not 4"):
        Pig().settle(4, {}, True)
    with pytest.raises(Refusal, match=r"has 3 players, not 7\. That many can play in a private room"):
        Pig().settle(7, {}, False)


def test_an_invented_event_of_its_own_kind_and_an_altered_choice_fail_the_proof():
    match = record("pig", 2, {}, 1)
    events = match["events"]
    with pytest.raises(Refusal, match="nothing before it"):
        verify(dict(match, events=[*events[:3], {"type": "banked", "seat": 0, "points": 49}, *events[3:]]))
    next(event for event in events if event["type"] == "chose" and event["token"] != HOLD)["token"] = HOLD
    with pytest.raises(Refusal, match="the rules lead to"):
        verify(match)


def test_without_chances_a_review_is_a_replay():
    reviewed = review(record("pig", 2, {}, 1))
    assert {step["chances"] for step in reviewed["steps"]} == {None}
    assert (reviewed["split"], reviewed["exact"], min(reviewed["ranks"])) == (None, False, 1)


def test_with_chances_each_choice_is_judged_on_its_own(monkeypatch):
    def share_of_the_points(position):
        return [(1 + score) / (2 + sum(position.places)) for score in position.places]

    monkeypatch.setattr(PigPosition, "chances", share_of_the_points, raising=False)
    costliest = review(record("pig", 2, {}, 1))["costliest"]
    assert {(move["played"]["token"], move["best"]["token"]) for move in costliest} == {(1 - HOLD, HOLD)}


def test_a_game_with_only_the_members_of_the_first_release_still_works(monkeypatch):
    members = ("options", "levels", "settle", "start", "geometry", "usual_rolls")
    old = type("Old", (), {"name": "old"} | {member: getattr(Snakes, member) for member in members})()
    monkeypatch.setitem(GAMES, "old", old)
    assert sizes_of(old).values == (2, 3, 4)
    match = record("old", 3, {}, 1)
    assert verify(match).ranks == review(match)["ranks"]


async def test_a_real_server_seats_plays_shows_proves_and_reviews_it(monkeypatch):
    here = Path(__file__).parent
    env = {"PYTHONPATH": os.pathsep.join([str(here / "pig/site"), str(here.parents[1])])}
    with FreshServer("--bot-delay", 0, "--exempt-address", "127.0.0.1", env=env) as server:
        own = described.served_by(server, strict=False)
        assert "BankedEvent" in own.asyncapi["components"]["schemas"]
        monkeypatch.setattr(described, "description", lambda: own)
        player, watcher = [await Player.connect(server) for _ in range(2)]
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as web:
            listed = (await web.get("/api/games")).json()["games"][-1]
            assert (listed["game"], listed["players"], listed["private_players"]) == ("pig", [3], [2, 3, 7])
            assert await player.refusal("queue", game="pig", players=7) == "bad_options"
            await player.ask("queued", "queue", game="pig", players=3)
            assert [queue["game"] for queue in (await web.get("/api/queues")).json()["queues"]] == ["pig"]
            await player.ask("unqueued", "unqueue")

            await player.ask("snapshot", "create", game="pig", players=7, options={"target": 20})
            await watcher.ask("snapshot", "watch", match=player.match)
            await player.send("fill")
            await player.play()
            await watcher.until(lambda: watcher.status == "finished")
            assert not watcher.all("chances")

            match = (await web.get(f"/api/matches/{player.match}")).json()
            reviewed = (await web.get(f"/api/matches/{player.match}/review")).json()
        assert list(verify(match).ranks) == reviewed["ranks"] == player.state["ranks"]
        assert {step["by"] for step in reviewed["steps"][1:]} == {"player", "bot"}
        await player.close()
        await watcher.close()
