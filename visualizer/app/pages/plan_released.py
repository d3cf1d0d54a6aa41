"""What the Plan page knows to have been released from the open data."""

from pathlib import Path
from typing import NamedTuple

from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.model.periods import days_of
from visualizer.publishing.ledger import Spending, read_ledger
from visualizer.publishing.series import read_series
from visualizer.reading.counts.released import released_periods
from visualizer.reading.plans.plan import Plan
from visualizer.reading.plans.record import read_record
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.origin import Origin
from visualizer.workspace.release_span import Released
from visualizer.workspace.upload_names import is_upload


def plan_folder(dataset: OpenDataset) -> Path | None:
    """Where a plan is to be saved: beside the ground truth, unless some file's place is not known."""
    description = dataset.description
    if description.truth is None or any(is_upload(path) for _, path in description.files()):
        return None
    return Path(description.truth).parent


def released(state: ViewState) -> Released:
    """From the ledgers beside the data and the open plan, and from each release whose counts are open."""
    dataset = state.opened
    spans = [(spending.since, spending.until) for _, spending in _in_ledgers(dataset)]
    held = dataset.truth.periods.labels
    for origin in dataset.origins.values():
        if periods := state.cached(_periods_of, origin):
            # Counts for a single period do not say which, so they may be of all that is open.
            own = periods if all(map(days_of, periods)) else held
            spans.append((own[0], own[-1]))
    return tuple(spans)


class Series(NamedTuple):
    """A series that was started. `last` is its last period, or None if the plan at hand cannot add to it."""

    folder: Path
    last: str | None


def earlier_series(state: ViewState, plan: Plan) -> Series | None:
    """Of the series that lie beside their ledger, the latest that the plan can add to or, with none, the latest."""
    if not plan.every:
        return None
    latest = {place / spending.folder: spending for place, spending in _in_ledgers(state.opened)}
    found = [series for folder, entry in latest.items() if (series := state.cached(_series_in, folder, plan, entry))]
    return max(reversed(found), key=lambda series: series.last or "", default=None)


def _series_in(folder: Path, plan: Plan, _: Spending) -> Series | None:
    """The last argument is only part of the cache's key, so that a series is read again once it has grown."""
    try:
        if not ((record := read_record(folder)) and record.plan.every):
            return None
    except InputError:
        return None
    try:
        return Series(folder, read_series(folder, plan).periods.labels[-1])
    except InputError:
        return Series(folder, None)


def _in_ledgers(dataset: OpenDataset) -> list[tuple[Path, Spending]]:
    layout, plan = dataset.loader.layout, dataset.loader.options.plan
    if not (dataset.origin and layout):
        return []
    folders = {Path(path).absolute().parent for path in (dataset.origin.path, plan) if path and not is_upload(path)}
    return [
        (folder, spending)
        for folder in sorted(folders)
        for spending in read_ledger(folder)
        if spending.may_be_of(Path(dataset.origin.path).name, layout.header)
    ]


def _periods_of(counts: Origin) -> list[str]:
    return released_periods(counts.path)
