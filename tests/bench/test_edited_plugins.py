"""Saved results of a plug-in are reused only while all the code that it uses is the same."""

import subprocess
import sys
from pathlib import Path

import pytest

import visualizer as sw
from visualizer.mechanisms.own_code import code_hash

CELLS = {
    "body": "def mine(counts, epsilon): return counts + EDIT",
    "global": "SHIFT = EDIT\ndef mine(counts, epsilon): return [count + SHIFT for count in counts]",
    "array": "import numpy as np\nSHIFT = np.array([EDIT])\ndef mine(counts, epsilon): return counts + SHIFT",
    "helper": "def shift(n): return shift(n - 1) if n else EDIT\ndef mine(counts, epsilon): return counts + shift(1)",
    "cached": "import functools\n@functools.cache\ndef shift(): return EDIT\ndef mine(c, e): return c + shift()",
    "default": "def mine(counts, epsilon, *, shift=EDIT): return counts + shift",
    "closure": "def make(shift): return lambda counts, epsilon: counts + shift\nmine = make(EDIT)",
    "partial": "import functools\nmine = functools.partial(lambda c, e, shift: c + shift, shift=EDIT)",
    "method": "class Mine:\n    def __call__(self, counts, epsilon): return counts + EDIT\nmine = Mine()",
    "property": "class A:\n    @property\n    def shift(self): return EDIT\ndef mine(c, e): return c + A().shift",
    "field": "import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: int\n    def f(s, c, e): return c + s.n\n"
    "mine = A(EDIT).f",
    "library": "import numpy as np\nfrom scipy.stats import laplace\nRNG = np.random.default_rng()\n"
    "def mine(c, e): return np.add(c, laplace.rvs(EDIT, random_state=RNG))",
}


def typed(cell, edit):
    scope = {"__name__": "__main__"}
    exec(cell.replace("EDIT", str(edit)), scope)
    return scope["mine"]


def run(plugin):
    results = sw.bench_ranges("bell", plugin, domain=8, scale=100, trials=2, workers=1, output="out.json")
    return next(row for row in results.rows if ":" in row["algorithm"]), results


@pytest.mark.parametrize("cell", CELLS)
def test_the_hash_follows_what_the_function_uses(cell):
    first, same, edited = (code_hash(typed(CELLS[cell], edit)) for edit in (0, 0, 1))
    assert first == same != edited


def test_the_hash_is_the_same_in_another_process(write):
    write("steady.py", "KINDS = {'a', 'b', 'c', 'd'}\ndef mine(c, e): return c + len(KINDS) + ('x' in {'x', 'y', 'z'})")
    script = "import steady, visualizer.mechanisms.own_code as own; print(own.code_hash(steady.mine))"
    assert len({subprocess.check_output([sys.executable, "-c", script]) for _ in range(2)}) == 1


def test_a_function_edited_in_a_notebook_is_run_again(write):
    (old, _), (new, results) = (run(typed(CELLS["helper"], edit)) for edit in (0, 1))
    assert old["mean_error"] == 0 < new["mean_error"]
    assert [row["losses"] for row in results.superseded] == [old["losses"]] and "__main__:mine" in results.notices[0]
    assert run(typed(CELLS["helper"], 1))[0] == new


def test_a_named_plugin_is_what_its_files_hold_now(write):
    write("edited_plugin.py", "from edited_helper import SHIFT\ndef mine(counts, epsilon): return counts + SHIFT")
    write("edited_helper.py", "SHIFT = 0")
    old, _ = run("edited_plugin:mine")
    Path("edited_helper.py").write_text("SHIFT = 1")
    new, _ = run("edited_plugin:mine")
    assert old["mean_error"] == 0 < new["mean_error"] and old["revision"] != new["revision"]
