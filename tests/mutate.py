"""Flip each comparison and branch of some modules, one at a time, and list the flips that no test notices.

    python -m tests.mutate visualizer/analysis/verdicts.py [FILE[::function]...] -- tests/analysis [PYTEST ARGUMENTS]

No file is changed: each flip is made while the module is imported, in a forked process.
"""

import ast
import importlib
import os
import signal
import sys
import time
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

OPPOSITES = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
EXTREMES = {"min": "max", "max": "min", "argmin": "argmax", "argmax": "argmin"}
# Loaded once, before the forks, since they take longer than most tests.
LIBRARIES = "pandas scipy.stats pyarrow.csv plotly.graph_objects hypothesis playwright.sync_api dash geopandas"


def flips(tree, function):
    """For each flip: its node, a description, and a function that makes it in the tree."""
    scopes = [node for node in ast.walk(tree) if getattr(node, "name", None) == function] if function else [tree]
    for node in (node for scope in scopes for node in ast.walk(scope)):
        if isinstance(node, ast.Compare):
            for at, operator in enumerate(node.ops):
                if opposite := OPPOSITES.get(type(operator)):
                    yield node, "reverse", lambda node=node, at=at, new=opposite: node.ops.__setitem__(at, new())
        elif isinstance(node, ast.If | ast.IfExp) and ast.unparse(node.test) != "TYPE_CHECKING":
            if not (isinstance(node.test, ast.Compare) and type(node.test.ops[0]) in OPPOSITES):
                yield node.test, "negate", lambda node=node: setattr(node, "test", ast.UnaryOp(ast.Not(), node.test))
        elif isinstance(node, ast.Call):
            field = "id" if isinstance(node.func, ast.Name) else "attr"
            name = getattr(node.func, field, None)
            # With two arguments and no key, min and max only clamp a number.
            if name in EXTREMES and (name.startswith("arg") or node.keywords):
                yield node, "swap", lambda call=node.func, field=field, name=name: setattr(call, field, EXTREMES[name])


def tests_pass(path, tree, flip, arguments, seconds):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    signal.alarm(seconds)
    if flip:
        flip()
        quiet = os.open(os.devnull, os.O_WRONLY)
        os.dup2(quiet, 1)
        os.dup2(quiet, 2)
    code, usual = compile(ast.fix_missing_locations(tree), path, "exec"), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: code if Path(loader.path) == path else usual(loader, name)
    status = pytest.main(["-xq", "--tb=line", "--assert=plain", "-p", "no:cacheprovider", *arguments])
    sys.stdout.flush()
    return os._exit(status)


def main(targets, arguments):
    for library in LIBRARIES.split():
        importlib.import_module(library)
    started = time.monotonic()
    if not tests_pass(Path(__file__), ast.parse(""), None, arguments, 0):
        sys.exit("The tests fail before any flip.")
    seconds, made, survived = round(5 * (time.monotonic() - started)) + 10, 0, 0
    for name, _, function in (target.partition("::") for target in targets):
        tree = ast.parse(Path(name).read_text("utf-8"))
        for node, kind, flip in list(flips(tree, function)):
            made += 1
            if tests_pass(Path(name).resolve(), tree, flip, arguments, seconds):
                survived += 1
                print(f"{name}:{node.lineno}: survived: {kind} {ast.unparse(node)[:100]}", flush=True)
    print(f"{made} flips, {survived} survived")
    sys.exit(bool(survived))


if __name__ == "__main__":
    split = sys.argv.index("--")
    main(sys.argv[1:split], sys.argv[split + 1 :])
