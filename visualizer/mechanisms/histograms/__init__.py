"""The algorithms of the DPBench study. One person is one record, and so changes one cell by 1."""

from collections.abc import Callable
from typing import NamedTuple

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms import choosing, grids, hierarchies, mwem, partitions, structure_first, transforms
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.model.arrays import Array


class Algorithm(NamedTuple):
    """An `adaptive` algorithm's error depends on the data."""

    run: Callable[[Histogram, Budget], Array]
    dimensions: tuple[int, ...]
    adaptive: bool


def auto(data: Histogram, budget: Budget) -> Array:
    """After Kotsogiannis, Machanavajjhala, Hay and Miklau 2017, "Pythia: data dependent differentially private
    algorithm selection". The choice sees only noisy and public features, and the chosen algorithm gets what is left.
    """
    data, features = choosing.buy_features(data, budget)
    return ALGORITHMS[choosing.decide(features, data.counts.ndim).algorithm].run(data, budget)


ALGORITHMS: dict[str, Algorithm] = {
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
    "sf": Algorithm(structure_first.sf, (1,), True),
    "mwem-star": Algorithm(mwem.mwem_star, (1, 2), True),
    "ahp-star": Algorithm(partitions.ahp_star, (1, 2), True),
    "auto": Algorithm(auto, (1, 2), True),
}
BASELINES = ("identity", "uniform")
