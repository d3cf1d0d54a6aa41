"""A map's plain data as a Plotly figure, for notebooks."""

from __future__ import annotations

import math
from typing import cast

import numpy as np
import plotly.graph_objects as go

from visualizer import limits
from visualizer.figures import theme
from visualizer.figures.map_data import MapFigure, MapScale, MapShapes
from visualizer.figures.theme import Spec
from visualizer.model.arrays import Array
from visualizer.model.atlas import UNUSED

_LABELLED_TILES = 48


def plotly_map(figure: MapFigure) -> go.Figure:
    """A figure that plain plotly.js draws with no request. `figure` must hold its shapes.

    Plotly fetches a world outline, even one that it will not show, when a map's first trace has a `locationmode`.
    Every visible choropleth has one and a hidden one has none, so an empty, hidden one goes in front.
    """
    spec = choropleth_spec(figure)
    return go.Figure(spec | {"data": [{"type": "choropleth", "visible": False}, *spec["data"]]})


def choropleth_spec(figure: MapFigure) -> Spec:
    shapes, scale = cast(MapShapes, figure["shapes"]), figure["scale"]
    values, names = np.array(figure["values"], dtype=float), theme.texts(shapes["names"])
    captions = [theme.text(caption).replace("\n", "<br>") for caption in figure["captions"]]
    layout: Spec = {"margin": {"l": 0, "r": 0, "t": 0, "b": 40}, "showlegend": False, "uirevision": "zoom"}
    labels: list[Spec] = []
    if features := shapes["features"]:
        geojson, bounds = {"type": "FeatureCollection", "features": features}, shapes["bbox"]
        region_at = {feature["id"]: int(feature["id"]) for feature in features if feature["id"] != UNUSED}
        width = min(0.5, 10 / math.sqrt(len(features)))
        border, layout["dragmode"] = {"color": "rgba(140, 155, 170, 0.8)", "width": width}, "pan"
    else:
        shown = _ranked(values if figure["ranked_by"] is None else np.array(figure["ranked_by"]))
        geojson, bounds, centres = _tiles(len(shown))
        region_at = {str(rank): region for rank, region in enumerate(shown)}
        border, layout["dragmode"] = {"color": "white", "width": 2 if len(shown) < 300 else 0.5}, False
        if len(shown) <= _LABELLED_TILES:
            labels = [_tile_labels([shapes["names"][region] for region in shown], values[shown], centres, scale)]
        if len(shown) < len(values):
            notice = f"{len(shown):,} of {len(values):,} regions, taken evenly from first to last in rank"
            layout["annotations"] = [{"text": notice, "showarrow": False, "y": 1, "yref": "paper", "bgcolor": "white"}]

    def trace(regions: dict[str, int], colouring: Spec) -> Spec:
        return {
            "type": "choropleth",
            "geojson": geojson,
            "locations": list(regions),
            "customdata": [[shapes["labels"][at]] for at in regions.values()],
            "hovertext": [f"<b>{names[at]}</b><br>{captions[figure['caption_of'][at]]}" for at in regions.values()],
            "hoverinfo": "text",
            "marker": {"line": border},
            **colouring,
        }

    known = {place: region for place, region in region_at.items() if not math.isnan(values[region])}
    traces = [trace(known, {"z": values[list(known.values())].tolist(), **_colour_bar(scale)}), *labels]
    blank = trace({place: region for place, region in region_at.items() if place not in known}, {"showscale": False})
    if features and features[-1]["id"] == UNUSED:
        blank["locations"].append(UNUSED)
        blank["hovertext"].append(figure["blank"][1])
    if count := len(blank["locations"]):
        traces.insert(0, blank | {"z": [0] * count, "colorscale": [[end, figure["blank"][0]] for end in (0, 1)]})
    return theme.spec(traces, geo=_fitted_to(*bounds), **layout)


def _ranked(values: Array) -> list[int]:
    """The regions from lowest to highest. Of more than Plotly can draw, an even sample, which keeps the proportions."""
    ranks = np.linspace(0, len(values) - 1, min(len(values), limits.NOTEBOOK_REGIONS)).round().astype(int)
    return [int(region) for region in np.argsort(values, kind="stable")[ranks]]


def _fitted_to(west: float, south: float, east: float, north: float) -> Spec:
    margin_x, margin_y = (east - west) / 50, (north - south) / 50
    return {
        "visible": False,
        "projection": {"type": "mercator", "rotation": {"lon": (west + east) / 2}},
        "lonaxis": {"range": [west - margin_x, east + margin_x]},
        "lataxis": {"range": [max(south - margin_y, -85), min(north + margin_y, 85)]},
    }


def _colour_bar(scale: MapScale) -> Spec:
    colours, ticks = scale["colours"], dict(scale["ticks"])
    bar: Spec = {"outlinewidth": 0, "tickvals": list(ticks), "ticktext": list(ticks.values()), "tickangle": 0}
    if scale["stepped"]:
        bands = [[(at + edge) / len(colours), colour] for at, colour in enumerate(colours) for edge in (0, 1)]
        bar |= {"thickness": 14, "len": 0.5}
        return {"zmin": -0.5, "zmax": len(colours) - 0.5, "colorscale": bands, "colorbar": bar}
    bar |= {"orientation": "h", "thickness": 9, "len": 0.86, "y": 0, "yanchor": "top", "ypad": 6}
    bar["title"] = {"text": theme.text(scale["title"]), "side": "top"}
    stops = [[at / (len(colours) - 1), colour] for at, colour in enumerate(colours)]
    return {"zmin": scale["low"], "zmax": scale["high"], "colorscale": stops, "colorbar": bar}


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


def _tile_labels(names: list[str], values: Array, centres: list[tuple[float, float]], scale: MapScale) -> Spec:
    places = np.nan_to_num(np.clip((values - scale["low"]) / (scale["high"] - scale["low"]), 0, 1))
    fills = [scale["colours"][round(place * (len(scale["colours"]) - 1))] for place in places]
    return {
        "type": "scattergeo",
        "mode": "text",
        "lon": [x for x, _ in centres],
        "lat": [y for _, y in centres],
        "text": theme.texts(names, 15 if len(names) <= 26 else 10),
        "textfont": {"size": 11, "color": [theme.ink_on(fill) for fill in fills]},
        "hoverinfo": "skip",
    }
