import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH
from visualizer.comparison.pair import on_same_types
from visualizer.comparison.result import compare_runs
from visualizer.examples.sample import sample_truth
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.mechanisms.privatizing import Privatizer


def runs_of(truth, mechanism, epsilons, seed):
    return score_submission(Privatizer(truth).submission(mechanism, epsilons, seed), sw.Parameters()).runs


@pytest.mark.parametrize("regions", [5, 30])
def test_two_seeds_of_one_algorithm_rarely_differ(regions):
    counts = pd.DataFrame(np.random.default_rng(0).poisson([60, 30, 8], (regions, 3)), columns=list("xyz")).assign(
        region=range(regions)
    )
    truth = sw.score(counts, counts).truth
    pairs = (
        [*runs_of(truth, "laplace", [4], seed), *runs_of(truth, "laplace", [4], seed + 1000)] for seed in range(150)
    )
    # At a level of 5%, more than 14 of 150 would happen less than once in a hundred.
    assert sum(compare_runs(truth, runs, 0).pair().different for runs in pairs) <= 14


@pytest.mark.parametrize("mechanism", ["laplace", "pooled", "shrinkage", "adaptive"])
def test_independent_runs_share_bias_but_not_noise(mechanism):
    truth = sample_truth()
    comparison = compare_runs(truth, [run for seed in (1, 2) for run in runs_of(truth, mechanism, [1, 10], seed)], 0)
    assert comparison.warnings == () and comparison.pair(0, 3).different


def test_the_gap_and_its_parts(cli, write):
    best, other = cli("compare", write("t.csv", TRUTH), write("noisy.csv", SUBMISSION), "t.csv", "--json").json[
        "ranking"
    ]
    against = other["against_best"]
    assert (best["submission"], against["wins"], against["losses"], against["ties"]) == ("t", 0, 3, 1)
    assert against["gap"] == pytest.approx(other["mean"] - 1) == pytest.approx(sum(against["by_component"].values()))
    assert against["by_component"]["bp"] == pytest.approx(-0.25 / 4)
    assert "nothing to compare" in cli("compare", "t.csv", "noisy.csv").err


def test_runs_with_different_extra_types_line_up():
    def table(**counts):
        return pd.DataFrame({"type": list(counts), "count": list(counts.values())})

    first, second = on_same_types(*sw.compare(table(x=9), table(x=9, y=1), table(x=9, z=5)).runs)
    assert first.truth.types.labels == ("x", "y", "z")
    assert (first.run.counts.tolist(), second.run.counts.tolist()) == ([[9, 1, 0]], [[9, 0, 5]])
