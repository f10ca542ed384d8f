"""A PostgreSQL server of a test's own, from the system's package."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

import psycopg

from tests.harness.processes import Process


def postgres_program(name):
    """Debian keeps the server's programs off PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = installed[-1] if installed else shutil.which(name)
    assert found, f"The tests need PostgreSQL's {name}"
    return str(found)


class PostgresServer(Process):
    STOP = signal.SIGINT  # With SIGTERM it would wait for its clients.

    def __init__(self, port=None):
        super().__init__(port)
        self.url = f"postgresql://dicehall@127.0.0.1:{self.port}"
        self._databases = itertools.count(1)
        if os.geteuid() == 0:  # It refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        options = [
            "--username",
            "dicehall",
            "--auth",
            "trust",
            "--no-sync",
            "--encoding",
            "UTF8",
            "--no-locale",
        ]
        command = [postgres_program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        # Without fsync it still survives being killed, since the system keeps what was written.
        settings = (
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "fsync=off",
            "max_connections=200",
        )
        flags = [part for each in settings for part in ("-c", each)]
        return [postgres_program("postgres"), "-D", "data", "-p", str(self.port), *flags]

    def new_database(self):
        """The URL of an empty database."""
        name = f"test{next(self._databases)}"
        with self.client() as client:
            client.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"

    def client(self, name="postgres"):
        return psycopg.connect(f"{self.url}/{name}", autocommit=True, connect_timeout=10)

    def answers(self):
        try:
            self.client().close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        self.pause()
        self._signal_all(signal.SIGKILL)
        self.process.wait()
        # Its children are nobody's to wait for, and a successor refuses to start beside their traces.
        (self.folder / "data/postmaster.pid").unlink(missing_ok=True)

    def pause(self):
        super().pause()
        self._signal_all(signal.SIGSTOP)

    def resume(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        if self.process.poll() is not None:
            return
        listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True)
        pairs = (map(int, line.split()) for line in listed.stdout.splitlines())
        for pid in [pid for pid, parent in pairs if parent == self.pid] + [self.pid]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)
