"""Boundaries from any format, as valid polygons in longitude and latitude."""

import warnings
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
import shapely

from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.geo.boundary_files import read_layers
from visualizer.reading.geo.coordinates import are_degrees, cut_at_180, parse_crs, shifts, to_degrees, unwrapped
from visualizer.reading.geo.layers import Layer, check_vertices
from visualizer.reading.options import DataOptions
from visualizer.wording import counted, examples, quoted

if TYPE_CHECKING:
    from pyproj import CRS

# GDAL remarks on rings that are open or wound backwards, which are repaired below.
warnings.filterwarnings("ignore", category=RuntimeWarning, module="pyogrio")


@dataclass(frozen=True, eq=False)
class Boundaries:
    """A file's layers, whose fields hold labels ('' where a feature has none).

    `assumed` are the notices that bear on which shape holds a point.
    """

    name: str
    layers: list[Layer]
    notices: tuple[str, ...]
    assumed: tuple[str, ...]

    def key(self, layer: Layer, title: str) -> str:
        """What the user calls a field."""
        return f"{layer.name}.{title}" if len(self.layers) > 1 else title

    def field(self, wanted: str, flag: str = "--boundary-key") -> tuple[Layer, str]:
        """A field's layer and exact title. An only layer's name goes without saying."""
        keys = {self.key(layer, title): (layer, title) for layer in self.layers for title in layer.fields}
        for spelling in (wanted, wanted.removeprefix(f"{self.layers[0].name}.")):
            for key in (spelling, *keys):
                if key in keys and column_key(key) == column_key(spelling):
                    return keys[key]
        raise InputError(
            f"{self.name}: the shapes have no field {quoted(wanted)}. Give `{flag}` one of {examples(list(keys), 12)}."
        )


def given_boundaries(options: DataOptions) -> Boundaries:
    assert options.boundaries
    return read_boundaries(options.boundaries, options.crs, options.layer, options.encoding, bool(options.point))


def read_boundaries(
    path: str, crs: str | None = None, layer: str | None = None, encoding: str | None = None, for_points: bool = False
) -> Boundaries:
    """`crs` is that of shapes that declare none. With no `layer`, all that could hold regions are read together."""
    layers, notices = _read(path, layer, encoding)
    # A file often has the outline of the whole beside its parts.
    divided = [item for item in layers if len(item.shapes) > 1] or layers
    assumed = []
    if len(layers) > len(divided) == 1:
        assumed.append(f"{path}: read the layer {quoted(divided[0].name)}, the only one with several shapes.")
    check_vertices(path, sum(shapely.get_num_coordinates(item.shapes).sum() for item in divided))
    given, ready, repaired, lost = parse_crs(crs) if crs else None, [], 0, 0
    for item in divided:
        points = shapely.get_coordinates(item.shapes)
        system = _system_of(item, points, given, for_points)
        assumed += _datum_notices(path, points, system, given) if for_points else []
        shapes = unwrapped(_in_degrees(path, shapely.force_2d(item.shapes), points, system))
        broken = ~shapely.is_valid(shapes) & ~shapely.is_missing(shapes)
        shapes[broken] = shapely.make_valid(shapes[broken])
        shapes = np.array(list(map(_polygons_of, cut_at_180(shapes))), dtype=object)
        kept = ~shapely.is_empty(shapes)
        labels = {title: list(map(_label, compress(values, kept))) for title, values in item.fields.items()}
        fields = {title: own for title, own in labels.items() if any(own)}
        ready.append(replace(item, shapes=shapes[kept], fields=fields))
        repaired, lost = repaired + broken.sum(), lost + (~kept).sum()
    if not any(len(item.shapes) for item in ready):
        raise InputError(f"{path}: it has no polygons. Give a file of the regions' outlines, not points or lines.")
    if not (ready := [item for item in ready if item.fields]):
        raise InputError(f"{path}: the shapes have no names or codes. Add a field that holds each one's region.")
    if repaired:
        notices.insert(0, f"{path}: repaired {counted(repaired, 'invalid shape')}.")
    if lost:
        notices.append(f"{path}: left out {counted(lost, 'feature')} with no polygon.")
    return Boundaries(path, ready, (*notices, *assumed), tuple(assumed))


def _read(path: str, layer: str | None, encoding: str | None) -> tuple[list[Layer], list[str]]:
    notices: list[str] = []
    try:
        with warnings.catch_warnings(record=True) as remarks:
            # GDAL warns of what it mended or skipped, which the user should hear of.
            warnings.simplefilter("always", RuntimeWarning)
            layers = read_layers(path, layer, encoding, notices)
    except InputError:
        raise
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory to read it. Simplify the shapes first.") from None
    except Exception as error:
        # GDAL, GEOS, Arrow and the XML parser each have their own ways to say that a file is broken.
        raise InputError(f"{path}: the boundaries are damaged ({error}). Export them again.") from error
    if mended := [str(remark.message) for remark in remarks if remark.category is RuntimeWarning]:
        notices.append(f"{path}: read in spite of a fault, {quoted(mended[0])}. Check the map.")
    return layers, notices


def _label(value: object) -> str:
    missing = value is None or (isinstance(value, float) and np.isnan(value))
    return "" if missing else canonical(str(value))


def _system_of(layer: Layer, points: Array, given: "CRS | None", for_points: bool) -> "CRS | None":
    """The declared system where it fits the coordinates, else the given one where that does."""
    declared, degrees = layer.crs, are_degrees(points)
    if declared is not None and (declared.is_projected or (declared.is_geographic and degrees)):
        return declared
    if degrees and declared is None and given and (not given.is_geographic or (for_points and layer.usually_wgs84)):
        return None
    return given


def _in_degrees(name: str, shapes: Array, points: Array, crs: "CRS | None") -> Array:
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


def _datum_notices(name: str, points: Array, shapes: "CRS | None", given: "CRS | None") -> list[str]:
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


def _polygons_of(shape: shapely.Geometry | None) -> shapely.Geometry:
    """A shape without the lines and points that repair or clipping may leave."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = list(map(_polygons_of, shape.geoms)) if isinstance(shape, shapely.GeometryCollection) else []
    return shapely.Polygon() if all(part.is_empty for part in parts) else shapely.union_all(shapely.make_valid(parts))
