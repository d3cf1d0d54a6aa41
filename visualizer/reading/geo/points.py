"""Finding the region of records that have only coordinates."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.questions import Choice, Question
from visualizer.reading.geo.boundaries import Boundaries
from visualizer.reading.geo.coordinates import are_degrees, parse_crs, to_degrees, within_180
from visualizer.reading.geo.fields import Fields, finer_key, likeliest_key
from visualizer.reading.geo.layers import Layer
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Cells
from visualizer.wording import counted, examples, quoted


class PointLocator:
    """A spatial join. A point on a shared border goes to the first of its shapes, so it counts once."""

    def __init__(self, boundaries: Boundaries, options: DataOptions) -> None:
        self._shapes, labels = _labelled(*boundaries.field(point_key(boundaries, options)))
        self._labels = [*labels, ""]
        self._crs = parse_crs(options.crs) if options.crs else None

    def __call__(self, name: str, x: Array, y: Array) -> Cells:
        points = np.column_stack([x, y]).astype(np.float64)
        known = np.flatnonzero(np.isfinite(points).all(axis=1) & points.any(axis=1))
        points = self._in_degrees(name, points[known])
        finite = np.isfinite(points).all(axis=1)
        shape, point = shapely.STRtree(shapely.points(points[finite])).query(self._shapes, predicate="intersects")
        found = np.full(len(x), len(self._shapes))
        np.minimum.at(found, known[finite][point], shape)
        used, codes = np.unique(found, return_inverse=True)
        return Cells([self._labels[index] for index in used.tolist()], codes)

    def _in_degrees(self, name: str, points: Array) -> Array:
        # A few wild values are records off the map, not a sign of another coordinate system.
        typical = np.median(np.abs(points), axis=0) if len(points) else np.zeros(2)
        # With points in degrees, a projected system is that of the shapes.
        if self._crs is not None and self._crs.is_geographic == are_degrees(typical):
            return within_180(to_degrees(self._crs, points))
        if not are_degrees(typical):
            fix = "Give X (longitude) first." if are_degrees(typical[::-1]) else "Give their system with `--crs`."
            raise InputError(
                f"{name}: points near ({typical[0]:.0f}, {typical[1]:.0f}) are not longitude and latitude. {fix}"
            )
        return within_180(points)


def point_key(boundaries: Boundaries, options: DataOptions) -> str:
    """The field whose values become the regions: the names, unless different places share one."""
    if options.boundary_key:
        return options.boundary_key
    if len(layers := boundaries.layers) > 1:
        choices = [Choice({"layer": layer.name}, counted(len(layer.shapes), "shape")) for layer in layers]
        raise Question(f"{boundaries.name}: the points could go into several layers. Which has the regions?", choices)
    fields = _own_fields(layers[0])
    key = likeliest_key(fields)
    return (finer_key(fields, key) or key) if _shared(fields[key]) else key


def point_notices(boundaries: Boundaries, options: DataOptions) -> list[str]:
    """What was assumed in giving each point a region. It bears on the score, not on the map alone."""
    name, notices = boundaries.name, list(boundaries.assumed)
    layer, key = boundaries.field(point_key(boundaries, options))
    likeliest = likeliest_key(_own_fields(layer))
    if not options.boundary_key and (shared := _shared(layer.fields[likeliest])):
        outcome = "each such name is one region" if key == likeliest else f"the regions go by the field {quoted(key)}"
        notices.append(
            f"{name}: shapes share a {quoted(likeliest)} ({examples(shared)}), so {outcome}. "
            "`--boundary-key` chooses another field."
        )
    shapes, labels = _labelled(layer, key)
    outer, inner = shapely.STRtree(shapely.point_on_surface(shapes)).query(shapes, predicate="contains")
    for one, other in zip(inner, outer, strict=True):
        if labels[one] != labels[other]:
            first, second = (quoted(labels[index]) for index in sorted((one, other)))
            return [*notices, f"{name}: shapes overlap, such as {first} and {second}. A point in both goes to {first}."]
    return notices


def _own_fields(layer: Layer) -> Fields:
    """The fields but for row numbers, unless there is nothing else."""
    return {title: labels for title, labels in layer.fields.items() if title != layer.row_numbers} or layer.fields


def _labelled(layer: Layer, key: str) -> tuple[Array, list[str]]:
    return layer.shapes[list(map(bool, layer.fields[key]))], list(filter(None, layer.fields[key]))


def _shared(labels: Sequence[str]) -> list[str]:
    return [label for label, times in Counter(labels).items() if label and times > 1]
