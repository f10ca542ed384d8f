"""On the embedded store, and on two processes with Redis and PostgreSQL. Tests move the time."""

import pytest

from tests.harness import MovedClock
from tests.server.conftest import USUAL, running


@pytest.fixture(scope="module", params=["embedded", "redis"])
def site(request):
    with running(request, *USUAL, clock=MovedClock()) as site:
        yield site
