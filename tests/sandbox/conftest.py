from contextlib import ExitStack

import pytest

from tests.support import browser


@pytest.fixture
def visit(need):
    """Starts a sandbox with these flags, and opens it in Chromium."""
    need(browser.CHROMIUM, "Chromium")
    with ExitStack() as stack:

        def visit(*flags, size=browser.DESKTOP):
            url = stack.enter_context(browser.serving(*flags))
            chromium = stack.enter_context(browser.chromium())
            return stack.enter_context(browser.visiting(chromium, url, size))

        yield visit
