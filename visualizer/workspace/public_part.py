"""The part of the open data that planning reads, and how much of it can be called public."""

from dataclasses import replace

from visualizer.model.periods import coarsen, days_of
from visualizer.model.spans import first_periods
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.opening import opened
from visualizer.workspace.release_span import Released, days_covered


def possible_ends(dataset: OpenDataset) -> tuple[str, ...]:
    """The periods with which the part can end. Only the last, for data that cannot be cut by date."""
    labels = dataset.truth.periods.labels
    can_cut = all(map(days_of, labels)) and (dataset.origin is not None or dataset.truth.fixed)
    return labels if can_cut else labels[-1:]


def public_ends(dataset: OpenDataset, released: Released) -> tuple[str, ...]:
    """The periods up to which the data may be called public. Released periods are confidential."""
    plan, labels = dataset.loader.plan, dataset.truth.periods.labels
    if plan and not (plan.planned_on_public and plan.planned_on):
        return ()

    def may_be_public(end: str) -> bool:
        first, last = days_covered((labels[0], end))
        if plan and not (known := days_covered(plan.planned_on))[0] <= first <= last <= known[1]:
            return False
        return not any(since <= last and first <= until for since, until in map(days_covered, released))

    return tuple(filter(may_be_public, possible_ends(dataset)))


def usual_end(ends: tuple[str, ...]) -> str:
    """All but the last year or, within one year, the first half. That leaves something to release."""
    earlier = [label for label in ends if coarsen(label, "year") != coarsen(ends[-1], "year")]
    return earlier[-1] if earlier else ends[max(len(ends) // 2 - 1, 0)]


def first_part(dataset: OpenDataset, until: str) -> OpenDataset:
    """A file is read again, as by --until. A plan lists regions and types, and later records must add none."""
    periods = dataset.truth.periods
    bare = OpenDataset(dataset.title, dataset.truth, (), dataset.atlas, dataset.loader, dataset.parameters)
    bare = replace(bare, origin=dataset.origin, public=dataset.public, simulated=dataset.simulated)
    if until == periods.labels[-1]:
        return bare
    if dataset.origin is None:
        truth = first_periods(dataset.truth, periods.position[until] + 1)
        return replace(bare, truth=truth, loader=replace(dataset.loader, truth=truth))
    description = dataset.description
    return opened(replace(description, submissions={}, options=replace(description.options, until=until)), bare)
