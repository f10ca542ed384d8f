"""`dicehall serve`, forked from a process that has done the imports: a restart then costs a tenth as much."""

import contextlib
import multiprocessing
import os
import subprocess

from tests.harness import Server

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        "alembic.command",
        "alembic.config",
        "dicehall_server.cli.commands.serve",
        "dicehall_server.storage.live.redis.store",
        "httptools",
        "numpy",
        "psycopg",
        "tests.faults.forked",
        "uvloop",
    ]
)


def _serve(arguments, output, alteration):
    from dicehall_server.cli.commands.serve import command

    descriptor = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
    for name in [name for name in os.environ if name.startswith("DICEHALL_")]:
        del os.environ[name]
    if alteration:
        alteration()
    command(arguments)


class _Child(_context.Process):
    """As much of Popen as the harness uses."""

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired("dicehall serve", timeout)
        return self.exitcode

    def send_signal(self, number):
        if self.exitcode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)


class ForkedServer(Server):
    """`alteration` is called in the new process before it serves."""

    def __init__(self, *flags, alteration=None, **options):
        super().__init__(*flags, **options)
        self.alteration = alteration

    def start(self, wait=True):
        command, output = self.command(), self.folder / "output.log"
        output.touch()
        arguments = command[command.index("serve") + 1 :]
        self.process = _Child(target=_serve, args=(arguments, output, self.alteration))
        self.process.start()
        return self.wait_until_up() if wait else self
