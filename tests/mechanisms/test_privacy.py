import numpy as np
import pytest
from scipy import stats

from tests.mechanisms.audit import audit
from visualizer.mechanisms.budget import Budget, Overspent
from visualizer.mechanisms.cube import Cube
from visualizer.mechanisms.histograms import ALGORITHMS
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.workloads import make_workload
from visualizer.model.counts import People

CASES = [(name, dimensions) for name, algorithm in ALGORITHMS.items() for dimensions in algorithm.dimensions]
DOMAINS = {1: [(2,), (7,), (16,), (45,)], 2: [(2, 2), (3, 5), (8, 8), (25, 14)]}


def histogram(counts):
    return Histogram(counts, make_workload("random-range:12", counts.shape, 0))


def cube(person, cell, shape=(3, 4, 3)):
    counts = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
    return Cube(
        counts, 5, np.array([0, 3]) if shape[1] > 3 else np.array([0]), People(person, cell), np.ones(shape[::2])
    )


@pytest.mark.parametrize(("name", "dimensions"), CASES)
def test_an_algorithm_pays_for_all_that_it_learns(name, dimensions):
    rng, losses = np.random.default_rng(1), []
    for domain in DOMAINS[dimensions]:
        for seed, epsilon in enumerate((0.1, 1, 1, 10)):
            counts = rng.poisson(rng.gamma(0.3, 10.0**seed, domain)).astype(float)
            neighbour = counts.copy()
            neighbour.flat[rng.integers(counts.size)] += 1
            losses.append(audit(ALGORITHMS[name].run, histogram(counts), histogram(neighbour), epsilon, seed) / epsilon)
    assert 0.3 < max(losses) <= 1 + 1e-6


@pytest.mark.parametrize("name", MECHANISMS)
def test_a_mechanism_pays_for_all_that_it_learns(name):
    rng, losses = np.random.default_rng(2), []
    for seed, epsilon in enumerate((0.1, 1, 3, 10, 100)):
        person, cell = np.repeat(np.arange(300), 3), (36 * rng.random(900) ** 3).astype(int)
        joined = cube(np.append(person, [300] * 5), np.append(cell, rng.integers(36, size=5)))
        losses.append(audit(MECHANISMS[name], cube(person, cell), joined, epsilon, seed) / epsilon)
    assert losses == pytest.approx([1] * 5)


LEAKY = {
    "too little noise": lambda data, budget: budget.laplace(data.counts, 0.25, budget.left),
    "the true total": lambda data, budget: budget.laplace(data.counts, 1, budget.left) * 0 + data.counts.sum(),
    "true zeros": lambda data, budget: budget.laplace(data.counts, 1, budget.left) * (data.counts > 0),
}


@pytest.mark.parametrize("leak", LEAKY)
def test_the_audit_catches_a_leak(leak):
    with pytest.raises(AssertionError, match=r"outside the budget|does not cover"):
        audit(LEAKY[leak], histogram(np.array([0.0, 3])), histogram(np.array([1.0, 3])), 1, 0)


def breach(run, one, other, draws):
    """Whether some event is surely more than e times likelier on one input than on the other, at epsilon 1."""
    rng = np.random.default_rng(3)
    outputs = [np.array([run(data, Budget(1, rng)).ravel() for _ in range(draws)]) for data in (one, other)]
    for summary in (lambda rows: rows[:, 0], lambda rows: rows.sum(axis=1)):
        values = [summary(rows).round(9) for rows in outputs]
        for cut in np.quantile(np.concatenate(values), [0.1, 0.3, 0.5, 0.7, 0.9]):
            above = np.array([(part > cut).sum() for part in values])
            for hits in (above, draws - above):
                low = stats.beta.ppf(1e-4, max(hits.max(), 1e-9), draws - hits.max() + 1)
                if low > np.e * stats.beta.isf(1e-4, hits.min() + 1, max(draws - hits.min(), 1e-9)):
                    return True
    return False


def neighbours(dimensions):
    counts = np.array([0.0, 3, 0, 1]).reshape((4,) if dimensions == 1 else (2, 2))
    return histogram(counts), histogram(counts + (np.arange(4) == 0).reshape(counts.shape))


@pytest.mark.parametrize(("name", "dimensions"), CASES)
def test_sampling_an_algorithm_finds_no_breach(name, dimensions):
    assert not breach(ALGORITHMS[name].run, *neighbours(dimensions), 400)


@pytest.mark.parametrize("name", MECHANISMS)
def test_sampling_a_mechanism_finds_no_breach(name):
    one, other = (cube(np.array([0, 1, *[2] * added]), np.array([1, 3, *[0] * added]), (1, 2, 2)) for added in (0, 5))
    assert not breach(MECHANISMS[name], one, other, 400)


@pytest.mark.parametrize("leak", LEAKY)
def test_sampling_catches_a_leak(leak):
    assert breach(LEAKY[leak], *neighbours(1), 400)


def test_the_budget_refuses_to_overspend():
    budget = Budget(1, np.random.default_rng(0))
    budget.laplace(np.zeros(2), 1, 0.7)
    with pytest.raises(Overspent):
        budget.choose(np.zeros(2), 1, 0.31)


def test_the_budget_draws_from_the_stated_distributions():
    budget = Budget(1e9, np.random.default_rng(0))
    assert stats.kstest(budget.laplace(np.zeros(5000), 3, 0.5), stats.laplace(0, 6).cdf).pvalue > 0.01
    chosen = budget.choose(np.tile([0, 2, np.inf], (5000, 1)), 1, 1)
    assert np.bincount(chosen, minlength=3) / 5000 == pytest.approx([0.731, 0.269, 0], abs=0.02)
    # Three cells, with the intervals 0-1, 0-2, 1-2, 1-3 and 2-3: three tilings, which cost 2, 1 and 4.
    intervals = np.array([0, 0, 1, 1, 2]), np.array([1, 2, 2, 3, 3]), np.array([1.0, 1, 1, 3, 0])
    tilings = [tuple(budget.choose_partition(*intervals, 1, 2)) for _ in range(4000)]
    weights = np.exp([-2, -1, -4])
    shares = [tilings.count(starts) / 4000 for starts in ((0, 1, 2), (0, 2), (0, 1))]
    assert shares == pytest.approx(weights / weights.sum(), abs=0.02)
