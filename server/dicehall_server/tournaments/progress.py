"""How far a tournament has got, and when it next needs a process."""

from typing import Literal

from msgspec import Struct

from dicehall_server.runtime.clock import DAY

Phase = Literal["entry", "break", "round", "last_lap", "over"]
TournamentStatus = Literal["waiting", "playing", "finished"]

LONGEST_PAUSE = DAY


class Progress(Struct):
    """Stored by name: add fields with defaults."""

    phase: Phase = "entry"
    round: int = 0
    final: bool = False
    """This round is the final table."""
    playing: int = 0
    """This round's tables that have no result yet."""
    until: int | None = None
    """When the phase ends. While paused, when it would have."""
    paused_at: int | None = None
    ending: bool = False
    held: bool = False
    """Maintenance keeps the next round back."""
    orders: int = 0
    """Counts the changes that the tables must follow. They are visited until `obeyed` is the same."""
    obeyed: int = 0
    seated: bool = False
    visit_at: int | None = None
    """When the tables are next visited unasked, with a roll call."""
    busy_until: int = 0
    """A process is visiting them. That only saves the others work: two at once do no harm."""

    @property
    def status(self) -> TournamentStatus:
        return "waiting" if self.phase == "entry" else "finished" if self.phase == "over" else "playing"

    @property
    def in_round(self) -> bool:
        return self.phase in ("round", "last_lap")

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def due(self) -> int | None:
        if self.in_round and not self.playing:
            return 0
        times = [self.until if self.paused_at is None else self.paused_at + LONGEST_PAUSE]
        if self.in_round:
            visit = 0 if self.orders != self.obeyed else self.visit_at
            times.append(None if visit is None else max(visit, self.busy_until))
        return min((time for time in times if time is not None), default=None)

    def time_is_up(self, now: int) -> bool:
        return not self.paused and self.until is not None and self.until <= now

    def pause(self, now: int) -> None:
        if not self.paused:
            self.paused_at = now
            self.orders += 1

    def resume(self, now: int) -> None:
        if self.paused_at is not None:
            self.until = self.until and self.until + now - self.paused_at
            self.paused_at = None
            self.orders += 1

    def call_time(self) -> None:
        if self.phase == "round":
            self.phase, self.until = "last_lap", None
            self.orders += 1

    def end(self, now: int) -> None:
        """Tables in play finish their lap, and count."""
        self.resume(now)
        self.call_time()
        self.ending = True
        if not self.in_round:
            self.finish()

    def finish(self) -> None:
        self.phase, self.until, self.paused_at, self.held = "over", None, None, False
