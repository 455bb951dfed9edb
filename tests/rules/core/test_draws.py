import hashlib
import random
from collections import Counter

import pytest

from rules.core import draws

SEEDS = [random.Random(number).randbytes(32).hex() for number in range(30_000)]
# The chi-squared values that a fair die passes 999 times in 1,000, by its number of sides.
CRITICAL = {2: 10.83, 3: 13.82, 6: 20.52, 7: 22.46, 15: 36.12}


def is_uniform(outcomes, sides):
    counts = Counter(outcomes)
    expected = counts.total() / sides
    spread = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == sides and spread < CRITICAL[sides]


@pytest.mark.parametrize("bidders", [2, 3, 7])
def test_the_buyer_is_uniform(bidders):
    assert is_uniform((draws.draw_buyer(seed, bidders).face for seed in SEEDS), bidders)


def test_the_rewards_are_uniform():
    drawn = [draws.draw_rewards(seed, ["Fame", "Savvy", "Influence"], 15).rewards for seed in SEEDS]
    assert is_uniform(map(len, drawn), 2)
    assert is_uniform((tuple(one) for one in drawn if len(one) == 1), 3)
    assert is_uniform((tuple(one) for one in drawn if len(one) == 2), 6)
    assert is_uniform((reward for one in drawn for reward in one.values()), 15)


def test_the_check_would_notice_a_loaded_die():
    assert not is_uniform((min(draws.draw_buyer(seed, 20).face % 7, 6) for seed in SEEDS), 7)


def test_a_digest_that_would_favour_low_faces_is_thrown_again():
    sides = 2**255 + 1  # about half of all digests are unfair to this die
    first = {
        seed: int(hashlib.sha256(f"{seed}:1:0".encode()).hexdigest(), 16) for seed in SEEDS[:40]
    }
    rethrown = [seed for seed in first if int(draws.roll(seed, 1, sides).digest, 16) != first[seed]]
    assert rethrown
    assert rethrown == [seed for seed in first if first[seed] >= sides]
