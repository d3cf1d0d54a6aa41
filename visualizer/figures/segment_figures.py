"""A segment's pies and its breakdown, as Plotly figures."""

import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import Scored, scored_run
from visualizer.figures.segment_data import SegmentView
from visualizer.figures.segment_view import SegmentViews, pie_layout


def pies(run: Scored, region: str, period: str | None = None) -> go.Figure:
    """The true and the privatized pie of one segment.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.
        region: The region's label or name.
        period: The period's label or name. With none, or one in which the region has no segment, it is the
            region's costliest period: the one with the largest lost points × true records.

    Returns:
        A figure with two pies, the ground truth first. A record type has the same colour in both.

    Raises:
        InputError: `run` is of another kind, or the data has no such region or period.
    """
    view = _segment_view(run, region, period)
    shared = pie_layout(2)
    names = theme.texts(scored_run(run).truth.types.names)
    traces = [
        base
        | pie["trace"]
        | {
            "title": {"text": pie["blank"] or pie["title"]},
            "labels": [names[int(kind)] for kind in pie["trace"]["labels"]],
            "showlegend": True,
        }
        for base, pie in zip(shared["data"], view["pies"], strict=True)
    ]
    return go.Figure(traces, shared["layout"])


def breakdown(run: Scored, region: str, period: str | None = None) -> go.Figure:
    """How one segment's score falls from 1, component by component.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.
        region: The region's label or name.
        period: The period's label or name. With none, or one in which the region has no segment, it is the
            region's costliest period: the one with the largest lost points × true records.

    Returns:
        A figure with a bar for the points lost to each component, and one for the score. They add up to 1.

    Raises:
        InputError: `run` is of another kind, or the data has no such region or period.
    """
    steps = _segment_view(run, region, period)["breakdowns"][0]["steps"]
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": [step["label"] for step in steps],
        "x": [step["size"] for step in steps],
        "base": [step["from"] for step in steps],
        "text": [step["text"] for step in steps],
        "marker": {"color": [theme.COMPONENT_COLOURS.get(step["key"], theme.ACCENT) for step in steps]},
    }
    return theme.figure([trace], xaxis={"range": [0, 1]}, yaxis={"autorange": "reversed"})


def _segment_view(run: Scored, region: str, period: str | None) -> SegmentView:
    views = SegmentViews(scored_run(run))
    regions, periods = views.truth.regions, views.truth.periods
    return views.segment(views.segment_for(regions.index(region), None if period is None else periods.index(period)))
