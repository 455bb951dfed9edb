import ast
import importlib
import pkgutil

import pytest

from rules.core.refusal import Refusal
from tests import advice
from tests.advice import source
from tests.advice.following import CLAIMS, hearing

SAMPLE = """
_FAR = {1: Sentence("Go far.")}

def way(near):
    return Sentence("Go near.") if near else _FAR.get(near, counted("Go once.", "Go often.", 2))

def rule(one):
    step = way(one)
    raise Refusal("Too big." if one else "Too small.", step)
    raise Refusal("Too late.", step)
    raise Refusal("Too soon.", one.step)
    raise Refusal("No step.")
"""
ALL = ["big … near", "small … far", "late … once", "late … often", "soon"]


def test_every_step_in_the_source_is_followed():
    for module in pkgutil.iter_modules(advice.__path__):  # also when this file is run alone
        importlib.import_module(f"{advice.__name__}.{module.name}")
    untried = source.untried(source.modules(), CLAIMS)
    assert not untried, "No scenario's claim names these, and these alone:\n" + "\n".join(untried)


@pytest.mark.parametrize(
    ("claims", "missing"),
    [
        (ALL, []),
        (ALL[:-1], ["a.py rule: Too soon. "]),
        ([*ALL[:3], "soon"], [f"a.py rule: Too {x}. Go often." for x in ("big", "small", "late")]),
        ([*ALL[:-1], "Too"], ["a.py rule: Too soon. "]),
    ],
)
def test_the_guard_names_what_is_untried(claims, missing):
    assert source.untried({"a.py": ast.parse(SAMPLE)}, claims) == missing


def test_a_claim_holds_only_if_its_refusal_is_told():
    with hearing("Too big. … Halve"):
        str(Refusal("Too big.", "Halve it."))
    with pytest.raises(AssertionError, match="Too big"), hearing("Too big. … Halve"):
        Refusal("Too big.", "Halve it.")


def test_a_refusal_within_another_is_told_only_if_its_step_is_passed_on():
    with hearing("Too big. … Halve"):
        inner = Refusal("Too big.", "Halve it.")
        str(Refusal("First: {cause}", inner.step, cause=inner.cause))
    with pytest.raises(AssertionError, match="Too big"), hearing("Too big. … Halve"):
        str(Refusal("First: {cause}", "Give up.", cause=inner.cause))
