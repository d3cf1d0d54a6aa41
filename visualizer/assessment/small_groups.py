"""Types that are too small for the pies, and so may be far off in many regions at no cost to the score."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks, sum_consecutive_rows

FAR_OFF = 0.1
# Any noise puts a count of 3 far off, which would surprise nobody.
FEWEST_RECORDS, LEAST_ERROR = 10, 5
_FEWEST_REGIONS, _SHARE_OF_REGIONS = 3, 0.1
_NAMED = 2


class SmallGroup(NamedTuple):
    """A type that is over 10% off in `off` regions. In `hidden` of them it is too small to be a slice."""

    kind: int
    off: int
    hidden: int


@dataclass(frozen=True, eq=False)
class SmallGroups:
    """`types` counts such types, and the `examples` are the largest. `regions` is how many have segments."""

    code: ClassVar[str] = "small_groups"
    segments: Array
    types: int
    regions: int
    examples: tuple[SmallGroup, ...]


def find_small_groups(run: ScoredRun) -> SmallGroups | None:
    truth = run.truth
    tallies, regions = np.zeros((4, len(truth.types))), 0
    for true, published in _region_sums(run):
        errors = np.abs(published - true)
        off = _far_off(true, errors)
        hidden = off & ~slices(true, run.parameters.frequency_threshold)
        grave = hidden & (true >= FEWEST_RECORDS) & (errors >= LEAST_ERROR)
        tallies += [part.sum(axis=0) for part in (true, off, hidden, grave)]
        regions += len(true)
    records, regions_off, regions_hidden, regions_grave = tallies
    found = np.flatnonzero(regions_grave >= max(_FEWEST_REGIONS, _SHARE_OF_REGIONS * regions))
    if not len(found):
        return None
    largest = found[np.argsort(-records[found], kind="stable")][:_NAMED].tolist()
    examples = tuple(SmallGroup(kind, int(regions_off[kind]), int(regions_hidden[kind])) for kind in largest)
    return SmallGroups(_segments_behind(run, largest[0]), len(found), regions, examples)


def _far_off(true: Array, errors: Array) -> Array:
    """As `over_10` on Counts, where a count that is exactly 10% off must not pass by a rounding error."""
    return np.asarray((true > 0) & (errors > (FAR_OFF + 1e-11) * true))


def _region_sums(run: ScoredRun) -> Iterator[tuple[Array, Array]]:
    """The true and the published counts over all periods, for some whole regions at a time."""
    region_of = run.truth.region_of
    edges = np.unique(np.searchsorted(region_of, [region_of[rows.start] for rows in chunks(run.counts)]))
    for first, end in pairwise([*edges, len(region_of)]):
        starts = np.flatnonzero(np.diff(region_of[first:end], prepend=-1))
        yield (
            sum_consecutive_rows(run.truth.counts[first:end], starts),
            sum_consecutive_rows(run.counts[first:end], starts),
        )


def _segments_behind(run: ScoredRun, kind: int) -> Array:
    """Where the type's count is wrong, within the regions where it is far off. The largest error comes first."""
    region_of, true = run.truth.region_of, run.truth.counts[:, kind].astype(float)
    gaps = run.counts[:, kind] - true
    off = _far_off(np.bincount(region_of, true), np.abs(np.bincount(region_of, gaps)))
    found = np.flatnonzero(off[region_of] & (gaps != 0))
    return np.asarray(found[np.argsort(-np.abs(gaps[found]), kind="stable")])
