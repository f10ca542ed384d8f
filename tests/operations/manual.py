"""Runs the commands that docs/hosting.md gives."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def steps(heading):
    """Each block of commands under a heading."""
    section = (ROOT / "docs/hosting.md").read_text().split(f"# {heading}\n")[1].split("\n#")[0]
    return re.findall(r"(?:^    .+\n)+", section, re.M)


async def shell(commands, folder, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith("DICEHALL_")}
    env |= {"PATH": f"{Path(sys.executable).parent}:{env['PATH']}"}
    env |= {name: str(value) for name, value in variables.items()}
    ended = await asyncio.to_thread(
        subprocess.run,
        ["sh", "-ec", commands],
        cwd=folder,
        env=env,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
