from tests.support import browser


def test_both_mechanisms_are_played_to_the_end_in_chromium(need, tmp_path):
    need(browser.CHROMIUM, "Chromium")
    browser.play(tmp_path)
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["cards.png", "results.png"]
