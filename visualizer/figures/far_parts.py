"""Which parts of a map lie so far from the rest that they go in insets."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from visualizer.model.arrays import Array
from visualizer.model.outlines import Outlines

MOST_INSETS = 8
LEFT_OUT = -1
# Shares of the width of the map's core: the gap that sets a part apart, and the side of an islet too small to see.
_GAP = 1 / 8
_SPECK = 1 / 1000
# The main part must hold this share of the regions, and the whole map must be this many times as wide as it.
_MAIN_SHARE = 2 / 3
_GAIN = 1.3
_FEWEST_REGIONS = 10


def parts_of(outlines: Outlines, regions: int) -> Array:
    """Each polygon's part: 0 for the main one, then the insets from the one with most land down.

    The first `regions` shapes are regions. Any other is their surroundings, which join the regions that they lie
    between. Far-off surroundings, and far-off specks of a region that is drawn elsewhere, are `LEFT_OUT`.
    """
    shape_of, polygon_of = outlines.shape_of_polygon, outlines.polygon_of_point
    whole = np.zeros(len(shape_of), dtype=int)
    if regions < _FEWEST_REGIONS:
        return whole
    points, firsts = _on_globe(outlines.points), outlines.ring_starts[outlines.polygon_starts[:-1]]
    lows, highs = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    sizes = np.linalg.norm(highs - lows, axis=1)
    largest = np.lexsort((sizes, shape_of))[outlines.shape_starts[1 : regions + 1] - 1]
    core = _width(*np.percentile(points[firsts[largest]], [5, 95], axis=0)) + np.median(sizes[largest])
    visible = sizes > 2 * _SPECK * core
    visible[largest] = True
    seen = visible[polygon_of]
    clusters = _clusters(points[seen], polygon_of[seen], len(sizes), _GAP * core)

    in_region = visible & (shape_of < regions)
    held = np.bincount(clusters[largest])
    main, kept = held.argmax(), np.unique(clusters[in_region])
    in_main = in_region & (clusters == main)
    gain = _width(lows[in_region], highs[in_region]) / _width(lows[in_main], highs[in_main])
    if held[main] < _MAIN_SHARE * regions or gain < _GAIN or len(kept) - 1 > MOST_INSETS:
        return whole
    land = np.bincount(clusters, sizes**2)
    parts = whole + LEFT_OUT
    for part, cluster in enumerate(sorted(kept, key=lambda cluster: (cluster != main, -land[cluster]))):
        own = visible & (clusters == cluster)
        inside = ((lows >= lows[own].min(axis=0)) & (highs <= highs[own].max(axis=0))).all(axis=1)
        parts[own | (inside & ~visible)] = part
    return parts


def _on_globe(degrees: Array) -> Array:
    """In three dimensions, distances need no care at 180° or at the poles."""
    east, north = np.radians(degrees).T
    return np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


def _width(lows: Array, highs: Array) -> float:
    return float(np.linalg.norm(np.atleast_2d(highs).max(axis=0) - np.atleast_2d(lows).min(axis=0)))


def _clusters(points: Array, polygon_of: Array, polygons: int, gap: float) -> Array:
    """A number for each polygon, shared by those that a chain of steps under `gap` joins."""
    cells_per_gap = 6
    grid = np.rint((points - points.min(axis=0)) * cells_per_gap / gap)
    # A point in the same cell and polygon as the one before it adds nothing.
    new = np.concatenate([[True], np.diff(grid, axis=0).any(axis=1) | (np.diff(polygon_of) > 0)])
    cells, cell_of = np.unique(grid[new], axis=0, return_inverse=True)
    near = KDTree(cells).query_pairs(cells_per_gap, output_type="ndarray") + polygons
    links = np.concatenate([near, np.column_stack([polygon_of[new], cell_of.ravel() + polygons])])
    graph = coo_array((np.ones(len(links)), (links[:, 0], links[:, 1])), shape=(polygons + len(cells),) * 2)
    return np.asarray(connected_components(graph, directed=False)[1][:polygons])
