"""Slicewise: score differentially private counts with NIST's Pie Chart metric."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from visualizer import figures
    from visualizer.api import assess, compare, load_map, score, tune, write_report
    from visualizer.bench.storage import load_results
    from visualizer.bench_api import bench_maps, bench_ranges, privatize
    from visualizer.errors import InputError
    from visualizer.measures.pie_chart.arrays import score_counts
    from visualizer.measures.pie_chart.parameters import Parameters
    from visualizer.measures.pie_chart.scorecard import Scorecard

__all__ = [
    "InputError",
    "Parameters",
    "Scorecard",
    "assess",
    "bench_maps",
    "bench_ranges",
    "compare",
    "figures",
    "load_map",
    "load_results",
    "privatize",
    "score",
    "score_counts",
    "tune",
    "write_report",
]

# Names load on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "InputError": "errors",
    "Parameters": "measures.pie_chart.parameters",
    "Scorecard": "measures.pie_chart.scorecard",
    "score_counts": "measures.pie_chart.arrays",
    "load_results": "bench.storage",
    **dict.fromkeys(("bench_maps", "bench_ranges", "privatize"), "bench_api"),
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "figures":
        return import_module(f"{__name__}.figures")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
