"""Every chart of the app as a function that returns a Plotly figure."""

from typing import TYPE_CHECKING, Any

from visualizer.lazy import from_its_home

if TYPE_CHECKING:
    from visualizer.figures.assessing import publishing_rule, sampling_histogram, verdict_grid, yardsticks
    from visualizer.figures.benchmarking import (
        bias_and_variance,
        error_by_shape,
        error_curves,
        histogram,
        mechanism_scores,
    )
    from visualizer.figures.comparing import gap_by_component, ranking
    from visualizer.figures.count_mapping import count_maps
    from visualizer.figures.counts import counts_by_type, counts_over_time, error_by_size
    from visualizer.figures.plan_chart import accuracy_by_epsilon
    from visualizer.figures.score_maps import difference_map, score_map, verdict_map
    from visualizer.figures.scores import losses_by_epsilon, losses_by_period, score_against_records
    from visualizer.figures.segment_figures import breakdown, pies
    from visualizer.figures.tuning import answer_chart, ranking_by_parameters, score_composition, threshold_grid

__all__ = [
    "accuracy_by_epsilon",
    "answer_chart",
    "bias_and_variance",
    "breakdown",
    "count_maps",
    "counts_by_type",
    "counts_over_time",
    "difference_map",
    "error_by_shape",
    "error_by_size",
    "error_curves",
    "gap_by_component",
    "histogram",
    "losses_by_epsilon",
    "losses_by_period",
    "mechanism_scores",
    "pies",
    "publishing_rule",
    "ranking",
    "ranking_by_parameters",
    "sampling_histogram",
    "score_against_records",
    "score_composition",
    "score_map",
    "threshold_grid",
    "verdict_grid",
    "verdict_map",
    "yardsticks",
]

_HOMES = {
    "assessing": ("publishing_rule", "sampling_histogram", "verdict_grid", "yardsticks"),
    "benchmarking": ("bias_and_variance", "error_by_shape", "error_curves", "histogram", "mechanism_scores"),
    "comparing": ("gap_by_component", "ranking"),
    "count_mapping": ("count_maps",),
    "counts": ("counts_by_type", "counts_over_time", "error_by_size"),
    "score_maps": ("difference_map", "score_map", "verdict_map"),
    "plan_chart": ("accuracy_by_epsilon",),
    "scores": ("losses_by_epsilon", "losses_by_period", "score_against_records"),
    "segment_figures": ("breakdown", "pies"),
    "tuning": ("answer_chart", "ranking_by_parameters", "score_composition", "threshold_grid"),
}


def __getattr__(name: str) -> Any:
    return from_its_home(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
