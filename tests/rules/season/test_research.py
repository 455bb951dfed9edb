"""What a Bacterium is worth to a Target (G2)."""

from rules.season import research
from tests.rules.making import DEFAULTS


def test_only_a_to_z_match_a_target_though_other_letters_have_those_capitals():
    assert research.worth("si", "IST", DEFAULTS) == 8
    assert research.worth("\N{LATIN SMALL LETTER DOTLESS I}", "IST", DEFAULTS) == 0
