"""One roll ahead: what each face leads to, under the engine's rules, if the roller plays as Expert does."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from dicehall_engine.ludo.expert.player import Expert
    from dicehall_engine.ludo.position import LudoPosition

    Shares = list[float]
    """Each side's chance to be the next one home."""
    Outlook = tuple[LudoPosition | None, Shares]
    """A position with a roll due, or None once that side is known."""
    Faces = list[list[LudoPosition]]

FACES = (1, 2, 3, 4, 5, 6)


def after_moves(position: LudoPosition) -> list[LudoPosition]:
    """Where each distinct move leads; the position itself if no choice is open."""
    if not position.movable:
        return [position]
    return [position.move(token)[0] for token in position.distinct_moves()]


def faces_of(position: LudoPosition) -> Faces:
    """For each face, where it can lead."""
    return [after_moves(position.roll(die)[0]) for die in FACES]


def key_of(position: LudoPosition) -> tuple[Any, ...]:
    return position.places, position.seat, position.misses, position.sixes, position.finished, position.rules


def best_of_each(expert: Expert, rolls: Sequence[tuple[LudoPosition, Faces]]) -> list[list[Outlook]]:
    """For each position and its faces, the outlook after the roller's best move with each face."""
    asked: list[LudoPosition] = []
    numbers: dict[tuple[Any, ...], int] = {}

    def enter(before: LudoPosition, after: LudoPosition) -> int:
        if after.finished != before.finished and _sides_home(after) > _sides_home(before):
            return -1
        number = numbers.setdefault(key_of(after), len(asked))
        if number == len(asked):
            asked.append(after)
        return number

    entered = [[[enter(before, after) for after in face] for face in faces] for before, faces in rolls]
    prospects = expert.prospects(asked)
    found = []
    for (before, _), faces in zip(rolls, entered):
        side = before.seat % before.rules.sides
        outlooks: list[Outlook] = []
        for face in faces:
            best = face[0]
            if best < 0:
                # Only a forced move brings a seat's last token home.
                outlooks.append((None, [float(each == side) for each in range(before.rules.sides)]))
                continue
            for number in face:
                if prospects[number][side] > prospects[best][side]:
                    best = number
            outlooks.append((asked[best], prospects[best]))
        found.append(outlooks)
    return found


def _sides_home(position: LudoPosition) -> int:
    return len(position.rules.sides_home(position.finished))
