"""Putting all of a public list into a dataset. A plan with only the labels that occur would show which ones do."""

from dataclasses import replace

from visualizer.model.axes import Axis, natural_order
from visualizer.model.periods import WHOLE
from visualizer.planning.held_back import Sieve
from visualizer.planning.relisting import widened
from visualizer.reading.cells.labels import match_labels
from visualizer.reading.geo.names import without_map_names
from visualizer.reading.public import read_public
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.public_lists import Named, PublicLists

# A list that is longer than this, and than twice the common labels, is mostly of other places, as a national map is.
LONGEST_LIST = 500


class _Additions:
    """The labels that the public lists add to those of an axis that are listed anyway."""

    def __init__(self, sieve: Sieve, kind: str, axis: Axis) -> None:
        common = sieve.common(kind, axis)
        self.axis, self.longest = axis, max(LONGEST_LIST, 2 * int(common.sum()))
        self.anyway = {
            label: name
            for label, name, is_common in zip(axis.labels, axis.names, common, strict=True)
            if is_common or label in sieve.allowed[kind]
        }
        self.added: Named = {}

    @property
    def known(self) -> Axis:
        named = self.anyway | self.added
        return Axis(self.axis.noun, tuple(named), tuple(named.values()))

    def add(self, named: Named) -> None:
        if len(named) <= self.longest and self.axis.labels != (WHOLE,):
            labels = list(named)
            self.added |= {label: named[label] for label in match_labels(labels, self.known.labels).missing(labels)}

    def widened_axis(self) -> Axis:
        """An added label has the same name and the same place, whether the data has it or not."""
        axis = self.axis
        rows = [row for row in zip(axis.labels, axis.names, axis.codes, strict=True) if row[0] not in self.added]
        for label in sorted(self.added, key=natural_order):
            name = self.added[label] if self.added[label] != label else axis.names_of([label])[0]
            rows.append((label, name, label))
        if list(self.anyway) == sorted(self.anyway, key=natural_order):
            rows.sort(key=lambda row: natural_order(row[0]))
        labels, names, codes = zip(*rows, strict=True)
        wide = Axis(axis.noun, labels, names, codes, value_names=axis.value_names)
        return wide.from_columns(tuple(axis.column_values))


def with_whole_lists(dataset: OpenDataset, sieve: Sieve) -> tuple[OpenDataset, dict[str, set[str]]]:
    """The dataset with every label of its public lists, and by kind those of them that the sieve would hold back."""
    truth, lists = dataset.truth, PublicLists(dataset)
    regions = _Additions(sieve, "region", without_map_names(truth.regions))
    types = _Additions(sieve, "type", truth.types)
    for named in lists.of_regions(regions.known):
        regions.add(named)
    regions.add(lists.of_the_map(regions.known))
    for named in lists.of_types(types.known):
        types.add(named)
    if regions.added or types.added:
        truth = widened(truth, regions.widened_axis(), types.widened_axis())
        loader = replace(dataset.loader, truth=truth)
        # The added labels get their shapes, names, groups and public counts.
        dataset = replace(dataset, truth=truth, loader=loader).with_map(loader.options)
        if public := dataset.public:
            dataset = replace(dataset, public=replace(public, counts=read_public(public.path, loader)[0]))
    return dataset, {"region": set(regions.added), "type": set(types.added)}
