"""Laying a map flat: each part in an equal-area projection of its own, and the far-off ones in insets below."""

from typing import NamedTuple

import numpy as np
import pyproj

from visualizer.figures.far_parts import LEFT_OUT, parts_of
from visualizer.model.arrays import Array
from visualizer.model.outlines import Outlines, bounds_of

# In shares of the main part's longer side: the most and least that an inset's may be, and the space around it.
_LARGEST_INSET = 0.21
_SMALLEST_INSET = 0.05
_PADDING = 0.008
# An inset is enlarged until its regions are about this wide.
_REGION_SIDE = 0.014
# An inset is at most this many times as wide as a square of its land.
_SEA = 4


class MapLayout(NamedTuple):
    """Y runs down, the map starts at 0, 0, and its longer side is 1. A frame is left, top, right, bottom."""

    outlines: Outlines
    width: float
    height: float
    frames: list[list[float]]


def laid_out(outlines: Outlines, regions: int) -> MapLayout:
    """The map is fitted to the first `regions` shapes. Any other is their surroundings."""
    parts = parts_of(outlines, regions)
    outlines, parts = outlines.only(parts != LEFT_OUT), parts[parts != LEFT_OUT]
    polygon_of = outlines.polygon_of_point
    part_of, shape_of = parts[polygon_of], outlines.shape_of_polygon[polygon_of]
    if not parts.any():
        points = _projected(outlines.points, shape_of < regions)
        return _fitted(outlines._replace(points=points), points[shape_of < regions].max(axis=0), [])

    members = [part_of == part for part in range(parts.max() + 1)]
    points = np.empty_like(outlines.points)
    for own in members:
        points[own] = _projected(outlines.points[own])
    points /= points[members[0]].max()
    # An edge runs from each point to the next, but for the last of a ring.
    edges = np.column_stack([points, np.roll(points, -1, axis=0)])
    edges[outlines.ring_starts[1:] - 1, 2:] = points[outlines.ring_starts[1:] - 1]
    for own in members[1:]:
        points[own] *= _inset_side(edges[own], len(np.unique(shape_of[own]))) / points[own].max()
    middle = _middle_longitude(outlines.points[members[0]])
    western = [(_middle_longitude(outlines.points[own]) - middle) % 360 > 180 for own in members[1:]]
    frames = _frames(edges[members[0]], [points[own].max(axis=0) + 2 * _PADDING for own in members[1:]], western)
    for own, frame in zip(members[1:], frames, strict=True):
        points[own] += frame[:2] + _PADDING
    corner = np.max([points.max(axis=0), *(frame[2:] for frame in frames)], axis=0)
    return _fitted(outlines._replace(points=points), corner, frames)


def _fitted(outlines: Outlines, size: Array, frames: list[Array]) -> MapLayout:
    side = size.max()
    width, height = (size / side).tolist()
    return MapLayout(
        outlines._replace(points=outlines.points / side), width, height, [(frame / side).tolist() for frame in frames]
    )


def _middle_longitude(degrees: Array) -> float:
    west, _, east, _ = bounds_of(degrees)
    return (west + east) / 2


def _projection(west: float, south: float, east: float, north: float) -> str:
    """Albers, as national atlases use, but for the places where a cone does not fit."""
    middle, sixth = (south + north) / 2, (north - south) / 6
    if east - west > 200:
        is_polar = south > 45 or north < -45
        return f"+proj=laea +lat_0={np.sign(middle) * 90}" if is_polar else "+proj=eqearth"
    if abs(middle) < 15:
        return f"+proj=cea +lon_0={(west + east) / 2} +lat_ts={middle}"
    return f"+proj=aea +lon_0={(west + east) / 2} +lat_0={middle} +lat_1={south + sixth} +lat_2={north - sixth}"


def _projected(degrees: Array, fitted_to: Array | slice = slice(None)) -> Array:
    """In metres from the top left corner of the points `fitted_to`."""
    project = pyproj.Proj(f"{_projection(*bounds_of(degrees[fitted_to]))} +R=6371000")
    x, y = project(degrees[:, 0], degrees[:, 1].clip(-90, 90))
    points = np.column_stack([x, -y])
    return np.asarray(points - points[fitted_to].min(axis=0))


def _inset_side(edges: Array, regions: int) -> float:
    """True to scale, unless that would crowd the map, show little but sea, or hide the regions."""
    x, y, next_x, next_y = edges.T
    land = abs(np.sum(x * next_y - next_x * y)) / 2
    wanted = min(edges.max(), _SEA * np.sqrt(land))
    return float(min(max(wanted, _SMALLEST_INSET, _REGION_SIDE * np.sqrt(regions)), _LARGEST_INSET))


def _frames(edges: Array, sizes: list[Array], western: list[bool]) -> list[Array]:
    """The insets stand on one line, from the end nearer to where they lie, as high as the main part lets them.

    `edges` are its borders, each as x, y, x, y. A long one may pass over an inset with neither end above it.
    """
    gap = _PADDING
    width, height = edges[:, :2].max(axis=0)
    left, right = 0.0, max(width, sum(size[0] + gap for size in sizes) - gap)
    starts, line = [], height
    for (across, down), is_western in zip(sizes, western, strict=True):
        start = left if is_western else right - across
        left, right = (left + across + gap, right) if is_western else (left, start - gap)
        above = (edges[:, ::2].max(axis=1) > start - gap) & (edges[:, ::2].min(axis=1) < start + across + gap)
        line = max(line, edges[above, 1::2].max(initial=0) + gap + down)
        starts.append(start)
    return [np.array([x, line - down, x + across, line]) for x, (across, down) in zip(starts, sizes, strict=True)]
