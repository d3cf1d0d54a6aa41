"""From a description to its dataset, reading again only what has changed."""

import os
from dataclasses import replace

from visualizer.reading.public import read_public
from visualizer.workspace.dataset import OpenDataset, PublicData, open_dataset
from visualizer.workspace.description import Description

_MAP_OPTIONS = {"boundaries", "aliases", "boundary_key", "layer"}


def opened(wanted: Description, current: OpenDataset) -> OpenDataset:
    """The dataset that `wanted` describes. With no ground truth in it, that of `current` stays."""
    had = current.description
    if wanted.options.plan:
        from visualizer.reading.plans.scoring import with_released_span

        wanted = replace(wanted, options=with_released_span(wanted.options, wanted.submissions.values()))
    changed = {name for name, _ in had.options.given().items() ^ wanted.options.given().items()}
    # Coordinates get their regions from the map, and groups may, so then a new map means new counts.
    from_map = wanted.options.point or wanted.options.group_regions
    counts_hold = wanted.truth == had.truth and changed <= (set() if from_map else _MAP_OPTIONS)
    if counts_hold or wanted.truth is None:
        dataset = current.with_map(wanted.options) if changed else current
    else:
        dataset = open_dataset(wanted.truth, [], wanted.options, current.parameters, for_views=True)
        dataset = replace(dataset, title=current.title) if wanted.truth == had.truth else dataset
    return with_public_data(_with_submissions(dataset, wanted.submissions), wanted.public_data)


def _with_submissions(dataset: OpenDataset, wanted: dict[str, str]) -> OpenDataset:
    had = dataset.description.submissions
    for name in had.keys() - wanted.keys():
        dataset = dataset.without_submission(name)
    return dataset.with_files({name: path for name, path in wanted.items() if had.get(name) != path}, for_views=True)


def with_public_data(dataset: OpenDataset, file: str | os.PathLike[str] | None) -> OpenDataset:
    path = os.fspath(file) if file else None
    if path == dataset.description.public_data:
        return dataset
    return replace(dataset, public=PublicData(path, *read_public(path, dataset.loader)[:2]) if path else None)
