"""What `/metrics` reports. Several workers share their figures through files in one folder."""

import os
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

sockets = Gauge("dicehall_sockets", "Open WebSockets", multiprocess_mode="livesum")
rooms = Gauge("dicehall_rooms", "Copies of matches held in memory", multiprocess_mode="livesum")
tasks = Gauge("dicehall_tasks", "Tasks on the event loop", multiprocess_mode="livesum")
subscriptions = Gauge("dicehall_subscriptions", "Redis channels listened to", multiprocess_mode="livesum")
matches = Gauge("dicehall_matches", "Unfinished matches in the whole store", multiprocess_mode="mostrecent")
matches_opened = Counter("dicehall_matches_opened", "Matches made")
matches_finished = Counter("dicehall_matches_finished", "Matches played to the end")
timeouts = Counter("dicehall_timeouts", "Turns that ran out of time")
hurried_choices = Counter("dicehall_hurried_choices", "Choices that Expert made because Master had no time")
clock_restarts = Counter("dicehall_clock_restarts", "Deadlines restarted because of an outage")
store_errors = Counter("dicehall_store_errors", "Store calls that failed")
database_errors = Counter("dicehall_database_errors", "Database calls that failed")
database_down = Gauge("dicehall_database_down", "1 while the database is down", multiprocess_mode="livemax")
limited = Counter("dicehall_limited", "Times that a limit was passed", ["limit"])
queue_wait = Histogram(
    "dicehall_queue_wait_seconds", "From queueing to being seated", buckets=(0.1, 1, 5, 15, 30, 60, 120, 300)
)
move_latency = Histogram(
    "dicehall_move_seconds",
    "From a player's roll or move arriving to its update being sent",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
)


def exposition() -> bytes:
    folder = os.environ.get(SHARED_FOLDER)
    if not folder:
        return generate_latest(REGISTRY)
    for file in Path(folder).glob("gauge_live*.db"):
        pid = int(file.stem.rpartition("_")[2])
        if not _running(pid):
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _running(pid: int) -> bool:
    if os.name != "posix":  # Elsewhere, signal 0 is not a harmless probe.
        return True
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
