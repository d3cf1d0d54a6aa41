"""From any coordinate system to longitude and latitude in WGS 84, between -180 and 180.

pyproj is slow to load, and most maps are in degrees already, so it is imported where it is used.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
import shapely

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.wording import quoted

if TYPE_CHECKING:
    from pyproj import CRS

_NETWORK_SETTING = threading.Lock()
# An edge that spans more degrees of longitude than this goes the short way round.
_LONGEST_EDGE = 270


def parse_crs(text: str) -> "CRS":
    import pyproj

    try:
        return pyproj.CRS.from_user_input(f"EPSG:{text}" if text.isdigit() else text)
    except pyproj.exceptions.CRSError:
        raise InputError(f"`--crs {text!r}` is not a known coordinate system. Give a code like EPSG:32610.") from None


def are_degrees(points: Array) -> bool:
    return bool((np.abs(points) <= (360, 90.001)).all())


@contextmanager
def _offline() -> Iterator[None]:
    """Where PROJ_NETWORK is on, PROJ would fetch the parts of a datum's grid that lie under the records."""
    from pyproj import network

    with _NETWORK_SETTING:
        before = network.is_network_enabled()  # type: ignore[attr-defined]
        network.set_network_enabled(False)  # type: ignore[attr-defined]
        try:
            yield
        finally:
            network.set_network_enabled(before)  # type: ignore[attr-defined]


def to_degrees(crs: "CRS", points: Array) -> Array:
    """A geographic system needs this too: it may have another datum, prime meridian or unit."""
    import pyproj

    with _offline():
        try:
            transformer = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
        except pyproj.exceptions.ProjError:
            raise InputError(
                f"{quoted(crs.name)} cannot be turned into longitude and latitude. Give another `--crs`."
            ) from None
        return np.column_stack(transformer.transform(points[:, 0], points[:, 1]))


def shifts(crs: "CRS", points: Array) -> bool:
    """Whether these coordinates in a geographic system lie over 10 m or so from the same ones in WGS 84."""
    sample = points[:: len(points) // 100 + 1]
    return crs.is_geographic and not np.allclose(to_degrees(crs, sample) % 360, sample % 360, rtol=0, atol=1e-4)


def within_180(points: Array) -> Array:
    """Some files count longitude from 0 to 360."""
    x = points[:, 0]
    return np.column_stack([np.where((np.abs(x) > 180) & (np.abs(x) <= 360), x - np.sign(x) * 360, x), points[:, 1]])


def unwrapped(shapes: Array) -> Array:
    """Rings that jump from 179 to -179 go on to 181 instead, so that they enclose the right side of the world."""
    west, _, east, _ = shapely.bounds(shapes).T
    shapes = shapes.copy()
    for index in np.flatnonzero(east - west > _LONGEST_EDGE):
        parts = [_unwrapped_part(part) for part in shapely.get_parts(shapes[index])]
        whole = shapely.MultiPolygon if isinstance(shapes[index], shapely.MultiPolygon) else shapely.GeometryCollection
        shapes[index] = parts[0] if len(parts) == 1 else whole(parts)
    return shapes


def _unwrapped_part(part: shapely.Geometry) -> shapely.Geometry:
    if not isinstance(part, shapely.Polygon) or part.is_empty:
        return part
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]
    for ring in rings:
        steps = np.diff(ring[:, 0])
        turns = np.cumsum(np.where(np.abs(steps) > _LONGEST_EDGE, -np.sign(steps), 0))
        ring[1:, 0] += 360 * turns
        if turns[-1] or not np.ptp(ring[:, 0]):
            # It does go round the world, as Antarctica does.
            return part
        ring[:, 0] += 360 * np.round((rings[0][:, 0].mean() - ring[:, 0].mean()) / 360)
    return shapely.Polygon(rings[0], rings[1:])


def cut_at_180(shapes: Array) -> Array:
    """What lies past either end of the world moves to the other end. The shapes must be valid."""
    west, _, east, _ = shapely.bounds(shapes).T
    shapes = shapes.copy()
    for index in np.flatnonzero(np.maximum(-west, east) > 180 + 1e-6):
        turned = [shapely.transform(shapes[index], lambda xy, by=by: np.add(xy, (by, 0))) for by in (-360, 0, 360)]
        shapes[index] = shapely.union_all(shapely.intersection(turned, shapely.box(-180, -91, 180, 91)))
    return shapes
