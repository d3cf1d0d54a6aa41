from itertools import product

import numpy as np
import pytest
from scipy.stats import nbinom

from visualizer.mechanisms.posteriors import Posteriors
from visualizer.mechanisms.smoothing import _spread, posterior_means


def summed_over_every_count(observed, mean, shape, scale):
    counts = np.arange(7000)
    logs = nbinom.logpmf(counts, shape, shape / (shape + mean)) - np.abs(observed - counts) / scale
    return np.average(counts, weights=np.exp(logs - logs.max()))


def means(cases, scale):
    observed, mean, shape = np.array(cases, float).T
    shapes, kind = np.unique(shape, return_inverse=True)
    return Posteriors(observed, mean, kind, shapes, scale).means()


def test_a_count_far_from_its_prior():
    assert means([(150, 8, 5)], 20) == pytest.approx([9.2], abs=0.05)
    noisy, expected = np.array([[150.0], [3.0]]), np.full((2, 1), 8.0)
    noise, seen = 2 * 20**2, np.array([[True], [False]])
    exact = summed_over_every_count(150, 8, 1 / _spread((noisy[0] - 8) ** 2, expected[0], noise, np.sum), 20)
    assert posterior_means(noisy, expected, noise, seen).ravel() == pytest.approx([exact, 8], rel=0.01)


@pytest.mark.parametrize("scale", [0.2, 2, 5, 20, 100])
def test_means_are_close_to_the_full_sum(scale):
    cases = list(product([-60, 0, 7.4, 40, 150, 900, 4000], [0.01, 1, 8, 60, 1000], [0.3, 1, 5, 100]))
    exact = [summed_over_every_count(*case, scale) for case in cases]
    assert means(cases, scale) == pytest.approx(exact, rel=0.03, abs=0.05)
    # With this many cells, most weights come from a table.
    assert means(cases * 10, scale)[: len(cases)] == pytest.approx(means(cases, scale), rel=1e-9)
