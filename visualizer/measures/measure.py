"""What every measure offers, so that maps, tables, rankings and benchmarks can take any."""

from typing import Protocol

from visualizer.model.arrays import Array


class Measure(Protocol):
    """Counts in, a value for each segment out."""

    @property
    def key(self) -> str:
        """What options, URLs and JSON call it."""

    @property
    def title(self) -> str:
        """What pages call it."""

    @property
    def span(self) -> tuple[float, float]:
        """The least and the greatest value, which may be infinite."""

    @property
    def best(self) -> float:
        """The value of a perfect copy. The further from it, the worse."""

    def by_segment(self, truth: Array, published: Array) -> Array:
        """A value for each row of two arrays of shape (segments, types)."""

    def overall(self, values: Array) -> float:
        """One value for a run, from those of its segments."""


def loss(measure: Measure, value: float) -> float:
    """How far from perfect a value is. Smaller is better, whichever way the measure runs."""
    return abs(value - measure.best)
