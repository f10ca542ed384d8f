"""Runs `dicehall` in a fork of a process that has done the imports, which are most of a start's cost."""

import contextlib
import multiprocessing
import os
import subprocess

from tests.harness.clock import MovedClock

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.harness.preloaded"])


def _run(arguments, folder, output, env, clock, alteration):
    from dicehall_server.cli import main

    descriptor = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    if alteration:
        alteration()
    main(arguments, "dicehall", obj=clock and MovedClock(clock))


class Forked(_context.Process):
    """As much of Popen as the harness uses. `alteration` is called in the new process first."""

    def __init__(self, arguments, folder, output, env, clock=None, alteration=None):
        output.touch()
        super().__init__(target=_run, args=(arguments, folder, output, env, clock and clock.path, alteration))
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired("dicehall", timeout)
        return self.exitcode

    def send_signal(self, number):
        if self.exitcode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)
