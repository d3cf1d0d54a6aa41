"""Between Shapely's shapes and the outlines that an atlas holds."""

import numpy as np
import shapely

from visualizer.model.arrays import Array
from visualizer.model.outlines import Outlines


def outlines_of(shapes: Array) -> Outlines:
    """Outer rings are wound clockwise, as Plotly needs them."""
    kind, points, starts = shapely.to_ragged_array(shapely.orient_polygons(shapes, exterior_cw=True))
    if kind == shapely.GeometryType.POLYGON:
        return Outlines(points, starts[0], starts[1], np.arange(len(shapes) + 1))
    return Outlines(points, *starts)


def shapes_of(outlines: Outlines) -> Array:
    return np.asarray(shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, outlines.points, outlines[1:]))


def joined(parts: Array) -> shapely.Geometry:
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)
