import itertools
from dataclasses import replace

import pytest

from rules import players
from rules.core.books import FIRM, Bacterium
from rules.core.clock import HOUR
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.players import Standing
from tests.rules.making import DEFAULTS, net, player

GENES = itertools.repeat("GENE")


@pytest.mark.parametrize(
    ("dishes", "room"), [((3, 3), False), ((3, 2), True), ((), False), ((4,), False)]
)
def test_p1_a_dish_has_room_below_capacity(dishes, room):
    assert player(1, dishes=dishes).has_room(DEFAULTS) is room


def test_p3_joining_gives_the_starting_holdings():
    changes = players.join(Person(1, "P1"), DEFAULTS, GENES, forgotten=False)
    assert net(changes)[1] == 10
    assert net(changes, resource="Wealth")[1] == 100
    assert [dish.label for dish in changes.dishes] == ["A", "B"]
    assert [move.target.dish for move in changes.moves] == ["A", "B"]


@pytest.mark.parametrize(("dishes", "expected"), [(2, "ABABAB"), (0, "")])
def test_p3_only_as_many_bacteria_as_fit(dishes, expected):
    settings = replace(DEFAULTS, starting_dishes=dishes, starting_bacteria=100)
    changes = players.join(Person(1, "P1"), settings, GENES, forgotten=False)
    assert "".join(move.target.dish for move in changes.moves) == expected


@pytest.mark.parametrize(
    ("dishes", "expected"),
    [
        ({"A": 2, "B": 1, "C": 1}, "B"),  # the worked example
        ({"10": 0, "2": 0}, "2"),
        ({"B": 0, "a": 0}, "a"),
        ({"X10": 0, "x9": 0}, "x9"),
        ({"A": 0, "7": 0}, "7"),
    ],
)
def test_p4_transfer_takes_the_emptiest_dish_then_the_lowest_label(dishes, expected):
    changes = players.transfer(Bacterium(1, "X"), FIRM, player(1, dishes=dishes))
    assert changes.moves[0].target.dish == expected


@pytest.mark.parametrize("standing", [Standing.SELF_IDLED, Standing.FIRM_IDLED, Standing.SUSPENDED])
def test_p5_an_idle_player_cannot_act(standing):
    with pytest.raises(Refusal, match="idle"):
        players.check_active(player(1, standing=standing))


def test_p6_only_who_idled_themselves_waits():
    players.check_return(player(1, standing=Standing.FIRM_IDLED, idled_at=0), DEFAULTS, 0)
    waiting = player(1, standing=Standing.SELF_IDLED, idled_at=0)
    players.check_return(waiting, DEFAULTS, 96 * HOUR)
    with pytest.raises(Refusal, match="wait 4 days"):
        players.check_return(waiting, DEFAULTS, 96 * HOUR - 1)


def test_d3_payday_pays_the_active_and_fills_only_what_has_room():
    table = [player(1), player(2, dishes=(3, 3)), player(3, standing=Standing.FIRM_IDLED)]
    changes = players.payday(table, DEFAULTS, GENES)
    assert net(changes) == {1: 3, 2: 3, "firm": -6}
    assert net(changes, resource="Wealth") == {1: 20, 2: 20, "firm": -40}
    assert [move.target.number for move in changes.moves] == [1]
