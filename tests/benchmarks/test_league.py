"""The league's figures come from a model, which must be the real game."""

import pytest

from benchmarks.league import checked, model, report, trials
from benchmarks.league.trials import Estimate


async def test_the_model_plays_a_season_exactly_as_the_engine_does(tmp_path):
    seats = await checked.check(tmp_path / "game.db", trials.MIXED["alts"], 0, goal_days="5")
    assert sum(seat.score for seat in seats) > 0


async def test_a_model_with_a_wrong_rule_is_found_out(tmp_path, monkeypatch):
    monkeypatch.setattr(model.Season, "royalty", lambda *_: 99)
    with pytest.raises(checked.Differs):
        await checked.check(tmp_path / "game.db", trials.MIXED["alts"], 0, goal_days="3")


def test_a_share_of_wins_has_the_usual_margin():
    found = trials.ratio([(1, 1)] * 100 + [(0, 1)] * 300)
    assert found == pytest.approx((0.25, 1.96 * (0.25 * 0.75 / 399) ** 0.5))


@pytest.mark.parametrize(
    ("value", "words"), [(0.2, "met"), (0.24, "too close to tell"), (0.3, "MISSED")]
)
def test_a_target_is_judged_with_the_margin(value, words):
    trial = next(one for one in trials.TARGETS if one.name == "wins_with_three_alts")
    assert report.verdict(trial, Estimate(value, 0.03)) == f"at most 0.25: {words}"
