"""Assess: is this good enough to publish?"""

from dash import html
from dash.development.base_component import Component

from visualizer.analysis.verdicts import EMPTY, AssessmentSettings
from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import Cell, MapData
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.figures import assessing, maps
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.narrative import privacy
from visualizer.narrative.warnings import BlindSpot, unchecked
from visualizer.results.tables import remedy_table
from visualizer.wording import amount, counted, percent

_LISTED = 100


@panel()
def assess_pickers(state: ViewState) -> list[Component]:
    usual = AssessmentSettings()
    return [
        *pickers.run_pickers(state),
        *pickers.period_picker(state),
        parts.slider(
            "trust", "Trust level", usual.trust, (0, 1, 0.01), "The least score at which a pie counts as matching."
        ),
        parts.slider(
            "tolerance",
            "Tolerance",
            usual.total_tolerance,
            (0, 1, 0.01),
            "How far a total may be from the truth: 0.25 is 25%.",
        ),
        html.A("Save report", href="/download/report.html", className="button", **parts.data(download="slow")),
    ]


@panel()
def verdict_headline(state: ViewState) -> list[Component]:
    assessed = state.assessed
    share, _, rest = assessed.headline.partition(" ")
    return [html.Div([html.H1([html.B(share), f" {rest}"]), html.P(assessed.standing)], className="answer")]


@panel(widget="map")
def verdict_map(state: ViewState) -> MapData:
    truth = state.truth
    when = f"{truth.periods.names[state.period]}. " if state.period is not None else ""
    when = when or (f"Its commonest over all {truth.periods.nouns}. " if len(truth.periods) > 1 else "")
    figure = maps.verdict_map_spec(state.assessed, state.period, widgets.shapes_url(state))
    for trace in figure["data"]:
        trace.get("meta", {})["path"] = "/"
    legend = [(count.verdict.key, count.verdict.title) for count in state.assessed.counts if count.segments]
    return widgets.map_widget(
        state, f"Verdict by {truth.regions.noun}", f"{when}Click one to explore it.", figure, legend
    )


@panel()
def verdict_counts(state: ViewState) -> list[Component]:
    counts = state.assessed.counts
    rows = [
        html.Li(
            [
                html.B(
                    f"{percent(count.share_of_segments)} {count.verdict.title.lower()}",
                    className=f"key {count.verdict.key}",
                ),
                html.Span(
                    f"{counted(count.segments, 'segment')}, {percent(count.share_of_records)} of records",
                    className="figures",
                ),
                html.P(count.verdict.meaning),
            ]
        )
        for at, count in enumerate(counts)
        if count.segments or (at < EMPTY and state.assessed.sampling)
    ]
    note = f"A segment is one {state.truth.regions.noun} in one {state.truth.periods.noun}."
    bar = parts.stack({count.verdict.key: count.share_of_segments for count in counts if count.segments})
    return [
        *parts.heading("What is faithful, and why the rest is not", note),
        bar,
        html.Ul(rows, className="findings verdicts"),
    ]


@panel()
def next_steps(state: ViewState) -> list[Component]:
    return [
        html.H2("What to try next"),
        parts.findings(state.assessed.advice),
        parts.link("See which algorithm would do better", "/benchmark"),
    ]


def _blind_spot(run: ScoredRun, spot: BlindSpot) -> Component:
    truth = run.truth
    rows: list[list[Cell]] = [
        [
            parts.segment_button(truth, at, "/"),
            f"{run.segments.score[at]:.3f}",
            amount(truth.totals[at]),
            amount(run.segments.submission_total[at]),
        ]
        for at in spot.segments[:_LISTED].tolist()
    ]
    first = [html.P(f"The {_LISTED} plainest cases.", className="footnote")] if len(spot.segments) > _LISTED else []
    summary = html.Summary(
        [
            html.B(spot.title),
            html.Span(counted(len(spot.segments), "segment"), className="figures"),
            html.P(spot.message),
        ]
    )
    listing = parts.table(spot.title, ["Segment", "Score", "True", "Published"], rows)
    return html.Li(html.Details([summary, listing, *first]), className=spot.code)


@panel()
def blind_spots(state: ViewState) -> list[Component]:
    spots = state.assessed.warnings
    note = "Open a warning to see its segments." if spots else "None of the checks found anything."
    items = html.Ul([_blind_spot(state.run, spot) for spot in spots], className="findings")
    return [
        *parts.heading("What the score misses", note),
        items,
        html.P(f"{unchecked(state.run)} {privacy.NO_PROOF}", className="footnote"),
    ]


@panel(late=True)
def verdict_grid(state: ViewState) -> list[Component]:
    regions, periods = state.truth.regions, state.truth.periods
    note = "Coloured as the map is. Click a cell to explore it."
    if len(regions) > assessing.GRID_REGIONS:
        note += f" An even pick of {assessing.GRID_REGIONS} {regions.nouns} is shown."
    if len(periods) > assessing.GRID_PERIODS:
        note += f" The last {assessing.GRID_PERIODS} {periods.nouns} are shown."
    title = f"Verdicts by {regions.noun} and {periods.noun}"
    height = 70 + 18 * min(len(periods), assessing.GRID_PERIODS)
    return [*parts.heading(title, note), parts.chart(assessing.verdict_grid(state.assessed), title, height)]


@panel(late=True)
def yardsticks(state: ViewState) -> list[Component]:
    note = (
        "The sampling benchmark scores one random half of the records against another: noise that costs less is "
        "comparable to sampling error. The baseline adds plain Laplace noise at the same epsilon."
    )
    if sampling := state.assessed.sampling:
        note += (
            f" The benchmark's {len(sampling.by_draw)} draws span {sampling.by_draw.min():.3f} to "
            f"{sampling.by_draw.max():.3f}."
        )
    return [
        *parts.heading("Yardsticks", note),
        parts.chart(assessing.yardsticks(state.assessed), "The score beside its yardsticks", 270),
    ]


@panel(late=True)
def remedies(state: ViewState) -> list[Component]:
    assessed, assessment_settings = state.assessed, state.assessment_settings
    note = (
        "Each row was tried: privatized again by the baseline at the same epsilon, and by only adding up this "
        "submission's counts. Coarser segments tell a reader less."
    )
    needed = assessed.remedies.epsilon_for_trust
    epsilon = (
        f"For its mean to reach the trust level, the baseline needs ε {needed:g}."
        if needed
        else "At no epsilon does the baseline's mean reach the trust level."
    )
    return [
        *parts.heading("What would help", note),
        parts.table("What would help", *remedy_table(assessed)),
        html.P(" ".join([epsilon, *assessed.caveats]), className="note spaced"),
        parts.slider(
            "records",
            "Records a person",
            AssessmentSettings().max_records,
            (1, max(50, assessment_settings.max_records), 1),
            "The most that one person has. The baseline's noise grows with it.",
        ),
    ]


@panel(late=True)
def publishing_rule(state: ViewState) -> list[Component]:
    assessed = state.assessed
    return [
        *parts.heading(
            "A safe publishing rule", f"{privacy.rule_sentence(assessed.publishing_curve)} {privacy.SAFE_RULE}"
        ),
        parts.chart(assessing.publishing_rule(assessed), "What each cutoff keeps", 280),
    ]


@panel()
def privacy_cost(state: ViewState) -> list[Component]:
    points = {
        "What it costs": privacy.cost_sentence(state.card),
        "Keep this page inside": privacy.CONFIDENTIAL,
        "Choose on public data": (
            "Choose the algorithm, the segments and the cutoff on an earlier, public year or on simulated data. Then "
            "apply them unchanged."
        ),
        "Fresh noise for each run": (
            "Two releases that share their noise can give back the true counts. Compare warns of that."
        ),
    }
    return [
        html.H2("Privacy"),
        parts.findings(points),
    ]


def layout(state: ViewState) -> list[Component]:
    middle = html.Div([verdict_counts.place("card"), next_steps.place("card")], className="pile")
    return [
        assess_pickers.place("toolbar"),
        verdict_headline.place("card"),
        html.Div([verdict_map.place("card map"), middle, blind_spots.place("card")], className="thirds"),
        verdict_grid.place("card"),
        html.Div(
            [item.place("card tall") for item in (yardsticks, remedies, publishing_rule, privacy_cost)],
            className="columns",
        ),
    ]


PAGE = Page("/assess", "Assess", layout)
