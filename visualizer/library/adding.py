"""Reading one more submission for a dataset that is already open."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.atlas import Atlas
from visualizer.model.grouping import Grouping
from visualizer.reading.tables.formats import Data
from visualizer.workspace.dataset import OpenDataset


def with_added(contents: OpenDataset, name: str, data: Data, regroupings: Sequence[Grouping]) -> OpenDataset:
    """The submission is matched to the ground truth as that was read, and then added up by the same steps."""
    if not isinstance(name, str) or not name.strip():
        raise InputError('Give the name first, as text, and then the data: add("v2", frame).')
    loader = contents.loader
    alone = OpenDataset(contents.title, loader.truth, (), Atlas(), loader).with_files({name: data})
    for grouping in (loader.grouping, *regroupings):
        alone = alone.regroup(grouping)
    added, truth = alone.submission(name), contents.truth
    types, known = added.truth.types, len(truth.types)
    if len(types) > known:
        truth = truth.with_types(types.labels[known:], types.names[known:])
    return contents.with_submission(replace(added, truth=truth), alone.origins.get(name))
