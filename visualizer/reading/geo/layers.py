"""A layer of a boundary file, whatever its format."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.wording import examples, quoted

if TYPE_CHECKING:
    from pyproj import CRS

FORMATS = "Give GeoJSON, TopoJSON, a shapefile, GeoPackage, KML or GeoParquet."


@dataclass(frozen=True, eq=False)
class Layer:
    """`fields` has each field's value for each shape, or None or NaN.

    `row_numbers` is a key field that just counts from 1. JSON is `usually_wgs84`: its standard allows nothing else.
    """

    shapes: Array
    fields: dict[str, list[Any]]
    crs: "CRS | None"
    name: str = ""
    row_numbers: str | None = None
    usually_wgs84: bool = False


def check_vertices(name: str, vertices: int) -> None:
    if vertices > limits.READ_VERTICES:
        raise InputError(
            f"{name}: it is past the limit of {limits.READ_VERTICES:,} vertices. Simplify the shapes first."
        )


def chosen_layer(name: str, layers: list[str], wanted: str) -> str:
    for layer in (wanted, *layers):
        if layer in layers and layer.casefold() == wanted.casefold():
            return layer
    fix = f"Give `--layer` one of {examples(layers, 12)}." if layers else "Leave out `--layer`."
    raise InputError(f"{name}: it has no layer of polygons called {quoted(wanted)}. {fix}")
