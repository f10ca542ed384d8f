"""The faults. Each returns when what it broke is whole again."""

import asyncio
from time import time


class Faults:
    def __init__(self, servers, redis, crowd, luck):
        self.servers, self.redis, self.crowd, self.luck = servers, redis, crowd, luck
        self.history = []

    async def inject(self, kind):
        self._begin(kind)
        await getattr(self, kind)()

    async def kill(self):
        server = self.luck.choice(self.servers)
        await asyncio.to_thread(server.kill)
        await asyncio.to_thread(server.start)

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

    async def drop_sockets(self):
        for client in self._some_clients():
            client.drop()

    async def half_open_sockets(self):
        for client in self._some_clients():
            client.go_half_open()

    def _begin(self, kind):
        self.crowd.ledger.fault = (kind, time())
        self.history.append(self.crowd.ledger.fault)

    def _some_clients(self):
        return self.luck.sample(self.crowd.clients, len(self.crowd.clients) // 5)

    async def _freeze(self, process):
        """From too short to be noticed to longer than a turn."""
        process.pause()
        try:
            await asyncio.sleep(self.luck.uniform(1, 7))
        finally:
            process.resume()
