"""Assess's further cards, which stay folded until someone asks for them."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.folds import fold
from visualizer.app.core.covers import all_periods
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.assess_lists import merge_list, unfit_list
from visualizer.assessment import privacy_words
from visualizer.assessment.words import baseline_name
from visualizer.figures import assessing
from visualizer.wording import capital

_GRID = "Verdicts by {truth.regions.noun} and {truth.periods.noun}"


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
