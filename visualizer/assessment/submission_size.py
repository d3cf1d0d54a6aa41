"""Is a submission simply of another size, as a sample or a synthetic file is?"""

from dataclasses import dataclass

from visualizer.assessment.remedy_trials import TrialScore, outcome
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.findings.yardsticks import working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun

_SAME_SIZE = 0.1


@dataclass(frozen=True)
class OtherSize:
    """The counts are about `ratio` times the true ones. `rescaled` is how they do at the true size."""

    ratio: float
    rescaled: TrialScore


def other_size(run: ScoredRun, settings: AssessmentSettings) -> OtherSize | None:
    """Detect a submission that is the truth at another scale. None unless one factor explains the gap in the total.

    Clipped noise changes the total too, but by adding to small counts. So the slope of published against true counts
    stays near 1, or below, while in a sample it follows the ratio of the totals.
    """
    ratio = run.total_ratio
    if not ratio or abs(ratio - 1) < _SAME_SIZE:
        return None
    rows = working_rows(run.truth)
    true, published = run.truth.counts[rows], run.counts[rows].astype(float)
    centred = (true - true.mean()).ravel()
    if not centred.any():
        return None
    slope = float(centred @ published.ravel() / (centred @ centred))
    if abs(slope - ratio) > min(abs(ratio - 1), ratio) / 3:
        return None
    return OtherSize(ratio, outcome(score_segments(true, published / ratio, run.parameters), settings))
