"""Assess's further cards, which show only their title until they are opened. The URL's `open` lists those that are."""

import json
from collections.abc import Callable
from functools import partial, wraps

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.covers import Covers, all_periods, chosen_period
from visualizer.app.core.downloads import CsvDownload, csv_download
from visualizer.app.core.panels import Draw, Panel, panel
from visualizer.app.core.view_state import ViewState
from visualizer.assessment import privacy_words
from visualizer.assessment.advice_words import untried_sentence
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.words import baseline_name
from visualizer.figures import assessing
from visualizer.model.arrays import Columns
from visualizer.wording import capital, counted

_LISTED = 25
_UNFIT = "Unfit segments"
_MERGE = "Which {truth.regions.nouns} a merge would join"
_GRID = "Verdicts by {truth.regions.noun} and {truth.periods.noun}"


def fold(key: str, title: str, about: str, covers: Covers | None = None) -> Callable[[Draw], Panel]:
    """Make a function a panel that draws it only while the card is open. Until then, `about` says what it holds.

    The title can name the data's axes, as in "By {truth.regions.noun}".
    """

    def register(content: Draw) -> Panel:
        @wraps(content)
        def draw(state: ViewState) -> list[Component]:
            opened = set(filter(None, state.query.get("open").split(",")))
            toggle = html.Button(
                title.format(truth=state.truth),
                type="button",
                className="unfold",
                **parts.data(set=json.dumps({"open": ",".join(sorted(opened ^ {key}))})),
                **parts.aria(expanded=str(key in opened).lower()),
            )
            return [html.H2(toggle), *(content(state) if key in opened else [parts.note(about)])]

        return panel(covers=covers)(draw)

    return register


@partial(csv_download, about=lambda state: state.subject(chosen_period(state)))
def unfit_segments(state: ViewState) -> Columns:
    return state.assessed.unfit_columns(state.period)


@csv_download
def merged_areas(state: ViewState) -> Columns:
    pairs = [(area, region) for area, regions in state.assessed.remedies.areas.items() for region in regions]
    areas, regions = np.array(pairs, dtype=object).reshape(-1, 2).T
    return {"region": regions, "area": areas}


def _long_list(note: str, table: Component, download: CsvDownload, total: int) -> list[Component]:
    cut = f"The first {_LISTED} are listed. The download has all {total:,}." if total > _LISTED else ""
    footer = html.Div([html.Span(cut, className="footnote"), download.button()], className="list-footer")
    return [parts.note(note), table, footer]


@fold("unfit", _UNFIT, "Those whose pie or total is wrong.", chosen_period)
def unfit_list(state: ViewState) -> list[Component]:
    assessed = state.assessed
    unfit = assessed.unfit(state.period)
    if not len(unfit):
        return [parts.note("There are none.")]
    rows = [parts.segment_row(state.run, at, VERDICTS[assessed.verdicts[at]].title) for at in unfit[:_LISTED].tolist()]
    note = f"The pie or the total is wrong in {counted(len(unfit), 'segment')}. The largest come first."
    header = ["Segment", "Verdict", "Score", "True", "Published"]
    table = parts.table(_UNFIT, header, rows, 2, columns=lambda: unfit_segments.columns(state))
    return _long_list(note, html.Div(table, className="long-list"), unfit_segments, len(unfit))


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
    return _long_list(note, html.Div(table, className="long-list wrapped"), merged_areas, len(areas))


@fold("grid", _GRID, "All in one picture.")
def verdict_grid(state: ViewState) -> list[Component]:
    regions, periods = state.truth.regions, state.truth.periods
    note = "Each cell is one segment, in the colour of its verdict. Click one to explore it."
    if len(regions) > assessing.GRID_REGIONS:
        note += f" Only {assessing.GRID_REGIONS} {regions.nouns} are shown, spread evenly from large to small."
    if len(periods) > assessing.GRID_PERIODS:
        note += f" The last {assessing.GRID_PERIODS} {periods.nouns} are shown."
    height = 70 + 18 * min(len(periods), assessing.GRID_PERIODS)
    counts = [count for count in state.assessed.counts if count.segments]
    keys = [html.Span(count.verdict.title, className=f"key {count.verdict.key}") for count in counts]
    return [
        parts.note(note),
        html.Div(keys, className="keys"),
        parts.chart(assessing.verdict_grid(state.assessed), _GRID.format(truth=state.truth), height),
    ]


@fold("yardsticks", "Yardsticks", "The score beside samples and plain noise.", all_periods)
def yardsticks(state: ViewState) -> list[Component]:
    assessed = state.assessed
    note = "The longer the bar, the closer the pies are to the truth."
    if sampling := assessed.sampling:
        note += (
            " The sampling benchmark scores one random half of the records against another, so it shows what chance "
            f"alone costs. Its {len(sampling.by_draw)} draws range from {sampling.by_draw.min():.3f} to "
            f"{sampling.by_draw.max():.3f}."
        )
    if assessed.baseline is not None:
        note += f" {capital(baseline_name(assessed.settings.max_records))} adds plain noise at the same epsilon."
    return [
        parts.note(note),
        parts.chart(assessing.yardsticks(state.assessed), "The score beside its yardsticks", 240),
    ]


@fold("rule", "A safe publishing rule", "Withholding the small totals.", all_periods)
def publishing_rule(state: ViewState) -> list[Component]:
    assessed = state.assessed
    return [
        parts.note(f"{privacy_words.rule_sentence(assessed.publishing_curve)} {privacy_words.SAFE_RULE}"),
        parts.chart(assessing.publishing_rule(assessed), "What each cutoff keeps", 280),
    ]


@fold("privacy", "Privacy", "What a release costs, and why this page is confidential.")
def privacy_cost(state: ViewState) -> list[Component]:
    points = {
        "What it costs": privacy_words.cost_sentence(state.card),
        "Keep this page confidential": privacy_words.CONFIDENTIAL,
        "Choose on public data": (
            "Choose the algorithm, the segments and the cutoff on an earlier, public year or on simulated data. Then "
            "apply them unchanged."
        ),
        "Fresh noise for each run": (
            "Two releases that share their noise can give back the true counts. The Compare page checks for that."
        ),
    }
    return [parts.findings(points)]


FOLDS = (yardsticks, verdict_grid, unfit_list, merge_list, publishing_rule, privacy_cost)
