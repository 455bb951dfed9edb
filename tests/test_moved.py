"""The import paths of every release still work, and the source itself uses none that has moved."""

import ast
import importlib
import inspect
import pkgutil
import random
import re
import subprocess
import sys

import pytest

from moved import MOVED
from tests.support.process import ROOT
from tests.support.promised import LAYERS, promised


def released_names():
    """Each released module, with the promised names at its top level."""
    names = {module: set() for module in promised("modules.txt")}
    for line in promised("python.txt"):
        path = re.split(r"[( ]", line)[0]
        if path in names:
            names[path] |= set(line.split()[2:])
        else:
            module = max((one for one in names if path.startswith(f"{one}.")), key=len)
            names[module].add(path.removeprefix(f"{module}.").partition(".")[0])
    return names


NAMES = released_names()


def imports(style, module):
    """Python that imports the module in that style, and uses each of its promised names."""
    package, _, last = module.rpartition(".")
    names = sorted(NAMES[module])
    if style == "from a import b" and package:
        line, prefix = f"from {package} import {last}", f"{last}."
    elif style == "from a.b import c" and names:
        line, prefix = f"from {module} import {', '.join(names)}", ""
    elif style == "from a.b import *":
        line, prefix = f"from {module} import *", ""
    else:
        line, prefix = f"import {module}", f"{module}."
    return "\n".join([line, *(f"found['{module}:{name}'] = {prefix}{name}" for name in names)])


@pytest.mark.parametrize("order", ["forwards", "backwards", "shuffled"])
@pytest.mark.parametrize(
    "style", ["import a.b", "from a import b", "from a.b import c", "from a.b import *"]
)
def test_every_released_module_imports_in_a_new_process(style, order):
    modules = sorted(NAMES, reverse=order == "backwards")
    if order == "shuffled":
        random.Random(style).shuffle(modules)
    program = [
        "import pkgutil",
        "found = {}",
        *(f"exec({imports(style, module)!r}, dict(found=found))" for module in modules),
        "print([name for name in found if found[name] is not pkgutil.resolve_name(name)])",
    ]
    done = subprocess.run(
        [sys.executable, "-"], input="\n".join(program), cwd=ROOT, capture_output=True, text=True
    )
    assert (done.stderr, done.stdout) == ("", "[]\n")


def test_every_entry_leads_from_a_released_module_to_one_that_has_a_file():
    for old, new in MOVED.items():
        assert (old.rpartition(".")[0] if ":" in new else old) in NAMES
        for home in new.split():
            module, _, name = home.partition(":")
            assert vars(importlib.import_module(module)).get("__file__"), old
            assert not name or name in vars(sys.modules[module]), old


def test_an_old_name_has_only_one_meaning():
    """Two of a module's new homes may use one name for different things. Then it needs an entry."""
    for module in NAMES.keys() & MOVED.keys():
        homes = [vars(importlib.import_module(one)) for one in (module, *MOVED[module].split())]
        for name in NAMES[module]:
            found, old = getattr(sys.modules[module], name), f"{module}.{name}"
            assert not inspect.ismodule(found), old
            if old in MOVED:
                assert found is pkgutil.resolve_name(MOVED[old]), old
            else:
                assert all(home[name] is found for home in homes if name in home), old


def test_a_name_that_never_was_is_still_an_error():
    for line in ("import rules.nothing", "from rules.market import no", "from ui.text import no"):
        with pytest.raises(ImportError):
            exec(line, {})


def has_file(module):
    path = ROOT.joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__init__.py").exists()


def old_paths(source):
    """The imports in that Python which work only through `moved.py`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                package = getattr(node, "module", None)
                path = f"{package}.{alias.name}" if package else alias.name
                if has_file(path):
                    continue
                if path in MOVED or (
                    package in MOVED and alias.name not in vars(importlib.import_module(package))
                ):
                    yield path


def test_the_source_uses_no_old_path():
    folders = (*LAYERS, "sandbox", "benchmarks")
    for path in (*ROOT.glob("*.py"), *(p for one in folders for p in (ROOT / one).rglob("*.py"))):
        assert list(old_paths(path.read_text("utf-8"))) == [], path


@pytest.mark.parametrize(
    "line",
    [
        "import rules.books",
        "from rules import books",
        "from rules.books import pay",
        "from rules.market import Entry",
        "from actions.confirming import Rehearsal",
    ],
)
def test_an_old_path_would_be_found(line):
    assert list(old_paths(line))
