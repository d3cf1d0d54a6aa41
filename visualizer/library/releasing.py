"""The public function that makes a real release."""

import warnings
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from visualizer.checks import checked_names
from visualizer.errors import PrivacyWarning, as_keyword, respelled
from visualizer.library.keywords import File, Names
from visualizer.library.telling import tell, telling_to
from visualizer.publishing.accounting import Account
from visualizer.publishing.checking import Outcome, read_past_checks
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import ReleaseInputs, in_plan_words
from visualizer.publishing.releasing import Made, Request, make_release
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
    accept: Names = (),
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

    def warn(_readings: object, notices: Iterable[str]) -> None:
        for notice in notices:
            warnings.warn(respelled(notice, as_keyword), PrivacyWarning, stacklevel=7)

    with telling_to(warn):
        return publish(release_request(data, plan, since, until, output, add=add, accept=accept, again=again)).release


def release_request(
    data: Data, plan: Plan | File, since: object, until: object, output: File | None, accept: Names = (), **how: bool
) -> Request:
    first, last = (None if bound is None else str(bound) for bound in (since, until))
    return Request(data, plan, first, last, output, checked_names(accept), **how)


def publish(request: Request) -> Made:
    """Whoever listens is told what was read, before any noise is drawn."""
    return make_release(request, _tell)


def dry_run(request: Request, ledger: Path | None) -> tuple[ReleaseInputs, list[Outcome], float]:
    """Every check and the total epsilon, with nothing drawn or written. `ledger` is the plan's folder, if known."""
    inputs = read_past_checks(request.data, request.plan, request.first_period, request.until)
    _tell(inputs)
    return inputs, *request.checked(inputs, Account.of(request.data, ledger) if ledger else None)


def _tell(inputs: ReleaseInputs) -> None:
    tell(inputs.privatizer.readings, map(in_plan_words, inputs.notices))
