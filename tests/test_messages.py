"""Babel extracts every message that the bot can say, and nothing else. `./run messages` shows them."""

import ast
import re
import subprocess
import sys
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from tests.support.process import ROOT
from tests.test_words import sources

# The calls that take a message, and how many of their first arguments are one.
MARKED = {"N_": 1, "Refusal": 1, "Sentence": 1, "label": 1, "say": 1, "counted": 2, "plural": 2}
# What these are given is not said in a game: it is for the host, for Discord's menus or for code.
NOT_SAID = re.compile(
    r"log\.\w+|re\.\w+|(app_commands\.)?(describe|Group)|[\w.]+(Error|Lost|Permission)"
)
FOR_THE_HOST = re.compile(
    r"\w+/hosting|cogs/core/gateway|storage/(?!hosting/audit)|rules/house/step_text"
)


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def marked(tree):
    """Each literal that stands in its own call, with the plural that goes with it."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        words = call.args[: MARKED.get(name_of(call), 0)]
        if words and all(isinstance(one, ast.Constant) and one.value for one in words):
            yield words


def unmarked(tree):
    """The lines of prose that Babel would not see."""
    exempt = {one for words in marked(tree) for one in words}
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_code = isinstance(node, ast.Call) and NOT_SAID.fullmatch(ast.unparse(node.func))
        if is_docstring or is_code:
            exempt.update(ast.walk(node))
        elif isinstance(node, ast.Assert) and node.msg:
            exempt.update(ast.walk(node.msg))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in exempt:
            words = re.sub(r"\{[^}]*\}|`[^`]*`", "X", node.value)
            if re.search(r"[A-Za-z]{2}[,.:]? [a-zA-Z#]", words):
                yield node.lineno


def test_babel_extracts_just_the_messages_that_the_source_has(tmp_path):
    command = [sys.executable, "-m", "babel.messages.frontend", "--quiet", "extract", "."]
    options = ["--mapping-file", "pyproject.toml", "--output-file", tmp_path / "messages.pot"]
    subprocess.run([*command, *options], cwd=ROOT, check=True)
    template = (tmp_path / "messages.pot").read_bytes()
    extracted = {one.id[0] if one.pluralizable else one.id for one in read_po(BytesIO(template))}
    written = {words[0].value for _, tree in sources() for words in marked(tree)}
    assert (extracted - written - {""}, written - extracted) == (set(), set())


def test_no_prose_is_left_where_babel_cannot_see_it():
    said = ((name, tree) for name, tree in sources() if not FOR_THE_HOST.match(name))
    assert [f"{name}:{line}" for name, tree in said for line in unmarked(tree)] == []


@pytest.mark.parametrize(
    "source",
    [
        'say("It is on." if on else "It is off.")',
        'Refusal("That is too much.", "Give less.")',
        'WORDS = {1: "{who} has left."}',
        'Message(f"Entry #{number} has ended.")',
    ],
)
def test_the_check_finds_prose_that_is_not_marked(source):
    assert list(unmarked(ast.parse(source)))
