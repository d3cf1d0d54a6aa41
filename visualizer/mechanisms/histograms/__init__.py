"""The algorithms of the DPBench study. One person is one record, and so changes one cell by 1."""

from collections.abc import Callable
from functools import partial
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
    data, decision = choosing.choose(data, budget)
    return CHOICES[decision.algorithm](data, budget)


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
# What auto can run. Knowing how full the cells are, it may also split the budget of ahp or dawa in another way.
CHOICES: dict[str, Callable[[Histogram, Budget], Array]] = {
    **{name: algorithm.run for name, algorithm in ALGORITHMS.items() if name != "auto"},
    "ahp (30% to find groups)": partial(partitions.ahp, share=0.3, threshold=0.7),
    "dawa (10% to find buckets)": partial(partitions.dawa, share=0.1),
}
