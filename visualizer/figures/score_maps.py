"""The maps of scores, verdicts and differences.

Each `_spec` gives a map as plain data, which names its shapes by `shapes_url` or, with none, holds them.
"""

from __future__ import annotations

import math

import numpy as np
import plotly.graph_objects as go

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import EMPTY, FAITHFUL
from visualizer.comparison.pair import Pair
from visualizer.figures import theme
from visualizer.figures.arguments import (
    Assessed,
    Compared,
    Scored,
    assessed_run,
    atlas_for,
    check_choice,
    compared_pair,
    period_position,
    scored_run,
)
from visualizer.figures.choropleth import plotly_map
from visualizer.figures.map_data import MapFigure, MapScale, MapShapes, gradient, map_figure, map_shapes, steps
from visualizer.figures.scores import COLOURINGS
from visualizer.measures.measure import ERRORS, Measure
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.wording import counted, times

_QUARTERS = {0.25: "0.25", 0.5: "0.5", 0.75: "0.75"}
_FAITHFUL_SCALE = ["#f8f0dc", "#93bab7", theme.VERDICT_COLOURS["faithful"]]
_ERROR_SCALE = ["#f7f3ea", "#f0b67f", "#c8553d", "#4a1c2e"]


def _totals_caption(true: float, published: float) -> str:
    if true:
        return f"{times(published / true)} the true records\n{published:,.10g} published, {true:,.10g} true"
    if published > 0:
        return f"Inflated: {published:,.10g} published, 0 true"
    return f"{published:,.10g} published, 0 true"


def _totals_spec(run: ScoredRun, period: int | None, shapes: str | MapShapes) -> MapFigure:
    truth = run.truth
    chosen = slice(None) if period is None else truth.period_of == period
    regions, size = truth.region_of[chosen], len(truth.regions)
    true, published = (
        np.bincount(regions, totals[chosen], size) for totals in (truth.totals, run.segments.submission_total)
    )
    # Records published where there are none are as inflated as can be, and none for none is exact.
    ratios = np.divide(published, true, out=8.0 ** np.sign(published), where=true > 0)
    values = np.where(np.bincount(regions, minlength=size), np.log2(np.clip(ratios, 1 / 8, 8)), np.nan)
    scale = gradient(theme.DIVERGING_SCALE[::-1], {-3: "÷8 or less", -1: "÷2", 0: "true", 1: "×2", 3: "×8 or more"})
    return map_figure(shapes, values, scale, _totals_caption, [true, published.round(2)])


def _reach(values: Array) -> float:
    """A round end for a scale. A few extreme regions must not leave all the others pale."""
    sizes = np.abs(values[~np.isnan(values)])
    usual = float(np.percentile(sizes, 97, method="higher") or sizes.max()) if sizes.size else 0
    unit = 10.0 ** math.floor(math.log10(max(usual, 0.01)))
    return next((step * unit for step in (1, 1.5, 2, 3, 4, 5, 7.5) if usual <= step * unit), 10 * unit)


def error_scale(measure: Measure, values: Array) -> MapScale:
    reach = min(_reach(values), measure.span[1])
    end, beyond = f"{reach:,.10g}", " or more" if (np.abs(values) > reach).any() else ""
    if measure.span[0] < 0:
        ticks = {-reach: f"{end}{beyond} too few", 0: "true", reach: f"{end}{beyond} too many"}
        return gradient(theme.DIVERGING_SCALE[::-1], ticks, measure.meaning)
    return gradient(_ERROR_SCALE, {0: "0 best", reach / 2: f"{reach / 2:,.10g}", reach: end + beyond}, measure.meaning)


def _error_spec(run: ScoredRun, measure: Measure, period: int | None, shapes: str | MapShapes) -> MapFigure:
    values = measure.by_region(run.truth, run.by_segment(measure.key), period)
    scale = error_scale(measure, values)
    return map_figure(shapes, values, scale, lambda value: f"{measure.title}: {measure.text(value)}", [values.round(3)])


def score_map_spec(
    run: ScoredRun, atlas: Atlas, period: int | None = None, colour: str = "score", shapes_url: str | None = None
) -> MapFigure:
    truth = run.truth
    shapes = shapes_url or map_shapes(truth.regions, atlas)
    if colour == "totals":
        return _totals_spec(run, period, shapes)
    if colour in ERRORS:
        return _error_spec(run, ERRORS[colour], period, shapes)
    if colour == "score":
        values = truth.by_region(run.segments.score, period)
        caption = "Score {:.3f}"
        scale = gradient(theme.SCORE_SCALE, {0: "0 worst", **_QUARTERS, 1: "1 best"})
    else:
        values = truth.by_region(run.segments.lost()[colour], period)
        caption = "{:.3f} lost to " + colour.upper()
        colours = ["#f4f2ee", theme.COMPONENT_COLOURS[colour], "#3a2430"]
        scale = gradient(colours, {0: "0 lost", **_QUARTERS, 1: "1 lost"})
    return map_figure(shapes, values, scale, caption.format, [values.round(3)])


def score_map(run: Scored, atlas: Atlas | None = None, period: str | None = None, colour: str = "score") -> go.Figure:
    """Each region's mean score, or its score in one period.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.
        atlas: The map, from `load_map`. By default an assessment's own; with none, the regions are ranked tiles.
        period: A period's label, such as "2019-06". By default, all periods.
        colour: "score"; "jsd", "mpp" or "bp" for the points lost to one component; "totals" for published over true
            records; or one of the measures "tvd", "mae", "rmse" and "mean_error".

    Returns:
        A Plotly map that draws offline.

    Raises:
        InputError: `run` or `atlas` is of another kind, or there is no such period or colour.
    """
    scored = scored_run(run)
    check_choice("colour", colour, COLOURINGS)
    atlas, position = atlas_for(run, atlas, scored.truth), period_position(scored.truth, period)
    return plotly_map(score_map_spec(scored, atlas, position, colour))


def _faithful_share_spec(assessed: AssessedRun, shapes: str | MapShapes) -> MapFigure:
    """A period with no records in either file is neither faithful nor unfaithful, so the share leaves it out."""
    truth, periods = assessed.run.truth, assessed.run.truth.periods
    tally = np.zeros((len(truth.regions), len(VERDICTS)), dtype=int)
    np.add.at(tally, (truth.region_of, assessed.verdicts), 1)
    judged = tally.sum(axis=1) - tally[:, EMPTY]

    def caption(*counts: int) -> str:
        among = counted(sum(counts) - counts[EMPTY], periods.noun) + (" with records" if counts[EMPTY] else "")
        others = [
            f"{VERDICTS[verdict].title}: {counted(count, periods.noun)}"
            for verdict, count in enumerate(counts)
            if count and verdict != FAITHFUL
        ]
        return "\n".join([f"Faithful in {counts[FAITHFUL]:,} of {among}", *others])

    title = f"Share of {periods.nouns} that are faithful" + (", empty ones aside" if tally[:, EMPTY].any() else "")
    scale = gradient(_FAITHFUL_SCALE, {0: "none", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1: "all"}, title)
    shares = tally[:, FAITHFUL] / np.where(judged, judged, np.nan)
    return map_figure(shapes, shares, scale, caption, list(tally.T), blank="No records")


def verdict_map_spec(assessed: AssessedRun, period: int | None = None, shapes_url: str | None = None) -> MapFigure:
    truth = assessed.run.truth
    shapes = shapes_url or map_shapes(truth.regions, assessed.atlas)
    if period is None and len(truth.periods) > 1:
        return _faithful_share_spec(assessed, shapes)
    chosen = truth.period_of == (period or 0)
    values = np.full(len(truth.regions), np.nan)
    values[truth.region_of[chosen]] = assessed.verdicts[chosen]
    scale = steps(
        [theme.VERDICT_COLOURS[verdict.key] for verdict in VERDICTS],
        {verdict: VERDICTS[verdict].title for verdict in np.unique(assessed.verdicts[chosen]).tolist()},
    )
    return map_figure(shapes, values, scale, lambda verdict: VERDICTS[int(verdict)].title, [values])


def verdict_map(assessed: Assessed, period: str | None = None) -> go.Figure:
    """The share of each region's periods that are faithful, or its verdict in one period.

    Args:
        assessed: An assessment or one run of it. A whole assessment gives its run with the largest epsilon.
        period: A period's label, such as "2019-06". By default, all periods.

    Returns:
        A Plotly map that draws offline. Where the assessment has no map, the regions are tiles.

    Raises:
        InputError: `assessed` is of another kind, or there is no such period.
    """
    assessed = assessed_run(assessed)
    return plotly_map(verdict_map_spec(assessed, period_position(assessed.run.truth, period)))


def difference_map_spec(
    pair: Pair, atlas: Atlas, period: int | None = None, shapes_url: str | None = None
) -> MapFigure:
    truth = pair.first.truth
    first, second = (pair.ranked_by.by_region(run, period) for run in (pair.first, pair.second))
    leads = pair.ranked_by.measure.loss(second) - pair.ranked_by.measure.loss(first)
    reach = max(_reach(leads), 0.05)
    scale = gradient(theme.DIVERGING_SCALE, {-reach: f"B by {reach:g}", 0: "same", reach: f"A by {reach:g}"})
    caption, columns = "A {:.3f}, B {:.3f}".format, [first.round(3), second.round(3)]
    return map_figure(shapes_url or map_shapes(truth.regions, atlas), leads, scale, caption, columns)


def difference_map(pair: Compared, atlas: Atlas | None = None, period: str | None = None) -> go.Figure:
    """Where the pair's first run (A) or its second (B) does better.

    Args:
        pair: A comparison or one pair of it. A whole comparison gives its best two runs.
        atlas: The map, from `load_map`. With none, the regions are ranked tiles.
        period: A period's label, such as "2019-06". By default, all periods.

    Returns:
        A Plotly map that draws offline.

    Raises:
        InputError: `pair` or `atlas` is of another kind, or there is no such period.
    """
    pair = compared_pair(pair)
    truth = pair.first.truth
    chart = plotly_map(difference_map_spec(pair, atlas_for(pair, atlas, truth), period_position(truth, period)))
    names = theme.text(f"A: {pair.first.title}. B: {pair.second.title}.")
    return chart.update_layout(title={"text": names, "x": 0.5, "font": {"size": 13}}, margin={"t": 30})
