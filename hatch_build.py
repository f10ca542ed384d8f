"""Builds the browser page into the wheel and the sdist. Deno comes from PyPI, so this needs no Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from deno import find_deno_bin
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PAGE = Path("server/dicehall_server/page")
SOURCES = Path("clients/web")


class PageHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # An editable install serves the checkout's page, which scripts/build-page makes.
        if version == "editable":
            return
        # Only an unpacked sdist has PKG-INFO. A page lying in a checkout may be stale.
        if (root / "PKG-INFO").exists() and (root / PAGE / "index.html").exists():
            return
        self.app.display_info("Building the browser page")
        run_deno(root, "install", "--frozen", "--quiet")
        run_deno(root, "task", "--quiet", "build", "--logLevel", "warn")


def deno_program() -> str:
    try:
        return str(find_deno_bin())
    except FileNotFoundError:
        # pip installs build requirements under a prefix of their own, which it puts first on PATH.
        return shutil.which("deno") or "deno"


def run_deno(root: Path, *arguments: str) -> None:
    environment = os.environ | {"DICEHALL_PYTHON": sys.executable, "DENO_NO_UPDATE_CHECK": "1"}
    command = [deno_program(), *arguments]
    if subprocess.run(command, cwd=root / SOURCES, env=environment).returncode:
        raise RuntimeError(
            f"The browser page could not be built: `deno {' '.join(arguments)}` failed, as shown above. "
            "The first build fetches packages from the npm registry; NPM_CONFIG_REGISTRY names a mirror."
        )
