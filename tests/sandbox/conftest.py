from contextlib import ExitStack

import pytest

from tests.support import browser


@pytest.fixture(scope="module")
def _launched():
    """Not for the session: while Playwright is open, no async test can run."""
    with browser.chromium() as chromium:
        yield chromium


@pytest.fixture
def chromium(need, request):
    """One for all of a file's tests."""
    need(browser.CHROMIUM, "Chromium")
    return request.getfixturevalue("_launched")


@pytest.fixture
def visit(chromium):
    """Starts a sandbox with these flags, and opens it in Chromium."""
    with ExitStack() as stack:

        def visit(*flags, size=browser.DESKTOP):
            url = stack.enter_context(browser.serving(*flags))
            return stack.enter_context(browser.visiting(chromium, url, size))

        yield visit
