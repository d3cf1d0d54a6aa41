"""python -m benchmarks.margins [MECHANISM]...: how often a release's margins cover the truth, as a Markdown table."""

import argparse
import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pandas as pd

import visualizer as sw
from visualizer.mechanisms.budget import RecordingBudget, generator
from visualizer.mechanisms.maps import MECHANISMS, Cube
from visualizer.model.arrays import Array
from visualizer.model.counts import People
from visualizer.publishing.margins import Method, Published, with_margins

# A size class starts at each of these published values, and is reported if a release has this many values in it.
CLASSES, FEWEST = (0, 1, 3, 10, 30, 100, 300, 1000), 200
LARGE = 30
# The margins were tuned on the first two. The third, with one period and ages for types, was never used for that.
SOURCES: dict[str, tuple[str, dict[str, str]]] = {
    "Baltimore": ("baltimore/ground_truth.csv", {}),
    "Vancouver": ("vancouver/vancouver_crimes_2020.zip", {}),
    "Survey": ("acs/national2019.csv", {"region": "PUMA", "type": "AGEP"}),
}
CITIES, STATED_EPSILONS = ("Baltimore", "Vancouver"), (1, 10)


def true_cube(data: Path, source: str, max_records: int = 20) -> Cube:
    path, options = SOURCES[source]
    truth = sw.open(data / path, **options).truth  # type: ignore[arg-type]
    counts = np.zeros((*truth.grid.shape, len(truth.types)), np.int64)
    counts[truth.region_of, truth.period_of] = truth.counts
    return Cube(counts, max_records, np.array([0]))


def _simulated_people(cube: Cube, rng: np.random.Generator) -> People:
    """Residents of one region each, with a quarter of the most records on average."""
    cell = rng.permutation(np.repeat(np.arange(cube.counts.size), cube.counts.ravel()))
    cell = cell[np.argsort(cell // cube.counts[0].size, kind="stable")]
    held = np.minimum(rng.geometric(min(4 / cube.max_records, 1), len(cell)), cube.max_records)
    return People(np.searchsorted(held.cumsum(), np.arange(len(cell)), side="right"), cell)


def input_for(mechanism: str, cube: Cube) -> Cube:
    if mechanism == "capped":
        return replace(cube, people=_simulated_people(cube, generator(0, "people")))
    if mechanism == "public-prior":
        earlier, later = np.array_split(cube.counts, 2, axis=1)
        return replace(cube, counts=later, public=earlier.sum(axis=1))
    return cube


def simulated_release(cube: Cube, mechanism: str, epsilon: float, seed: int) -> Published:
    rng = generator(seed, mechanism, float(epsilon))
    budget = RecordingBudget(epsilon, rng)
    estimate = MECHANISMS[mechanism](cube, budget)
    method = Method(mechanism, epsilon, cube.max_records, cube.years, cube.public)
    return with_margins(estimate, method, rng, budget.measurements)


def _classes(truth: Array, published: Array, margins: Array) -> Iterator[tuple[str, int, float]]:
    covered = np.abs(truth - published.astype(float)) <= margins
    groups = {str(low): (low <= published) & (published < high) for low, high in pairwise((*CLASSES, np.inf))}
    for name, members in (groups | {"all": truth >= 0, "truly large": truth >= LARGE}).items():
        if members.any():
            yield name, members.sum(), covered[members].mean()


def coverage(cube: Cube, mechanism: str, epsilon: float, seeds: range) -> pd.DataFrame:
    """The share of true values within the margin: a column for each release, a row for each kind and size class."""
    cube, rows = input_for(mechanism, cube), []
    for seed in seeds:
        release = simulated_release(cube, mechanism, epsilon, seed)
        rows += [(seed, "counts", *row) for row in _classes(cube.counts, release.counts, release.margins)]
        rows += [(seed, "totals", *row) for row in _classes(cube.counts.sum(2), release.totals, release.total_margins)]
    frame = pd.DataFrame(rows, columns=["seed", "kind", "size", "members", "covered"])
    members = frame.groupby(["kind", "size"]).members.transform("sum") / len(seeds)
    return frame[members >= FEWEST].pivot(index=["kind", "size"], columns="seed", values="covered")


def _span(shares: "pd.Series[float]") -> str:
    return (
        "–".join(dict.fromkeys(f"{100 * share:.0f}" for share in (shares.min(), shares.max()))) if len(shares) else ""
    )


def table_row(shares: pd.DataFrame) -> list[str]:
    kind, size = (shares.index.get_level_values(level) for level in ("kind", "size"))
    means, is_class = shares.mean(axis=1), size != "truly large"
    return [
        _span(means[(kind == "counts") & is_class]),
        _span(means[(kind == "totals") & is_class]),
        f"{100 * shares[is_class].min().min():.0f}",
        _span(means[(kind == "counts") & ~is_class]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mechanisms", nargs="*", default=list(MECHANISMS), help="all by default")
    parser.add_argument("--data", type=Path, default=os.environ.get("SLICEWISE_REAL_DATA", "../shared/data"))
    parser.add_argument("--epsilon", type=float, nargs="+", default=STATED_EPSILONS)
    parser.add_argument("--max-records", type=int, default=20)
    parser.add_argument("--releases", type=int, default=5)
    arguments = parser.parse_args()
    cubes = {source: true_cube(arguments.data, source, arguments.max_records) for source in SOURCES}
    print(f"| Mechanism | Data | ε | Counts | Totals | Worst in one release | Counts truly {LARGE} or more |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for mechanism, source, epsilon in product(arguments.mechanisms, cubes, arguments.epsilon):
        # With one period there is no earlier half to be the public data.
        if mechanism != "public-prior" or source in CITIES:
            # Seeds below 100 were used in tuning.
            shares = coverage(cubes[source], mechanism, epsilon, range(100, 100 + arguments.releases))
            print("|", " | ".join([f"`{mechanism}`", source, f"{epsilon:g}", *table_row(shares)]), "|", flush=True)


if __name__ == "__main__":
    main()
