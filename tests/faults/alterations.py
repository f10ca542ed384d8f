"""Patches for a Server, so that the product needs no switch for tests."""

import asyncio
import os
import signal

from msgspec.structs import replace

from dicehall_server.matches import archive
from dicehall_server.runtime.analyst import Lane
from dicehall_server.seating.public_table import PublicTable
from dicehall_server.site.notices import Noticeboard
from dicehall_server.storage.live.redis import store as redis_store
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite.journal import Journal
from dicehall_server.storage.live.store import Outcome

STRUCK = "Signalling myself"
KEPT = "kept:"


def send_before_storing():
    """Rolls are reported as stored at once, and written a moment later."""
    store = RedisStore.append

    def append(self, append):
        loop = asyncio.get_running_loop()
        if b'"roll"' in append.record:
            loop.call_soon(append.done, Outcome.STORED)
            loop.call_later(0.2, store, self, replace(append, done=lambda outcome: None))
        else:
            store(self, append)

    RedisStore.append = append


def keep_dropped_logs():
    """The checker needs the time of each decision, which the archive does not keep."""
    expire = "redis.call('PEXPIREAT', log, due)"
    # Only what is new, since a log that came back from the archive for a late rematch has lost its times.
    keep = f"""for _, each in ipairs(redis.call('LRANGE', log, redis.call('LLEN', '{KEPT}' .. match), -1)) do
        redis.call('RPUSH', '{KEPT}' .. match, each) end"""
    assert expire in redis_store._APPEND
    redis_store._APPEND = redis_store._APPEND.replace(expire, f"{keep} {expire}")


def keep_dropped_embedded_logs():
    """The same for the embedded store, in the transaction that deletes a log."""
    delete = Journal.delete

    def keeping(self, number):
        self._execute("CREATE TABLE IF NOT EXISTS kept (match, position, record, UNIQUE (match, position))")
        keep = "INSERT OR IGNORE INTO kept SELECT id, ?, ? FROM matches WHERE number = ?"
        for position, record in enumerate(self.read(number, 0)):
            self._execute(keep, (position, record, number))
        delete(self, number)

    Journal.delete = keeping


def analyse_in_threads():
    """A process that scores matches for Skill takes longer to start than its server has to live."""

    async def calculate(self, work, *values):
        return await asyncio.to_thread(work, *values)

    Lane._calculate = calculate


def spring(traps, step):
    """The first process to come to a step that has a file in `traps` renames it to its id, and stops."""
    try:
        (traps / step).rename(traps / str(os.getpid()))
    except FileNotFoundError:
        return
    os.kill(os.getpid(), signal.SIGSTOP)


def stop_in_mid_archive(traps):
    store, save = archive.store_matches, archive.Archive.save

    def storing(connection, matches, recorders, judges):
        return store(
            connection, matches, recorders, [*judges, lambda *arguments: spring(traps, "uncommitted")]
        )

    async def saving(self, room):
        step = "undropped" if room.state.settled else "unsettled"
        await save(self, room)
        spring(traps, step)

    archive.store_matches, archive.Archive.save = storing, saving
    keep_dropped_logs()


def endure(traps=None):
    """For a run of many kills. Only servers on Redis have `traps`."""
    analyse_in_threads()
    if traps:
        stop_in_mid_archive(traps)
    else:
        keep_dropped_embedded_logs()


def die_before_archiving():
    signal_before(archive.Archive, "save", signal.SIGKILL)


def start_slowly():
    """As with a distant database, the first read of the site's notices takes a while."""
    reread = Noticeboard.reread

    async def slowly(self):
        Noticeboard.reread = reread
        await asyncio.sleep(0.3)
        await reread(self)

    Noticeboard.reread = slowly


def die_holding_tickets():
    signal_before(PublicTable, "reserve", signal.SIGKILL)


def die_holding_claims():
    signal_before(PublicTable, "open", signal.SIGKILL)


def pause_holding_claims():
    signal_before(PublicTable, "open", signal.SIGSTOP)


def pause_firing_a_timer():
    signal_before(RedisStore, "append", signal.SIGSTOP, lambda store, append: b'"timeout"' in append.record)


def signal_before(owner, method, number, when=lambda *arguments: True):
    usual = getattr(owner, method)

    def once(*arguments):
        if when(*arguments):
            setattr(owner, method, usual)
            print(STRUCK, flush=True)
            os.kill(os.getpid(), number)
        return usual(*arguments)

    setattr(owner, method, once)
