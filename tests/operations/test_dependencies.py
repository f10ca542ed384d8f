"""scripts/test-lowest runs these on the lowest versions too."""

import importlib
import pkgutil
import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement

import dicehall_server

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
NEEDED = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}


def bounds(name):
    return {each.operator for each in NEEDED[name].specifier}


def test_every_dependency_has_a_lowest_version_and_is_installed_within_its_bounds():
    for name, needed in NEEDED.items():
        assert ">=" in bounds(name), name
        assert (needed.marker and not needed.marker.evaluate()) or version(name) in needed.specifier


def test_libraries_whose_internals_are_used_have_a_highest_version():
    for name in ("click", "httptools", "redis", "starlette", "uvicorn", "websockets"):
        assert "<" in bounds(name), name


def test_every_module_can_be_imported():
    found = [each.name for each in pkgutil.walk_packages(dicehall_server.__path__, "dicehall_server.")]
    assert "dicehall_server.cli.launch" in found
    for name in found:
        if not name.endswith(("__main__", ".env")):
            importlib.import_module(name)
