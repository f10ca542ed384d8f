"""Holds what the clients saw against the stored logs."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import msgspec

from dicehall_engine import Refusal, facts, view
from dicehall_engine.proof import verify
from dicehall_server.matches.records import unpack
from dicehall_server.matches.state import MatchState, advance
from dicehall_server.storage.embedded.layout import live_path, tables
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.sqlite import export
from tests.faults.alterations import KEPT


@dataclass
class Verdict:
    counts: Counter = field(default_factory=Counter)
    problems: dict = field(default_factory=lambda: defaultdict(list))

    def print(self):
        for name, count in sorted(self.counts.items()):
            print(f"  {name}: {count}")
        for name, cases in self.problems.items():
            print(f"FAILED, {name}: {len(cases)} cases, such as {cases[:5]}")


def stored_logs(redis):
    """With the copies of those that have left for the archive."""
    logs = defaultdict(list)
    for pattern in (f"{KEPT}*", keys.EVERY_LOG):
        for key in redis.scan_iter(pattern, count=1000):
            log = logs[key.decode().rpartition(":")[2]]
            log += redis.lrange(key, len(log), -1)
    return logs.items()


def embedded_logs(path):
    """The same, from an embedded store."""
    logs = defaultdict(list)
    with export.reading(live_path(path)) as file:
        if "kept" in tables(file):
            for match, record in file.execute("SELECT match, record FROM kept ORDER BY match, position"):
                logs[match].append(record)
        for each in export.logs(file, now=-1):
            logs[each.match] += each.records[len(logs[each.match]) :]
    return logs.items()


def check(ledger, logs):
    verdict, logs, endings = Verdict(), dict(logs), {}
    for match in logs.keys() | ledger.seen.keys():
        steps = replay_steps(logs.get(match, []))
        _check_seen(verdict, match, ledger.seen.get(match, ()), steps)
        if steps:
            _check_decisions(verdict, ledger, match, steps)
            _check_result(verdict, match, steps)
            endings[match] = steps
    for (match, turn), ways in ledger.decisions.items():
        if len(ways) > 1:
            verdict.problems["played twice"].append((match, turn))
    for (player, match), (seq, state) in ledger.endings.items():
        steps = endings.get(match, [])
        if state["status"] != "finished" or seq > len(steps) or state != _state(steps[seq - 1]):
            verdict.problems["ended on another history"].append((match, player, seq))
    return verdict


@dataclass
class _Step:
    at: int
    entry: object
    before: object
    after: object
    events: list


def replay_steps(records):
    """One step for each seq."""
    state, steps = MatchState(), []
    for record in records:
        id, at, entry = unpack(record)
        before = state.table
        state, events = advance(state, id, at, entry)
        if events is not None:
            steps.append(_Step(at, entry, before, state.table, events))
    return steps


def _as_sent(value):
    return json.loads(msgspec.json.encode(value))


def _state(step):
    return _as_sent(view.state(step.after))


def _check_seen(verdict, match, texts, steps):
    for message in map(json.loads, texts):
        step = steps[message["seq"] - 1] if message["seq"] <= len(steps) else None
        if message["type"] == "snapshot":
            kept = step and message["state"] == _state(step)
        else:
            shown = [message["events"], message["patch"]]
            kept = step and shown == _as_sent([step.events, view.patch(step.before, step.after)])
        rolls = sum(event["type"] == "rolled" for event in message.get("events", ()))
        verdict.counts.update({f"{message['type']}s seen": 1, "rolls seen": rolls})
        if not kept:
            verdict.counts["rolls lost"] += rolls
            verdict.problems["lost or changed"].append((match, message["seq"]))


def _check_decisions(verdict, ledger, match, steps):
    for step in steps:
        entry, table = step.entry, step.before
        if isinstance(entry, facts.StartClock) and not table.seating.held:
            verdict.counts["clocks restarted"] += 1
        if not isinstance(entry, facts.Roll | facts.Move):
            continue
        turn = (match, table.turn_id)
        if getattr(entry, "nonce", "") and ledger.nonces[entry.nonce] != turn:
            verdict.problems["played twice"].append(turn)
        if entry.by != facts.TIMEOUT:
            continue
        ended = step.at / 1000
        began = table.deadline / 1000 - table.seconds
        spells = ledger.unplugged[table.seating.occupant(table.position.seat).id] + ledger.stalls
        if turn in ledger.slept:
            verdict.counts["timeouts of sleepers"] += 1
        elif any(start < ended and end > began for start, end in spells):
            verdict.counts["timeouts from the client's own trouble"] += 1
        else:
            verdict.problems["timed out by our outage"].append((*turn, ended))


def _check_result(verdict, match, steps):
    state = _state(steps[-1])
    verdict.counts[f"{state['game']} matches"] += 1
    if state["status"] != "finished":
        verdict.problems["unfinished"].append(match)
        return
    events = _as_sent([event for step in steps for event in step.events])
    try:
        verify({"format": 1, "match": match, "seq": len(steps), "state": state, "events": events})
    except Refusal as refusal:
        verdict.problems["dice do not verify"].append((match, refusal.message))
