"""What a check reports, and running one against a time limit."""

import threading
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from dicehall_server.runtime.clock import SECOND, system_time

MOST_DRIFT = 2 * SECOND


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "skipped", "warning", "failed"]
    found: str
    mend: str | None = None


Check = Callable[[], Iterator[Finding]]


def ok(check: str, found: str) -> Finding:
    return Finding(check, "ok", found)


def skipped(check: str, found: str) -> Finding:
    return Finding(check, "skipped", found)


def warning(check: str, found: str, mend: str) -> Finding:
    return Finding(check, "warning", found, mend)


def failed(check: str, found: str, mend: str) -> Finding:
    return Finding(check, "failed", found, mend)


def clock_of(check: str, whose: str, read: Callable[[], float]) -> Finding:
    """The time that the answer took is not counted against the clock."""
    before, theirs, after = system_time(), read(), system_time()
    drift = max(theirs - after, before - theirs)
    if drift <= MOST_DRIFT:
        return ok(check, f"{whose} clock agrees with this machine's.")
    way = "ahead of" if theirs > after else "behind"
    found = f"{whose} clock is {drift / SECOND:.0f} s {way} this machine's."
    return failed(check, found, "Turn NTP on for both, as with `timedatectl set-ntp true`.")


def within(seconds: float, name: str, check: Check) -> list[Finding]:
    """A thread, since nothing else times out a name's lookup, or a server that drips its answer."""
    findings: list[Finding] = []

    def run() -> None:
        try:
            for finding in check():
                findings.append(finding)
        except Exception as error:
            found = f"The check broke off: {type(error).__name__}: {str(error)[:200]}"
            findings.append(failed(name, found, "Run it again, and see that service's own log."))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    late = failed(
        name, f"No full answer came in {seconds:g} s.", "See that it runs, and that no firewall is between."
    )
    return [*findings, late] if thread.is_alive() else findings
