"""How often margins cover real counts, with simulated noise."""

import pytest

from benchmarks.margins import CITIES, coverage, true_cube

# Published counts of 0 have a margin of 1, which nearly always holds.
SMALL_COUNTS = [("counts", "0"), ("counts", "all")]


@pytest.fixture(scope="module")
def cubes(real):
    return {city: true_cube(real, city) for city in CITIES}


@pytest.mark.parametrize(
    ("city", "epsilon", "releases", "classes"),
    [("Baltimore", 1, 3, 14), ("Baltimore", 10, 1, 14), ("Vancouver", 1, 4, 8), ("Vancouver", 10, 4, 8)],
)
def test_adaptive_covers_nine_in_ten_of_every_size(cubes, city, epsilon, releases, classes):
    """A mean over releases where one is not enough: a region's errors move together, so a class can stray by chance."""
    shares = coverage(cubes[city], "adaptive", epsilon, range(1000, 1000 + releases)).mean(axis=1)
    assert len(shares) >= classes
    assert shares.min() >= 0.85, shares
    assert shares.drop(SMALL_COUNTS).max() <= 0.97, shares
