"""Assess's lists: the segments that are unfit, and the regions that a merge would join."""

from functools import partial

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.folds import fold
from visualizer.app.components.widget_data import Cell
from visualizer.app.core.covers import chosen_period
from visualizer.app.core.downloads import Columns, csv_download
from visualizer.app.core.view_state import ViewState
from visualizer.assessment.advice_words import untried_sentence
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.wording import amount, counted

_LISTED = 25
_UNFIT = "Unfit segments"
_MERGE = "Which {truth.regions.nouns} a merge would join"


@partial(csv_download, about=lambda state: state.subject(chosen_period(state)))
def unfit_segments(state: ViewState) -> Columns:
    return state.assessed.unfit_columns(state.period)


@csv_download
def merged_areas(state: ViewState) -> Columns:
    pairs = [(area, region) for area, regions in state.assessed.remedies.areas.items() for region in regions]
    areas, regions = np.array(pairs, dtype=object).reshape(-1, 2).T
    return {"region": regions, "area": areas}


def _footer(download: Component, total: int) -> Component:
    cut = f"The first {_LISTED} are listed. The download has all {total:,}." if total > _LISTED else ""
    return html.Div([html.Span(cut, className="footnote"), download], className="list-footer")


@fold("unfit", _UNFIT, "Those whose pie or total is wrong.", chosen_period)
def unfit_list(state: ViewState) -> list[Component]:
    assessed, truth = state.assessed, state.truth
    unfit, scores = assessed.unfit(state.period), state.run.segments
    if not len(unfit):
        return [parts.note("There are none.")]
    rows: list[list[Cell]] = [
        [
            parts.segment_button(truth, at, "/"),
            VERDICTS[assessed.verdicts[at]].title,
            f"{scores.score[at]:.3f}",
            amount(truth.totals[at]),
            amount(scores.submission_total[at]),
        ]
        for at in unfit[:_LISTED].tolist()
    ]
    note = f"The pie or the total is wrong in {counted(len(unfit), 'segment')}. The largest come first."
    table = parts.table(
        _UNFIT,
        ["Segment", "Verdict", "Score", "True", "Published"],
        rows,
        2,
        columns=lambda: unfit_segments.columns(state),
    )
    return [
        parts.note(note),
        html.Div(table, className="long-list"),
        _footer(unfit_segments.button(), len(unfit)),
    ]


@fold("merge", _MERGE, "Small ones, joined with their neighbours.")
def merge_list(state: ViewState) -> list[Component]:
    areas, regions = state.assessed.remedies.areas, state.truth.regions
    if not areas:
        drawn = state.dataset.atlas.drawn
        return [parts.note(untried_sentence("nothing_to_merge" if drawn else "no_map", state.truth))]
    note = (
        f"Each small {regions.noun} joins its smallest neighbour, until they reach the average size. That turns "
        f"{counted(sum(map(len, areas.values())), regions.noun)} into {counted(len(areas), 'area')}. The sizes "
        "come from the ground truth, so for a real release choose the areas on public data."
    )
    rows = [[area, ", ".join(members)] for area, members in list(areas.items())[:_LISTED]]
    title = _MERGE.format(truth=state.truth)
    table = parts.table(title, ["Area", "Joins"], rows, 2, columns=lambda: merged_areas.columns(state))
    return [
        parts.note(note),
        html.Div(table, className="long-list wrapped"),
        _footer(merged_areas.button(), len(areas)),
    ]
