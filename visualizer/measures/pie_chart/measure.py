"""The Pie Chart score as a measure."""

from dataclasses import dataclass, field

from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import Array


@dataclass(frozen=True)
class PieChart:
    parameters: Parameters = field(default_factory=Parameters)
    key = "pie"
    title = "Pie Chart score"
    span = (0.0, 1.0)
    best = 1.0

    def by_segment(self, truth: Array, published: Array) -> Array:
        return score_segments(truth, published, self.parameters).score

    def overall(self, values: Array) -> float:
        return float(values.mean())
