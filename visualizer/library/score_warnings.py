"""The one warning that `score` gives: a run that is too good to be private."""

from dataclasses import replace

from visualizer import defaults
from visualizer.findings.missing_noise import find_too_good
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, ScoreWarning


def with_warnings(card: Scorecard) -> Scorecard:
    return replace(card, warnings=tuple(warning for run in card.runs if (warning := _warning(run))))


def _warning(run: ScoredRun) -> ScoreWarning | None:
    if not find_too_good(run):
        return None
    from visualizer.assessment.warning_words import privacy_warning  # It loads SciPy, which most runs never need.

    spot = privacy_warning(run, defaults.MAX_RECORDS)
    return ScoreWarning(spot.code, f"{run.title}: {spot.message}", run.epsilon) if spot else None
