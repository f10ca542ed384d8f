"""`dicehall admin`. Each module in `cli/admin` declares its subcommands with `subcommand`."""

import importlib
import pkgutil

from dicehall_server.cli import admin

for module in pkgutil.iter_modules(admin.__path__):
    importlib.import_module(f"{admin.__name__}.{module.name}")

command = admin.group
