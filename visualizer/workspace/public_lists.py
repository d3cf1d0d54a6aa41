"""What is known without the records: from the boundaries, a codebook, a labels file or the public data.

A plan lists the whole of each, since one with only the labels that occur would show which ones do.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from visualizer.model.axes import Axis, natural_order
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE
from visualizer.planning.held_back import FEWEST_PEOPLE, Sieve
from visualizer.planning.relisting import widened
from visualizer.reading import baltimore
from visualizer.reading.cells.labels import column_key, match_labels
from visualizer.reading.codebook import Codebook, read_codebook
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.geo.fields import are_codes
from visualizer.reading.geo.names import without_map_names
from visualizer.reading.naming import read_labels
from visualizer.reading.public import public_truth, read_public
from visualizer.workspace.dataset import OpenDataset

if TYPE_CHECKING:
    from visualizer.reading.geo.boundaries import Boundaries

Named = dict[str, str]
# A list that is longer than this, and than twice the common labels, is mostly of other places, as a national map is.
LONGEST_LIST = 500


@dataclass(frozen=True, eq=False)
class PublicLists:
    """The public lists that go with a dataset. Each maps its labels to their names.

    `known` has the labels that a plan lists anyway. Only they may decide how a list is spelt.
    """

    dataset: OpenDataset = field(repr=False)

    def in_codebook(self, kind: str) -> set[str]:
        """The data is read onto a codebook's labels, so these are there with records or without."""
        axis = getattr(self.dataset.truth, f"{kind}s")
        return set() if len(axis.column_values) > 1 else _among(axis.labels, self._in_codebook(f"{kind}s"))

    def of_regions(self, known: Axis) -> Iterator[Named]:
        """Every public list of regions, apart from the map's."""
        yield _spelt_like(known, self._labels_file(*self._region_titles, "region"))
        if baltimore.is_baltimore(self.dataset.truth.regions):
            yield _baltimores(known, "neighborhood")
        if public := self._public:
            yield _unnamed(compress(public.regions.labels, public.by_region_and_type().sum(axis=1)))

    def of_types(self, known: Axis) -> Iterator[Named]:
        """A type of several columns is on no list of one column: that someone has both values is news."""
        columns = self.dataset.truth.types.column_values
        if len(columns) < 2:
            yield _spelt_like(known, self._labels_file(*columns, "type"))
            if baltimore.is_baltimore(self.dataset.truth.regions):
                yield _baltimores(known, "type")
        if public := self._public:
            yield _unnamed(compress(public.types.labels, public.counts.sum(axis=0)))

    def of_the_map(self, known: Axis) -> Named:
        """The map's places, as the data would call them. None if it is matched by names, and lacks the labels."""
        if self._boundaries is None:
            return {}
        from visualizer.reading.geo.matching import match_shapes

        options, key = self.dataset.loader.options, self.dataset.atlas.key
        aliases = dict(read_aliases(options.aliases, options.encoding)) if options.aliases else {}
        shapes = match_shapes(self._boundaries, Axis("region", known.labels), key, aliases)
        if shapes.match.found < match_shapes(self._boundaries, known, key, aliases).match.found:
            return {}
        own = {
            shapes.targets[at]: label for label, at in zip(known.labels, shapes.match.positions, strict=True) if at >= 0
        }
        # The Census Bureau's tables put a summary level before each of its maps' codes.
        prefixes = {label.removesuffix(place) if label.endswith(place) else "" for place, label in own.items()}
        prefix = prefixes.pop() if len(prefixes) == 1 and are_codes(list(own)) else ""
        for pair in aliases.items():
            places = match_labels(pair, shapes.targets).positions
            if min(places) < 0 <= max(places):
                own.setdefault(shapes.targets[max(places)], pair[places.index(-1)])
        labels = [own.get(place, prefix + place) for place in shapes.targets]
        if shapes.match.found < len(known):
            # A shape with no records may be the map's name for a region that has no shape, and would be shown as empty.
            truth = self.dataset.truth
            busy = truth.by_region_and_type().sum(axis=1) >= FEWEST_PEOPLE
            return _unnamed(sorted(_among(labels, compress(truth.regions.labels, busy))))
        return _unnamed(labels)

    @property
    def periods(self) -> set[str]:
        return set(self._codebook.periods if self._codebook else ())

    @property
    def region_names(self) -> set[str]:
        """The regions whose name is public. One that shares its name has its label after it."""
        regions, layers = self.dataset.truth.regions, self._boundaries.layers if self._boundaries else ()
        texts = [*self._region_texts, *(text for layer in layers for own in layer.fields.values() for text in own)]
        names = [name.removesuffix(f" ({label})") for label, name in zip(regions.labels, regions.names, strict=True)]
        known = _among(names, [*texts, *baltimore.axis("neighborhood").names])
        return {label for label, name in zip(regions.labels, names, strict=True) if name in known}

    @property
    def _region_titles(self) -> tuple[str, ...]:
        layout = self.dataset.loader.layout
        return layout.titles(layout.region) if layout else ()

    @property
    def _region_texts(self) -> list[str]:
        named = self._labels_file(*self._region_titles, "region")
        return [*named, *named.values(), *self._in_codebook("regions")]

    @cached_property
    def _public(self) -> GroundTruth | None:
        public = self.dataset.public
        return public_truth(public.path, self.dataset.loader) if public else None

    @cached_property
    def _boundaries(self) -> "Boundaries | None":
        loader = self.dataset.loader
        if loader.boundaries or not loader.options.boundaries:
            return loader.boundaries
        from visualizer.reading.geo.boundaries import given_boundaries

        return given_boundaries(loader.options)

    @cached_property
    def _codebook(self) -> Codebook | None:
        options = self.dataset.loader.options
        kind = options.type[0] if options.type else None
        return read_codebook(options.codebook, options.region, kind, options.encoding) if options.codebook else None

    def _in_codebook(self, axis_name: str) -> tuple[str, ...]:
        axis = getattr(self._codebook, axis_name) if self._codebook else None
        return (*axis.labels, *axis.names) if axis else ()

    def _labels_file(self, *titles: str) -> Named:
        path = self.dataset.loader.options.labels
        named = read_labels(path, self.dataset.loader.options.encoding) if path else {}
        return {code: name for title in reversed(titles) for code, name in named.get(column_key(title), {}).items()}


def _among(labels: Sequence[str], texts: Iterable[str]) -> set[str]:
    return set(labels) - set(match_labels(labels, list(dict.fromkeys(texts))).missing(labels))


def _unnamed(labels: Iterable[str]) -> Named:
    return {label: label for label in labels}


def _spelt_like(known: Axis, named: Named) -> Named:
    """The data may hold a list's names in the place of its codes."""
    by_name = len(_among(known.labels, named.values())) > len(_among(known.labels, named))
    return _unnamed(named.values()) if by_name else named


def _baltimores(known: Axis, kind: str) -> Named:
    """The challenge's list, which is built in, if most of the known labels have its names."""
    built_in = baltimore.axis(kind)
    if 2 * len(_among(known.names, built_in.names)) < len(known):
        return {}
    return _spelt_like(known, dict(zip(built_in.labels, built_in.names, strict=True)))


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
