"""The public function that makes a real release."""

import warnings
from datetime import date

from visualizer.checks import checked_names
from visualizer.errors import PrivacyWarning, as_keyword, respelled
from visualizer.library.keywords import Columns, File
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import ReleaseInputs, in_plan_words
from visualizer.publishing.releasing import Request, make_release
from visualizer.reading.plans.plan import Plan
from visualizer.reading.tables.formats import Data


def release(
    data: Data,
    plan: Plan | File,
    *,
    since: str | int | date | None = None,
    until: str | int | date | None = None,
    output: File,
    add: bool = False,
    accept: Columns = (),
    again: bool = False,
) -> Release:
    """Publish the data by a plan, with noise from OpenDP. It takes no seed, and each call spends privacy.

    What was found in the data comes as a `PrivacyWarning`, and is neither in the folder nor in the result.

    Args:
        data: The confidential records or counts: a file, a folder, a pattern, a list of them, or a DataFrame.
        plan: The plan, or its file. The ledger is kept beside the file or, with none, beside `output`.
        since: The first period to publish. Both bounds are needed, unless the plan settles its own periods.
        until: The last period to publish.
        output: A new folder, for counts.csv, totals.csv, measurements.csv, release.json and index.html.
        add: Add the periods that follow the last one, up to `until`, to the series that `output` holds.
        accept: The names of checks to pass over, if you know that the data is right.
        again: Release periods that the ledger has already, and add the epsilon to the total.

    Returns:
        What the folder holds.

    Raises:
        InputError: A check fails, the periods were released before, the folder is in use, or the plan is damaged
            or does not fit the data. No privacy has been spent then.

    >>> sw.release("calls.csv", "by_hand.toml", since="2024-07", until="2024-12", output="published").total_epsilon
    1.0
    """

    def tell(inputs: ReleaseInputs) -> None:
        for notice in inputs.notices:
            warnings.warn(respelled(in_plan_words(notice), as_keyword), PrivacyWarning, stacklevel=4)

    return make_release(release_request(data, plan, since, until, output, add, accept, again), tell).release


def release_request(
    data: Data,
    plan: Plan | File,
    since: object,
    until: object,
    output: File | None,
    add: bool,
    accept: Columns,
    again: bool,
) -> Request:
    first, last = (None if bound is None else str(bound) for bound in (since, until))
    return Request(data, plan, first, last, output, checked_names(accept), again, add)
