"""The page's own tests (`clients/web/tests`), which need no browser."""

import os
import subprocess
import sys

import pytest
from deno import find_deno_bin

from tests.browser.chromium import ROOT


@pytest.mark.timeout(600)
def test_the_logic_of_the_page():
    run = subprocess.run(
        [find_deno_bin(), "task", "--quiet", "test"],
        cwd=ROOT / "clients/web",
        env=os.environ | {"DICEHALL_PYTHON": sys.executable, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
