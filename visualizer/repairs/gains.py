"""What each repair gains. The truth comes in only here, to score counts that are already mended."""

from dataclasses import dataclass

import numpy as np

from visualizer import progress
from visualizer.errors import InputError
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.counts import compact
from visualizer.repairs.methods import NONE, REPAIRS, PublishedCounts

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


@dataclass(frozen=True)
class RepairTrials:
    """`repairs` has the best first, and "none" among them. `default` is the one that the file alone calls for."""

    repairs: tuple[Repair, ...]
    default: str
    segments: int
    estimated: bool = False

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


def published_counts(run: ScoredRun, max_records: int) -> PublishedCounts:
    present = run.truth.grid >= 0
    if present.all():
        cube = run.counts.reshape(*present.shape, -1)
    else:
        cube = np.zeros((*present.shape, run.counts.shape[1]), run.counts.dtype)
        cube[present] = run.counts
    return PublishedCounts(cube, present, max_records / run.epsilon if run.epsilon else None)


def repaired_counts(run: ScoredRun, repair: str, max_records: int) -> Array:
    published = published_counts(run, max_records)
    if repair not in (NONE, *REPAIRS) or not published.can_take(repair):
        raise InputError(f"That repair does not apply to {run.title}. Choose one that Assess lists.")
    return compact(published.repaired(repair)[published.present])


def try_repairs(run: ScoredRun, max_records: int) -> RepairTrials:
    """Score each repair. A large run is tried on its first part, and the other parts are taken to gain as much."""
    published, repairs = published_counts(run, max_records), [Repair(NONE, run.mean, run.total_ratio)]
    if not published.parts:
        return RepairTrials(tuple(repairs), NONE, run.maximum)
    regions = published.parts[0]
    present = published.present[regions]
    rows = run.truth.grid[regions][present]
    true, score, total = run.truth.counts[rows], run.segments.score[rows], run.segments.submission_total[rows].sum()
    reach = published.present[np.concatenate(published.parts)].sum() / run.maximum
    for name in progress.steps([name for name in REPAIRS if published.can_take(name)], "Trying repairs"):
        mended = published.repaired_part(name, regions)
        after = score_segments(true, mended.reshape(true.shape) if present.all() else mended[present], run.parameters)
        ratio = run.total_ratio and float(run.total_ratio * after.submission_total.sum() / total)
        repairs.append(Repair(name, float(np.clip(run.mean + reach * (after.score - score).mean(), 0, 1)), ratio))
    repairs.sort(key=lambda repair: -repair.mean)
    return RepairTrials(tuple(repairs), published.default, run.maximum, len(published.parts) > 1)
