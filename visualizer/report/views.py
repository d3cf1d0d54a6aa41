"""What the report's script draws, prepared in full and packed small."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.figures.segment_view import SegmentViews
from visualizer.figures.theme import Spec
from visualizer.findings.overview import default_region, segment_costs
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.report.captioned_maps import run_maps
from visualizer.report.segments import segment_columns

# Keeps a report small enough to send. A map's value for one region is far smaller than a segment's view.
MOST_SEGMENTS = 40_000


def report_views(runs: Sequence[AssessedRun]) -> Iterator[Spec]:
    """Each run's tables, pies and maps. The maps come last, since they wait for the verdicts."""
    most = MOST_SEGMENTS // len(runs)
    tables = [run_views(assessed.run, most) for assessed in runs]
    for assessed, own in zip(runs, tables, strict=True):
        yield own | {"maps": run_maps(assessed, by_period=assessed.run.maximum <= most)}


def run_views(run: ScoredRun, most_segments: int) -> Spec:
    """The tables and pies of as many regions as fit, the costliest first."""
    truth = run.truth
    views, whole = SegmentViews(run), run.maximum <= most_segments
    order = np.argsort(-np.bincount(truth.region_of, segment_costs(run)), kind="stable")
    kept = order[: max(int((np.bincount(truth.region_of)[order].cumsum() <= most_segments).sum()), 1)].tolist()
    ends = np.bincount(truth.region_of)[kept].cumsum().tolist()
    regions = {
        truth.regions.labels[region]: {
            "title": truth.regions.title(region),
            "standing": views.standing(region),
            "costliest": truth.segment_labels(views.segment_for(region, None))[1],
            "span": span,
        }
        for region, span in zip(kept, pairwise([0, *ends]), strict=True)
    }
    first = default_region(run)
    return {
        "regions": regions,
        "segments": segment_columns(views, kept),
        "first": truth.regions.labels[first if first in kept else kept[0]],
        "chosen": views.fallback_note(),
        "footnote": ""
        if whole
        else f"To stay small, this report has the pies of the {len(kept):,} costliest {truth.regions.nouns}.",
    }
