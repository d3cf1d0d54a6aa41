"""Is a segment faithful and, if not, why not?"""

from dataclasses import dataclass, field

import numpy as np

from visualizer import defaults
from visualizer.measures.pie_chart.kernel import Components
from visualizer.model.arrays import Array
from visualizer.settings import checked_max_records, checked_number, checked_whole

KEYS = ("faithful", "total_off", "improvable", "fragile", "empty", "differs", "blank", "phantom")
FAITHFUL, TOTAL_OFF, IMPROVABLE, FRAGILE, EMPTY, DIFFERS, BLANK, PHANTOM = range(len(KEYS))


@dataclass(frozen=True)
class AssessmentSettings:
    """What counts as faithful. `max_records` sets the baseline's noise, and a repair's too if it was stated."""

    trust: float = defaults.TRUST
    total_tolerance: float = defaults.TOTAL_TOLERANCE
    max_records: int = defaults.MAX_RECORDS
    seed: int = defaults.SEED
    max_records_stated: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        checked_number("trust", self.trust, 0, 1)
        checked_number("total_tolerance", self.total_tolerance, 0)
        checked_max_records(self.max_records)
        checked_whole("seed", self.seed, 0)

    @property
    def stated_max_records(self) -> int | None:
        return self.max_records if self.max_records_stated else None


def pie_matches(segments: Components, settings: AssessmentSettings) -> Array:
    drawn = (segments.truth_slices > 0) & (segments.submission_slices > 0)
    # Scores hold to 1e-6, so an exact copy still reaches a trust level of 1.
    return np.asarray((segments.score >= settings.trust - 1e-6) & (segments.invented == 0) & drawn)


def total_is_close(segments: Components, settings: AssessmentSettings) -> Array:
    gap = np.abs(segments.submission_total - segments.truth_total)
    return np.asarray(gap <= (settings.total_tolerance + 1e-12) * segments.truth_total)


def is_faithful(segments: Components, settings: AssessmentSettings) -> Array:
    return np.asarray(pie_matches(segments, settings) & total_is_close(segments, settings))


def is_empty(segments: Components) -> Array:
    return np.asarray((segments.truth_total == 0) & (segments.submission_total == 0))


def judge(segments: Components, benchmark: Array | None, settings: AssessmentSettings) -> Array:
    """Give each segment its verdict, as a position in KEYS."""
    rest = DIFFERS if benchmark is None else np.where(benchmark >= settings.trust, IMPROVABLE, FRAGILE)
    blank = (segments.truth_total > 0) & (segments.truth_slices == 0)
    rules = {
        EMPTY: is_empty(segments),
        # Two samples of nothing always agree, which would pass for a stable pie.
        PHANTOM: segments.truth_total == 0,
        BLANK: blank,
        FAITHFUL: is_faithful(segments, settings),
        TOTAL_OFF: pie_matches(segments, settings),
    }
    return np.select(list(rules.values()), list(rules), rest).astype(np.int8)


def is_unfit(verdicts: Array) -> Array:
    """Mark the segments in which the submission misleads. An empty or blank segment has no pie to get wrong."""
    return ~np.isin(verdicts, (FAITHFUL, EMPTY, BLANK))


@dataclass(frozen=True)
class VerdictTally:
    """For each verdict, its segments and their true records."""

    segments: tuple[int, ...]
    records: tuple[float, ...]

    @classmethod
    def of(cls, verdicts: Array, records: Array) -> "VerdictTally":
        size = len(KEYS)
        return cls(
            tuple(np.bincount(verdicts, minlength=size).tolist()), tuple(np.bincount(verdicts, records, size).tolist())
        )

    @property
    def judged(self) -> int:
        """The segments that have records in either file. Shares are of these, since an empty one is no fault."""
        return sum(self.segments) - self.segments[EMPTY]

    @property
    def unfit(self) -> int:
        return self.judged - self.segments[FAITHFUL] - self.segments[BLANK]

    def share(self, verdict: int) -> float:
        return self.segments[verdict] / (self.judged or 1)

    def share_of_records(self, verdict: int) -> float:
        return self.records[verdict] / (sum(self.records) or 1)
