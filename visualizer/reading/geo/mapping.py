"""Shapes matched to a ground truth's regions, and made light enough to draw."""

import difflib
import json
from typing import Any

import numpy as np
import shapely

from visualizer import limits
from visualizer.model.arrays import Array
from visualizer.model.atlas import UNUSED, Atlas
from visualizer.model.axes import Axis
from visualizer.reading.geo.boundaries import Boundaries
from visualizer.reading.geo.matching import ShapeMatch
from visualizer.wording import counted, examples, listed, quoted


def build_atlas(boundaries: Boundaries, regions: Axis, matched: ShapeMatch) -> Atlas:
    name, key, targets, match, features = boundaries.name, matched.key, matched.targets, matched.match, matched.features
    taken = {targets[position] for position in match.positions if position >= 0}
    without_shape = tuple(match.missing(regions.names))
    without_data = tuple(label for label in targets if label not in taken)
    suggestions = _near_misses(without_shape, without_data)
    notices = [*boundaries.notices, *match.notices(name)]
    if len(boundaries.layers) > 1 and match.found:
        notices.append(
            f"{name}: of the layers {examples(list(boundaries.layers))}, {quoted(boundaries.layer_of(key))} is drawn. "
            "--layer chooses another."
        )
    if key in boundaries.row_numbers and match.found:
        notices.append(f"{name}: matched by {quoted(key)}, which may only number the shapes. Check the map.")
    summary = f"{name}: {match.found:,} of {len(regions):,} matched by the field {quoted(key)}."
    if without_shape:
        near = listed([f"{quoted(ours)} may be {quoted(theirs)}" for ours, theirs in suggestions], 3)
        notices.append(
            f"{summary} No shape for {examples(without_shape)}. "
            + (f"No data for {examples(without_data)}. " if without_data else "")
            + (f"{near}. " if near else "")
            + "Pair names with --aliases, or choose another --boundary-key."
        )
    elif without_data:
        notices.append(f"{summary} No data for {counted(len(without_data), 'shape')}: {examples(without_data)}.")

    # Two regions on one shape would hide each other, so the shape goes to the first.
    owner = {position: region for region, position in reversed(list(enumerate(match.positions))) if position >= 0}
    drawn = sorted(owner.values())
    if hidden := [
        regions.names[r] for r, position in enumerate(match.positions) if position >= 0 and owner[position] != r
    ]:
        notices.append(f"{name}: not drawn, since another {regions.noun} has the same shape: {examples(hidden)}.")
    if len(drawn) > limits.DRAWN_REGIONS:
        notices.append(
            f"{name}: {len(drawn):,} regions are past the limit of {limits.DRAWN_REGIONS:,} that a map can draw, "
            "so tiles are shown. Choose a coarser --region."
        )
        drawn = []
    facts: dict[str, Any] = {
        "key": key,
        "without_shape": without_shape,
        "without_data": without_data,
        "suggestions": suggestions,
    }
    if not drawn:
        return Atlas(notices=tuple(notices), **facts)
    groups = [features[targets[match.positions[region]]] for region in drawn]
    shapes = np.array([_joined(boundaries.shapes[group]) for group in groups], dtype=object)
    bounds = _bounds(shapes)
    span = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    # Shapes with no data give context, but only those in view are worth their weight.
    view = shapely.box(*bounds).buffer(span / 4)
    others = boundaries.shapes[[index for label in without_data for index in features[label]]]
    others = others[shapely.intersects(others, view)][: limits.DRAWN_REGIONS]
    light = _simplified(np.concatenate([shapes, others]), span)
    if shapely.get_num_coordinates(light).sum() > limits.DRAWN_VERTICES:
        notices.append(
            f"{name}: even simplified, the shapes are past the limit of {limits.DRAWN_VERTICES:,} vertices that a "
            "map can draw, so tiles are shown. Remove small islands and holes."
        )
        return Atlas(notices=tuple(notices), **facts)
    named = dict(zip(map(str, drawn), light, strict=False))
    if len(others):
        named[UNUSED] = shapely.multipolygons(shapely.get_parts(light[len(drawn) :]))
    geojson = {
        "type": "FeatureCollection",
        "features": [
            {"type": "Feature", "id": label, "geometry": json.loads(shapely.to_geojson(shape))}
            for label, shape in named.items()
        ],
    }
    outlines = light[: len(drawn)]
    pairs = shapely.STRtree(outlines).query(outlines, predicate="dwithin", distance=span / 2000)
    neighbours = tuple((drawn[a], drawn[b]) for a, b in pairs.T.tolist() if a < b)
    return Atlas(geojson, tuple(drawn), bounds, neighbours, notices=tuple(notices), **facts)


def _near_misses(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    folded = {label.casefold(): label for label in theirs[:2000]}
    close = ((label, difflib.get_close_matches(label.casefold(), folded, 1, 0.75)) for label in ours[:30])
    return tuple((label, folded[found[0]]) for label, found in close if found and not label.isdigit())


def _joined(parts: Array) -> shapely.Geometry:
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def _bounds(shapes: Array) -> tuple[float, float, float, float]:
    """West, south, east, north. West is below -180 when the shapes cross that meridian, as Alaska does."""
    x, y = shapely.get_coordinates(shapes).T
    wrapped = np.where(x > 0, x - 360, x)
    x = wrapped if np.ptp(wrapped) < np.ptp(x) - 1 else x
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def _simplified(shapes: Array, span: float) -> Array:
    """Simplify as a coverage, so that neighbours still meet, and wind outer rings clockwise for Plotly."""
    # About a pixel of a map that fills the screen.
    tolerance = span / 1000
    budget = max(12_000, 12 * len(shapes))
    for _ in range(4):
        light = shapely.coverage_simplify(shapes, tolerance)
        if shapely.get_num_coordinates(light).sum() <= budget:
            break
        tolerance *= 1.6
    grid = 10.0 ** np.floor(np.log10(span / 20_000))
    light = shapely.set_precision(shapely.make_valid(light, method="structure", keep_collapsed=False), grid)
    lost = shapely.is_empty(light)
    light[lost] = shapely.envelope(shapes[lost])
    return np.asarray(shapely.orient_polygons(light, exterior_cw=True))
