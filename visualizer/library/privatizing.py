"""The public function that makes a submission."""

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import numpy as np

from visualizer import defaults
from visualizer.errors import PrivacyWarning, as_keyword, respelled
from visualizer.library.keywords import READING, DataKeywords, Keywords, records_bound
from visualizer.library.telling import tell
from visualizer.mechanisms.plugins import Choice
from visualizer.model.counts import Submission
from visualizer.notebook import frame
from visualizer.reading.loader import Loader
from visualizer.reading.tables.formats import Data
from visualizer.submission_file import submission_columns
from visualizer.workspace.privatizer import label_notices, read_privatizer

if TYPE_CHECKING:
    import pandas as pd


def privatize(
    truth: Data,
    mechanism: Choice = defaults.MECHANISM,
    *,
    epsilon: float | Sequence[float] = defaults.EPSILONS,
    max_records: int | None = None,
    public_data: Data | None = None,
    seed: int | None = None,
    **keywords: Unpack[DataKeywords],
) -> "pd.DataFrame":
    """Make a submission from the ground truth. This simulates privacy, for evaluation only.

    What was found in the ground truth comes as a `PrivacyWarning`, so that it is not saved with the result.

    Args:
        truth: As for `score`.
        mechanism: A built-in mechanism's name, "module:function", or a function.
        epsilon: The privacy budget of each run.
        max_records: The most records that one person has. With `person`, whoever has more is cut down to this.
            By default the plan's, or else 20.
        public_data: A public year of the same data, for "public-prior".
        seed: Makes the noise repeat on the same data. Keep it secret.
        **keywords: The data options.

    Returns:
        Wide counts with an epsilon column. `attrs["notices"]` says what the stated epsilon rests on.

    Raises:
        InputError: A file cannot be read, or the mechanism is unknown or lacks an input.

    >>> sw.privatize("calls.csv", epsilon=1, max_records=5, config="town.toml").shape
    (72, 10)
    """
    given, epsilons = Keywords.of("privatize", keywords, READING), np.atleast_1d(epsilon).tolist()
    submission, loader, assumption = make_submission(truth, mechanism, epsilons, max_records, public_data, seed, given)
    table = frame(submission_columns(submission, loader.layout))
    labels = label_notices(loader)
    # pandas writes attrs into Parquet files, so these must follow from the options alone.
    table.attrs["notices"] = [respelled(notice, as_keyword) for notice in (assumption, *labels)]
    for notice in (*submission.notices, *labels):
        warnings.warn(respelled(notice, as_keyword), PrivacyWarning, stacklevel=2)
    return table


def make_submission(
    truth: Data,
    mechanism: Choice,
    epsilons: Sequence[float],
    max_records: int | None,
    public_data: Data | None,
    seed: int | None,
    keywords: Keywords,
) -> tuple[Submission, Loader, str]:
    """The submission, the loader that knows the truth's layout, and what the stated epsilon rests on."""
    options, _ = keywords.for_opening()
    privatizer, loader = read_privatizer(truth, options, records_bound(max_records, options), public_data)
    tell(privatizer.readings)
    submission = privatizer.submission(mechanism, epsilons, privatizer.tied_to_data(seed))
    tell(notices=submission.notices)
    return submission, loader, privatizer.assumption
