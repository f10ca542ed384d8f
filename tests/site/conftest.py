from tests.moderation.conftest import site  # noqa: F401
