"""What scripts/setup, scripts/build-page, scripts/serve and scripts/serve.cmd do, on any system.

It runs before anything is installed, so it uses the standard library alone.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PAGE = ROOT / "server/dicehall_server/page"
WEB = ROOT / "clients/web"


def setup(extra: str = "") -> None:
    stamp = VENV / f".installed-{extra or 'serve'}"
    wanted = sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    usable = PYTHON.exists() and not subprocess.run([*pip, "--version"], capture_output=True).returncode
    if not usable and subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    print("Installing Dicehall's Python packages into .venv. This takes about a minute, once.", flush=True)
    project = f".[{extra}]" if extra else "."
    # Compiling every module would take most of the time, and few of them are ever imported.
    install = ["install", "--quiet", "--no-compile", "--constraint", "constraints.txt"]
    _run(ROOT, *pip, *install, "--editable", project, "deno")
    stamp.write_text(wanted.hexdigest())


def build_page(folder: str = "") -> None:
    out = Path(folder).resolve() if folder else PAGE
    out.mkdir(parents=True, exist_ok=True)
    held = {each.name for each in out.iterdir()}
    if held and not held & {"index.html", "assets", "service-worker.js"}:
        sys.exit(f"build-page: {out} holds something other than a built page, and building would empty it")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    os.environ.setdefault("DICEHALL_PYTHON", str(PYTHON) if PYTHON.exists() else sys.executable)
    _run(WEB, "deno", "install", "--frozen", "--quiet")
    _run(WEB, "deno", "task", "--quiet", "build", "--outDir", str(out), "--logLevel", "warn")


def serve(*flags: str) -> None:
    setup()
    if _page_is_stale():
        print("Building the page.", flush=True)
        build_page()
    command = [str(PROGRAMS / "dicehall"), "serve", *flags]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches both, and the server needs its time to stop.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def _page_is_stale() -> bool:
    """The page carries the engine, for offline play."""
    if not (PAGE / "index.html").exists():
        return True
    built = (PAGE / "index.html").stat().st_mtime
    for source in (WEB, ROOT / "engine"):
        for folder, folders, files in os.walk(source):
            folders[:] = set(folders) - {"node_modules", "__pycache__"}
            if any(Path(folder, name).lstat().st_mtime > built for name in files):
                return True
    return False


def _run(folder: Path, *command: str) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


if __name__ == "__main__":
    steps: dict[str, Callable[..., None]] = {"setup": setup, "build-page": build_page, "serve": serve}
    steps[sys.argv[1]](*sys.argv[2:])
