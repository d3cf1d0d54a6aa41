"""The public function that makes a submission."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from visualizer import defaults
from visualizer.errors import PrivacyWarning, as_keyword, respelled
from visualizer.library.keywords import READING, DataKeywords, Keywords
from visualizer.library.telling import tell
from visualizer.mechanisms.plugins import Choice
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.counts import Submission
from visualizer.notebook import DataFrame, frame
from visualizer.reading.loader import Loader
from visualizer.reading.public import read_public
from visualizer.reading.tables.formats import Data
from visualizer.submission_file import submission_columns
from visualizer.workspace.dataset import OpenDataset, PublicData
from visualizer.workspace.loading import open_dataset


def privatize(
    truth: Data,
    mechanism: Choice = defaults.MECHANISM,
    *,
    epsilon: float | Sequence[float] = defaults.EPSILONS,
    max_records: int | None = None,
    public_data: Data | None = None,
    seed: int | None = None,
    **keywords: Unpack[DataKeywords],
) -> DataFrame:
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
    given = Keywords(Keywords.of("privatize", keywords, READING).given | {"max_records": max_records, "seed": seed})
    submission, loader, assumption = make_submission(truth, given, mechanism, epsilon, public_data)
    table = frame(submission_columns(submission, loader.layout))
    labels = label_notices(loader)
    # pandas writes attrs into Parquet files, so these must follow from the options alone.
    table.attrs["notices"] = [respelled(notice, as_keyword) for notice in (assumption, *labels)]
    for notice in (*submission.notices, *labels):
        warnings.warn(respelled(notice, as_keyword), PrivacyWarning, stacklevel=2)
    return table


def make_submission(
    truth: Data, keywords: Keywords, mechanism: Choice, epsilon: float | Sequence[float], public_data: Data | None
) -> tuple[Submission, Loader, str]:
    """The submission, the loader that knows the truth's layout, and what the stated epsilon rests on."""
    privatizer, loader = read_privatizer(truth, keywords, public_data)
    seed = privatizer.tied_to_data(keywords.given.get("seed"))
    submission = privatizer.submission(mechanism, np.atleast_1d(epsilon).tolist(), seed)
    tell(notices=submission.notices)
    return submission, loader, privatizer.assumption


def read_privatizer(truth: Data, keywords: Keywords, public_data: Data | None) -> tuple[Privatizer, Loader]:
    options, parameters = keywords.for_opening()
    dataset = open_dataset(truth, [], options, parameters, with_map=False, with_origins=False, for_views=True)
    if public_data is not None:
        dataset = replace(dataset, public=PublicData("", *read_public(public_data, dataset.loader)))
    privatizer = privatizer_of(dataset.regroup(dataset.loader.grouping), keywords.stated_max_records(options))
    tell(privatizer.readings)
    return privatizer, dataset.loader


def privatizer_of(dataset: OpenDataset, max_records: int | None = None) -> Privatizer:
    """What a mechanism runs on: the counts in their groups, and the public data."""
    most, public = defaults.MAX_RECORDS if max_records is None else max_records, dataset.public
    counts, notices, reading = (public.counts, public.notices, public.reading) if public else (None, [], None)
    return Privatizer(dataset.truth, most, counts, (*dataset.loader.group_notices, *notices), reading)


def label_notices(loader: Loader) -> list[str]:
    """Says which labels of a submission come from the records, and so get no noise. It names none of them."""
    layout = loader.layout
    if not loader.truth.fixed:
        seen, fix = "regions, periods and types", "A `--codebook` fixes them in advance."
    elif layout and not layout.wide and (layout.bins or layout.time_as_type or len(layout.types) > 1):
        seen = "types"
        fix = (
            "A codebook cannot list bins, times or several columns as types. Put each record's type in one column, "
            "and list its values in the codebook."
        )
    else:
        return []
    return [
        f"The submission's {seen} are those seen in the ground truth, so one person's record can add one, "
        f"and no noise hides that. {fix}"
    ]
