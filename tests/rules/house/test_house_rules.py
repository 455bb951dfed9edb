import pytest

from rules.core.refusal import Refusal
from rules.house.house_rules import LABEL_JOINT, LABEL_REFUSED, HouseRule, named, readiness

RULES = [HouseRule("Shop", "Buy."), HouseRule("Shop · Cap", "Buy a cap.", cooldown_hours=2)]


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_found_by_its_name_and_by_either_label(rule):
    usable = LABEL_JOINT.join([rule.name, str(readiness(rule)), "+1 Agar"])
    refused = f"{rule.name}{LABEL_JOINT}+1 Agar{LABEL_REFUSED}You are idle."
    assert [named(typed, RULES) for typed in (rule.name, usable, refused)] == [rule] * 3


@pytest.mark.parametrize("typed", ["Shop · Hat", "Shop · Hat · Red"])
def test_a_longer_name_is_not_taken_for_a_label(typed):
    with pytest.raises(Refusal, match="no house rule"):
        named(typed, RULES)
