"""The choice of what Compare and Benchmark rank by."""

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import RANK
from visualizer.measures.measure import MEASURES, PIE


def measure_picker() -> Component:
    return parts.picker(RANK, "Rank by", {key: measure.title for key, measure in MEASURES.items()}, PIE.key)
