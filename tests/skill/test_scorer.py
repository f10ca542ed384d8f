"""Scoring in the background."""

import asyncio

import pytest

from dicehall_server.runtime.failures import Unavailable
from dicehall_server.skill import agreement
from dicehall_server.skill.analysis import score_log
from dicehall_server.skill.scorer import LEASE
from dicehall_server.skill.tables import careers, unscored_matches


async def test_a_match_counts_once_though_one_process_stalls_and_another_takes_over(club, clock):
    pair = await club.guests(2)
    log = club.match(*pair, private=True).play()
    await club.store(log.ended(), club.match(*pair, game="snakes").play().ended())
    before = await club.careers.skill(pair[0])
    assert (before.skill, before.matches, before.pending) == (None, 0, 1)

    stalled, resume = asyncio.Event(), asyncio.Event()

    async def stall(asker, work, *values):
        del club.lane.run
        stalled.set()
        await resume.wait()
        return work(*values)

    club.lane.run = stall
    first = asyncio.create_task(club.scorer.catch_up())
    await stalled.wait()
    await club.scorer.catch_up()
    assert (await club.careers.skill(pair[0])).pending == 1
    clock.move_to(clock.now() + LEASE + 1)
    await club.scorer.catch_up()
    resume.set()
    await first

    cards = score_log(log.records)
    for player, card in zip(pair, cards, strict=True):
        found = await club.careers.skill(player)
        assert (found.matches, found.pending, found.choices) == (1, 0, card.choices)
    assert await club.scorer.losses(log.id) == [card.lost for card in cards]
    assert await club.scorer.losses("unknown") == []


@pytest.mark.parametrize("failure", [Unavailable(), ValueError("a fault")])
async def test_a_match_that_fails_holds_up_no_other_and_is_tried_again(club, clock, failure):
    pair = await club.guests(2)
    await club.store(*(club.match(*pair).play().ended() for _ in range(2)))

    async def fail_once(*values):
        del club.lane.run
        raise failure

    club.lane.run = fail_once
    await club.scorer.catch_up()
    assert await club.rows(unscored_matches) == 1
    clock.move_to(clock.now() + LEASE + 1)
    await club.scorer.catch_up()
    assert (await club.careers.skill(pair[0])).matches == 2


async def test_staff_see_who_copies_expert_in_rated_matches_and_programs_have_no_skill(club, monkeypatch):
    monkeypatch.setattr(agreement, "FEWEST_CHOICES", 20)
    copier, honest, at_home = await club.guests(3)
    program = (await club.profiles.new_guest(None, program=True))[0].seat()

    def copying(position):
        return position.choose("easy" if position.seat else "expert", lambda: 0.5)

    logs = [club.match(copier, honest) for _ in range(6)]
    logs += [club.match(at_home, program, private=True) for _ in range(6)]
    await club.store(*(log.play(choose=copying).ended() for log in logs))
    await club.scorer.catch_up()

    (suspect,) = (await agreement.suspects(club.database, 0)).players
    assert (suspect.id, suspect.agreed) == (copier, suspect.choices)
    assert (await club.careers.skill(at_home)).skill == 100
    assert await club.rows(careers) == 3
