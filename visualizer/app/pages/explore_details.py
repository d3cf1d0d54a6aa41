"""The tables and charts under Explore's map."""

from collections.abc import Sequence

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.components.offers import WholeTable
from visualizer.app.components.widget_data import Cell
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import panel
from visualizer.app.core.question_keys import question_keys
from visualizer.app.core.view_state import ViewState
from visualizer.figures import scores
from visualizer.findings import overview_words
from visualizer.findings.loss_by_size import loss_by_size
from visualizer.findings.overview import rank_regions, summarize_types, worst_segments
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.wording import amount, capital, times

_TYPE_ROWS = 300
_REGION_ROWS = 500
_WEIGHTED = "Largest losses, weighted by records"


def period_in_view(state: ViewState) -> int | None:
    """With one period the URL's is not read, so that a click which sets it does not draw the panel again."""
    return state.period if len(state.truth.periods) > 1 else None


def _whole_table(header: list[str], order: Array, names: Sequence[str], *numbers: Array) -> WholeTable:
    """For a table's CSV file: every row, in this order, with nothing rounded."""
    return lambda: {
        title: column[order] for title, column in zip(header, [np.array(names, dtype=object), *numbers], strict=True)
    }


def _records_by_region(truth: GroundTruth, period: int | None) -> Array:
    chosen = slice(None) if period is None else truth.period_of == period
    return np.bincount(truth.region_of[chosen], truth.totals[chosen], len(truth.regions))


@panel(late=True, covers=chosen_period)
def ranked_regions(state: ViewState) -> list[Component]:
    regions, period = state.truth.regions, period_in_view(state)
    ranking = state.cached(rank_regions, state.run, period)
    records = state.cached(_records_by_region, state.truth, period)
    order, half = ranking.order, _REGION_ROWS // 2
    note = "Best first."
    if len(order) > _REGION_ROWS:
        note += f" These are the best {half} and the worst {half} of {len(order):,}."
        order = np.concatenate([order[:half], order[-half:]])
    rows: list[list[Cell]] = [
        [
            parts.cell_button(regions.names[region], {"region": regions.labels[region]}),
            overview_words.rank_text(ranking, region),
            f"{ranking.means[region]:.3f}",
            amount(records[region]),
        ]
        for region in order.tolist()
    ]
    title = f"{capital(regions.nouns)} ranked by score"
    averaged = period is None and len(state.truth.periods) > 1
    header = [capital(regions.noun), "Rank", "Mean score" if averaged else "Score", "Records"]
    whole = _whole_table(header, ranking.order, regions.names, ranking.ranks, ranking.means, records)
    return [*parts.heading(title, note), parts.table(title, header, rows, columns=whole)]


@panel(late=True, covers=all_periods)
def worst(state: ViewState) -> list[Component]:
    run, truth = state.run, state.truth
    segments = state.cached(worst_segments, run)
    causes = [overview_words.segment_cause(run, at) for at in segments]
    rows = [parts.segment_row(run, at, cause, path=None)[:-1] for at, cause in zip(segments, causes, strict=True)]
    close_calls = state.cached(overview_words.close_call_cost, run)
    period = f" in one {truth.periods.noun}" if len(truth.periods) > 1 else ""
    note = f"Points lost × records in one {truth.regions.noun}{period}, so busy places lead"
    note += ", close calls aside." if close_calls else "."
    whole = {
        "Segment": [truth.segment_name(at) for at in segments],
        "Main cause": causes,
        "Score": run.segments.score[segments].tolist(),
        "Records": truth.totals[segments].tolist(),
    }
    listing = parts.table(_WEIGHTED, list(whole), rows, 2, columns=lambda: whole)
    nothing = "Only close calls lose points." if close_calls else "No segment loses points."
    return [
        *parts.heading(_WEIGHTED, note),
        listing if rows else parts.remark(nothing),
        *([html.P(close_calls, className="sentence close-calls")] if close_calls else []),
    ]


@panel(late=True, covers=all_periods)
def by_size(state: ViewState) -> list[Component]:
    dots = "Click a dot to open its segment."
    if (segments := np.count_nonzero(state.truth.totals)) > scores.SCATTER_POINTS:
        dots += f" A random {scores.SCATTER_POINTS:,} of {segments:,} are shown."
    sizes = state.cached(loss_by_size, state.run)
    scatter = parts.chart(scores.score_against_records(state.run), "Score against true records", 240 if sizes else 330)
    if not sizes:
        return [*parts.heading("Score against records", dots), scatter]
    title = "Points lost by size of segment"
    bars = parts.chart(scores.size_bars(sizes), title, 175)
    return [
        *parts.heading(title, overview_words.lost_by_size(sizes)),
        bars,
        scatter,
        html.P(dots, className="footnote"),
    ]


@panel(late=True, covers=all_periods)
def by_component(state: ViewState) -> list[Component]:
    # One bar would only repeat the headline.
    figures = {}
    if len(state.card.runs) > 1:
        figures["epsilon"] = scores.losses_by_epsilon(state.card)
        offers.current().of_every_epsilon.add("Points lost by epsilon")
    if len(state.truth.periods) > 1:
        figures[state.truth.periods.noun] = scores.losses_by_period(state.run)
    if not figures:
        return [*parts.heading("Points lost by epsilon"), parts.remark("This submission has only one run.")]
    charts = [parts.chart(figure, f"Points lost by {by}", 450 // len(figures)) for by, figure in figures.items()]
    return [*parts.heading(f"Points lost by {' and '.join(figures)}"), parts.component_keys(), *charts]


@panel(late=True, covers=all_periods)
def by_type(state: ViewState) -> list[Component]:
    summary, truth, types = state.cached(summarize_types, state.run), state.run.truth, state.run.truth.types
    true, private = summary.true_records, summary.private_records
    order = np.lexsort((-true, -(summary.invented + summary.vanished)))
    rows: list[list[Cell]] = [
        [
            parts.cell_button(types.names[kind], question_keys(truth, types=[kind]), "/counts"),
            amount(true[kind]),
            amount(private[kind]),
            times(private[kind] / true[kind] if true[kind] else None),
            amount(summary.invented[kind]),
            amount(summary.vanished[kind]),
        ]
        for kind in order[:_TYPE_ROWS].tolist()
    ]
    sentences = [
        "Invented and Vanished count segments.",
        overview_words.published_on_zeros(summary),
        f"The first {_TYPE_ROWS} of {len(types):,} are shown." if len(types) > _TYPE_ROWS else "",
    ]
    header = ["Type", "True", "Published", "Ratio", "Invented", "Vanished"]
    note = " ".join(filter(None, sentences))
    ratios = private / np.where(true, true, np.nan)
    whole = _whole_table(header, order, types.names, true, private, ratios, summary.invented, summary.vanished)
    return [*parts.heading("Record types", note), parts.table("Record types", header, rows, columns=whole)]


def places(state: ViewState) -> list[Component]:
    """With one period and one run there is nothing to chart them by, and the table of types takes that room."""
    charted = len(state.truth.periods) > 1 or any(len(each.runs) > 1 for each in state.dataset.submissions)
    paired = ranked_regions, worst, by_size, by_component if charted else by_type
    columns = html.Div([item.place("card tall") for item in paired], className="columns details")
    return [columns, by_type.place("card tall")] if charted else [columns]
