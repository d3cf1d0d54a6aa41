"""Boundaries from any format, as valid polygons in longitude and latitude."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyproj
import shapely

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.geo.shape_formats import read_shapes
from visualizer.wording import counted, examples, quoted

# GDAL remarks on rings that are open or wound backwards, which are repaired below.
warnings.filterwarnings("ignore", category=RuntimeWarning, module="pyogrio")


@dataclass(frozen=True, eq=False)
class Boundaries:
    """One shape for each feature, and each field's labels ('' where a feature has none)."""

    name: str
    shapes: Array
    fields: dict[str, list[str]]
    notices: tuple[str, ...] = ()

    def field(self, wanted: str) -> str:
        for title in (wanted, *self.fields):
            if title in self.fields and column_key(title) == column_key(wanted):
                return title
        raise InputError(
            f"{self.name}: the shapes have no field {quoted(wanted)}. "
            f"Give --boundary-key one of {examples(list(self.fields), 12)}."
        )

    def name_field(self) -> str:
        """The field that reads most like the shapes' names."""

        def merit(title: str) -> tuple[bool, bool, bool, int]:
            labels = self.fields[title]
            worded = sum(bool(re.search(r"[^\W\d]{3}", label)) for label in labels) * 2 > len(labels)
            return (
                len(set(labels)) > len(labels) * 0.8,
                worded,
                bool(re.search("name|label", title, re.I)),
                len(set(labels)),
            )

        return max(self.fields, key=merit)


def parse_crs(text: str) -> pyproj.CRS:
    try:
        return pyproj.CRS.from_user_input(f"EPSG:{text}" if text.isdigit() else text)
    except pyproj.exceptions.CRSError:
        raise InputError(f"--crs {text!r} is not a known coordinate system. Give a code like EPSG:32610.") from None


def read_boundaries(path: str, crs: str | None = None) -> Boundaries:
    """`crs` is used only when the file declares none and its coordinates are not degrees."""
    try:
        with warnings.catch_warnings(record=True) as remarks:
            # GDAL warns of what it mended or skipped, which the user should hear of.
            warnings.simplefilter("always", RuntimeWarning)
            frame = read_shapes(Path(path).expanduser(), path)
        shapes = shapely.force_2d(frame.geometry.to_numpy())
    except InputError:
        raise
    except Exception as error:
        # GDAL, GEOS, Arrow and the XML parser each have their own ways to say that a file is broken.
        raise InputError(f"{path}: the boundaries are damaged ({error}). Export them again.") from error
    if (vertices := shapely.get_num_coordinates(shapes).sum()) > limits.READ_VERTICES:
        raise InputError(
            f"{path}: {vertices:,} vertices are past the limit of {limits.READ_VERTICES:,}. Simplify the shapes first."
        )
    shapes = _in_degrees(path, shapes, frame.crs, crs)
    broken = ~shapely.is_valid(shapes) & ~shapely.is_missing(shapes)
    shapes[broken] = shapely.make_valid(shapes[broken])
    shapes = np.array([polygons_of(shape) for shape in shapes], dtype=object)
    kept = ~shapely.is_empty(shapes)
    if not kept.any():
        raise InputError(f"{path}: it has no polygons. Give a file of the regions' outlines, not points or lines.")
    notices = [f"{path}: repaired {counted(broken.sum(), 'invalid shape')}."] if broken.any() else []
    if mended := [str(remark.message) for remark in remarks if remark.category is RuntimeWarning]:
        notices.append(f"{path}: read in spite of a fault, {quoted(mended[0])}. Check the map.")
    if not kept.all():
        notices.append(f"{path}: left out {counted((~kept).sum(), 'feature')} with no polygon.")
    table = frame.drop(columns=frame.geometry.name)[kept]
    fields = {
        str(title): [
            "" if absent else canonical(str(value)) for value, absent in zip(column, column.isna(), strict=True)
        ]
        for title, column in table.items()
    }
    if not (fields := {title: labels for title, labels in fields.items() if any(labels)}):
        raise InputError(f"{path}: the shapes have no names or codes. Add a field that holds each one's region.")
    return Boundaries(path, shapes[kept], fields, tuple(notices))


def _in_degrees(name: str, shapes: Array, declared: pyproj.CRS | None, given: str | None) -> Array:
    points = shapely.get_coordinates(shapes)
    if not np.isfinite(points).all():
        raise InputError(f"{name}: some coordinates are not numbers. Export the boundaries again.")
    if are_degrees(points) and (declared is None or declared.is_geographic):
        return shapes
    crs = declared if declared is not None and declared.is_projected else parse_crs(given) if given else None
    if crs is not None:
        moved = shapely.transform(shapes, lambda xy: to_degrees(crs, xy))
        if are_degrees(shapely.get_coordinates(moved)):
            return np.asarray(moved)
    x, y = points[np.abs(points).max(axis=1).argmax()]
    raise InputError(
        f"{name}: coordinates such as ({x:.0f}, {y:.0f}) are not longitude and latitude, and no coordinate system "
        "that fits them is declared. Give it with --crs, as in --crs EPSG:2248."
    )


def are_degrees(points: Array) -> bool:
    return bool((np.abs(points) <= (360, 90.001)).all())


def to_degrees(crs: pyproj.CRS, points: Array) -> Array:
    try:
        transformer = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    except pyproj.exceptions.ProjError:
        raise InputError(
            f"{quoted(crs.name)} cannot be turned into longitude and latitude. Give another --crs."
        ) from None
    return np.column_stack(transformer.transform(points[:, 0], points[:, 1]))


def polygons_of(shape: shapely.Geometry | None) -> shapely.Geometry:
    """A shape without the lines and points that repair or clipping may leave."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = [polygons_of(part) for part in shape.geoms] if isinstance(shape, shapely.GeometryCollection) else []
    return (
        shapely.union_all(shapely.make_valid(parts)) if any(not part.is_empty for part in parts) else shapely.Polygon()
    )
