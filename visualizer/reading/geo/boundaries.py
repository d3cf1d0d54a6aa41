"""Boundaries from any format, as valid polygons in longitude and latitude."""

import warnings
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
import pyproj
import shapely

from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.geo.boundary_files import read_layers
from visualizer.reading.geo.coordinates import are_degrees, cut_at_180, parse_crs, shifts, to_degrees, unwrapped
from visualizer.reading.geo.layers import Layer, check_vertices
from visualizer.reading.options import DataOptions
from visualizer.wording import counted, examples, quoted

# GDAL remarks on rings that are open or wound backwards, which are repaired below.
warnings.filterwarnings("ignore", category=RuntimeWarning, module="pyogrio")


@dataclass(frozen=True, eq=False)
class Boundaries:
    """One shape for each feature, and each field's labels ('' where a feature has none).

    `layers` has the positions of each layer's shapes. With several, a field's title is 'layer.field'. `row_numbers`
    are the key fields that just count from 1. `assumed` are the notices that bear on which shape holds a point.
    """

    name: str
    shapes: Array
    fields: dict[str, list[str]]
    layers: dict[str, list[int]]
    row_numbers: frozenset[str]
    notices: tuple[str, ...]
    assumed: tuple[str, ...]

    @property
    def own_fields(self) -> dict[str, list[str]]:
        """The fields but for row numbers, unless there is nothing else."""
        return {title: labels for title, labels in self.fields.items() if title not in self.row_numbers} or self.fields

    def field(self, wanted: str, flag: str = "--boundary-key", beside: str | None = None) -> str:
        """A field's exact title. The layer of the field `beside` goes without saying."""
        layer = self.layer_of(beside) if beside else next(iter(self.layers))
        spellings = [wanted, wanted.removeprefix(f"{layer}.")] if len(self.layers) == 1 else [wanted]
        for spelling in [f"{layer}.{wanted}", *spellings] if beside else spellings:
            for title in (spelling, *self.fields):
                if title in self.fields and column_key(title) == column_key(spelling):
                    return title
        raise InputError(
            f"{self.name}: the shapes have no field {quoted(wanted)}. "
            f"Give `{flag}` one of {examples(list(self.fields), 12)}."
        )

    def layer_of(self, title: str) -> str:
        return next(layer for layer, own in self.layers.items() if any(self.fields[title][index] for index in own))

    def beside(self, title: str) -> dict[str, list[str]]:
        """The other fields in this one's layer, for that layer's shapes."""
        layer = self.layer_of(title)
        return {
            other.removeprefix(f"{layer}." if len(self.layers) > 1 else ""): [labels[at] for at in self.layers[layer]]
            for other, labels in self.fields.items()
            if other != title and self.layer_of(other) == layer
        }


def given_boundaries(options: DataOptions) -> Boundaries:
    assert options.boundaries
    return read_boundaries(
        options.boundaries, options.crs, options.layer, options.encoding, for_points=bool(options.point)
    )


def read_boundaries(
    path: str,
    crs: str | None = None,
    layer: str | None = None,
    encoding: str | None = None,
    *,
    for_points: bool = False,
) -> Boundaries:
    """`crs` is that of shapes that declare none. With no `layer`, all that could hold regions are read together."""
    layers, notices = _read(path, layer, encoding)
    # A file often has the outline of the whole beside its parts.
    divided = [item for item in layers if len(item.shapes) > 1] or layers
    assumed = []
    if len(layers) > len(divided) == 1:
        assumed.append(f"{path}: read the layer {quoted(divided[0].name)}, the only one with several shapes.")
    check_vertices(path, sum(shapely.get_num_coordinates(item.shapes).sum() for item in divided))
    parts = [shapely.force_2d(item.shapes) for item in divided]
    given = parse_crs(crs) if crs else None
    for at, item in enumerate(divided):
        points = shapely.get_coordinates(parts[at])
        system = _system_of(item, points, given, for_points)
        parts[at] = _in_degrees(path, parts[at], system)
        assumed += _datum_notices(path, points, system, given) if for_points else []
    shapes = unwrapped(np.concatenate(parts))
    broken = ~shapely.is_valid(shapes) & ~shapely.is_missing(shapes)
    shapes[broken] = shapely.make_valid(shapes[broken])
    shapes = np.array([polygons_of(shape) for shape in cut_at_180(shapes)], dtype=object)
    kept = ~shapely.is_empty(shapes)
    if not kept.any():
        raise InputError(f"{path}: it has no polygons. Give a file of the regions' outlines, not points or lines.")
    if broken.any():
        notices.insert(0, f"{path}: repaired {counted(broken.sum(), 'invalid shape')}.")
    if not kept.all():
        notices.append(f"{path}: left out {counted((~kept).sum(), 'feature')} with no polygon.")
    fields, positions, row_numbers = _fields(divided, kept)
    if not fields:
        raise InputError(f"{path}: the shapes have no names or codes. Add a field that holds each one's region.")
    return Boundaries(path, shapes[kept], fields, positions, row_numbers, (*notices, *assumed), tuple(assumed))


def _read(path: str, layer: str | None, encoding: str | None) -> tuple[list[Layer], list[str]]:
    try:
        with warnings.catch_warnings(record=True) as remarks:
            # GDAL warns of what it mended or skipped, which the user should hear of.
            warnings.simplefilter("always", RuntimeWarning)
            layers = read_layers(Path(path).expanduser(), path, layer, encoding)
    except InputError:
        raise
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory to read it. Simplify the shapes first.") from None
    except Exception as error:
        # GDAL, GEOS, Arrow and the XML parser each have their own ways to say that a file is broken.
        raise InputError(f"{path}: the boundaries are damaged ({error}). Export them again.") from error
    notices = [notice for item in layers for notice in item.notices]
    if mended := [str(remark.message) for remark in remarks if remark.category is RuntimeWarning]:
        notices.append(f"{path}: read in spite of a fault, {quoted(mended[0])}. Check the map.")
    return layers, notices


def _fields(layers: list[Layer], kept: Array) -> tuple[dict[str, list[str]], dict[str, list[int]], frozenset[str]]:
    """The fields of the kept shapes, where each layer's shapes stand among those, and the row numbers' titles."""
    fields, positions, row_numbers = {}, {}, set()
    layer_of = np.repeat(np.arange(len(layers)), [len(layer.shapes) for layer in layers])
    for at, layer in enumerate(layers):
        if len(own := np.flatnonzero(layer_of[kept] == at)):
            positions[layer.name] = own.tolist()
        for name, values in layer.fields.items():
            title = f"{layer.name}.{name}" if len(layers) > 1 else name
            labels = np.full(kept.sum(), "", dtype=object)
            labels[own] = [_label(value) for value in compress(values, kept[layer_of == at])]
            if any(labels):
                fields[title] = labels.tolist()
            if name == layer.row_numbers:
                row_numbers.add(title)
    return fields, positions, frozenset(row_numbers)


def _label(value: object) -> str:
    missing = value is None or (isinstance(value, float) and np.isnan(value))
    return "" if missing else canonical(str(value))


def _system_of(layer: Layer, points: Array, given: pyproj.CRS | None, for_points: bool) -> pyproj.CRS | None:
    """The declared system where it fits the coordinates, else the given one where that does."""
    declared, degrees = layer.crs, are_degrees(points)
    if declared is not None and (declared.is_projected or (declared.is_geographic and degrees)):
        return declared
    if degrees and declared is None and given and (not given.is_geographic or (for_points and layer.usually_wgs84)):
        return None
    return given


def _in_degrees(name: str, shapes: Array, crs: pyproj.CRS | None) -> Array:
    points = shapely.get_coordinates(shapes)
    if not np.isfinite(points).all():
        raise InputError(f"{name}: some coordinates are not numbers. Export the boundaries again.")
    moved = shapes if crs is None else shapely.transform(shapes, lambda xy: to_degrees(crs, xy))
    if are_degrees(shapely.get_coordinates(moved)):
        return np.asarray(moved)
    x, y = points[np.abs(points).max(axis=1).argmax()]
    raise InputError(
        f"{name}: coordinates such as ({x:.0f}, {y:.0f}) are not longitude and latitude, and no coordinate system "
        "that fits them is declared. Give it with `--crs`, as in `--crs EPSG:2248`."
    )


def _datum_notices(name: str, points: Array, shapes: pyproj.CRS | None, given: pyproj.CRS | None) -> list[str]:
    """Degrees look alike in every datum, so say when one side is only taken to be in WGS 84."""
    if shapes and not given and shifts(shapes, points):
        code = ":".join(shapes.to_authority() or ["EPSG", "CODE"])
        return [
            f"{name}: the shapes are in {quoted(shapes.name)}, and the points were taken to be in WGS 84, as from GPS. "
            f"If they are in the shapes' system, give {with_value('--crs', code)}."
        ]
    if given and not shapes and shifts(given, points):
        return [f"{name}: it declares no coordinate system, so it was read as WGS 84. Only the points follow `--crs`."]
    return []


def polygons_of(shape: shapely.Geometry | None) -> shapely.Geometry:
    """A shape without the lines and points that repair or clipping may leave."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = [polygons_of(part) for part in shape.geoms] if isinstance(shape, shapely.GeometryCollection) else []
    return (
        shapely.union_all(shapely.make_valid(parts)) if any(not part.is_empty for part in parts) else shapely.Polygon()
    )
