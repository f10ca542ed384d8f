"""A player's scorecards, added up. A career is JSON, since the server and the browser both store it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicehall_engine.game import Refusal
from dicehall_engine.ludo.bots import MEDIUM_SLIPS
from dicehall_engine.ludo.skill.scoring import POINTS

if TYPE_CHECKING:
    from dicehall_engine.game import Json
    from dicehall_engine.ludo.skill.scoring import Scorecard

FORMAT = 1
RECENT, LONGEST_TREND = 20, 30
LANDMARKS = (("easy", 0), ("medium", 60), ("hard", 80), ("expert", 100))
HARD_WASTES = {2: 0.196, 3: 0.134, 4: 0.123, 5: 0.068, 6: 0.07}
"""By players, the share of what is at stake that Hard gives away: `python -m benchmarks.skill fit`."""
SCATTER = 1.5
"""The variance of one choice's waste, as a multiple of the player's mean waste."""
Z_95 = 1.96


def new_career() -> Json:
    return {"format": FORMAT, "matches": 0, "luck": 0.0, "recent": [], "trend": []}


def extended(career: Json, card: Scorecard) -> Json:
    """With one more match, unless the person made no real choice in it."""
    if career["format"] != FORMAT:
        raise Refusal("unavailable", "This player's Skill was stored by a newer Dicehall.")
    if not card.choices:
        return career
    kept = {
        "players": card.players,
        "choices": card.choices,
        "lost": card.lost,
        "at_stake": card.at_stake,
        "stakes_squared": card.stakes_squared,
        "mistakes": card.mistakes,
    }
    recent = (career["recent"] + [kept])[-RECENT:]
    trend = (career["trend"] + [_tenths(_estimate(recent)[0])])[-LONGEST_TREND:]
    return dict(
        career, matches=career["matches"] + 1, luck=career["luck"] + card.luck, recent=recent, trend=trend
    )


def summary(career: Json) -> Json:
    """What `GET /api/me/skill` gives."""
    recent, skill, margin, between = career["recent"], None, None, None
    if recent:
        skill, margin = [_tenths(figure) for figure in _estimate(recent)]
        above = max(1, len([level for level, mark in LANDMARKS[:-1] if mark <= skill]))
        between = [LANDMARKS[above - 1][0], LANDMARKS[above][0]]
    costs: dict[str, float] = {}
    for card in recent:
        for kind, lost in card["mistakes"].items():
            costs[kind] = costs.get(kind, 0.0) + lost / len(recent)
    return {
        "skill": skill,
        "margin": margin,
        "matches": career["matches"],
        "choices": sum([card["choices"] for card in recent]),
        "between": between,
        "landmarks": [{"level": level, "skill": mark} for level, mark in LANDMARKS],
        "trend": career["trend"],
        "luck": _tenths(career["luck"] / POINTS),
        "mistakes": [
            {"kind": kind, "cost": _tenths(costs[kind])}
            for kind in sorted(costs, key=lambda kind: (-costs[kind], kind))
        ],
    }


def _estimate(cards: list[Json]) -> tuple[float, float]:
    """Skill, and how far its 95% interval reaches each way."""
    at_stake = sum([card["at_stake"] for card in cards])
    waste = sum([card["lost"] for card in cards]) / at_stake
    hard = sum([card["at_stake"] * HARD_WASTES[card["players"]] for card in cards]) / at_stake
    # One over the number of equal choices that would tell as much. It also stands for a mistake not yet seen.
    rarity = sum([card["stakes_squared"] for card in cards]) / at_stake**2
    reach = Z_95 * (SCATTER * (waste + rarity) * rarity) ** 0.5
    margin = (_on_scale(waste - reach, hard) - _on_scale(waste + reach, hard)) / 2
    return max(0.0, _on_scale(waste, hard)), min(margin, LANDMARKS[-1][1])


def _on_scale(waste: float, hard: float) -> float:
    """Straight lines between the levels. Easy wastes all that is at stake, and Expert nothing."""
    wastes = (1.0, MEDIUM_SLIPS + (1 - MEDIUM_SLIPS) * hard, hard, 0.0)
    upper = 1 + len([each for each in wastes[1:-1] if waste < each])
    low, high = LANDMARKS[upper - 1][1], LANDMARKS[upper][1]
    return low + (high - low) * (wastes[upper - 1] - waste) / (wastes[upper - 1] - wastes[upper])


def _tenths(figure: float) -> float:
    # MicroPython's `round` treats halves differently.
    return (figure * 10 + 0.5) // 1 / 10
