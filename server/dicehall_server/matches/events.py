"""What matches tell the rest of the server. They know no feature: features subscribe here."""

from collections.abc import Callable

from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.events import Notice, Steps


class MatchEvents:
    """Steps are driven by the log: some process runs them, again and again until it says they are done."""

    def __init__(self) -> None:
        self.ended: Steps[[Room]] = Steps()
        """The match has finished; or, where there is an archive, closed."""
        self.rematch_agreed: Steps[[Room]] = Steps()
        self.leaving_live_store: Steps[[Room]] = Steps()
        """Nothing more is expected of an ended match, and its log is about to be deleted."""
        self.still_wanted: Steps[[Room]] = Steps()
        """A waiting room's life was extended. If this fails, it runs at the next extension."""
        self.seating_changed: Notice[[Room, MatchState]] = Notice()
        """Heard in the process that made the change, with the state before, which may have no table."""
        self.slow_turn_began: Notice[[Room]] = Notice()
        """A slow match has stopped to wait for a player. Heard in the process that played up to there."""
        self.rematch_made: Notice[[Room]] = Notice()
        """Heard in every process that holds the old match."""
        self.vetoes: list[Callable[[MatchState, MatchState], None]] = []
        """Given the state before and after any record outside play, which each may refuse by raising."""
