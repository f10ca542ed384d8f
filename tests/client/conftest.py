import pytest

from tests.harness import Server


@pytest.fixture(scope="module")
def server():
    with Server("--bot-delay", 0, "--exempt-address", "127.0.0.1") as server:
        yield server
