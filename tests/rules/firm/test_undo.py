"""The reverse of an action (D5)."""

import pytest

from rules.core.books import Bacterium, rename
from rules.core.refusal import Refusal
from rules.firm import undo
from tests.rules.making import DEFAULTS, player


def test_a_rename_is_undone_only_while_the_bacterium_still_has_that_name():
    holder, old = {1: player(1)}, Bacterium(100, "OLD")  # it is called GENE now
    (back,) = undo.reverse(rename(old, "GENE", 1), holder, DEFAULTS).renames
    assert back.name == "OLD"
    with pytest.raises(Refusal, match="has since been renamed"):
        undo.reverse(rename(old, "REX", 1), holder, DEFAULTS)
