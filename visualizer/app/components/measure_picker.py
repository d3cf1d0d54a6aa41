"""The choice of what Compare and Benchmark rank by."""

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.measures.measure import MEASURES, PIE, Measure

# Not "measure", which says what the charts of histogram algorithms show.
RANK = "rank"


def chosen_measure(state: ViewState) -> Measure:
    return MEASURES[state.choice(RANK, MEASURES) or PIE.key]


def measure_picker() -> Component:
    return parts.picker(RANK, "Rank by", {key: measure.title for key, measure in MEASURES.items()}, PIE.key)
