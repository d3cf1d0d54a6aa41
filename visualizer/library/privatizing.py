"""The public function that makes a submission."""

import warnings
from collections.abc import Sequence
from typing import Unpack

import numpy as np
import pandas as pd

from visualizer.errors import PrivacyWarning, as_keyword, respelled
from visualizer.library.keywords import READING, DataKeywords, Keywords
from visualizer.library.records_bound import UNSTATED, stated_or_planned
from visualizer.mechanisms.plugins import Choice
from visualizer.mechanisms.privatizing import EPSILONS
from visualizer.reading.export import submission_columns
from visualizer.reading.tables.formats import Data
from visualizer.workspace.privatizer import label_notices, read_privatizer


def privatize(
    truth: Data,
    mechanism: Choice = "laplace",
    *,
    epsilon: float | Sequence[float] = EPSILONS,
    max_records: int = UNSTATED,
    public_data: Data | None = None,
    seed: int | None = None,
    **keywords: Unpack[DataKeywords],
) -> pd.DataFrame:
    """Make a submission from the ground truth. This simulates privacy, for evaluation only.

    What was found in the ground truth comes as a `PrivacyWarning`, so that it is not saved with the result.

    Args:
        truth: As for `score`.
        mechanism: A built-in mechanism's name, "module:function", or a function.
        epsilon: The privacy budget of each run.
        max_records: The most records that one person has. With `person`, whoever has more is cut down to this.
        public_data: A public year of the same data, for "public-prior".
        seed: Makes the noise repeat on the same data. Keep it secret.
        **keywords: The data options.

    Returns:
        Wide counts with an epsilon column. `attrs["notices"]` says what the stated epsilon rests on.

    Raises:
        InputError: A file cannot be read, or the mechanism is unknown or lacks an input.
    """
    options, _ = Keywords.of("privatize", keywords, READING).for_opening()
    privatizer, loader = read_privatizer(truth, options, stated_or_planned(max_records, options), public_data)
    submission = privatizer.submission(mechanism, np.atleast_1d(epsilon).tolist(), privatizer.tied_to_data(seed))
    frame = pd.DataFrame(submission_columns(submission, loader.layout))
    labels = label_notices(loader)
    # pandas writes attrs into Parquet files, so these must follow from the options alone.
    frame.attrs["notices"] = [respelled(notice, as_keyword) for notice in (privatizer.assumption, *labels)]
    for notice in (*submission.notices, *labels):
        warnings.warn(respelled(notice, as_keyword), PrivacyWarning, stacklevel=2)
    return frame
