"""When a match next needs the server, and how it is indexed. Both are stored with each append."""

from dicehall_engine.seating import Seating
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import DAY, SECOND
from dicehall_server.settings import Settings
from dicehall_server.storage.live.store import Listing

LONGEST_LOG = 20_000
"""Records. A match that gets here is closed; a long game of Ludo takes about 1,500."""
LAST_WORDS = SECOND
"""How long a log stays live when nothing more is expected, since others may be leaving at the same moment."""
SLOW_LOBBY = 7 * DAY
"""How long a slow room waits for its players."""
BRIEF_REST = 5 * SECOND
HURRY = 4
_END_OF_TIME = 10**13 - 1


class Schedule:
    def __init__(self, settings: Settings, archiving: bool) -> None:
        self._archiving = archiving
        self.bot_delay = int(settings.bot_delay * SECOND)
        self.hold = int(settings.hold_seconds * SECOND)
        self.rematch = int(settings.rematch_seconds * SECOND)
        self.lobby = int(settings.lobby_seconds * SECOND)
        self.idle = int(settings.idle_seconds * SECOND)
        self.keep = int(settings.keep_match_days * DAY)
        self.pause = int(settings.keep_paused_days * DAY)
        self.room_life = int(settings.keep_room_days * DAY)
        self.code_life = max(14 * max(self.idle, self.lobby), 2 * self.pause, self.room_life, 2 * SLOW_LOBBY)
        """A code, and a claim to a seat, must outlast a long match, a pause and an idle room."""
        self.claim_life = max(self.code_life, int(settings.keep_guest_days * DAY))

    def due(self, state: MatchState) -> int | None:
        """None when nothing is left to do but delete the log."""
        table = state.table
        if table is None:
            return None
        seating = table.seating
        if seating.status == "playing":
            if state.length >= LONGEST_LOG:
                return state.shown_at
            if table.deadline is not None:
                return table.deadline
            if table.unattended and not seating.paused:
                if table.setup.fixture:
                    return self._in_tournament(state, seating)
                if not state.resting:
                    return state.shown_at + self.bot_delay
            if seating.held:
                return state.started_at + self.hold
            return state.active_at + (self.pause if seating.paused else self.idle)
        if seating.status == "waiting":
            life = SLOW_LOBBY if table.setup.slow and seating.humans else self.lobby
            return state.shown_at if state.length >= LONGEST_LOG else state.active_at + life
        if self.unsettled(state) or state.rematch_pending:
            return state.shown_at
        if state.voting and seating.rematch_asked_at is not None:
            everyone = all(seat in seating.rematch for seat in seating.humans)
            return state.shown_at if everyone else seating.rematch_asked_at + self.rematch
        if not self._archiving:
            return None
        may_be_asked = seating.status == "finished" and seating.humans and not state.agreed
        return state.shown_at + (self.rematch if may_be_asked else LAST_WORDS)

    def _in_tournament(self, state: MatchState, seating: Seating) -> int:
        """Other tables wait for this one, so it never rests for long, and hurries if nobody has come."""
        if state.resting:
            return state.active_at + BRIEF_REST
        came = any(seat in seating.attended or not seating.occupant(seat).auto for seat in seating.humans)
        return state.shown_at + (self.bot_delay if came else self.bot_delay // HURRY)

    def unsettled(self, state: MatchState) -> bool:
        """Whether the match's end has yet to be recorded. With no archive, only a result needs that."""
        return state.over and not state.settled and (self._archiving or state.status == "finished")

    def expiry(self, state: MatchState, now: int) -> int:
        """Never so soon that a rematch could not be asked for."""
        if state.table is None:
            return now + DAY
        return max(state.shown_at + self.keep, now + self.rematch)


def listing(match: str, before: MatchState, after: MatchState) -> Listing | None:
    """Public matches are listed while in play, newest first."""
    table = after.table
    if table is None or table.setup.private or (before.status == "playing") == (after.status == "playing"):
        return None
    key = f"{_END_OF_TIME - after.started_at:013d}{match}"
    return Listing(table.setup.game, key, listed=after.status == "playing")


def listed_match(key: str) -> str:
    return key[13:]
