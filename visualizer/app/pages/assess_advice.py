"""Assess's advice: what to try next, with the repairs and the coarser levels that were tried."""

from dataclasses import replace
from functools import partial

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.widget_data import Cell
from visualizer.app.core.covers import all_periods
from visualizer.app.core.downloads import csv_download, finished
from visualizer.app.core.panels import action, panel
from visualizer.app.core.question_keys import question_keys
from visualizer.app.core.view_state import ViewState
from visualizer.assessment.advice import CheckSmallGroups
from visualizer.assessment.tables import remedy_columns, remedy_table
from visualizer.assessment.words import baseline_name
from visualizer.comparison.run_names import run_name
from visualizer.errors import InputError
from visualizer.model.arrays import Columns
from visualizer.model.counts import Submission
from visualizer.reading.counts.submissions import TRUTHS_FRAME
from visualizer.repairs import words
from visualizer.repairs.methods import AUTO, NONE
from visualizer.repairs.repaired_runs import repaired_submission
from visualizer.submission_file import published_columns
from visualizer.wording import times
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.subject import Subject


def _as_read(state: ViewState) -> OpenDataset:
    """The data as its files have it, whatever the view adds up."""
    return state.simulation.dataset if state.simulation else state.opened


def _source(state: ViewState) -> Submission:
    return _as_read(state).submission(state.submission.name)


def _why_not_publishable(state: ViewState) -> str:
    """How the ground truth shaped the submission as it was read. Empty if it did not."""
    source, options = _source(state), state.opened.loader.options
    fix = "so mend the file itself, with slicewise improve."
    if options.rescale:
        return f"Rescaling put the true total into these counts, {fix}"
    if not source.truth.fixed and any(TRUTHS_FRAME in notice for notice in source.notices):
        return f"A download would show where the ground truth has no records, {fix}"
    # Beside true counts, a segment with no published count may be in the file only for its true ones.
    if options.submission_count and not source.truth.fixed and not all(run.counts.any(1).all() for run in source.runs):
        return f"A download could show where only the ground truth has records, {fix}"
    return ""


def _repaired(state: ViewState, repair: str) -> Submission:
    """Where the file itself calls for the repair, each run gets what it calls for, as from `slicewise improve`."""
    trials = finished(lambda: state.assessed.repair_trials)
    if repair not in [tried.name for tried in trials.repairs]:
        raise InputError(f"That repair does not apply to {state.run.title}. Choose one that Assess lists.")
    chosen = AUTO if repair == trials.default != NONE else repair
    return repaired_submission(_source(state), chosen, state.assessment_settings.stated_max_records)


@action
def compare_repair(state: ViewState, repair: str) -> str:
    """Opens the repaired run beside the run that it came from."""
    mended, run = _repaired(state, repair), state.run
    state.workspace.change(lambda dataset: dataset.with_submission(mended))
    kept = {key: value for key in ("epsilon", "view", "grain", "level") if (value := state.query.get(key))}
    a = run_name(replace(run, name=mended.name))
    return state.address("/compare", submission=run.name, a=a, b=run_name(run), **kept)


@partial(csv_download, about=lambda state: Subject(_as_read(state), _source(state)))
def repaired(state: ViewState) -> Columns:
    if reason := _why_not_publishable(state):
        raise InputError(reason)
    submission, loader = _repaired(state, state.assessed.repair_trials.best.name), state.opened.loader
    if loader.options.submission_count:
        # Beside true counts, a type with no published count may be in the file only for its true ones.
        submission = replace(submission, own_types=frozenset())
    return published_columns(submission, loader.layout, state.submission.reading)


def _repair_buttons(state: ViewState) -> Component:
    best = state.assessed.repair_trials.best.name
    reason = _why_not_publishable(state)
    download = html.P(reason) if reason else repaired.button("Download repaired CSV")
    return html.Div(
        [parts.action("Open in Compare", "compare-repair", best, "button primary"), download], className="offer"
    )


def _repairs(state: ViewState) -> list[Component]:
    trials = state.assessed.repair_trials
    note = html.P(words.trials_sentence(trials), className="footnote")
    if len(trials.repairs) == 1:
        return [html.H3("Repairs"), note]
    rows: list[list[Cell]] = []
    for repair in trials.repairs:
        title, unrepaired = words.TITLES[repair.name], repair.name == NONE
        rows.append(
            [
                title if unrepaired else parts.cell_action(title, "compare-repair", repair.name),
                f"{repair.mean:.3f}",
                "" if unrepaired else words.points_text(trials.points(repair)),
                times(repair.total_ratio),
            ]
        )
    table = parts.table(
        "Repairs",
        ["Repair", "Mean", "Points", "Total"],
        rows,
        columns=lambda: {
            "repair": np.array([repair.name for repair in trials.repairs], object),
            "mean": np.array([repair.mean for repair in trials.repairs]),
            "points_gained": np.array([trials.points(repair) for repair in trials.repairs]),
            "total_ratio": np.array([repair.total_ratio for repair in trials.repairs]),
        },
    )
    return [html.H3("Repairs"), table, note]


def _levels(state: ViewState) -> list[Component]:
    assessed, max_records = state.assessed, state.assessment_settings.max_records
    options = assessed.remedies.options
    if len(options) == 1 and options[0].privatized is None:
        return [html.H3("Coarser segments"), html.P(" ".join(assessed.caveats), className="footnote")]
    note = f"“Added up” sums the unrepaired counts. “Baseline” privatizes again, with {baseline_name(max_records)}."
    return [
        html.H3("Coarser segments"),
        parts.table("Coarser segments", *remedy_table(assessed), columns=lambda: remedy_columns(assessed)),
        html.P(" ".join([note, *assessed.caveats]), className="footnote"),
    ]


@panel(covers=all_periods)
def next_steps(state: ViewState) -> list[Component]:
    assessed = state.assessed
    links = {
        "rescale": ("Change how the data is read", "/data"),
        "get_pies": ("Change how the data is read", "/data"),
        "privatize_coarser": ("Try other levels of detail in Plan", "/plan"),
        "more_epsilon": ("Weigh epsilon against detail in Plan", "/plan"),
        "other_algorithm": ("Compare algorithms on this data", "/benchmark"),
    }
    steps = []
    for step, (title, text) in zip(assessed.steps, assessed.advice.items(), strict=True):
        onward = _repair_buttons(state) if step.key == "repair" else None
        onward = parts.link(*links[step.key]) if step.key in links else onward
        if isinstance(step, CheckSmallGroups):
            onward = parts.link("See the errors on Counts", "/counts", question_keys(state.truth, step.types[:1]))
        steps.append(html.Li([html.B(title), html.P(text), onward]))
    records = parts.slider(
        "records",
        "Records a person",
        state.usual_max_records,
        (1, max(50, state.assessment_settings.max_records), 1),
        "The most records that one person has. The baseline's noise grows with it.",
    )
    columns = [html.Ul(steps, className="findings"), html.Div([*_repairs(state), records]), html.Div(_levels(state))]
    return [*parts.heading("What to try next"), html.Div(columns, className="advice")]
