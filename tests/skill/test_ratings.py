"""What is rated, how leaving counts, and the rankings."""

import asyncio
import json
import random
from datetime import UTC, datetime
from types import SimpleNamespace

from sqlalchemy import func, select

from dicehall_engine import facts
from dicehall_engine.seating import Seat
from dicehall_server.api import skill as routes
from dicehall_server.friends.tables import friend_links
from dicehall_server.moderation.tables import suspensions
from dicehall_server.ratings import rankings
from dicehall_server.ratings.contests import Entrant, Strength, outcomes
from dicehall_server.ratings.recording import purge_past_weeks
from dicehall_server.ratings.tables import WEEK, rating_bands, ratings
from dicehall_server.runtime.recent import Recent

BOT = Seat("bot-1", "Otter Bot", bot=True, level="hard")


def winner(log):
    return log.state.table.position.ranks.index(1)


def some_way(log):
    return log.play(until=lambda state: state.length > 10)


async def test_a_public_match_between_people_is_rated_once_and_no_other_is(club):
    people = await club.guests(2)
    unrated = (
        club.match(*people, private=True),
        club.match(*people, game="snakes"),
        club.match(people[0], BOT),
    )
    await club.store(*(log.play().ended() for log in unrated))
    assert await club.rows(ratings) == 0

    log = club.match(*people, BOT).play()
    await asyncio.gather(*(club.store(log.ended()) for _ in range(3)))
    better, worse = sorted(people, key=lambda each: log.state.table.position.ranks[people.index(each)])
    for period in ("all", "week"):
        first, second = (await club.rankings.league("people", period, worse)).players
        assert (first.id, first.place, first.played, first.won, first.name) == (
            better,
            1,
            1,
            1,
            f"shown {better}",
        )
        assert (second.id, second.place, second.played, second.won) == (worse, 2, 1, 0)
        assert first.rating == 1000 + first.change > 1000 > second.rating
        assert "shown" not in second.name


async def test_leaving_loses_though_auto_play_wins_or_everyone_leaves(club):
    def left(log, *seats):
        for seat in seats:
            log.add(facts.Leave(seat))
        return log

    def dropped(log):
        return log.add(facts.SetAuto(0, True)).add(facts.SetAuto(1, True))

    def left_by_the_winner(pair):
        while winner(log := left(some_way(club.match(*pair)), 0).play()):
            pass
        return log

    cases = [
        (left_by_the_winner, [0, 1]),
        (lambda pair: left(some_way(club.match(*pair)), 0, 1).play(), [0, 0]),
        (lambda pair: left(some_way(club.match(*pair)), 0, 1).add(facts.Close()), [0, 0]),
        (lambda pair: dropped(some_way(club.match(*pair))).add(facts.Close()), [0, 0]),
        (lambda pair: left(some_way(club.match(*pair)), 1).add(facts.Close()), [None, 0]),
        (lambda pair: left(some_way(club.match(*pair)).add(facts.Close()), 0, 1), [None, None]),
    ]
    for end, wins in cases:
        pair = await club.guests(2)
        log = end(pair)
        await club.store(log.ended())
        await club.store(log.ended())
        found = [await club.standing(player) for player in pair]
        assert [each and (each.played, each.won, each.change > 0) for each in found] == [
            None if won is None else (1, won, bool(won)) for won in wins
        ]


def test_nobody_gains_by_leaving():
    luck = random.Random(1)
    for _ in range(500):
        players = luck.randint(2, 4)
        before = [Strength(luck.uniform(5, 45), luck.uniform(1, Strength().sigma)) for _ in range(players)]
        entrants = [Entrant(str(at), at + 1, at == 0 or luck.random() < 0.5) for at in range(players)]
        assert outcomes(entrants, before)["0"].strength.rating <= before[0].rating


async def test_places_stay_true_through_rival_writes_deletions_and_suspensions(club, monkeypatch):
    monkeypatch.setattr(rankings, "PAGE", 3)
    people, luck = await club.guests(12), random.Random(1)
    logs = [club.match(*luck.sample(people, luck.choice((2, 2, 4)))).play() for _ in range(16)]
    await asyncio.gather(*(club.store(*(log.ended() for log in logs[at::4])) for at in range(4)))
    all_time = select(ratings.c.player_id, ratings.c.rating, ratings.c.played).where(ratings.c.week == 0)
    rows = await club.database.read(lambda connection: connection.execute(all_time).all())
    assert sum(row.played for row in rows) == sum(log.state.table.setup.players for log in logs)

    gone, banned, *rest = sorted(rows, key=lambda row: -row.rating)
    await club.profiles.delete(gone.player_id)
    suspend = suspensions.insert().values(player_id=banned.player_id, reason="", since=0)
    await club.database.write(lambda connection: connection.execute(suspend).close())
    places = [1 + sum(other.rating > row.rating for other in rest) for row in rest]
    assert [(await club.standing(row.player_id)).place for row in rest] == places
    page = await club.rankings.league("people", "all", banned.player_id)
    assert page.me is None
    assert [(each.place, each.rating) for each in page.players] == [
        (places[at], rest[at].rating) for at in range(3)
    ]


async def test_deleting_an_account_in_play_gives_the_rival_a_win(club):
    stays, goes = await club.guests(2)
    log = some_way(club.match(stays, goes)).add(facts.Leave(1)).play()
    await club.profiles.delete(goes)
    await club.store(log.ended())
    assert [(each.id, each.won) for each in (await club.rankings.league("people", "all", None)).players] == [
        (stays, 1)
    ]


async def test_a_week_starts_afresh_and_old_weeks_are_dropped(club, clock):
    pair = await club.guests(2)
    await club.store(club.match(*pair).play().ended())
    ends_at = (await club.rankings.league("people", "week", None)).ends_at
    assert datetime.fromtimestamp(ends_at / 1000, UTC).strftime("%a %H:%M") == "Mon 00:00"
    clock.move_to(ends_at + 3 * 3_600_000)
    assert await club.standing(pair[0], "week") is None
    await club.store(club.match(*pair).play().ended())
    assert [(await club.standing(pair[0], period)).played for period in ("week", "all")] == [1, 2]

    clock.move_to(ends_at + 2 * WEEK + 1)
    await purge_past_weeks(club.database, clock)
    for table in (ratings, rating_bands):
        assert await club.database.read(lambda c, table=table: c.scalar(select(func.max(table.c.week)))) == 0


async def test_friends_are_ranked_among_themselves_and_programs_apart(club):
    me, friend, asked, stranger = await club.guests(4)
    programs = [(await club.profiles.new_guest(None, program=True))[0].seat() for _ in range(2)]
    await club.store(
        *(club.match(*seats).play().ended() for seats in ((me, friend, asked, stranger), programs))
    )
    links = [
        {"player_id": a, "other_id": b, "made_at": 0} for a, b in ((me, friend), (friend, me), (me, asked))
    ]
    await club.database.write(lambda connection: connection.execute(friend_links.insert(), links).close())

    circle = await club.rankings.among_friends("all", me)
    assert {each.id for each in circle.players} == {me, friend}
    assert [each.place for each in circle.players] == [1, 2] and circle.me in circle.players
    for league, ids in (
        ("people", {me, friend, asked, stranger}),
        ("programs", {each.id for each in programs}),
    ):
        assert {each.id for each in (await club.rankings.league(league, "all", None)).players} == ids


async def test_a_ranking_is_read_once_for_those_who_ask_alike_within_a_moment(club, clock, monkeypatch):
    monkeypatch.setattr(routes, "SHARED_SECONDS", 600)
    api = routes.SkillRoutes(club.careers, club.rankings, club.database, Recent(), clock)
    pair = await club.guests(2)

    async def asked(me=None, **query):
        return json.loads(await api.rankings(me, routes.LeagueQuery(**query)))

    before = await asked()
    await club.store(club.match(*pair).play().ended())
    assert await asked() == before
    assert len((await asked(period="week"))["players"]) == 2
    for player in pair:
        assert (await asked(SimpleNamespace(id=player)))["me"]["id"] == player
