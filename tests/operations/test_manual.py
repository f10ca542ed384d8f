"""The hosting pages say what the code does."""

import re
from dataclasses import fields
from pathlib import Path

from prometheus_client import REGISTRY

from dicehall_server.runtime import metrics
from dicehall_server.settings import Settings

ROOT = Path(__file__).parents[2]


def test_every_setting_is_listed_once_with_its_default():
    listed = re.findall(r"^\| `--([\w-]+)` \| (\S+) \| \S", (ROOT / "docs/settings.md").read_text(), re.M)
    real = [(each.name.replace("_", "-"), str(each.default or "none")) for each in fields(Settings)]
    assert sorted(listed) == sorted(real)


def test_every_metric_is_listed():
    pages = "".join((ROOT / "docs" / name).read_text() for name in ("hosting.md", "database.md"))
    listed = re.findall(r"`(dicehall_\w+?)(?:_total)?`", pages)
    real = {family.name for family in REGISTRY.collect() if family.name.startswith("dicehall_")}
    assert metrics.exposition() and set(listed) == real


def test_the_container_files_set_only_real_settings():
    text = "".join(
        (ROOT / name).read_text() for name in ("Dockerfile", "docker-compose.yml", "docs/hosting.md")
    )
    named = set(re.findall(r"DICEHALL_([A-Z_]+)", text))
    assert named and named <= {each.name.upper() for each in fields(Settings)}
