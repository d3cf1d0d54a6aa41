"""Values by region on the map, or on ranked tiles where there is none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from visualizer import limits
from visualizer.figures import theme
from visualizer.figures.theme import Spec
from visualizer.model.arrays import Array
from visualizer.model.atlas import UNUSED, Atlas
from visualizer.model.axes import Axis

_LABELLED_TILES = 48


@dataclass(frozen=True)
class Scale:
    """Evenly spaced colours from `low` to `high`. With no `ticks`, the page supplies the legend."""

    colours: Sequence[str]
    low: float
    high: float
    ticks: dict[float, str]


def region_map(
    regions: Axis, atlas: Atlas, values: Array, captions: Sequence[str], scale: Scale, shapes_url: str | None = None
) -> Spec:
    """A map with one value and caption for each region; NaN is no data. `shapes_url` serves `atlas.geojson`."""
    if atlas.drawn:
        shown, shapes, bounds = list(atlas.drawn), shapes_url or atlas.geojson, atlas.bounds
        locations = [str(region) for region in shown]
    else:
        shown = np.argsort(values, kind="stable")[: limits.DRAWN_REGIONS].tolist()
        locations = [str(rank) for rank in range(len(shown))]
        shapes, bounds, centres = _tiles(len(shown))
    names = theme.texts(regions.names)
    known = [
        (location, region) for location, region in zip(locations, shown, strict=True) if not math.isnan(values[region])
    ]
    blank = [location for location, region in zip(locations, shown, strict=True) if math.isnan(values[region])]
    blank += [UNUSED] if atlas.drawn and atlas.geojson["features"][-1]["id"] == UNUSED else []
    border = {
        "line": {"color": "rgba(140, 155, 170, 0.8)", "width": 0.5}
        if atlas.drawn
        else {"color": "white", "width": 2 if len(shown) < 300 else 0.5}
    }
    steps = len(scale.colours) - 1
    traces: list[Spec] = [
        {
            "type": "choropleth",
            "geojson": shapes,
            "locations": [location for location, _ in known],
            "z": [round(float(values[region]), 4) for _, region in known],
            "zmin": scale.low,
            "zmax": scale.high,
            "colorscale": [[step / steps, colour] for step, colour in enumerate(scale.colours)],
            "customdata": [[regions.labels[region]] for _, region in known],
            "meta": {"selects": ["region"]},
            "hovertext": [f"<b>{names[region]}</b><br>{captions[region]}" for _, region in known],
            "hoverinfo": "text",
            "marker": border,
            "showscale": bool(scale.ticks),
            "colorbar": {
                "orientation": "h",
                "thickness": 9,
                "len": 0.86,
                "y": 0,
                "yanchor": "top",
                "ypad": 6,
                "outlinewidth": 0,
                "tickvals": list(scale.ticks),
                "ticktext": list(scale.ticks.values()),
                "tickangle": 0,
            },
        }
    ]
    if blank:
        grey = {"colorscale": [[0, theme.PALE], [1, theme.PALE]], "showscale": False, "z": [0] * len(blank)}
        hover = {"hovertext": "No data", "hoverinfo": "text"}
        traces.insert(
            0, {"type": "choropleth", "geojson": shapes, "locations": blank, "marker": border, **grey, **hover}
        )
    if not atlas.drawn and len(shown) <= _LABELLED_TILES:
        traces.append(_tile_labels([regions.names[region] for region in shown], values[shown], centres, scale))
    west, south, east, north = bounds
    margin_x, margin_y = (east - west) / 50, (north - south) / 50
    return theme.spec(
        traces,
        geo={
            "visible": False,
            "projection": {"type": "mercator", "rotation": {"lon": (west + east) / 2}},
            "lonaxis": {"range": [west - margin_x, east + margin_x]},
            "lataxis": {"range": [max(south - margin_y, -85), min(north + margin_y, 85)]},
        },
        margin={"l": 0, "r": 0, "t": 0, "b": 40 if scale.ticks else 0},
        dragmode="pan" if atlas.drawn else False,
        showlegend=False,
        uirevision="zoom",
    )


def offline_figure(spec: Spec) -> go.Figure:
    """A `region_map` that plain plotly.js draws with no request, where no script of ours can run first.

    Plotly fetches a world outline, even one that it will not show, when a map's first trace has a `locationmode`.
    Every visible choropleth has one and a hidden one has none, so a hidden twin of the first trace goes in front.
    It keeps the values, for programs that read `figure.data[0]`, but not the shapes.
    """
    twin = {key: value for key, value in spec["data"][0].items() if key != "geojson"} | {"visible": False}
    return go.Figure(spec | {"data": [twin, *spec["data"]]})


def _tiles(count: int) -> tuple[Spec, tuple[float, float, float, float], list[tuple[float, float]]]:
    """Tiles in reading order, as small clockwise rings near the equator, where the projection is flat."""
    width = 2.2 if count <= _LABELLED_TILES else 1.0
    columns = max(round(math.sqrt(count / width)), 1)
    corners = [(rank % columns * width / 100, -(rank // columns) / 100) for rank in range(count)]
    across, down = width / 100, 1 / 100
    features = [
        {
            "type": "Feature",
            "id": str(rank),
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, y], [x + across, y], [x + across, y - down], [x, y - down], [x, y]]],
            },
        }
        for rank, (x, y) in enumerate(corners)
    ]
    bounds = (0.0, -math.ceil(count / columns) * down, columns * across, 0.0)
    return (
        {"type": "FeatureCollection", "features": features},
        bounds,
        [(x + across / 2, y - down / 2) for x, y in corners],
    )


def _tile_labels(names: list[str], values: Array, centres: list[tuple[float, float]], scale: Scale) -> Spec:
    places = np.nan_to_num(np.clip((values - scale.low) / (scale.high - scale.low), 0, 1))
    fills = [scale.colours[round(place * (len(scale.colours) - 1))] for place in places]
    return {
        "type": "scattergeo",
        "mode": "text",
        "lon": [x for x, _ in centres],
        "lat": [y for _, y in centres],
        "text": theme.texts(names, 15 if len(names) <= 26 else 10),
        "textfont": {"size": 11, "color": [theme.ink_on(fill) for fill in fills]},
        "hoverinfo": "skip",
    }
