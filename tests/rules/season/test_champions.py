from rules.season.champions import places, ranking
from rules.season.victory import Way, Won


def won(winners, scores):
    return Won(Way.DAYS, winners, leaders=list(scores), scores=list(scores.values()))


def test_equal_scores_share_a_place_and_a_score_of_0_has_none():
    assert places(won([1], {1: 9, 2: 5, 3: 5, 4: 2, 5: 0})) == {1: 1, 2: 2, 3: 2, 4: 4}


def test_all_who_reached_the_goal_together_are_first():
    assert places(won([1, 2], {2: 12, 1: 10, 3: 4})) == {1: 1, 2: 1, 3: 3}


def test_winners_beyond_the_ten_leaders_count():
    assert len(places(won(range(1, 13), dict.fromkeys(range(1, 11), 5)))) == 12


def test_a_win_beats_any_places_and_a_better_place_beats_any_lower_ones():
    seasons = [{1: 1, 2: 2, 5: 4, 6: 5}, {3: 1, 2: 2, 6: 5}, {4: 1, 2: 2, 3: 9}]
    assert [one[:2] for one in ranking(seasons)] == [(1, 3), (2, 1), (2, 4), (4, 2), (5, 5), (6, 6)]
