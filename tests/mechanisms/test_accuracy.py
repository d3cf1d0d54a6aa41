import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.mechanisms.test_privacy import CASES, histogram
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms import ALGORITHMS
from visualizer.mechanisms.histograms.groups import least_squares, tree_over
from visualizer.mechanisms.histograms.hierarchies import best_branching
from visualizer.mechanisms.histograms.partitions import curve_order
from visualizer.mechanisms.workloads import make_workload


@pytest.mark.parametrize(("name", "dimensions"), CASES)
def test_a_huge_epsilon_gives_the_counts_back(name, dimensions):
    counts = np.random.default_rng(0).integers(0, 90, (37,) if dimensions == 1 else (13, 6)).astype(float)
    noisy = ALGORITHMS[name].run(histogram(counts), Budget(1e9, np.random.default_rng(0)))
    assert noisy.shape == counts.shape and noisy.sum() == pytest.approx(counts.sum())
    biased = name in ("uniform", "mwem", "mwem-star", "dpcube", "php")
    assert np.allclose(noisy, counts, atol=1e-3) != biased


def test_the_two_passes_are_least_squares():
    rng, parents = np.random.default_rng(0), tree_over((11,), 3)
    levels = [np.eye(11)]
    for parent in parents:
        levels.append(np.eye(parent.max() + 1)[parent].T @ levels[-1])
    weights, noisy = ([rng.random(len(level)) + 0.1 for level in levels] for _ in range(2))
    expected = np.linalg.lstsq(np.vstack(levels) * np.concatenate(weights)[:, None], np.concatenate(noisy))[0]
    assert least_squares(noisy, parents, weights) == pytest.approx(expected)


def test_branching():
    assert [best_branching(domain) for domain in ((1024,), (4096,), (64, 64))] == [32, 16, 8]


def test_the_hilbert_curve_steps_to_a_neighbour():
    assert (np.abs(np.diff(np.divmod(curve_order((16, 16)), 16))).sum(axis=0) == 1).all()


@pytest.mark.parametrize("name", ["prefix", "identity", "random-range:50"])
@pytest.mark.parametrize("domain", [(9,), (4, 7)])
def test_prefix_sums_answer_as_a_matrix_would(name, domain):
    workload, counts = make_workload(name, domain, 0), np.random.default_rng(0).random(domain)
    assert workload.answer(counts) == pytest.approx(workload.covers(np.arange(len(workload))) @ counts.ravel())


@pytest.fixture
def records():
    rng = np.random.default_rng(0)
    columns = {
        "region": rng.choice(["A", "B"], 6000, p=[0.8, 0.2]),
        "year": rng.choice([2019, 2020], 6000, p=[0.7, 0.3]),
    }
    kinds = rng.choice(["x", "y", "z"], 6000, p=[0.6, 0.3, 0.1])
    return pd.DataFrame(columns).assign(month=rng.integers(1, 13, 6000), type=kinds, who=np.arange(6000) // 10)


@pytest.mark.parametrize("mechanism", ["laplace", "pooled", "shrinkage", "capped", "public-prior", "adaptive"])
def test_each_mechanism_keeps_regions_years_and_types(records, mechanism):
    made = sw.privatize(
        records, mechanism, epsilon=1000, person="who", public_data=records[::2].assign(year=2010), seed=1
    )
    found = made.groupby(["region", "year"])[["x", "y", "z"]].sum().to_numpy()
    true = pd.crosstab([records.region, records.year], records.type).to_numpy()
    assert found == pytest.approx(true, abs=40 if mechanism == "public-prior" else 1)
    assert sw.score(records, made).mean > 0.75


@pytest.mark.parametrize(
    ("mechanism", "option"), [("capped", "person="), ("public-prior", "public_data="), ("x", "Choose from")]
)
def test_a_mechanism_that_cannot_run(records, mechanism, option):
    with pytest.raises(sw.InputError, match=option):
        sw.privatize(records, mechanism)


@pytest.mark.parametrize("mechanism", ["pooled", "shrinkage", "adaptive"])
@pytest.mark.parametrize("count", [0, 7])
def test_one_cell_or_no_records(mechanism, count):
    truth = pd.DataFrame({"region": ["A"], "type": ["x"], "count": [count]})
    for seed in range(10):
        assert (sw.privatize(truth, mechanism, seed=seed).x >= 0).all()


def test_adaptive_keeps_the_years_of_a_count_that_it_pools():
    truth = pd.DataFrame(
        [
            (region, year, month, count, 900)
            for region in range(40)
            for year, count in ((2019, 0), (2020, 12))
            for month in range(1, 13)
        ],
        columns=["region", "year", "month", "rare", "common"],
    )
    published = sw.privatize(truth, "adaptive", epsilon=1, seed=0, columns="rare,common")
    assert published.groupby("year").rare.mean().tolist() == pytest.approx([0, 12], abs=2.5)


@pytest.mark.parametrize(("options", "words"), [({"max_records": 9}, "600 of the people"), ({}, "own counts")])
def test_a_broken_assumption_gets_a_notice(records, options, words):
    with pytest.warns(sw.PrivacyWarning) as caught:
        sw.privatize(records, person="who", public_data=records, **options)
    assert any(words in str(warning.message) for warning in caught)
