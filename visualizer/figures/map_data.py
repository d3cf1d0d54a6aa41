"""A map as plain data. The app's and the report's script draws it, and `choropleth` makes a Plotly figure of it."""

import math
from collections.abc import Callable, Sequence
from typing import TypedDict

import numpy as np

from visualizer.figures import theme
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis

NO_DATA = "No data"


class MapShapes(TypedDict):
    """What stays the same while a dataset is open: GeoJSON, with every region's label and name.

    A feature's id is its region's position. With no features, the regions are drawn as tiles in rank order.
    """

    type: str
    features: list[theme.Spec]
    bbox: tuple[float, float, float, float]
    labels: list[str]
    names: list[str]


class MapScale(TypedDict):
    """Evenly spaced colours from `low` to `high`. Each tick is a value and its text.

    When `stepped`, the values are positions in `colours`, and the ticks name those that occur.
    """

    title: str
    colours: list[str]
    low: float
    high: float
    ticks: list[tuple[float, str]]
    stepped: bool


class MapFigure(TypedDict):
    """A value for each region, or null for none. `blank` is the colour of those, and their name in the legend.

    Many regions share a caption, so `caption_of` holds each one's position in `captions`.
    `shapes` is a URL, which is fetched once, or the shapes themselves.
    """

    shapes: str | MapShapes
    values: list[float | None]
    captions: list[str]
    caption_of: list[int]
    scale: MapScale
    blank: tuple[str, str]


def map_shapes(regions: Axis, atlas: Atlas) -> MapShapes:
    return {
        "type": "FeatureCollection",
        "features": atlas.geojson["features"] if atlas.drawn else [],
        "bbox": atlas.bounds,
        "labels": list(regions.labels),
        "names": list(regions.names),
    }


def gradient(colours: Sequence[str], ticks: dict[float, str], title: str = "") -> MapScale:
    """A scale that runs from its first tick to its last."""
    return {
        "title": title,
        "colours": list(colours),
        "low": min(ticks),
        "high": max(ticks),
        "ticks": list(ticks.items()),
        "stepped": False,
    }


def steps(colours: Sequence[str], names: dict[float, str]) -> MapScale:
    """A scale of kinds. `names` has the name of each position that occurs."""
    return gradient(colours, {0: "", len(colours) - 1: ""}) | {"ticks": list(names.items()), "stepped": True}


def map_figure(
    shapes: str | MapShapes,
    values: Array,
    scale: MapScale,
    caption: Callable[..., str],
    columns: Sequence[Array],
    blank: str = NO_DATA,
) -> MapFigure:
    """`caption` is given a region's number from each of the `columns`. NaN is no value, and is called `blank`."""
    known = [None if math.isnan(value) else value for value in np.round(values, 4).tolist()]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    positions: dict[tuple[float, ...] | None, int] = {}
    caption_of = [
        positions.setdefault(None if value is None else row, len(positions))
        for value, row in zip(known, rows, strict=True)
    ]
    return {
        "shapes": shapes,
        "values": known,
        "captions": [blank if row is None else caption(*row) for row in positions],
        "caption_of": caption_of,
        "scale": scale,
        "blank": (theme.PALE, blank),
    }
