from tests.server.conftest import site, timed

__all__ = ["site", "timed"]
