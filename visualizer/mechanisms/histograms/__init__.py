"""The algorithms of the DPBench study. One person is one record, and so changes one cell by 1."""

from collections.abc import Callable
from typing import NamedTuple

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms import grids, hierarchies, mwem, partitions, transforms
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.model.arrays import Array


class Algorithm(NamedTuple):
    """An `adaptive` algorithm's error depends on the data."""

    run: Callable[[Histogram, Budget], Array]
    dimensions: tuple[int, ...]
    adaptive: bool


ALGORITHMS = {
    "identity": Algorithm(grids.identity, (1, 2), False),
    "uniform": Algorithm(grids.uniform, (1, 2), True),
    "h": Algorithm(hierarchies.h, (1,), False),
    "hb": Algorithm(hierarchies.hb, (1, 2), False),
    "privelet": Algorithm(transforms.privelet, (1, 2), False),
    "greedy-h": Algorithm(hierarchies.greedy_h, (1,), False),
    "mwem": Algorithm(mwem.mwem, (1, 2), True),
    "ahp": Algorithm(partitions.ahp, (1, 2), True),
    "dpcube": Algorithm(grids.dpcube, (1, 2), True),
    "dawa": Algorithm(partitions.dawa, (1, 2), True),
    "php": Algorithm(partitions.php, (1,), True),
    "efpa": Algorithm(transforms.efpa, (1,), True),
    "quadtree": Algorithm(hierarchies.quadtree, (2,), False),
    "ugrid": Algorithm(grids.ugrid, (2,), True),
    "agrid": Algorithm(grids.agrid, (2,), True),
}
BASELINES = ("identity", "uniform")
