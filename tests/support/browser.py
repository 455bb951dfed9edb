"""Plays the sandbox in Chromium. `python -m tests.support.browser` remakes the README's pictures."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.process import ROOT, WHITEMARKET

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Sandbox:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    def idle(self):
        """The page drops a click that comes while its last action is under way."""
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
        )

    def command(self, name, /, **options):
        """An option's value is typed, or None to pick the first suggestion."""
        page = self.page
        self.idle()
        page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        page.locator(".command-entry", has=page.get_by_text(f"/{name}", exact=True)).click()
        for option, value in options.items():
            field = page.locator(f"input[data-option={option}]")
            if value is None:
                field.fill("#")
                page.locator(".command-suggestion-label").first.click()
            else:
                field.fill(str(value))
            self.idle()
        page.locator("#send-message").click()

    def press(self, label):
        self.idle()
        self.channel.get_by_role("button", name=label, exact=True).first.click()

    def shows(self, words):
        expect(self.channel).to_contain_text(words, timeout=20_000)

    def become(self, name):
        self.idle()
        self.page.locator("#viewer-picker").select_option(label=name)


@contextmanager
def sandbox(*flags, height=1120):
    command = [WHITEMARKET, "sandbox", "--no-browser", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": 900, "height": height})
                page.goto(url)
                page.locator("#messages-toggle[aria-expanded=true]").click()  # hide the index
                yield Sandbox(page)
        finally:
            process.terminate()
    assert process.returncode == 0


def play(pictures: Path):
    """List, bid by button, raise by form, skip time, and see both results."""
    with sandbox() as game:
        page = game.page
        game.shows("Player Three: My Bid is 10")
        game.idle()
        page.locator("#channel-layout").screenshot(path=pictures / "cards.png")

        game.press("Bid")
        game.shows("You are a Bidder on Entry #1")
        game.shows("Bidders (2)")

        game.press("Raise")
        total = page.locator("#modal-root input")
        expect(total).to_have_value("11")
        total.fill("40")
        page.locator("#modal-root").get_by_role("button", name="Submit").click()
        game.shows("Player One: My Bid is 40")

        game.command("market list", bacterium=None, price=5)
        game.shows("Market Entry #2")

        game.command("skip")
        game.shows("Bidding is closed.")
        game.shows("Of a Bid of 40, they paid 25 Wealth and got 15 back.")
        game.shows("Entry #1 is sold")
        game.shows("Entry #2 is unsold")
        game.idle()
        page.locator("#channel-timeline").evaluate("list => list.scrollTop = list.scrollHeight")
        page.locator("#channel-layout").screenshot(path=pictures / "results.png")

        game.press("Open the next")
        game.shows("[Opportunity] #2")


if __name__ == "__main__":
    play(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images")
