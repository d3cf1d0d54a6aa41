"""Finding the region of records that have only coordinates."""

import numpy as np
import shapely

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.geo.boundaries import Boundaries, are_degrees, parse_crs, to_degrees
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Cells


class PointLocator:
    """A spatial join. A point on a shared border goes to the first of its shapes, so it counts once."""

    def __init__(self, boundaries: Boundaries, options: DataOptions) -> None:
        key = boundaries.field(options.boundary_key) if options.boundary_key else boundaries.name_field()
        named = [index for index, label in enumerate(boundaries.fields[key]) if label]
        self._labels = [boundaries.fields[key][index] for index in named] + [""]
        self._shapes = boundaries.shapes[named]
        self._crs = parse_crs(options.crs) if options.crs else None

    def __call__(self, name: str, x: Array, y: Array) -> Cells:
        points = np.column_stack([x, y]).astype(np.float64)
        known = np.flatnonzero(np.isfinite(points).all(axis=1) & points.any(axis=1))
        points = points[known]
        # A few wild values are records off the map, not a sign of another coordinate system.
        typical = np.median(np.abs(points), axis=0) if len(points) else np.zeros(2)
        if not are_degrees(typical):
            if self._crs is None or self._crs.is_geographic:
                fix = "Give X (longitude) first." if are_degrees(typical[::-1]) else "Give their system with --crs."
                raise InputError(
                    f"{name}: points near ({typical[0]:.0f}, {typical[1]:.0f}) are not longitude and latitude. {fix}"
                )
            points = to_degrees(self._crs, points)
        finite = np.isfinite(points).all(axis=1)
        shape, point = shapely.STRtree(shapely.points(points[finite])).query(self._shapes, predicate="intersects")
        found = np.full(len(x), len(self._shapes))
        np.minimum.at(found, known[finite][point], shape)
        used, codes = np.unique(found, return_inverse=True)
        return Cells([self._labels[index] for index in used.tolist()], codes)
