"""Flip each comparison and branch of some modules, one at a time, and list the flips that no test notices.

    python -m tests.mutate visualizer/assessment/verdicts.py [FILE[::function]...] -- tests/analysis [PYTEST ARGUMENTS]

No file is changed: the modules are imported with a switch at each place. The tests run once, to learn which of them
reach which switch. Then each switch is thrown in a forked process, which runs only those tests, the quickest first.
Code that runs only on import, or only in another process (as under the browser tests), counts as not reached.
"""

import ast
import builtins
import copy
import functools
import gc
import os
import signal
import sys
import tempfile
import time
from importlib.machinery import SourceFileLoader
from multiprocessing import forkserver
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

OPPOSITES = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
EXTREMES = {"min": "max", "max": "min", "argmin": "argmax", "argmax": "argmin"}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


class Switches(ast.NodeTransformer):
    """Rewrites each place that can be flipped as `flipped if is_flipped(number) else usual`."""

    def __init__(self, name, functions, places):
        self.name, self.functions, self.places, self.wanted = name, functions, places, "" in functions

    def switch(self, kind, text, usual, flipped):
        if not self.wanted:
            return usual
        self.places.append(f"{self.name}:{usual.lineno}: {kind} {text[:100]}")
        asked = ast.Call(ast.Name("is_flipped", ast.Load()), [ast.Constant(len(self.places) - 1)], [])
        return ast.copy_location(ast.IfExp(asked, flipped, usual), usual)

    def visit_FunctionDef(self, node):
        outside = self.wanted
        self.wanted = outside or node.name in self.functions
        self.generic_visit(node)
        self.wanted = outside
        return node

    def visit_ClassDef(self, node):
        return self.visit_FunctionDef(node)

    def visit_Compare(self, node):
        text, result = ast.unparse(node), self.generic_visit(node)
        for at, operator in enumerate(node.ops):
            if opposite := OPPOSITES.get(type(operator)):
                operators = [*node.ops[:at], opposite(), *node.ops[at + 1 :]]
                result = self.switch("reverse", text, result, changed(node, ops=operators))
        return result

    def visit_If(self, node):
        text = ast.unparse(node.test)
        reversible = isinstance(node.test, ast.Compare) and type(node.test.ops[0]) in OPPOSITES
        self.generic_visit(node)
        if text != "TYPE_CHECKING" and not reversible:
            node.test = self.switch("negate", text, node.test, ast.UnaryOp(ast.Not(), node.test))
        return node

    def visit_IfExp(self, node):
        return self.visit_If(node)

    def visit_Call(self, node):
        field = "id" if isinstance(node.func, ast.Name) else "attr"
        name = getattr(node.func, field, None)
        # With two arguments and no key, min and max only clamp a number.
        if name not in EXTREMES or not (name.startswith("arg") or node.keywords):
            return self.generic_visit(node)
        text = ast.unparse(node)
        self.generic_visit(node)
        return self.switch("swap", text, node, changed(node, func=changed(node.func, **{field: EXTREMES[name]})))


def install_switches(targets):
    """Makes the targets import with switches, and describes each switch."""
    functions, places, codes, usual = {}, [], {}, SourceFileLoader.get_code
    for name, _, function in (target.partition("::") for target in targets):
        functions.setdefault(name, set()).add(function)
    for name, wanted in functions.items():
        path = Path(name).resolve()
        tree = Switches(name, wanted, places).visit(ast.parse(path.read_text("utf-8")))
        codes[path] = compile(ast.fix_missing_locations(tree), path, "exec")
    SourceFileLoader.get_code = lambda loader, name: codes.get(Path(loader.path)) or usual(loader, name)
    return places


def first_failure(tests):
    for test, following in zip(tests, [*tests[1:], None], strict=True):
        reports = runtestprotocol(test, log=False, nextitem=following)
        if failure := next((report for report in reports if report.failed), None):
            return failure
    return None


class Flipper:
    """A pytest plug-in that takes over the running of the tests."""

    def __init__(self, places):
        self.places, self.flipped, self.reached, self.by_fixture = places, None, set(), {}

    def is_flipped(self, number):
        self.reached.add(number)
        return number == self.flipped

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        """What a shared fixture reaches counts for every test that uses it."""
        before, self.reached = self.reached, set()
        try:
            return (yield)
        finally:
            self.by_fixture[fixturedef.argname], self.reached = self.reached, before | self.reached

    def survey(self, tests):
        """For each test: its seconds, and the switches that it reaches."""
        found = {}
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            self.reached, started = set(), time.monotonic()
            for report in runtestprotocol(test, log=False, nextitem=following):
                if report.failed:
                    pytest.exit(f"{test.nodeid} fails before any flip:\n{report.longreprtext}", 2)
            shared = (self.by_fixture.get(name, ()) for name in test.fixturenames)
            found[test] = time.monotonic() - started, self.reached.union(*shared)
        return found

    def outcome(self, number, tests, seconds):
        if child := os.fork():
            status = os.waitpid(child, 0)[1]
            return "hung or crashed" if os.WIFSIGNALED(status) else "noticed" if status else "survived"
        signal.alarm(round(5 * seconds) + 10)
        self.flipped, failed = number, True
        try:
            failed = first_failure(tests) is not None
        finally:
            os._exit(failed)

    def pytest_runtestloop(self, session):
        if session.testsfailed or not session.items:
            return True
        found = self.survey(session.items)
        for cache in gc.get_objects():
            if type(cache) is type(functools.cache(len)) and str(cache.__module__).startswith("visualizer"):
                cache.cache_clear()
        gc.freeze()
        # Only the process that started the fork server can use it, so each flip's process starts its own.
        forkserver._forkserver._stop()
        used = [test for test in found if found[test][1]]
        if used and self.outcome(None, used, sum(found[test][0] for test in used)) != "survived":
            pytest.exit("The tests fail when they are run again with no flip.", 2)
        outcomes = []
        for number, place in enumerate(self.places):
            tests = sorted((test for test in found if number in found[test][1]), key=lambda test: found[test][0])
            seconds = sum(found[test][0] for test in tests)
            outcomes.append(self.outcome(number, tests, seconds) if tests else "not reached")
            print(f"{outcomes[-1]}: {place}", flush=True)
        session.testsfailed = outcomes.count("survived") + outcomes.count("not reached")
        print(f"{len(outcomes)} flips, {session.testsfailed} survived or were not reached")
        return True


if __name__ == "__main__":
    split = sys.argv.index("--")
    flipper = Flipper(install_switches(sys.argv[1:split]))
    builtins.is_flipped = flipper.is_flipped
    with tempfile.TemporaryDirectory() as folder:
        options = ["-q", "--tb=line", "--assert=plain", "-p", "no:cacheprovider", f"--basetemp={folder}"]
        sys.exit(pytest.main([*options, *sys.argv[split + 1 :]], plugins=[flipper]))
