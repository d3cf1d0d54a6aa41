"""The maps of scores, verdicts and differences."""

import numpy as np
import plotly.graph_objects as go

from visualizer.analysis.verdicts import VERDICTS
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
from visualizer.figures.choropleth import Scale, offline_figure, region_map
from visualizer.figures.scores import COLOURINGS
from visualizer.figures.theme import Spec
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.atlas import Atlas
from visualizer.results.assessment import AssessedRun
from visualizer.results.comparison import Pair
from visualizer.wording import counted, times

_COLOURS = [theme.VERDICT_COLOURS[verdict.key] for verdict in VERDICTS]
# A page draws its own legend. A map that stands alone gets a colour bar with one band for each verdict.
_VERDICT_KEY = {
    "zmin": -0.5,
    "zmax": len(VERDICTS) - 0.5,
    "colorscale": [[(at + edge) / len(VERDICTS), colour] for at, colour in enumerate(_COLOURS) for edge in (0, 1)],
    "showscale": True,
    "colorbar": {
        "orientation": "v",
        "thickness": 14,
        "len": 0.5,
        "y": 0.5,
        "yanchor": "middle",
        "tickvals": list(range(len(VERDICTS))),
        "ticktext": [verdict.title for verdict in VERDICTS],
    },
}


def score_map_spec(
    run: ScoredRun, atlas: Atlas, period: int | None = None, colour: str = "score", shapes_url: str | None = None
) -> Spec:
    truth = run.truth
    if colour == "totals":
        true, private = (truth.by_region(truth.totals, period), truth.by_region(run.segments.submission_total, period))
        ratios = private / np.where(true > 0, true, np.nan)
        values = np.log2(np.clip(ratios, 1 / 8, 8))
        captions = [f"{times(ratio)} the true records" for ratio in ratios.tolist()]
        scale = Scale(theme.DIVERGING_SCALE[::-1], -3, 3, {-3: "÷8", -1: "÷2", 0: "true", 1: "×2", 3: "×8"})
    elif colour == "score":
        values = truth.by_region(run.segments.score, period)
        captions = [f"Score {value:.3f}" for value in values.tolist()]
        scale = Scale(theme.SCORE_SCALE, 0, 1, {0: "0 worst", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1 best"})
    else:
        values = truth.by_region(run.segments.lost()[colour], period)
        captions = [f"{value:.3f} lost to {colour.upper()}" for value in values.tolist()]
        ticks = {0: "0 lost", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1 lost"}
        scale = Scale(["#f4f2ee", theme.COMPONENT_COLOURS[colour], "#3a2430"], 0, 1, ticks)
    return region_map(truth.regions, atlas, values, captions, scale, shapes_url)


def score_map(run: Scored, atlas: Atlas | None = None, period: str | None = None, colour: str = "score") -> go.Figure:
    """Each region's mean score, or its score in one period.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.
        atlas: The map, from `load_map`. By default an assessment's own; with none, the regions are ranked tiles.
        period: A period's label, such as "2019-06". By default, all periods.
        colour: "score"; "jsd", "mpp" or "bp" for the points lost to one component; or "totals" for published over true
            records.

    Returns:
        A Plotly map that draws offline.

    Raises:
        InputError: `run` or `atlas` is of another kind, or there is no such period or colour.
    """
    scored = scored_run(run)
    check_choice("colour", colour, COLOURINGS)
    atlas, position = atlas_for(run, atlas, scored.truth), period_position(scored.truth, period)
    return offline_figure(score_map_spec(scored, atlas, position, colour))


def verdict_map_spec(assessed: AssessedRun, period: int | None = None, shapes_url: str | None = None) -> Spec:
    truth = assessed.run.truth
    chosen = slice(None) if period is None else truth.period_of == period
    tally = np.zeros((len(truth.regions), len(VERDICTS)), dtype=int)
    np.add.at(tally, (truth.region_of[chosen], assessed.verdicts[chosen]), 1)
    captions = [
        "<br>".join(
            verdict.title + (f": {theme.text(counted(number, truth.periods.noun))}" if sum(row) > 1 else "")
            for verdict, number in zip(VERDICTS, row, strict=True)
            if number
        )
        for row in tally.tolist()
    ]
    # A tie goes to the later verdict, so that the map never flatters.
    commonest = len(VERDICTS) - 1 - tally[:, ::-1].argmax(axis=1)
    values = np.where(tally.any(axis=1), commonest, np.nan)
    return region_map(
        truth.regions, assessed.atlas, values, captions, Scale(_COLOURS, 0, len(VERDICTS) - 1, {}), shapes_url
    )


def verdict_map(assessed: Assessed, period: str | None = None) -> go.Figure:
    """Each region's commonest verdict, or its verdict in one period.

    Args:
        assessed: An assessment or one run of it. A whole assessment gives its run with the largest epsilon.
        period: A period's label, such as "2019-06". By default, all periods.

    Returns:
        A Plotly map that draws offline. Where the assessment has no map, the regions are tiles.

    Raises:
        InputError: `assessed` is of another kind, or there is no such period.
    """
    assessed = assessed_run(assessed)
    chart = offline_figure(verdict_map_spec(assessed, period_position(assessed.run.truth, period)))
    return chart.update_traces(_VERDICT_KEY, selector={"zmax": len(VERDICTS) - 1})


def difference_map_spec(pair: Pair, atlas: Atlas, period: int | None = None, shapes_url: str | None = None) -> Spec:
    truth = pair.first.truth
    first, second = (truth.by_region(run.segments.score, period) for run in (pair.first, pair.second))
    # A few extreme regions must not leave all the others pale.
    largest = np.nanpercentile(np.abs(first - second), 97, method="higher")
    reach = next(step for step in (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1) if largest <= step)
    captions = [f"A {a:.3f}, B {b:.3f}" for a, b in zip(first.tolist(), second.tolist(), strict=True)]
    ticks = {-reach: f"B by {reach:g}", 0: "same", reach: f"A by {reach:g}"}
    return region_map(
        truth.regions, atlas, first - second, captions, Scale(theme.DIVERGING_SCALE, -reach, reach, ticks), shapes_url
    )


def difference_map(pair: Compared, atlas: Atlas | None = None, period: str | None = None) -> go.Figure:
    """Where the pair's first run (A) or its second (B) scores more.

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
    chart = offline_figure(difference_map_spec(pair, atlas_for(pair, atlas, truth), period_position(truth, period)))
    names = theme.text(f"A: {pair.first.title}. B: {pair.second.title}.")
    return chart.update_layout(title={"text": names, "x": 0.5, "font": {"size": 13}}, margin={"t": 30})
