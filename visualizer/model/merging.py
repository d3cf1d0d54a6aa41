"""Finding a grouping that merges sparse regions with their neighbours."""

import heapq
from collections import Counter

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Pairs

Neighbours = tuple[tuple[int, int], ...]


def merged_areas(truth: GroundTruth, neighbours: Neighbours, times_mean: float = 1) -> Pairs:
    """Each region that is merged, with the name of its area, such as 'Hampden and 2 more'."""
    regions, volumes = truth.regions, np.bincount(truth.region_of, truth.totals)
    area_of = merge_sparse_regions(volumes, neighbours, times_mean).tolist()
    sizes = Counter(area_of)
    named_twice = {name for name, times in Counter(regions.names).items() if times > 1}

    def name(area: int) -> str:
        core = regions.title(area) if regions.names[area] in named_twice else regions.names[area]
        return f"{core} and {sizes[area] - 1} more"

    return tuple((label, name(area)) for label, area in zip(regions.labels, area_of, strict=True) if sizes[area] > 1)


def merge_sparse_regions(volumes: Array, neighbours: Neighbours, times_mean: float = 1) -> Array:
    """A group for each region. The smallest joins its smallest neighbour, until all have `times_mean` the mean."""
    if not neighbours:
        return np.arange(len(volumes))
    touching: list[set[int]] = [set() for _ in volumes]
    for one, other in neighbours:
        touching[one].add(other)
        touching[other].add(one)
    enough, sizes, groups = times_mean * volumes.mean(), volumes.tolist(), np.arange(len(volumes))
    queue = sorted((size, region) for region, size in enumerate(sizes))
    while queue:
        size, region = heapq.heappop(queue)
        if size >= enough or size != sizes[region] or not touching[region]:
            continue
        into = min(touching[region], key=lambda other: (sizes[other], other))
        for other in touching[region]:
            touching[other].discard(region)
            if other != into:
                touching[other].add(into)
                touching[into].add(other)
        touching[region] = set()
        groups[region] = into
        sizes[into] += size
        heapq.heappush(queue, (sizes[into], into))
    # Each region points to the one that it joined, which may have joined another.
    while ((further := groups[groups]) != groups).any():
        groups = further
    return groups
