"""Every move judged equally far ahead, for those who want to compare them and not only to pick one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.ludo.lookahead import FACES, after_moves, best_of_each, faces_of
from dicehall_engine.ludo.master import race

if TYPE_CHECKING:
    from dicehall_engine.ludo.expert.player import Expert
    from dicehall_engine.ludo.lookahead import Outlook, Shares
    from dicehall_engine.ludo.position import LudoPosition


def second_opinion(expert: Expert, position: LudoPosition) -> dict[int, list[float]]:
    """By token, each seat's chance to come first: counted in a race, and otherwise one roll ahead."""
    rules, afters = position.rules, after_moves(position)
    if rules.sides_home(position.finished):
        return {}
    found = race.prospects(position, afters) or [
        _mean(faces) for faces in best_of_each(expert, [(after, faces_of(after)) for after in afters])
    ]
    tokens = position.places[position.mover]
    by_place = dict(zip([tokens[token] for token in position.distinct_moves()], found))
    return {
        token: [by_place[tokens[token]][seat % rules.sides] for seat in range(rules.players)]
        for token in position.movable
    }


def _mean(faces: list[Outlook]) -> Shares:
    return [sum(each) / len(FACES) for each in zip(*[shares for _, shares in faces])]
