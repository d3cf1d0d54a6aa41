"""A plug-in that never returns is stopped, and costs the others nothing."""

import re
import time

import pytest

import visualizer as sw


def test_a_plugin_that_never_returns_is_stopped_once(tmp_path):
    calls = tmp_path / "calls"

    def stuck(counts, epsilon):
        with calls.open("a") as log:
            log.write("x")
        # Compiled code that keeps the interpreter to itself, so nothing written in Python could interrupt it.
        re.fullmatch("(a+)+b", "a" * 99)

    def steady(counts, epsilon):
        """Its calls pass the limit together, but no single one does."""
        time.sleep(0.12 if epsilon == 1 else 0)
        return counts

    results = sw.bench_ranges(
        "bell", [stuck, steady], epsilon=[1, 2, 3], scale=100, domain=8, trials=10, workers=1, time_limit=2
    )
    assert len(results.measured) == 9 and calls.read_text() == "x"
    assert [row["epsilon"] for row in results.failures] == [1, 2, 3]
    assert all("stuck" in row["algorithm"] and "time limit of 2 s" in row["error"] for row in results.failures)


@pytest.mark.parametrize("limit", ["0", "nan"])
def test_a_senseless_limit_is_refused(cli, limit):
    result = cli("bench", "ranges", "--data", "bell", "--time-limit", limit)
    assert result.code == 2 and "--time-limit must be a number" in result.err
