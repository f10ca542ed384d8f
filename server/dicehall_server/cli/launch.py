"""Runs the application under uvicorn, after checking all that could stop it from starting."""

import asyncio
import contextlib
import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import uvicorn
from starlette.applications import Starlette
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from dicehall_server.accounts.conversion import LastingData
from dicehall_server.app import build_app
from dicehall_server.cli.banner import print_banner
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.runtime.files import file_limit, raise_file_limit
from dicehall_server.runtime.logs import log_config
from dicehall_server.settings import Settings
from dicehall_server.sockets.http_protocol import BoundedHttp
from dicehall_server.sockets.native import NativeSocket
from dicehall_server.storage.live.address import is_url
from dicehall_server.storage.opening import open_storage

log = logging.getLogger(__name__)

BACKLOG = 4096
SHUTDOWN_SECONDS = 3


class CannotStart(Exception):
    """The message is one line for the operator."""


def launch(settings: Settings, clock: Clock) -> None:
    if settings.workers > 1 and not is_url(settings.store_address):
        raise CannotStart("More than one worker needs Redis: add --store redis://HOST:6379.")
    if settings.page and not (settings.page_folder / "index.html").is_file():
        raise CannotStart(f"--page {settings.page} holds no index.html.")
    with _bind(settings) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        config = _config(settings, clock)
        try:
            for warning in asyncio.run(_check_store(settings)):
                log.warning(warning)
        except CannotOpen as error:
            raise CannotStart(str(error)) from None
        raise_file_limit()
        if file_limit() <= settings.max_address_sockets + settings.max_address_connections:
            log.warning(
                "Only %d files can be open, which one address could use up. Raise it with `ulimit -n`",
                file_limit(),
            )
        if settings.workers > 1:
            with tempfile.TemporaryDirectory(prefix="dicehall-metrics-") as folder:
                os.environ[metrics.SHARED_FOLDER] = folder
                _run_workers(config, listener, settings)
        else:
            _run_alone(config, listener, settings)


def _run_workers(config: uvicorn.Config, listener: socket.socket, settings: Settings) -> None:
    class Supervisor(Multiprocess):
        def init_processes(self) -> None:
            super().init_processes()
            self.processes[0].wait_until_ready(config.timeout_worker_healthcheck)
            print_banner(settings)

    supervisor = Supervisor(config, [listener])
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise CannotStart("A worker could not start, as logged above.")


def _run_alone(config: uvicorn.Config, listener: socket.socket, settings: Settings) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            # The address is printed only once it answers.
            await super().startup(sockets)
            print_banner(settings)

    # After a clean shutdown uvicorn raises the signal again, which would make it look like a crash.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _bind(settings: Settings) -> socket.socket:
    """Uvicorn listens once it can serve. Until then a proxy is refused, and tries another server at once."""
    six = ":" in settings.host
    try:
        with contextlib.ExitStack() as on_failure:
            listener = on_failure.enter_context(socket.socket(socket.AF_INET6 if six else socket.AF_INET))
            if os.name == "posix":  # Elsewhere, this lets two servers share a port.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if six:
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, settings.host != "::")
            listener.bind((settings.host, settings.port))
            on_failure.pop_all()
            return listener
    except (OSError, TypeError) as error:
        where = f"{settings.host} port {settings.port}"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(
                f"Cannot listen on {where}: it is already in use. Choose another --port."
            ) from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CannotStart(f"Cannot listen on {where}: {reason}.") from None


async def _check_store(settings: Settings) -> list[str]:
    """Gives the store's warnings, or raises CannotOpen."""
    async with open_storage(settings, Clock(), LastingData()) as storage:
        return await storage.store.warnings()


def _config(settings: Settings, clock: Clock) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_tuned_app, settings, clock),
        factory=True,
        workers=settings.workers,
        lifespan="on",
        http=BoundedHttp,
        ws=NativeSocket if settings.sockets == "native" else "websockets-sansio",
        ws_max_size=settings.max_message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=settings.ping_seconds,
        ws_ping_timeout=settings.ping_seconds,
        backlog=BACKLOG,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
        proxy_headers=False,
        server_header=False,
        # Paths hold room codes and the ids of private matches.
        access_log=False,
        log_config=log_config(settings),
    )


def _tuned_app(settings: Settings, clock: Clock) -> Starlette:
    if settings.workers > 1:
        _prepare_worker(settings)
    app = build_app(settings, clock)
    # A full collection walks every socket and room while play waits. Play itself makes no cycles.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    return app


def _prepare_worker(settings: Settings) -> None:
    def follow_supervisor() -> None:
        """If it is killed, its workers stop too, and leave the port free for its successor."""
        if supervisor := multiprocessing.parent_process():
            supervisor.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_supervisor, daemon=True).start()
    try:
        # This thread's event loop is already running.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, _check_store(settings)).result()
    except CannotOpen as error:
        # A worker that exits is replaced. One whose start-up fails makes uvicorn stop all the others.
        log.warning("%s", error)
        time.sleep(1)
        sys.exit(1)
