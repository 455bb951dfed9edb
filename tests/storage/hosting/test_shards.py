import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage.hosting.files import HostError
from storage.hosting.shards import ALL, Shards

SERVERS = [number << 22 for number in range(840)]  # one for each shard, at any count up to 8
SETS = st.integers(1, 8).flatmap(
    lambda count: st.builds(Shards.of, st.just(count), st.sets(st.integers(0, count - 1)))
)


def members(shards):
    return {one for one in SERVERS if one in shards}


@given(SETS, SETS)
def test_they_combine_as_the_sets_of_their_servers_do(one, other):
    assert members(one & other) == members(one) & members(other)
    assert members(one | other) == members(one) | members(other)
    assert members(one - other) == members(one) - members(other)
    assert (one == other, bool(one)) == (members(one) == members(other), bool(members(one)))


def test_they_are_named_in_their_lowest_terms():
    assert str(Shards.of(2, [0]) - Shards.of(3, [0])) == "shards 2,4 of 6"
    assert Shards.of(4, [1, 3]).flags == "--shards 1 --of 2"
    assert (str(Shards.of(3, range(3))), str(~ALL)) == ("every shard", "no shard")


def test_an_absurd_split_is_refused():
    with pytest.raises(HostError, match="999,000 ways"):
        Shards.of(1000, [1]) & Shards.of(999, [1])
