"""A map as plain data. The app's and the report's script draws it, and `choropleth` makes a Plotly figure of it."""

from collections.abc import Callable, Sequence
from typing import TypedDict

import numpy as np

from visualizer import limits
from visualizer.figures import theme
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis

NO_DATA = "No data"


class MapShapes(TypedDict):
    """The shapes of a notebook's map: GeoJSON features, with every region's label and name.

    A feature's id is its region's position. With no features, the regions are drawn as tiles in rank order.
    """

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
    `shapes` is the URL of a `PackedScene`, which is fetched once, or for a notebook the shapes themselves.
    Tiles go in the order of `ranked_by` or, with none, of the values.
    """

    shapes: str | MapShapes
    values: list[float | None]
    captions: list[str]
    caption_of: list[int]
    scale: MapScale
    blank: tuple[str, str]
    ranked_by: list[float] | None


def map_shapes(regions: Axis, atlas: Atlas) -> MapShapes:
    fits = len(atlas.drawn) <= limits.NOTEBOOK_REGIONS and len(atlas.outlines.points) <= limits.NOTEBOOK_VERTICES
    features, bounds = _for_plotly(atlas) if atlas.drawn and fits else ([], atlas.bounds)
    return {"features": features, "bbox": bounds, "labels": list(regions.labels), "names": list(regions.names)}


def _for_plotly(atlas: Atlas) -> tuple[list[theme.Spec], tuple[float, float, float, float]]:
    """Plotly has no insets. A map that needs them is laid flat in a degree by the equator, which Plotly leaves flat."""
    from visualizer.figures.map_layout import laid_out  # PROJ is slow to load, and tiles do without it.

    outlines, width, height, frames = laid_out(atlas.outlines, len(atlas.drawn))
    if not frames:
        return atlas.geojson["features"], atlas.bounds
    flat = outlines._replace(points=(outlines.points * (1, -1)).round(6))
    return flat.features(atlas.feature_ids), (0, -height, width, 0)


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
    known = ~np.isnan(values)
    # A caption is written once for each row of numbers that occurs.
    rows = np.zeros(np.count_nonzero(known), dtype=int)
    firsts = rows
    for column in columns:
        distinct, positions = np.unique(column[known], return_inverse=True)
        _, firsts, rows = np.unique(rows * len(distinct) + positions, return_index=True, return_inverse=True)
    captions = list(map(caption, *(column[known][firsts].tolist() for column in columns)))
    caption_of = np.full(len(values), len(captions))
    caption_of[known] = rows
    rounded = np.round(values, 4).astype(object)
    rounded[~known] = None
    return {
        "shapes": shapes,
        "values": rounded.tolist(),
        "captions": captions if known.all() else [*captions, blank],
        "caption_of": caption_of.tolist(),
        "scale": scale,
        "blank": (theme.PALE, blank),
        "ranked_by": None,
    }
