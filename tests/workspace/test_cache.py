"""The cache counts what a result adds to memory, and not what the dataset holds anyway."""

from types import SimpleNamespace

import pandas as pd

import visualizer as sw
from visualizer.workspace.cache import Cache


def test_a_result_that_points_at_the_counts_pushes_nothing_out():
    table = pd.DataFrame(1, pd.Index([f"r{at}" for at in range(100)], name="region"), [f"t{at}" for at in range(100)])
    (run,) = sw.score(table.reset_index(), table.reset_index()).runs
    cache = Cache(most_bytes=5000)
    cache.get(("first",), lambda: "kept")
    cache.get(("pointing", run), lambda: [run.truth.counts, run.counts])
    assert cache.has(("first",))
    cache.get(("copying", run), run.counts.copy)
    assert not cache.has(("first",))


def test_a_result_may_fill_in_its_parts_while_it_is_weighed():
    """Another panel's thread has the result by then, and its cached properties add to it."""
    result = SimpleNamespace()

    class ReadMeanwhile:
        @property
        def __dict__(self):
            result.later = 1
            return {}

    result.first, result.second = ReadMeanwhile(), 2
    assert Cache().get(("key",), lambda: result) is result
