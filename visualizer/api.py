"""The Python API: each command's work as a function of files or DataFrames."""

import os
from typing import Any

from visualizer.metric.parameters import Parameters
from visualizer.metric.scorecard import Scorecard, score_submission
from visualizer.reading.atlas import Atlas
from visualizer.reading.formats import Data
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions, split_settings


def resolve(settings: dict[str, Any]) -> tuple[DataOptions, Parameters]:
    """Options and parameters from keywords, which win over those of a `config` file."""
    given = {name: value for name, value in settings.items() if value is not None}
    if config := given.pop("config", None):
        from visualizer.reading.config import read_config

        given = read_config(config).settings | given
    return split_settings(given)


def score(truth: Data, submission: Data, **settings: Any) -> Scorecard:
    """Score a submission against the ground truth.

    Each is a path, a folder, a list of paths or a DataFrame. Keywords are the command line's data and metric
    options, with underscores: `region="PUMA"`, `type=["SEX", "RAC1P"]`, `frequency_threshold=0.1`.
    """
    options, parameters = resolve(settings)
    return score_submission(Loader.read(truth, options).submission(submission), parameters)


def load_map(card: Scorecard, boundaries: str | os.PathLike[str] | None = None, **settings: Any) -> Atlas:
    """The map of a scorecard's regions, for `visualizer.figures`. Baltimore needs no `boundaries`."""
    from visualizer.workspace.dataset import find_atlas

    return find_atlas(Loader(card.truth, resolve({"boundaries": boundaries, **settings})[0]))
