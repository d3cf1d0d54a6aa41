"""The measures by name, so that maps, tables, rankings and benchmarks can take any."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth

Value = TypeVar("Value", float, Array)


@dataclass(frozen=True)
class Measure:
    """How to name, pool and judge a value that each segment has.

    Attributes:
        key: What options, URLs and JSON call it.
        name: What it is in plain words, for the middle of a sentence.
        title: The plain name, then the usual one.
        meaning: A sentence that explains it.
        span: The least and the greatest value.
        best: The value of a perfect copy. The further from it, the worse.
        power: Segments are pooled by the mean of this power of their values.
        per_count: Whether it is a mean over the record types, and so depends on how many there are.
    """

    key: str
    name: str
    title: str
    meaning: str
    span: tuple[float, float] = (0, math.inf)
    best: float = 0
    power: int = 1
    per_count: bool = True

    def overall(self, values: Array) -> float:
        """One value for a run, from those of its segments."""
        return float(np.mean(values**self.power) ** (1 / self.power))

    def by_region(self, truth: GroundTruth, values: Array, period: int | None = None) -> Array:
        """One value for each region, NaN where it has no segment."""
        return np.asarray(truth.by_region(values**self.power, period) ** (1 / self.power))

    def loss(self, value: Value) -> Value:
        """How far from perfect a value is. Smaller is better, whichever way the measure runs."""
        return abs(value - self.best)

    def text(self, value: float) -> str:
        sign = "+" if self.span[0] < 0 and round(value, 3) else ""
        return f"{value:{sign}z,.3f}".replace("-", "−")


PIE = Measure(
    "pie",
    "the Pie Chart score",
    "Pie Chart score",
    "How well the published pies match the true ones, from 0 to 1. Higher is better.",
    span=(0, 1),
    best=1,
    per_count=False,
)
ERRORS = {
    measure.key: measure
    for measure in (
        Measure(
            "tvd",
            "records in the wrong type",
            "Records in the wrong type (TVD)",
            "The share of published records that must change type to give the true mix. Lower is better.",
            span=(0, 1),
            per_count=False,
        ),
        Measure(
            "mae",
            "the typical error in a count",
            "Typical error in a count (MAE)",
            "How many records a published count is off by, on average. Lower is better.",
        ),
        Measure(
            "rmse",
            "the error with big misses stressed",
            "Error with big misses stressed (RMSE)",
            "How many records a count is off by, with large errors weighing more. Lower is better.",
            power=2,
        ),
        Measure(
            "mean_error",
            "the overcount or undercount",
            "Overcount or undercount (mean error)",
            "Published minus true records in a count, on average. Closer to 0 is better.",
            span=(-math.inf, math.inf),
        ),
    )
}
MEASURES = {PIE.key: PIE, **ERRORS}


def measure_named(key: str) -> Measure:
    if found := MEASURES.get(str(key).strip().lower().replace("-", "_")):
        return found
    raise InputError(f"`--measure` must be one of {', '.join(MEASURES)}, not {key!r}.")
