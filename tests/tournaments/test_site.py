"""Tournaments as an operator sees them, and planning. None of this depends on the store."""

import asyncio
from datetime import datetime

import pytest
from click.testing import CliRunner

from dicehall_engine.seating import Seat
from dicehall_engine.table import Fixture, Setup
from dicehall_server import Settings
from dicehall_server.cli import main
from dicehall_server.matches.records import Opening
from dicehall_server.matches.schedule import Schedule
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.tournaments import entries
from dicehall_server.tournaments.recurring import recurrence
from tests.accounts.callers import BEHIND_PROXY, Caller, refusal
from tests.harness import MovedClock, Server, until
from tests.server.conftest import Site
from tests.tournaments.conftest import QUICK, Event

HOURLY = "game=snakes&players=2&rounds=1&round_seconds=60&at=*:00&name=On+the+hour&six_again=true"


@pytest.fixture(scope="module")
def site():
    clock = MovedClock()
    clock.move_to((clock.now() // 3_600_000 + 1) * 3_600_000 + 1000)
    with Server(
        "--bot-delay", 0, *BEHIND_PROXY, "--tournament", HOURLY, "--max-address-wrong-codes", 3, clock=clock
    ) as server:
        yield Site(server, server)


@pytest.fixture
def admin(site):
    async def admin(name, *words):
        words = ["admin", name, "--store", site.a.store, *words]
        result = await asyncio.to_thread(CliRunner().invoke, main, words, obj=site.clock)
        assert not result.exit_code, result.output

    return admin


def waiting(site):
    return [each for each in Caller(site.a).ok("GET", "tournaments")["tournaments"] if each["starts_at"]]


async def test_a_public_tournament_starts_by_itself_filters_names_and_is_followed_by_the_next(
    site, people, connect
):
    (listed,) = await until(lambda: waiting(site))
    path, (polite, rude) = f"tournaments/{listed['code']}", await people(2)
    assert (listed["name"], listed["starts_at"] % 3_600_000) == ("On the hour", 0)
    rude.ok("PATCH", "me", {"name": "Moderator"})
    shown = [each.ok("POST", f"{path}/entries") for each in (polite, rude)][-1]
    assert shown["options"]["six_again"] and "Moderator" not in str(shown)
    assert refusal(polite.call("POST", f"{path}/start")) == (403, "not_organiser")
    program = await connect(site.a, hello=False)
    await program.ask("welcome", "hello", protocol=1, program=True)
    assert refusal(Caller(site.a, token=program.token).call("POST", f"{path}/entries")) == (
        409,
        "entries_closed",
    )

    site.clock.move_to(listed["starts_at"])
    await polite.seated(1)
    assert "Moderator" not in str(polite.socket.state)
    (following,) = await until(lambda: waiting(site))
    assert following["starts_at"] == listed["starts_at"] + 3_600_000
    site.clock.move_to(following["starts_at"])
    await until(lambda: polite.ok("GET", f"tournaments/{following['code']}")["status"] == "finished")


@pytest.mark.parametrize(
    ("text", "now", "start"),
    [
        ("at=18:00", "2030-01-04T18:00Z", "2030-01-05T18:00Z"),
        ("at=18:00&days=fri&zone=Asia/Kolkata", "2030-01-04T12:30Z", "2030-01-11T12:30Z"),
        ("at=12:00&days=sat+sun&zone=Europe/Madrid", "2030-03-30T11:00Z", "2030-03-31T10:00Z"),
    ],
)
def test_the_next_start_keeps_to_local_time(text, now, start):
    now, start = (int(datetime.fromisoformat(each).timestamp() * 1000) for each in (now, start))
    assert recurrence(f"game=ludo&players=4&{text}").next_after(now) == start


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("at=25:00", "needs a time"),
        ("at=9:00&days=someday", "takes days"),
        ("at=9:00&zone=Mars", "no time zone"),
        ("at=9:00&tokns=2", "tokns"),
    ],
)
def test_a_wrong_schedule_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        recurrence(f"game=ludo&players=4&{text}")


def test_an_organiser_is_told_what_fits(site):
    def plan(**wish):
        return Caller(site.a).ok(
            "POST", "tournaments/plan", {"game": "ludo", "players": 4, "minutes": 45} | wish
        )

    # Four players take 462 rolls, at 4 s each.
    long = plan(rounds=3)
    assert (long["usual_seconds"], long["fits"], long["rounds_that_fit"]) == (1848, False, 1)
    assert 44 * 60 < long["total_seconds"] <= 45 * 60
    assert (long["quicker"]["players"], long["quicker"]["options"]["tokens"]) == (4, 2)
    assert plan(rounds=3, **long["quicker"])["fits"]
    assert plan(format="knockout", entrants=100)["rounds"] == 6
    assert plan(minutes=None)["round_seconds"] == 46 * 60


async def test_maintenance_holds_the_next_round_and_a_suspended_player_is_not_seated(site, event, admin):
    cup = await (await event(3, players=3, rounds=2, break_seconds=60)).start()
    await admin("maintenance", "on", "Soon.")
    await cup.play(1)
    await cup.until(phase="break")
    await until(lambda: cup.organiser.ok("GET", "site")["maintenance"])
    assert refusal(cup.organiser.call("POST", f"{cup.path}/start"))[1] == "maintenance"
    assert (
        refusal(cup.organiser.call("POST", "tournaments", {"game": "ludo", "players": 2}))[1] == "maintenance"
    )
    site.clock.advance(60)
    await cup.until(held=True, round=1)

    banned, other, _ = cup.entrants
    await admin("suspend", banned.id, "--reason", "Rudeness")
    await banned.socket.closed()
    await admin("maintenance", "off")
    await until(lambda: not cup.organiser.ok("GET", "site")["maintenance"])
    site.clock.advance(5)
    await other.seated(2)
    assert [seat["id"] for seat in other.socket.state["seats"] if seat["left"]] == [banned.id]

    await admin("close", other.socket.match, "--reason", "Stuck")
    end = await cup.until(status="finished")
    assert sorted(each["results"][1] for each in end["standings"]) == [0, 1.5, 1.5]


async def test_limits_hold(site, people):
    (eager,) = await people(1)
    wish = QUICK | {"players": 2}
    codes = [eager.ok("POST", "tournaments", wish)["code"] for _ in range(20)]
    assert refusal(eager.call("POST", "tournaments", wish)) == (429, "rate_limited")
    eager.ok("POST", f"tournaments/{codes[0]}/end")
    eager.ok("POST", "tournaments", wish)
    assert eager.ok("GET", "me/tournaments")["tournaments"][-1]["status"] == "waiting"
    for change in ({"players": 5}, {"rounds": 0}, {"name": "x" * 33}, {"turn_seconds": 0}, {"game": "chess"}):
        assert eager.call("POST", "tournaments", wish | change).status_code == 400
    teams = {"game": "ludo", "players": 4, "options": {"teams": True}}
    assert refusal(eager.call("POST", "tournaments", teams)) == (400, "bad_options")


async def test_wrong_codes_shut_out_a_network_but_not_those_who_take_part(event, people):
    cup = await event(1)
    (entrant,), (guesser,) = cup.entrants, await people(1)
    cup.organiser.network = entrant.network = guesser.network
    await until(
        lambda: all(guesser.call("GET", path).status_code == 429 for path in ("tournaments/A", cup.path))
    )
    assert entrant.ok("GET", cup.path)["me"]["state"] == "in"
    assert cup.order("end")["status"] == "finished"


def three_entrants_at_most():
    entries.MOST_ENTRANTS = 3


async def test_a_full_tournament_that_nobody_attends_outlasts_a_crash_ends_on_time_and_expires(clock):
    with Server(
        "--max-unobserved", 0, "--bot-delay", 0, clock=clock, alteration=three_entrants_at_most
    ) as server:
        *entrants, late = [Caller.guest(server) for _ in range(4)]
        cup = Event(late, entrants, rounds=1, options={})
        assert refusal(late.call("POST", f"{cup.path}/entries")) == (409, "tournament_full")
        cup.order("start")
        server.kill()
        server.start()
        # However many polls it takes, they must not use up the first turn's two minutes.
        latest = clock.now() + 30_000

        def all_on_auto():
            clock.move_to(min(clock.now() + 1000, latest))
            states = [table["state"] for table in cup.tables(1)]
            return all(
                state and all(seat["auto"] or seat["bot"] for seat in state["seats"]) for state in states
            )

        await until(all_on_auto)
        assert [table["state"]["positions"] for table in cup.tables(1)] == [[0, 0], [0, 0]]
        clock.advance(600)
        assert [each["played"] for each in (await cup.until(status="finished"))["standings"]] == [1, 1, 1]

        server.stop()
        clock.advance(90 * 86_400)
        server.start()
        await until(lambda: late.call("GET", cup.path).status_code == 404)


def test_a_table_where_nobody_has_come_hurries():
    def delay(*auto):
        seats = tuple(Seat(f"p{n}", "Ann", auto=each) for n, each in enumerate(auto))
        opening = Opening(Setup("snakes", 2, {}, 15, fixture=Fixture("ACDEFHJ", 1, 1)), seats)
        return Schedule(Settings(), archiving=True).due(advance(MatchState(), b"", 0, opening)[0])

    assert (delay(True, False), delay(True, True)) == (800, 200)


def test_without_a_database_there_are_none(redis_server):
    with Server(store=redis_server.new_database()) as server:
        assert refusal(Caller(server).call("GET", "tournaments")) == (409, "database_off")
