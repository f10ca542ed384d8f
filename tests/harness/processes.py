"""Dicehall and Redis as child processes, each stopped by its own id."""

import contextlib
import itertools
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import redis

from tests.harness.forking import Forked

START_SECONDS = 60


def own_ports():
    """A block of ports, which listening on its first keeps from every other run of the tests.

    It is below those that the kernel gives to outgoing connections, so a port stays free during a restart.
    """
    for first in range(12_000, 28_000, 400):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from itertools.cycle(range(first + 1, first + 400))


_ports = own_ports()


def free_port():
    for port in _ports:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("Every block of ports is taken")


class Process:
    """`with` starts and stops it. It keeps its port and its folder across restarts."""

    STOP = signal.SIGTERM
    user = None

    def __init__(self, port=None):
        self.port = port or free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="dicehall-test-")
        self.folder = Path(self._folder.name)
        self.process = None
        self.env = {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self._folder.cleanup()

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    def start(self, wait=True):
        env = {name: value for name, value in os.environ.items() if not name.startswith("DICEHALL_")}
        self.process = self.spawn(self.folder / "output.log", env | self.env)
        return self.wait_until_up() if wait else self

    def spawn(self, output, env):
        with output.open("ab") as file:
            return subprocess.Popen(
                self.command(), stdout=file, stderr=file, cwd=self.folder, env=env, user=self.user
            )

    def wait_until_up(self):
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"{self.command()} did not start:\n{self.output}")
            time.sleep(0.03)
        return self

    def stop(self):
        """Asks it to stop, and gives its exit status."""
        if self.process is None:
            return None
        self.resume()
        self.process.send_signal(self.STOP)
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)


class FreshServer(Process):
    """`dicehall serve` with these flags, on a new embedded store or `store`, started as a person would."""

    def __init__(self, *flags, store=None, database=None, env=None, port=None):
        super().__init__(port)
        self.flags = [str(flag) for flag in flags]
        self.database = database and str(database)
        self.store = str(store or self.folder / "dicehall.db")
        self.env = env or {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"

    def __exit__(self, kind, *error):
        self.stop()
        output = self.output if self.process else ""
        self._folder.cleanup()
        assert kind or "Traceback" not in output, output

    def arguments(self):
        where = ["--port", str(self.port), "--store", self.store]
        where += ["--database", self.database] if self.database else []
        return ["serve", *where, *self.flags]

    def command(self):
        return [sys.executable, "-m", "dicehall_server", *self.arguments()]

    def answers(self):
        try:
            with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=5)) as connection:
                connection.request("GET", "/healthz")
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


class Server(FreshServer):
    """The same, forked, which costs a tenth as much.

    `clock` is a MovedClock, and `alteration` is called in the new process before it serves.
    """

    def __init__(self, *flags, clock=None, alteration=None, **options):
        super().__init__(*flags, **options)
        self.clock, self.alteration = clock, alteration

    def spawn(self, output, env):
        return Forked(self.arguments(), self.folder, output, env, self.clock, self.alteration)


class RedisServer(Process):
    """A redis-server with AOF on. Further flags are Redis's own."""

    def __init__(self, *flags, port=None, program="redis-server"):
        super().__init__(port)
        self.program = program
        self.flags = [str(flag) for flag in flags]
        self.url = f"redis://127.0.0.1:{self.port}"
        self._databases = itertools.count(1)

    def command(self):
        usual = ["--bind", "127.0.0.1", "--save", "", "--appendonly", "yes", "--databases", "512"]
        return [self.program, "--port", str(self.port), *usual, *self.flags]

    def new_database(self):
        """The URL of an empty database."""
        return f"{self.url}/{next(self._databases)}"

    def client(self, database=0):
        return redis.Redis.from_url(f"{self.url}/{database}", socket_timeout=5)

    def answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False
