"""What the Plan page knows to have been released from the open data."""

from pathlib import Path

from visualizer.app.core.view_state import ViewState
from visualizer.model.periods import days_of
from visualizer.publishing.ledger import read_ledger
from visualizer.reading.counts.released import released_periods
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.origin import Origin
from visualizer.workspace.release_span import Released
from visualizer.workspace.uploads import is_upload


def plan_folder(dataset: OpenDataset) -> Path | None:
    """Where a plan is to be saved: beside the ground truth, unless some file's place is not known."""
    description = dataset.description
    if description.truth is None or any(is_upload(path) for _, path in description.files()):
        return None
    return Path(description.truth).parent


def released(state: ViewState) -> Released:
    """From the ledgers beside the data and the open plan, and from each release whose counts are open."""
    dataset = state.opened
    spans = _in_ledgers(dataset)
    held = dataset.truth.periods.labels
    for origin in dataset.origins.values():
        if periods := state.cached(_periods_of, origin):
            # Counts for a single period do not say which, so they may be of all that is open.
            own = periods if all(map(days_of, periods)) else held
            spans.append((own[0], own[-1]))
    return tuple(spans)


def _in_ledgers(dataset: OpenDataset) -> list[tuple[str, str]]:
    layout, plan = dataset.loader.layout, dataset.loader.options.plan
    if not (dataset.origin and layout):
        return []
    folders = {Path(path).absolute().parent for path in (dataset.origin.path, plan) if path and not is_upload(path)}
    return [
        (spending.since, spending.until)
        for folder in sorted(folders)
        for spending in read_ledger(folder).releases
        if spending.may_be_of(Path(dataset.origin.path).name, layout.header)
    ]


def _periods_of(counts: Origin) -> list[str]:
    return released_periods(counts.path)
