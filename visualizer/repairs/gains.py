"""What each repair gains. The truth comes in only here, to score counts that are already mended."""

from dataclasses import dataclass, field

import numpy as np

from visualizer import progress
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.counts import FinerCounts
from visualizer.model.regrouping import sum_cells
from visualizer.repairs.methods import NONE, REPAIRS, PublishedCounts
from visualizer.repairs.repaired_runs import as_published, published_counts

_LEAST_GAIN, _TOTAL_ERROR = 0.01, 0.25


@dataclass(frozen=True)
class Repair:
    """The run's mean score, and its total over the true one, after the repair of this name."""

    name: str
    mean: float
    total_ratio: float | None

    @property
    def total_error(self) -> float:
        """How far apart the published and the true total are, as a share of the larger."""
        ratio = 1 if self.total_ratio is None else self.total_ratio
        return 1 - (ratio if ratio <= 1 else 1 / ratio)


@dataclass(frozen=True, eq=False)
class TriedSegments:
    """The segments that repairs were tried on, with their scores `after` each. One stands for `weight` segments."""

    rows: Array
    weight: float
    after: dict[str, Components]


@dataclass(frozen=True)
class RepairTrials:
    """`repairs` has the best first, and "none" among them. `default` is the one that the file alone calls for."""

    repairs: tuple[Repair, ...]
    default: str
    segments: int
    estimated: bool = False
    tried: TriedSegments | None = field(default=None, repr=False)

    @property
    def best(self) -> Repair:
        """The best of the repairs that keep the total. Others can gain points just by emptying the file."""
        allowed = max(self.unrepaired.total_error, _TOTAL_ERROR) + _LEAST_GAIN
        return next(repair for repair in self.repairs if repair.total_error <= allowed)

    @property
    def unrepaired(self) -> Repair:
        return next(repair for repair in self.repairs if repair.name == NONE)

    @property
    def helps(self) -> bool:
        return self.best.mean >= self.unrepaired.mean + _LEAST_GAIN

    def points(self, repair: Repair) -> float:
        return (repair.mean - self.unrepaired.mean) * self.segments


def try_repairs(run: ScoredRun, max_records: int | None) -> RepairTrials:
    """Score each repair. A large run is tried on its first part, and the other parts are taken to gain as much."""
    published, repairs = published_counts(run.run, run.truth, max_records), [Repair(NONE, run.mean, run.total_ratio)]
    if not published.parts:
        return RepairTrials(tuple(repairs), NONE, run.maximum)
    own = as_published(run.run, run.truth)
    # A merged region draws on every part.
    parts = published.parts if len(own.grid) > len(run.truth.regions) else published.parts[:1]
    rows, reached = (np.unique(_segments(own, np.concatenate(some))) for some in (parts, published.parts))
    tried = TriedSegments(rows, len(reached) / len(rows), {})
    true, score, total = run.truth.counts[rows], run.segments.score[rows], run.segments.submission_total[rows].sum()
    for name in progress.steps([name for name in REPAIRS if published.can_take(name)], "Trying repairs"):
        mended = np.zeros(true.shape)
        for regions in parts:
            segments, sums = _repaired_sums(published, own, name, regions)
            mended[np.searchsorted(rows, segments)] += sums
        after = tried.after[name] = score_segments(true, mended, run.parameters)
        ratio = run.total_ratio and float(run.total_ratio * after.submission_total.sum() / total)
        mean = run.mean + tried.weight * (after.score - score).sum() / run.maximum
        repairs.append(Repair(name, float(np.clip(mean, 0, 1)), ratio))
    repairs.sort(key=lambda repair: -repair.mean)
    return RepairTrials(tuple(repairs), published.default, run.maximum, len(parts) < len(published.parts), tried)


def _segments(own: FinerCounts, regions: Array) -> Array:
    """The scored segment that each published one of these regions goes into."""
    grid = own.grid[regions]
    return np.asarray(own.segment_of[grid[grid >= 0]])


def _repaired_sums(published: PublishedCounts, own: FinerCounts, repair: str, regions: Array) -> tuple[Array, Array]:
    segments, segment_of = np.unique(_segments(own, regions), return_inverse=True)
    mended = published.repaired_part(repair, regions)[published.present[regions]]
    return segments, sum_cells(mended, segment_of, own.type_of)
