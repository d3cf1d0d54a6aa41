"""A layer of a boundary file, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyproj
import shapely

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.wording import examples, quoted

FORMATS = "Give GeoJSON, TopoJSON, a shapefile, GeoPackage, KML or GeoParquet."


@dataclass(frozen=True, eq=False)
class Layer:
    """`fields` has each field's value for each shape, or None. `row_numbers` is a key field that just counts from 1.

    JSON is `usually_wgs84`: its standard allows nothing else.
    """

    shapes: Array
    fields: dict[str, list[object]]
    crs: pyproj.CRS | None
    name: str = ""
    row_numbers: str | None = None
    usually_wgs84: bool = False
    notices: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, shapes: Sequence[shapely.Geometry | None], rows: Sequence[Mapping[str, object]], crs: pyproj.CRS | None
    ) -> "Layer":
        titles = dict.fromkeys(title for row in rows for title in row)
        return cls(np.array(shapes, dtype=object), {title: [row.get(title) for row in rows] for title in titles}, crs)


def chosen_layer(name: str, layers: list[str], wanted: str) -> str:
    for layer in (wanted, *layers):
        if layer in layers and layer.casefold() == wanted.casefold():
            return layer
    fix = f"Give --layer one of {examples(layers, 12)}." if layers else "Leave out --layer."
    raise InputError(f"{name}: it has no layer of polygons called {quoted(wanted)}. {fix}")
