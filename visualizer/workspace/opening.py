"""From a description to its dataset, reading again only what has changed."""

import os
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.reading.plans.record import plan_at
from visualizer.reading.public import read_public
from visualizer.workspace.dataset import OpenDataset, PublicData
from visualizer.workspace.description import Description
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.releases import Brought, with_releases

_MAP_OPTIONS = {"boundaries", "aliases", "boundary_key", "layer", "facts"}


def opened(wanted: Description, current: OpenDataset) -> OpenDataset:
    """The dataset that `wanted` describes. With no ground truth in it, that of `current` stays."""
    had = current.description
    brought = Brought()
    if wanted.truth:
        options, brought = with_releases(wanted.options, wanted.truth, wanted.submissions.values())
        wanted = replace(wanted, options=options)
    changed = {name for name, _ in current.loader.options.given().items() ^ wanted.options.given().items()}
    if "plan" in brought.names and plan_at(str(wanted.options.plan)) != current.loader.plan:
        changed.add("plan")
    # Coordinates get their regions from the map, and groups may, so then a new map means new counts.
    from_map = wanted.options.point or wanted.options.group_regions
    counts_hold = wanted.truth == had.truth and changed <= (set() if from_map else _MAP_OPTIONS)
    made = []
    if counts_hold or wanted.truth is None:
        dataset = current.with_map(wanted.options) if changed else current
    else:
        dataset = open_dataset(wanted.truth, [], wanted.options, current.parameters, for_views=True)
        dataset = replace(dataset, title=current.title) if wanted.truth == had.truth else dataset
        made = current.made_here() if wanted.names_the_truth_of(had) else []
    dataset = dataset if dataset.brought == brought else replace(dataset, brought=brought)
    dataset = _with_submissions(dataset, wanted.submissions)
    for name, path in dataset.unused_files.items():
        if name in current.origins and path != had.submissions[name]:
            raise InputError(f"{path}: {dataset.unused[name]}, so it cannot take the place of the open {name}.")
    dataset = dataset.with_made(item for item in made if item.name not in wanted.submissions)
    for source in (item for item in dataset.submissions if made and item.name in dataset.origins):
        dataset = dataset.with_fresh_repairs(source)
    return with_public_data(dataset, wanted.public_data)


def reads_otherwise(dataset: OpenDataset) -> bool:
    """Whether its releases, as they are on disk now, bring another plan or span than it was read by."""
    had, loader = dataset.description, dataset.loader
    options, _ = with_releases(had.options, had.truth, had.submissions.values())
    return options != loader.options or bool(options.plan and plan_at(options.plan) != loader.plan)


def _with_submissions(dataset: OpenDataset, wanted: dict[str, str]) -> OpenDataset:
    had = dataset.description.submissions
    for name in had.keys() - wanted.keys():
        dataset = dataset.without_submission(name)
    return dataset.with_files({name: path for name, path in wanted.items() if had.get(name) != path}, for_views=True)


def with_public_data(dataset: OpenDataset, file: str | os.PathLike[str] | None) -> OpenDataset:
    path = os.fspath(file) if file else None
    if path == dataset.description.public_data:
        return dataset
    return replace(dataset, public=PublicData(path, *read_public(path, dataset.loader)) if path else None)
