from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import opportunities
from rules.core.clock import HOUR
from rules.core.refusal import Refusal
from tests.rules.making import DEFAULTS, SEED, net, player


def bid(*totals, settings=DEFAULTS, wealth=100, now=0):
    """Players 1, 2, 3... each raise once."""
    opportunity, steps = opportunities.open_next(None, SEED, settings, 0), []
    for number, total in enumerate(totals, start=1):
        opportunity, changes = opportunities.raise_bid(
            opportunity, player(number, wealth=wealth), total, settings, now
        )
        steps.append(changes)
    return opportunity, steps


@given(
    seed=st.binary(min_size=32, max_size=32),
    count=st.integers(1, 12),
    tension=st.integers(1, 10**6),
)
def test_o1_one_or_two_different_resources_each_within_three_times_tension(seed, count, tension):
    settings = replace(DEFAULTS, resources=tuple("ABCDEFGHIJKL"[:count]), tension=tension)
    rewards = opportunities.open_next(None, seed.hex(), settings, 0).rewards
    assert 1 <= len(rewards) <= min(2, count)
    assert set(rewards) <= set(settings.resources)
    assert all(1 <= reward <= 3 * tension for reward in rewards.values())


def test_o1_only_while_none_is_open_and_the_next_starts_at_0():
    first, _ = bid(5)
    with pytest.raises(Refusal, match="still open"):
        opportunities.open_next(first, SEED, DEFAULTS, 0)
    second = opportunities.open_next(opportunities.close(first, DEFAULTS)[0], SEED, DEFAULTS, 0)
    assert (second.number, second.bids) == (2, {})


def test_o3_worked_example_one_wealth_always_stays():
    with pytest.raises(Refusal, match="from 1 to 99"):
        bid(100)
    assert bid(99)[0].highest == 99


@pytest.mark.parametrize("second", [30, 29])
def test_o3_a_bid_must_be_the_unique_highest(second):
    with pytest.raises(Refusal, match="total from 31 to 99"):
        bid(30, second)


def test_o3_a_raise_moves_only_the_difference():
    opportunity, _ = bid(30, 40)
    _, changes = opportunities.raise_bid(opportunity, player(1, wealth=70), 99, DEFAULTS, 0)
    assert net(changes, resource="Wealth")[1] == -69


def test_o3_the_leader_may_raise_unless_self_raise_is_off():
    opportunity, _ = bid(30)
    assert opportunities.raise_bid(opportunity, player(1), 31, DEFAULTS, 0)[0].highest == 31
    with pytest.raises(Refusal, match="self_raise"):
        opportunities.raise_bid(opportunity, player(1), 31, replace(DEFAULTS, self_raise=False), 0)


def test_o4_and_o5_with_no_bid_there_is_no_purchaser_and_nothing_moves():
    opportunity, changes = opportunities.close(bid()[0], DEFAULTS)
    assert (opportunity.purchaser, len(changes)) == (None, 0)


@pytest.mark.parametrize(
    ("totals", "wealth"), [((30, 40), [100, 70]), ((30, 80), [100, 35]), ((12,), [100])]
)
def test_o5_worked_examples(totals, wealth):
    opportunity, steps = bid(*totals)
    _, closing = opportunities.close(opportunity, DEFAULTS)
    change = net(*steps, closing, resource="Wealth")
    assert [100 + change.get(number + 1, 0) for number in range(len(totals))] == wealth
    for resource, reward in opportunity.rewards.items():
        assert net(closing, resource=resource) == {len(totals): reward, "firm": -reward}


def test_o5_the_cap_is_tension_as_it_stands_at_the_close():
    assert bid(30, 80)[0].rebate(replace(DEFAULTS, tension=10)) == 30


@pytest.mark.parametrize(("raised_at", "closes_at"), [(40, 64), (10, 48)])
def test_o5_worked_example_of_the_closing_time(raised_at, closes_at):
    opportunity, _ = bid(5, now=raised_at * HOUR)
    opportunities.check_due(opportunity, closes_at * HOUR)
    with pytest.raises(Refusal, match="cannot be closed until"):
        opportunities.check_due(opportunity, closes_at * HOUR - 1)


def test_p5_returning_a_bid_is_a_change_of_bid():
    opportunity, changes = opportunities.return_bid(bid(30, 40)[0], player(2).person, 47 * HOUR)
    assert (opportunity.purchaser.number, opportunity.closes_at) == (1, 71 * HOUR)
    assert net(changes, resource="Wealth")[2] == 40


@given(
    totals=st.lists(st.integers(1, 10**9), unique=True, max_size=8).map(sorted),
    tension=st.integers(1, 10**6),
)
def test_only_the_purchaser_pays_and_the_escrow_ends_empty(totals, tension):
    settings = replace(DEFAULTS, tension=tension)
    opportunity, steps = bid(*totals, settings=settings, wealth=10**9 + 1)
    second, highest = [0, 0, *totals][-2:]
    paid = max(second, highest - 3 * tension)
    change = net(*steps, opportunities.close(opportunity, settings)[1], resource="Wealth")
    assert change == ({len(totals): -paid, "firm": paid} if paid else {})
    assert net(*steps, opportunities.cancel(opportunity)[1], resource="Wealth") == {}


@pytest.mark.parametrize(("now", "reminded"), [(24 * HOUR, True), (24 * HOUR + 1, False)])
def test_t3_a_raise_calls_for_a_new_reminder_only_if_it_moves_the_closing_time(now, reminded):
    opportunity = replace(bid()[0], reminded=True)
    raised, _ = opportunities.raise_bid(opportunity, player(1), 5, DEFAULTS, now)
    assert (raised.closes_at, raised.reminded) == (now + 24 * HOUR, reminded)
