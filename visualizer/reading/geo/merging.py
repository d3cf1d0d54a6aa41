"""The map of merged regions."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from visualizer.model.atlas import Atlas
from visualizer.model.grouping import GroupedAxis
from visualizer.reading.geo.outlining import joined, outlines_of, shapes_of


def merge_shapes(atlas: Atlas, regions: GroupedAxis) -> Atlas:
    if not atlas.drawn:
        return atlas
    group_of = regions.group_of.tolist()
    shapes, members = shapes_of(atlas.outlines), defaultdict(list)
    for at, region in enumerate(atlas.drawn):
        members[group_of[region]].append(at)
    drawn = tuple(sorted(members))
    merged = [*(joined(shapes[members[group]]) for group in drawn), *shapes[len(atlas.drawn) :]]
    pairs = ((group_of[one], group_of[other]) for one, other in atlas.neighbours)
    return replace(
        atlas,
        outlines=outlines_of(np.array(merged, dtype=object)),
        drawn=drawn,
        neighbours=tuple(sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})),
        without_shape=tuple(name for group, name in enumerate(regions.axis.names) if group not in members),
        suggestions=(),
    )
