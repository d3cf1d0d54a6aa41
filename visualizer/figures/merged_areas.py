"""A map of merged regions, in which areas that touch differ in colour."""

from collections import defaultdict

import numpy as np

from visualizer.figures.map_data import MapFigure, map_figure, steps
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.model.grouping import GroupedAxis
from visualizer.wording import counted, listed

# After Paul Tol's light scheme. The colours only tell areas apart.
_COLOURS = ("#77aadd", "#eedd88", "#44bb99", "#ffaabb", "#bbcc33", "#99ddff", "#ee8866", "#b9a0dc")
_ALONE, _ALONE_COLOUR = "Published on its own", "#d5d9de"


def area_colours(areas: GroupedAxis, atlas: Atlas) -> list[int]:
    """Each area takes the colour that its neighbours have least of, and of those the least used so far."""
    touching: dict[int, set[int]] = defaultdict(set)
    for one, other in areas.group_of[np.array(atlas.neighbours, dtype=int).reshape(-1, 2)].tolist():
        touching[one].add(other)
        touching[other].add(one)
    chosen: dict[int, int] = {}
    used = [0] * len(_COLOURS)
    for area in sorted(range(len(areas.axis)), key=lambda area: -len(touching[area])):
        near = [chosen[other] for other in touching[area] if other in chosen]
        chosen[area] = min((near.count(colour), used[colour], colour) for colour in range(len(_COLOURS)))[2]
        used[chosen[area]] += 1
    return [chosen[area] for area in range(len(areas.axis))]


def merged_areas_spec(regions: Axis, areas: GroupedAxis, atlas: Atlas, shapes_url: str) -> MapFigure:
    """The regions keep their own borders, so that a reader sees what went into each area."""
    members: dict[int, list[str]] = defaultdict(list)
    for name, area in zip(regions.names, areas.group_of.tolist(), strict=True):
        members[area].append(name)

    def caption(area: int) -> str:
        if len(members[area]) == 1:
            return _ALONE
        return f"One area of {counted(len(members[area]), regions.noun)}: {listed(members[area], 8)}"

    colours = np.array(area_colours(areas, atlas), dtype=float)[areas.group_of]
    alone = np.bincount(areas.group_of)[areas.group_of] == 1
    colours[alone] = len(_COLOURS)
    scale = steps((*_COLOURS, _ALONE_COLOUR), {len(_COLOURS): _ALONE} if alone.any() else {})
    return map_figure(shapes_url, colours, scale, caption, [areas.group_of])
