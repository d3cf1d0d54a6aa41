"""Many shapes in four flat arrays. Nested lists of a nation's borders would take ten times the memory."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from visualizer.model.arrays import Array


def _owners(starts: Array) -> Array:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def _starts(sizes: Array) -> Array:
    return np.concatenate([[0], np.cumsum(sizes)])


class Outlines(NamedTuple):
    """GeoArrow's multipolygons: where each ring starts in `points`, each polygon in the rings, and each shape in the
    polygons, followed by where the last one ends. A ring repeats its first point, and outer rings run clockwise.
    """

    points: Array = np.zeros((0, 2))
    ring_starts: Array = np.zeros(1, dtype=int)
    polygon_starts: Array = np.zeros(1, dtype=int)
    shape_starts: Array = np.zeros(1, dtype=int)

    @property
    def polygon_of_point(self) -> Array:
        return _owners(self.ring_starts[self.polygon_starts])

    @property
    def shape_of_polygon(self) -> Array:
        return _owners(self.shape_starts)

    def only(self, polygons: Array) -> "Outlines":
        """The same shapes, with just the polygons that are marked true."""
        rings = polygons[_owners(self.polygon_starts)]
        return Outlines(
            self.points[polygons[self.polygon_of_point]],
            _starts(np.diff(self.ring_starts)[rings]),
            _starts(np.diff(self.polygon_starts)[polygons]),
            _starts(polygons)[self.shape_starts],
        )

    def features(self, ids: list[str]) -> list[dict[str, Any]]:
        """The shapes as GeoJSON."""
        nested = self.points.tolist()
        for starts in self.ring_starts, self.polygon_starts, self.shape_starts:
            nested = [nested[start:end] for start, end in pairwise(starts.tolist())]
        geometries = (
            {"type": "Polygon", "coordinates": polygons[0]}
            if len(polygons) == 1
            else {"type": "MultiPolygon", "coordinates": polygons}
            for polygons in nested
        )
        return [{"type": "Feature", "id": label, "geometry": own} for label, own in zip(ids, geometries, strict=True)]


def bounds_of(points: Array) -> tuple[float, float, float, float]:
    """West, south, east, north. West is below -180 when the points cross that meridian, as Alaska's do."""
    x, y = points.T
    wrapped = np.where(x > 0, x - 360, x)
    x = wrapped if np.ptp(wrapped) < np.ptp(x) - 1 else x
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())
