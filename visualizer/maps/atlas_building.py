"""Shapes matched to a ground truth's regions, and made light enough to draw."""

import difflib
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import shapely

from visualizer import limits
from visualizer.maps.outlining import joined, outlines_of
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas, Drawing
from visualizer.model.axes import Axis
from visualizer.model.outlines import bounds_of
from visualizer.reading.cells.labels import match_labels
from visualizer.reading.geo.fields import are_codes
from visualizer.reading.geo.matching import ShapeMatch
from visualizer.wording import counted, examples, listed, quoted

_MOST_SURROUNDINGS = 20_000


def build_atlas(regions: Axis, matched: ShapeMatch) -> Atlas:
    boundaries = matched.boundaries
    name, key, targets, match, features = boundaries.name, matched.key, matched.targets, matched.match, matched.features
    taken = {targets[position] for position in match.positions if position >= 0}
    without_shape = tuple(match.missing(regions.names))
    without_data = tuple(label for label in targets if label not in taken)
    suggestions = _near_misses(without_shape, without_data)
    notices = [*boundaries.notices, *match.notices(name)]
    if len(boundaries.layers) > 1 and match.found:
        layers, shown = examples([layer.name for layer in boundaries.layers]), quoted(matched.layer.name)
        notices.append(f"{name}: of the layers {layers}, {shown} is drawn. `--layer` chooses another.")
    if matched.title == matched.layer.row_numbers and match.found:
        notices.append(f"{name}: matched by {quoted(key)}, which may only number the shapes. Check the map.")
    summary = f"{name}: {match.found:,} of {len(regions):,} matched by the field {quoted(key)}."
    if without_shape:
        near = listed([f"{quoted(ours)} may be {quoted(theirs)}" for ours, theirs in suggestions], 3)
        notices.append(
            f"{summary} No shape for {examples(without_shape)}. "
            + (f"No data for {examples(without_data)}. " if without_data else "")
            + (f"{near}. " if near else "")
            + "Pair names with `--aliases`, or choose another `--boundary-key`."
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
    facts: dict[str, Any] = {
        "key": key,
        "without_shape": without_shape,
        "without_data": without_data,
        "suggestions": suggestions,
        "map_names": _map_names(regions, matched),
    }

    def tiles(past_limit: str, advice: str) -> Atlas:
        notice = f"{name}: {past_limit} that a map can draw, so tiles are shown. {advice}"
        return Atlas(notices=(*notices, notice), past_limit=past_limit, **facts)

    if not drawn:
        return Atlas(notices=tuple(notices), **facts)
    if len(drawn) > limits.DRAWN_REGIONS:
        past = f"{len(drawn):,} regions are past the limit of {limits.DRAWN_REGIONS:,}"
        return tiles(past, "Choose a coarser `--region`.")
    groups = [features[targets[match.positions[region]]] for region in drawn]
    shapes = np.array([joined(matched.layer.shapes[group]) for group in groups], dtype=object)
    bounds = bounds_of(shapely.get_coordinates(shapes))
    span = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    # Shapes with no data give context, but only those in view are worth their weight.
    view = shapely.box(*bounds).buffer(span / 4)
    others = matched.layer.shapes[[index for label in without_data for index in features[label]]]
    others = others[shapely.intersects(others, view)][:_MOST_SURROUNDINGS]
    drawer = ThreadPoolExecutor(1)
    may_be_too_heavy = shapely.get_num_coordinates([*shapes, *others]).sum() > limits.DRAWN_VERTICES
    drawing = drawer.submit(_drawing, drawn, shapes, others, span, may_be_too_heavy).result
    drawer.shutdown(wait=False)
    if may_be_too_heavy and not len(drawing().outlines.points):
        past = f"even simplified, the shapes are past the limit of {limits.DRAWN_VERTICES:,} vertices"
        return tiles(past, "Remove small islands and holes.")
    return Atlas(drawing, tuple(drawn), bounds, notices=tuple(notices), **facts)


def _drawing(drawn: list[int], shapes: Array, others: Array, span: float, may_be_too_heavy: bool) -> Drawing:
    """It is empty where the shapes stay too heavy to draw."""
    # A pixel of the whole map, or of a typical region that is zoomed in on, whichever is finer.
    detail = min(span / 1000, float(np.sqrt(np.median(shapely.area(shapes)))) / 20)
    light = _simplified(np.concatenate([shapes, others]), detail)
    if may_be_too_heavy and shapely.get_num_coordinates(light).sum() > limits.DRAWN_VERTICES:
        return Drawing()
    own = light[: len(drawn)]
    pairs = shapely.STRtree(own).query(own, predicate="dwithin", distance=detail / 2)
    neighbours = tuple((drawn[a], drawn[b]) for a, b in pairs[:, pairs[0] < pairs[1]].T.tolist())
    surroundings = [shapely.multipolygons(shapely.get_parts(light[len(drawn) :]))] if len(others) else []
    return Drawing(outlines_of(np.array([*own, *surroundings], dtype=object)), neighbours)


def _map_names(regions: Axis, matched: ShapeMatch) -> tuple[tuple[int, str], ...]:
    """A code is no name, and neither is another spelling of the region's own."""
    if not matched.targets or are_codes(matched.targets):
        return ()
    paired = [(region, matched.targets[at]) for region, at in enumerate(matched.match.positions) if at >= 0]
    return tuple(
        (region, name)
        for region, name in paired
        if name not in (regions.names[region], regions.labels[region])
        and not match_labels([name], [regions.names[region]]).found
    )


def _near_misses(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    folded = {label.casefold(): label for label in theirs[:2000]}
    close = ((label, difflib.get_close_matches(label.casefold(), folded, 1, 0.75)) for label in ours[:30])
    return tuple((label, folded[found[0]]) for label, found in close if found and not label.isdigit())


def _simplified(shapes: Array, detail: float) -> Array:
    """Simplify as a coverage, so that neighbours still meet. `detail` is the finest that is worth keeping."""
    # Thousands of regions can afford more vertices each than tens of thousands can.
    budget = max(12_000, min(30 * len(shapes), 150_000), 12 * len(shapes))
    light, tolerance = shapes, detail
    if shapely.get_num_coordinates(shapes).sum() > 12 * len(shapes):
        for _ in range(6):
            light = shapely.coverage_simplify(light, tolerance)
            if shapely.get_num_coordinates(light).sum() <= budget:
                break
            tolerance *= 1.6
    light, broken = light.copy(), ~shapely.is_valid(light)
    light[broken] = shapely.make_valid(light[broken], method="structure", keep_collapsed=False)
    light = shapely.set_precision(light, 10.0 ** np.floor(np.log10(detail / 20)))
    lost = shapely.is_empty(light)
    light[lost] = shapely.envelope(shapes[lost])
    return np.asarray(light)
