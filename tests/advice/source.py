"""Every `Refusal(cause, step)` in the source, with each sentence that its step can be."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
_NOT_THE_BOT = ("tests", "benchmarks", "build")
_SENTENCES = {"N_": 1, "Sentence": 1, "counted": 2}  # how many of their arguments are words


class Advice(NamedTuple):
    """As the source has it, with the figures not filled in."""

    where: str  # the file and the function
    cause: str
    step: str

    def __str__(self):
        return f"{self.where}: {self.cause} {self.step}"

    def is_named_by(self, claim):
        """A claim is a part of the words, in which … stands for any others."""
        return re.search(".*".join(map(re.escape, claim.split(" … "))), str(self), re.DOTALL)


@cache
def modules():
    folders = [one.parent for one in ROOT.glob("*/__init__.py")]
    paths = [path for one in folders if one.name not in _NOT_THE_BOT for path in one.rglob("*.py")]
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
        for path in [*ROOT.glob("*.py"), *paths]
    }


def untried(trees, claims):
    """Each cause that no claim names, and each step that none does, after any of its causes."""
    homes = dict(_all_advice(trees))
    named = ([one for one in homes if one.is_named_by(claim)] for claim in claims)
    tried = [found[0] for found in named if len(found) == 1]  # a vague claim proves nothing
    causes, steps = {one[:2] for one in tried}, {(homes[one], one.step) for one in tried}
    return [
        str(one) for one in homes if one[:2] not in causes or (homes[one], one.step) not in steps
    ]


def _all_advice(trees):
    """Each Advice, with the function in which its step is written."""
    for path, tree in trees.items():
        for scope, call in _calls(tree, tree):
            if _name(call.func) == "Refusal" and len(call.args) > 1:
                where = f"{path} {getattr(scope, 'name', '<module>')}"
                for _, cause in _words(call.args[0], scope, tree, trees):
                    for home, step in _words(call.args[1], scope, tree, trees):
                        if step != "":
                            yield Advice(where, cause or "", step or ""), home if step else call


def _calls(node, scope):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield scope, child
        is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from _calls(child, child if is_function else scope)


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _words(node, scope, tree, trees):
    """The sentences that an expression can be, each with its function. None: it cannot be told."""
    parts = []
    match node:
        case ast.Constant(value=words):
            return [(scope, words or "")]
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.BoolOp() | ast.Dict():
            parts = node.values
        case ast.NamedExpr() | ast.Subscript():
            parts = [node.value]
        case ast.Name(id=name):
            parts = _assigned(name, ast.walk(scope)) or _assigned(name, tree.body)
        case ast.Call(func=ast.Attribute(attr="get", value=mapping)):
            parts = [mapping, *node.args[1:]]
        case ast.Call(func=ast.Attribute(attr="fromkeys")):
            parts = node.args[1:]
        case ast.Call() if _name(node.func) in _SENTENCES:
            parts = node.args[: _SENTENCES[_name(node.func)]]
        case ast.Call():
            found = _functions(_name(node.func), [tree])
            found = found or _functions(_name(node.func), _imported(tree, trees))
            return [
                said
                for function, home in found
                for one in ast.walk(function)
                if isinstance(one, ast.Return) and one.value
                for said in _words(one.value, function, home, trees)
            ] or [(scope, None)]
    return [said for one in parts for said in _words(one, scope, tree, trees)] or [(scope, None)]


def _imported(tree, trees):
    names = {
        name.replace(".", "/") + ".py"
        for one in tree.body
        if isinstance(one, ast.ImportFrom) and one.module
        for name in (one.module, *(f"{one.module}.{alias.name}" for alias in one.names))
    }
    return [trees[name] for name in sorted(names) if name in trees]


def _assigned(name, nodes):
    return [
        one.value
        for one in nodes
        if isinstance(one, ast.Assign | ast.AnnAssign | ast.NamedExpr)
        and name in map(_name, getattr(one, "targets", None) or [one.target])
    ]


def _functions(name, trees):
    return [
        (one, tree)
        for tree in trees
        for one in tree.body
        if isinstance(one, ast.FunctionDef) and one.name == name
    ]
