"""How often margins cover real counts, with simulated noise."""

import re

import pytest

from benchmarks.margins import CITIES, coverage, table_row, true_cube
from tests.support import ROOT
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.publishing.margins_coverage import coverage_sentence

# Published counts of 0 have a margin of 1, which nearly always holds.
SMALL_COUNTS = [("counts", "0"), ("counts", "all")]


def stated_rows(mechanism):
    rows = re.findall(rf"^\| `{mechanism}` \|(.*\d.*)\|$", (ROOT / "docs/margins.md").read_text("utf-8"), re.MULTILINE)
    return [cells for row in rows if len(cells := [cell.strip() for cell in row.split("|")]) > 1]


def percentages(cells):
    return [int(number) for cell in cells for number in re.findall(r"\d+", cell)]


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


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_the_manuals_table_is_still_true(cubes, mechanism):
    """One quick row for each mechanism. If it fails, measure the whole table again."""
    stated = next(row[2:4] for row in stated_rows(mechanism) if row[:2] == ["Vancouver", "1"])
    measured = table_row(coverage(cubes["Vancouver"], mechanism, 1, range(100, 105)))
    assert percentages(measured[:2]) == pytest.approx(percentages(stated), abs=2)


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_a_release_states_the_tables_range(mechanism):
    stated = percentages(cell for row in stated_rows(mechanism) for cell in row[2:4])
    assert f"held {min(stated)}% to {max(stated)}%" in coverage_sentence(mechanism)
