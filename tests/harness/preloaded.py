"""What every forked server finds done already."""

import gc
import importlib

from dicehall_engine import GAMES
from dicehall_engine.plugins import chances_of, sizes_of
from dicehall_server.moderation.name_filter import name_filter
from dicehall_server.settings import Settings

MODULES = (
    "alembic.command",
    "alembic.config",
    "anyio._backends._asyncio",
    "cryptography.hazmat.backends.openssl",
    "dicehall_server.cli.commands.serve",
    "dicehall_server.storage.live.redis.belonging",
    "dicehall_server.storage.live.redis.store",
    "psycopg",
    "tests.harness",
    "uvicorn.loops.uvloop",
)

for name in MODULES:
    importlib.import_module(name)
for game in GAMES.values():
    chances_of(game.start(sizes_of(game).default, {}, 0))
name_filter(Settings())
gc.freeze()
