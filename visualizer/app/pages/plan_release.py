"""The end of the Plan page: the chosen option's plan file, its release command, and the checks of that release."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.downloads import Columns, csv_download
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan_checks
from visualizer.app.pages.plan_option import chosen, current, planning_of
from visualizer.app.pages.plan_released import plan_folder, released
from visualizer.errors import InputError
from visualizer.narrative import planning as words
from visualizer.narrative.plan_page import ALL_RELEASED, span_sentence
from visualizer.reading.plans.file import plan_text
from visualizer.reading.plans.plan import Plan
from visualizer.wording import listed
from visualizer.workspace.planner import Found
from visualizer.workspace.recipe import recipe_of
from visualizer.workspace.release_span import ReleaseSpan, is_spent, release_span


@panel()
def plan_release(state: ViewState) -> list[Component]:
    planner = state.workspace.planner
    if planner.job and not planner.job.future.done():
        # The results show the progress. This one only has the panel asked for again.
        return [html.Div(parts.working("Waiting for the search", 0), hidden=True)]
    if (found := planner.found) is None or not found.is_of(state.opened):
        return []
    plan, before = _plan(state, found), released(state)
    if is_spent(plan, before):
        return [parts.card("Make the release", "", html.P(ALL_RELEASED, className="caution"))]
    span = release_span(plan, found.source.truth.periods.labels[-1], before)
    return [html.Div([_hand_back(found, plan, span), plan_checks.card(state, plan, span)], className="columns")]


def _plan(state: ViewState, found: Found) -> Plan:
    planning = planning_of(state, found)
    plan = planning.plan(chosen(state, planning))
    if not found.source.simulated:
        return plan
    # The sample was read from no file, and a release guesses no column. These are those of `sample_counts`.
    return replace(
        plan, reading=replace(plan.reading, region="region", time=("period",), type=("type",), count="count")
    )


def _hand_back(found: Found, plan: Plan, span: ReleaseSpan | None) -> Component:
    source, folder = found.source, plan_folder(found.source)
    data = Path(source.origin.path).name if source.origin else f"{sample_counts.name}.csv"
    needed = [data, *(Path(path).name for path in (*plan.reading.files().values(), plan.public_data) if path)]
    saving = [f"Save the plan in {folder}." if folder else f"Save the plan in one folder with {listed(needed)}."]
    if not folder and (recipe := recipe_of(source.description, source.parameters)):
        saving += recipe.arrangements
    saving.append("To give the public page a heading, fill in the plan's title.")
    files = [parts.download_button(f"Download {words.PLAN_FILE}", words.PLAN_FILE)]
    if source.simulated:
        files.append(sample_counts.button(f"Download {data}"))
    taken = span and (span.after_a_release or (folder and (folder / words.RELEASE_FOLDER).exists()))
    output = f"{words.RELEASE_FOLDER}-{span.since}" if span and taken else words.RELEASE_FOLDER
    running = (
        span_sentence(
            span.since, span.until, span.passed_over, at_hand=span.at_hand, after_a_release=span.after_a_release
        )
        if span
        else ""
    )
    copy = html.Button("Copy", className="button", type="button", **parts.data(copy="release-command"))
    steps = [
        [html.P(" ".join(saving)), html.Div(files, className="ways")],
        [
            html.Div(
                [html.P("Run this in that folder."), copy],
                className="spread",
            ),
            html.Pre(
                words.release_command(data, (span.since, span.until) if span else None, output=output),
                id="release-command",
                tabIndex=0,
            ),
            html.P(running, className="note" if not span or span.at_hand else "caution"),
        ],
    ]
    note = f"The app never makes a real release. The command does, and spends ε {plan.epsilon:g}."
    return parts.card("Make the release", note, html.Ol([html.Li(step) for step in steps], className="steps"))


def plan_file(state: ViewState) -> str:
    found = current(state)
    return plan_text(_plan(state, found), plan_folder(found.source))


@csv_download
def sample_counts(state: ViewState) -> Columns:
    """The sample as a file, so that its release command can be tried."""
    if not state.opened.simulated:
        raise InputError("Only the sample can be saved this way. Use your own file.")
    truth = state.opened.truth
    segment, kind = np.nonzero(truth.counts)
    return {
        "region": np.array(truth.regions.labels, dtype=object)[truth.region_of[segment]],
        "period": np.array(truth.periods.labels, dtype=object)[truth.period_of[segment]],
        "type": np.array(truth.types.labels, dtype=object)[kind],
        "count": truth.counts[segment, kind],
    }
