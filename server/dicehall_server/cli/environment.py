"""Arguments and variables as shells, `.env` files and Kubernetes hand them over, for every command."""

import difflib
import os
import re
from dataclasses import fields

from dicehall_server import cleaning
from dicehall_server.settings import Settings

PREFIX = "DICEHALL_"

_FOR_DEVELOPERS = re.compile(r"DICEHALL_(TEST_\w+|DEV_SERVER|PYTHON)")
# Kubernetes describes each Service to every pod, and ours is likely to be named dicehall.
_SERVICE_LINK = re.compile(
    r"\w+_(SERVICE_HOST|SERVICE_PORT\w*|PORT_\d+_(TCP|UDP)\w*)=.*|\w+_PORT=(tcp|udp)://.*"
)


def clean_argument(argument: str) -> str:
    flag, equals, value = argument.partition("=")
    return flag + equals + _clean(value) if flag.startswith("--") else _clean(argument)


def clean_environment() -> list[str]:
    """Cleans our variables in place, and gives a warning for each that is no setting."""
    known = [PREFIX + each.name.upper() for each in fields(Settings)]
    warnings = []
    for name, value in sorted(os.environ.items()):
        if not name.upper().startswith(PREFIX) or _FOR_DEVELOPERS.fullmatch(name):
            continue
        if _SERVICE_LINK.fullmatch(f"{name}={value}"):
            del os.environ[name]
        elif name in known:
            os.environ[name] = _clean(value)
        else:
            meant = difflib.get_close_matches(name.upper(), known, 1, 0.85)
            hint = f" Did you mean {meant[0]}?" if meant else ""
            warnings.append(f"{name} is not a setting, and is ignored.{hint}")
    return warnings


def _clean(value: str) -> str:
    """A file that really has the odd name keeps it, since it may be a store that is full of matches."""
    return value if os.path.exists(value) else cleaning.setting(value)
