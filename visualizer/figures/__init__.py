"""Every chart of the app as a function that returns a Plotly figure."""

from visualizer.figures.scores import losses_by_epsilon, losses_by_period, score_against_records, score_map
from visualizer.figures.segment_view import breakdown, pies

__all__ = ["breakdown", "losses_by_epsilon", "losses_by_period", "pies", "score_against_records", "score_map"]
