"""What one simulated release of an option shows of its single counts: their ranges, errors and losses."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.ranges import with_ranges
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth

# A type is far off when its mean error is this share of its mean count.
_FAR_OFF = 0.5
# With fewer records, the share that a region or a type loses is mostly chance.
_FEWEST_RECORDS, _LOSERS_NAMED = 30, 3


class TypicalRange(NamedTuple):
    """A published count, with the two ends of its range."""

    published: int
    low: int
    high: int


class FarOff(NamedTuple):
    """A type's true count and its error, in an average segment."""

    name: str
    records: float
    error: float


@dataclass(frozen=True)
class Outlook:
    """How good an option's single counts were in its first trial. It tells of the data, so it is not for publishing.

    Attributes:
        typical_range: Of the counts that have records, the one whose range has the median width.
        typical_error: How far those counts were from the truth, on average.
        share_measured: The share of all counts that were measured by themselves.
        far_off: The types whose error is at least half of their count, the largest type first.
        share_cut: The share of the records that the limit on a person's records leaves out.
        regions_cut: The regions that lose the largest share to that limit, with each one's share.
        types_cut: The same for the types.
    """

    typical_range: TypicalRange
    typical_error: float
    share_measured: float
    far_off: tuple[FarOff, ...]
    share_cut: float
    regions_cut: dict[str, float]
    types_cut: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        parts = {"typical_range": self.typical_range._asdict(), "far_off": [kind._asdict() for kind in self.far_off]}
        return vars(self) | parts


def outlook_of(truth: GroundTruth, bounded: GroundTruth, published: Array, measured: Measurements) -> Outlook:
    """`bounded` is `truth` with each person cut down. `published` has the axes (regions, periods, types)."""
    counts, low, high = (values[truth.region_of, truth.period_of] for values in with_ranges(published, measured))
    errors, has_records = np.abs(counts - truth.counts.astype(np.float64)), truth.counts > 0
    by_width = np.lexsort((counts[has_records], (high - low)[has_records]))
    typical = np.flatnonzero(has_records)[by_width[len(by_width) // 2]]
    whole, kept = truth.by_region_and_type(), bounded.by_region_and_type()
    records, by_type = whole.sum(axis=0) / len(counts), errors.mean(axis=0)
    return Outlook(
        TypicalRange(*(int(values.flat[typical]) for values in (counts, low, high))),
        typical_error=float(errors[has_records].mean()),
        share_measured=float(measured.alone(published.shape).mean()),
        far_off=tuple(
            FarOff(truth.types.names[at], float(records[at]), float(by_type[at]))
            for at in np.argsort(-records, kind="stable")
            if by_type[at] >= _FAR_OFF * records[at] > 0
        ),
        share_cut=float(1 - kept.sum() / whole.sum()),
        regions_cut=_losers(truth.regions, whole.sum(axis=1), kept.sum(axis=1)),
        types_cut=_losers(truth.types, whole.sum(axis=0), kept.sum(axis=0)),
    )


def _losers(axis: Axis, whole: Array, kept: Array) -> dict[str, float]:
    lost = np.where(whole >= _FEWEST_RECORDS, (whole - kept) / np.maximum(whole, 1), 0)
    worst = np.argsort(-lost, kind="stable")[:_LOSERS_NAMED] if len(axis) > 1 else ()
    return {axis.names[at]: float(lost[at]) for at in worst if lost[at] > 0}
