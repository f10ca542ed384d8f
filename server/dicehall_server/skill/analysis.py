"""What is asked of the analyst's process, which imports this module and little else."""

from dicehall_engine import facts
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.ludo.skill.scoring import Scorecard, scorecards
from dicehall_server.matches.records import unpack
from dicehall_server.matches.state import MatchState, advance


def score_log(log: list[bytes]) -> list[Scorecard]:
    """By seat, for a finished match. Nothing, if it is not Ludo."""
    state = MatchState()
    decisions: list[facts.Roll | facts.Move] = []
    for id, at, entry in map(unpack, log):
        if isinstance(entry, facts.Roll | facts.Move):
            decisions.append(entry)
        elif not decisions:
            # A lobby may change the rules until play begins.
            state, _ = advance(state, id, at, entry)
    opening = state.need_table().position
    return scorecards(opening, decisions) if isinstance(opening, LudoPosition) else []
