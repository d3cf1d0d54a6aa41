"""Slicewise: score differentially private counts with NIST's Pie Chart metric."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from visualizer.lazy import from_its_home

if TYPE_CHECKING:
    from visualizer import figures
    from visualizer.assessment.assessed_run import AssessedRun
    from visualizer.assessment.result import Assessment
    from visualizer.bench.results import Results
    from visualizer.bench.storage import load_results
    from visualizer.comparison.leaderboard import Leaderboard, ViewRanking
    from visualizer.comparison.pair import Pair
    from visualizer.comparison.result import Comparison
    from visualizer.errors import IgnoredKeywordWarning, InputError, PrivacyWarning
    from visualizer.library.benchmarking import bench_maps, bench_ranges
    from visualizer.library.dataset import Dataset
    from visualizer.library.evaluating import assess, compare, load_map, score, tune, write_report
    from visualizer.library.improving import improve
    from visualizer.library.opening import open
    from visualizer.library.planning import plan
    from visualizer.library.privatizing import privatize
    from visualizer.library.querying import query
    from visualizer.library.releasing import release
    from visualizer.measures.pie_chart.arrays import score_counts
    from visualizer.measures.pie_chart.kernel import Components
    from visualizer.measures.pie_chart.parameters import Parameters
    from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
    from visualizer.model.atlas import Atlas
    from visualizer.planning.result import Planning
    from visualizer.planning.search import Option
    from visualizer.publishing.release import Release
    from visualizer.queries.result import QueriedRun, QueryResult
    from visualizer.reading.plans.plan import Plan
    from visualizer.tuning.result import Tuning

__all__ = [
    "AssessedRun",
    "Assessment",
    "Atlas",
    "Comparison",
    "Components",
    "Dataset",
    "IgnoredKeywordWarning",
    "InputError",
    "Leaderboard",
    "Option",
    "Pair",
    "Parameters",
    "Plan",
    "Planning",
    "PrivacyWarning",
    "QueriedRun",
    "QueryResult",
    "Release",
    "Results",
    "Scorecard",
    "ScoredRun",
    "Tuning",
    "ViewRanking",
    "assess",
    "bench_maps",
    "bench_ranges",
    "compare",
    "figures",
    "improve",
    "load_map",
    "load_results",
    "open",
    "plan",
    "privatize",
    "query",
    "release",
    "score",
    "score_counts",
    "tune",
    "write_report",
]

_HOMES = {
    "errors": ("IgnoredKeywordWarning", "InputError", "PrivacyWarning"),
    "assessment.assessed_run": ("AssessedRun",),
    "assessment.result": ("Assessment",),
    "comparison.result": ("Comparison",),
    "comparison.pair": ("Pair",),
    "comparison.leaderboard": ("Leaderboard", "ViewRanking"),
    "planning.result": ("Planning",),
    "reading.plans.plan": ("Plan",),
    "planning.search": ("Option",),
    "library.planning": ("plan",),
    "queries.result": ("QueriedRun", "QueryResult"),
    "tuning.result": ("Tuning",),
    "bench.results": ("Results",),
    "bench.storage": ("load_results",),
    "library.benchmarking": ("bench_maps", "bench_ranges"),
    "library.improving": ("improve",),
    "library.privatizing": ("privatize",),
    "library.releasing": ("release",),
    "publishing.release": ("Release",),
    "library.querying": ("query",),
    "library.dataset": ("Dataset",),
    "library.opening": ("open",),
    "library.evaluating": ("assess", "compare", "load_map", "score", "tune", "write_report"),
    "measures.pie_chart.arrays": ("score_counts",),
    "measures.pie_chart.kernel": ("Components",),
    "measures.pie_chart.parameters": ("Parameters",),
    "measures.pie_chart.scorecard": ("Scorecard", "ScoredRun"),
    "model.atlas": ("Atlas",),
}


def __getattr__(name: str) -> Any:
    return import_module(f"{__name__}.figures") if name == "figures" else from_its_home(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
