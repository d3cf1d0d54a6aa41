"""What is known without the records: from the boundaries, a codebook, a labels file or the public data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from visualizer.model.axes import Axis
from visualizer.reading import baltimore
from visualizer.reading.cells.labels import column_key, match_labels
from visualizer.reading.codebook import Codebook, read_codebook
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.naming import read_labels
from visualizer.workspace.dataset import OpenDataset

if TYPE_CHECKING:
    from visualizer.reading.geo.boundaries import Boundaries


@dataclass(frozen=True, eq=False)
class PublicLists:
    """The labels of a dataset, as it was read, that stand on a public list."""

    dataset: OpenDataset = field(repr=False)

    @property
    def regions(self) -> set[str]:
        regions, public = self.dataset.truth.regions, self.dataset.public
        found = _among(regions.labels, self._region_texts) | self._on_the_map | _baltimores(regions, "neighborhood")
        return found | set(compress(regions.labels, public.counts.sum(axis=1)) if public else ())

    @property
    def types(self) -> set[str]:
        """A type of several columns is on no list of one column: that someone has both values is news."""
        types, public = self.dataset.truth.types, self.dataset.public
        found = set(compress(types.labels, public.counts.sum(axis=0)) if public else ())
        if len(types.column_values) > 1:
            return found
        texts = [*self._labels_file(*types.column_values, "type"), *self._in_codebook("types")]
        in_baltimore = baltimore.is_baltimore(self.dataset.truth.regions)
        return found | _among(types.labels, texts) | (_baltimores(types, "type") if in_baltimore else set())

    @property
    def periods(self) -> set[str]:
        return set(self._codebook.periods if self._codebook else ())

    @property
    def region_names(self) -> set[str]:
        """The regions whose name is public. One that shares its name has its label after it."""
        regions, fields = self.dataset.truth.regions, self._boundaries.fields.values() if self._boundaries else ()
        texts = [*self._region_texts, *(text for values in fields for text in values)]
        names = [name.removesuffix(f" ({label})") for label, name in zip(regions.labels, regions.names, strict=True)]
        known = _among(names, [*texts, *baltimore.axis("neighborhood").names])
        return {label for label, name in zip(regions.labels, names, strict=True) if name in known}

    @property
    def _region_texts(self) -> list[str]:
        layout = self.dataset.loader.layout
        titles = layout.titles(layout.region) if layout else ()
        return [*self._labels_file(*titles, "region"), *self._in_codebook("regions")]

    @property
    def _on_the_map(self) -> set[str]:
        """By the label alone. A region that is matched by its name may have a label that the map lacks."""
        if self._boundaries is None:
            return set()
        from visualizer.reading.geo.matching import match_shapes

        labels, options = self.dataset.truth.regions.labels, self.dataset.loader.options
        aliases = read_aliases(options.aliases) if options.aliases else None
        shapes = match_shapes(self._boundaries, Axis("region", labels), self.dataset.atlas.key, aliases)
        return set(labels) - set(shapes.match.missing(labels))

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
        return read_codebook(options.codebook, options.region, kind) if options.codebook else None

    def _in_codebook(self, axis_name: str) -> tuple[str, ...]:
        axis = getattr(self._codebook, axis_name) if self._codebook else None
        return (*axis.labels, *axis.names) if axis else ()

    def _labels_file(self, *titles: str) -> list[str]:
        path = self.dataset.loader.options.labels
        named = read_labels(path) if path else {}
        return [text for title in titles for pair in named.get(column_key(title), {}).items() for text in pair]


def _among(labels: Sequence[str], texts: Iterable[str]) -> set[str]:
    return set(labels) - set(match_labels(labels, list(dict.fromkeys(texts))).missing(labels))


def _baltimores(axis: Axis, kind: str) -> set[str]:
    """Those on the challenge's list, which is built in. A code counts only if it has the challenge's name."""
    if kind == "neighborhood" and not baltimore.is_baltimore(axis):
        return set()
    built_in = baltimore.axis(kind)
    coded = set(zip(axis.labels, axis.names, strict=True)) & set(zip(built_in.labels, built_in.names, strict=True))
    return {label for label, _ in coded} | _among(axis.labels, built_in.names)
