"""The Python API: each command's work as a function of files or DataFrames.

Data is a path, a folder, a list of paths or a DataFrame. Further keywords are the command line's data and metric
options, with underscores: `region="PUMA"`, `type=["SEX", "RAC1P"]`, `frequency_threshold=0.1`.
"""

import os
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import Scorecard, score_submission
from visualizer.model.atlas import Atlas
from visualizer.reading.loader import Loader
from visualizer.reading.options import FILE_OPTIONS, DataOptions, split_settings
from visualizer.reading.tables.formats import Data
from visualizer.workspace.dataset import Dataset, find_atlas, open_dataset
from visualizer.writing import check_destination, whole_file

# The analyses load SciPy, which `score` should not wait for.
if TYPE_CHECKING:
    from visualizer.analysis.assessment import Assessment
    from visualizer.analysis.comparison import Comparison
    from visualizer.analysis.tuning import Tuning
    from visualizer.analysis.verdicts import AssessmentSettings


def resolve(settings: dict[str, Any]) -> tuple[DataOptions, Parameters]:
    """Options and parameters from keywords, which win over those of a `config` file."""
    given = {name: value for name, value in settings.items() if value is not None}
    if config := given.pop("config", None):
        from visualizer.reading.config import read_config

        given = read_config(config).settings | given
    return split_settings(given)


def _open(
    truth: Data, submissions: Sequence[Data], settings: dict[str, Any], *, with_map: bool = True
) -> tuple[Dataset, "AssessmentSettings"]:
    from visualizer.analysis.verdicts import AssessmentSettings

    given = {item.name: settings.pop(item.name, None) for item in fields(AssessmentSettings)}
    assessment_settings = AssessmentSettings(**{name: value for name, value in given.items() if value is not None})
    if not submissions:
        raise InputError("Give a submission after the ground truth.")
    return open_dataset(truth, submissions, *resolve(settings), with_map=with_map), assessment_settings


def score(truth: Data, submission: Data, *, scheduler: str | None = None, **settings: Any) -> Scorecard:
    """Score a submission against the ground truth."""
    options, parameters = resolve(settings)
    return score_submission(Loader.read(truth, options, scheduler).submission(submission), parameters)


def load_map(card: Scorecard, boundaries: str | os.PathLike[str] | None = None, **settings: Any) -> Atlas:
    """The map of a scorecard's regions, for `visualizer.figures`. Baltimore needs no `boundaries`."""
    return find_atlas(Loader(card.truth, resolve({"boundaries": boundaries, **settings})[0]))


def assess(truth: Data, submission: Data, **settings: Any) -> "Assessment":
    """Yardsticks, verdicts, warnings and remedies. Also takes `trust`, `total_tolerance`, `max_records`, `seed`."""
    from visualizer.analysis.assessment import assess_card

    dataset, assessment_settings = _open(truth, [submission], settings)
    return assess_card(dataset.cards()[0], dataset.atlas, assessment_settings)


def compare(truth: Data, *submissions: Data, **settings: Any) -> "Comparison":
    """Rank every run of the submissions. Also takes `seed`."""
    from visualizer.analysis.comparison import compare_runs

    dataset, assessment_settings = _open(truth, submissions, settings, with_map=False)
    return compare_runs(dataset.truth, [run for card in dataset.cards() for run in card.runs], assessment_settings.seed)


def tune(truth: Data, *submissions: Data, **settings: Any) -> "Tuning":
    """The published experiments and the five open questions. Also takes `trust` and `seed`."""
    from visualizer.analysis.tuning import tune_cards

    dataset, assessment_settings = _open(truth, submissions, settings, with_map=False)
    return tune_cards(dataset.truth, dataset.cards(), assessment_settings)


def write_report(truth: Data, *submissions: Data, output: str | os.PathLike[str], **settings: Any) -> None:
    """Write the confidential HTML report. Takes the keywords of `assess`."""
    from visualizer.report.page import report_html

    check_destination(Path(output), [truth, *submissions, *map(settings.get, ("config", *FILE_OPTIONS))])
    dataset, assessment_settings = _open(truth, submissions, settings)
    page = report_html(dataset, dataset.cards(), assessment_settings)
    with whole_file(Path(output)) as stream:
        stream.write(page.encode())
