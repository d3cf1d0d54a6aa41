"""What a public figure was given, as the result that it draws.

A whole result stands for its default part: a scorecard for its run with the largest epsilon, a comparison for its
best two runs.
"""

from collections.abc import Collection
from typing import TypeVar

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.result import Assessment
from visualizer.assessment.words import NO_SAMPLING
from visualizer.comparison.pair import Pair
from visualizer.comparison.result import Comparison
from visualizer.errors import InputError
from visualizer.findings.yardsticks import Sampling
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.queries.result import QueriedRun, QueryResult
from visualizer.tuning.result import Tuning
from visualizer.wording import examples

Scored = Scorecard | ScoredRun | Assessment | AssessedRun
Assessed = Assessment | AssessedRun
Compared = Comparison | Pair
Queried = QueryResult | QueriedRun
Wanted = TypeVar("Wanted")


def expect(value: object, kind: type[Wanted], wanted: str) -> Wanted:
    if not isinstance(value, kind):
        raise InputError(f"This figure needs {wanted}. It was given a value of type {type(value).__name__}.")
    return value


def check_choice(keyword: str, value: object, choices: Collection[str]) -> None:
    if value not in list(choices):
        raise InputError(f"{keyword}={value!r} is not a choice. The choices are {examples(list(choices), 10)}.")


def scored_run(value: Scored) -> ScoredRun:
    run = value.run() if isinstance(value, Scorecard | Assessment) else value
    return expect(
        run.run if isinstance(run, AssessedRun) else run,
        ScoredRun,
        "the result of score() or assess(), or one run of it",
    )


def scored_runs(value: Scored) -> tuple[ScoredRun, ...]:
    card = value.card if isinstance(value, Assessment) else value
    return card.runs if isinstance(card, Scorecard) else (scored_run(card),)


def assessed_run(value: Assessed) -> AssessedRun:
    run = value.run() if isinstance(value, Assessment) else value
    return expect(run, AssessedRun, "the result of assess(), or one run of it")


def compared_pair(value: Compared) -> Pair:
    pair = value.pair() if isinstance(value, Comparison) else value
    return expect(pair, Pair, "the result of compare(), or one pair of it")


def queried_run(value: Queried) -> QueriedRun:
    run = value.run() if isinstance(value, QueryResult) else value
    return expect(run, QueriedRun, "the result of query(), or one run of it")


def sampling_of(value: Sampling | Tuning | Assessed) -> Sampling:
    holder = value.run() if isinstance(value, Assessment) else value
    sampling = holder.sampling if isinstance(holder, Tuning | AssessedRun) else holder
    if sampling is None:
        raise InputError(NO_SAMPLING)
    return expect(sampling, Sampling, "the result of tune() or assess(), or its sampling")


def atlas_for(result: Scored | Compared, atlas: Atlas | None, truth: GroundTruth) -> Atlas:
    """The map that was given; else an assessment's own; else none, which draws tiles."""
    if atlas is None:
        return assessed_run(result).atlas if isinstance(result, Assessment | AssessedRun) else Atlas()
    atlas = expect(atlas, Atlas, "the result of load_map() as its atlas")
    if atlas.drawn and max(atlas.drawn) >= len(truth.regions):
        raise InputError("The atlas was made for other data, with more regions. Make this result's with load_map().")
    return atlas


def period_position(truth: GroundTruth, period: str | None) -> int | None:
    return None if period is None else truth.periods.index(period)
