"""Kills that are sure to hit a server in the midst of play."""

import asyncio
import signal
from collections import Counter

from websockets.protocol import State

from tests.faults.injections import Faults
from tests.faults.proxy import TRIED
from tests.harness import until

PATIENCE = 120


class AimedFaults(Faults):
    def __init__(self, servers, redis, crowd, luck, postgres, traps, clients):
        super().__init__(servers, redis, crowd, luck, postgres, traps)
        self.clients = clients
        self.counts = Counter()

    async def kill(self):
        """Waits for a server that has shown a roll to someone who is still playing there."""
        server = self.luck.choice(await until(self._serving, PATIENCE))
        sockets = {client: client.socket for client in self._playing_at(server)}
        server.process.kill()
        assert await asyncio.to_thread(server.process.wait) == -signal.SIGKILL, server.output
        await asyncio.to_thread(server.start)
        await until(lambda: all(client.socket is not socket for client, socket in sockets.items()))
        self.counts.update({"kills": 1, "kills that cut players off": int(bool(sockets))})
        self.counts.update(f"players cut off in mid-match, {client.KIND}" for client in sockets)

    def _serving(self):
        return [each for each in self.servers if any(c.rolls_heard for c in self._playing_at(each))]

    def _playing_at(self, server):
        def is_there(socket):
            tried = socket.response.headers.get(TRIED) or f":{socket.remote_address[1]}"
            return tried.endswith(f":{server.port}")

        return [
            client
            for client in self.clients
            if client.greeted
            and client.status == "playing"
            and client.socket.state is State.OPEN
            and is_there(client.socket)
        ]
