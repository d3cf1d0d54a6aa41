"""Range queries over a histogram of one or two dimensions."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product

import numpy as np

from visualizer.errors import InputError
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array
from visualizer.wording import quoted

Domain = tuple[int, ...]
MOST_QUERIES = 100_000


@dataclass(frozen=True, eq=False)
class Workload:
    """Query i covers `low[axis, i] <= position < high[axis, i]` on every axis."""

    domain: Domain
    low: Array
    high: Array

    def __len__(self) -> int:
        return int(self.low.shape[1])

    @property
    def mean_cells(self) -> float:
        """How many cells a query covers, on average."""
        return float((self.high - self.low).prod(axis=0).mean())

    def answer(self, counts: Array) -> Array:
        sums = np.zeros([side + 1 for side in self.domain])
        sums[(slice(1, None),) * len(self.domain)] = reduce(np.cumsum, range(counts.ndim), counts)
        answers = np.zeros(len(self))
        for corner in product((True, False), repeat=len(self.domain)):
            place = tuple((self.high if upper else self.low)[axis] for axis, upper in enumerate(corner))
            answers += sums[place] * (-1) ** corner.count(False)
        return answers

    def covers(self, queries: Array) -> Array:
        """For a few queries, which cells of the flattened histogram each holds."""
        places = np.indices(self.domain).reshape(len(self.domain), 1, -1)
        return np.asarray(((self.low[:, queries, None] <= places) & (places < self.high[:, queries, None])).all(axis=0))


@lru_cache(maxsize=8)
def make_workload(name: str, domain: Domain, seed: int) -> Workload:
    cells = np.indices(domain).reshape(len(domain), -1)
    if name == "identity":
        return Workload(domain, cells, cells + 1)
    if name == "prefix":
        return Workload(domain, cells * 0, cells + 1)
    kind, _, number = name.partition(":")
    if kind != "random-range" or not number.isdecimal() or not 1 <= int(number) <= MOST_QUERIES:
        raise InputError(
            f"`--workload` takes prefix, identity or random-range:N with N up to {MOST_QUERIES:,}, not {quoted(name)}."
        )
    rng, sides = generator(seed, "workload", domain), np.array(domain)[:, None]
    lengths = rng.integers(1, sides + 1, (len(domain), int(number)))
    low = rng.integers(0, sides - lengths + 1)
    return Workload(domain, low, low + lengths)
