import pytest

from tests.browser.conftest import browser, page_dir, playwright  # noqa: F401
from tests.wasm.engines import shipped_worker


@pytest.fixture(scope="module")
def worker(browser, page_dir):  # noqa: F811
    with shipped_worker(browser, page_dir) as running:
        yield running
