"""The faults. Each returns when what it broke is whole again."""

import asyncio
import subprocess
from time import time

from tests.harness import until


class Faults:
    def __init__(self, servers, redis, crowd, luck, postgres=None, traps=None):
        self.postgres, self.traps = postgres, traps
        self.servers, self.redis, self.crowd, self.luck = servers, redis, crowd, luck
        self.history = []

    async def inject(self, kind):
        self._begin(kind)
        await getattr(self, kind)()

    async def kill(self):
        await self._restart(self.luck.choice(self.servers))

    async def pause(self):
        await self._freeze(self.luck.choice(self.servers))

    async def rolling_restart(self):
        for server in self.servers:
            self._begin("rolling_restart")
            assert await asyncio.to_thread(server.stop) == 0, server.output
            await asyncio.to_thread(server.start)

    async def redis_kill(self):
        await asyncio.to_thread(self.redis.kill)
        await asyncio.sleep(self.luck.uniform(0, 6))
        await asyncio.to_thread(self.redis.start)

    async def redis_silence(self):
        await self._freeze(self.redis)

    async def kill_before_commit(self):
        await self._restart(await self._trap("uncommitted"))

    async def kill_before_settling(self):
        await self._restart(await self._trap("unsettled"))

    async def kill_before_dropping(self):
        await self._restart(await self._trap("undropped"))

    async def postgres_kill_before_commit(self):
        await self._restart_postgres(await self._trap("uncommitted"))

    async def postgres_kill_after_commit(self):
        await self._restart_postgres(await self._trap("unsettled"))

    async def drop_sockets(self):
        for client in self._some_clients():
            client.drop()

    async def half_open_sockets(self):
        for client in self._some_clients():
            client.go_half_open()

    def _begin(self, kind):
        self.crowd.ledger.fault = (kind, time())
        self.history.append(self.crowd.ledger.fault)

    async def _trap(self, step):
        """Gives the server that stopped at this step of archiving a match."""
        (self.traps / step).touch()
        server = await until(
            lambda: next((s for s in self.servers if (self.traps / str(s.pid)).exists()), None), 120
        )
        (self.traps / str(server.pid)).unlink()
        await until(lambda: "T" in subprocess.getoutput(f"ps -o stat= -p {server.pid}"))
        return server

    async def _restart(self, server):
        await asyncio.to_thread(server.kill)
        await asyncio.to_thread(server.start)

    async def _restart_postgres(self, stopped):
        await asyncio.to_thread(self.postgres.kill)
        stopped.resume()
        await asyncio.sleep(self.luck.uniform(0, 2))
        await asyncio.to_thread(self.postgres.start)

    def _some_clients(self):
        return self.luck.sample(self.crowd.clients, len(self.crowd.clients) // 5)

    async def _freeze(self, process):
        """From too short to be noticed to longer than a turn."""
        process.pause()
        try:
            await asyncio.sleep(self.luck.uniform(1, 7))
        finally:
            process.resume()
