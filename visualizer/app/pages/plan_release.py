"""The end of the Plan page: the chosen option's plan file, its release command, and the checks of that release."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.downloads import csv_download
from visualizer.app.core.panels import explained, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.plan_option import chosen, current, planning_of
from visualizer.app.pages.plan_released import Series, earlier_series, plan_folder, released
from visualizer.errors import InputError
from visualizer.library.releasing import dry_run, release_request
from visualizer.model.arrays import Columns
from visualizer.planning import words
from visualizer.planning.page_words import (
    ALL_RELEASED,
    SAMPLE_UNCHECKED,
    adding_sentence,
    checks_sentence,
    other_series_sentence,
    span_sentence,
    spending_sentence,
)
from visualizer.publishing.checking import Outcome
from visualizer.reading.plans.file import plan_text
from visualizer.reading.plans.plan import Plan, Wording
from visualizer.wording import listed
from visualizer.workspace.jobs import Pending
from visualizer.workspace.origin import Origin
from visualizer.workspace.planner import FinishedSearch
from visualizer.workspace.recipe import recipe_of
from visualizer.workspace.release_span import (
    Released,
    ReleaseSpan,
    is_spent,
    planned_span,
    release_span,
    span_to_add,
    step_after,
)
from visualizer.workspace.upload_names import without_upload_folders

# The keys of the URL, in the order of `Wording`.
_TEXTS = {"heading": "Title", "publisher": "Publisher", "description": "What is counted"}
_CHECKS = "Checks before any noise is drawn"


@panel()
def plan_release(state: ViewState) -> list[Component]:
    planner = state.workspace.planner
    if planner.job and not planner.job.future.done():
        # The results show the progress. This hidden bar only makes the browser ask for the panel again.
        return [html.Div(parts.working("Waiting for the search", 0), hidden=True)]
    if (found := planner.result) is None or not found.is_of(state.opened):
        return []
    plan, before = _plan(state, found), released(state)
    if is_spent(plan, before):
        return [parts.card("Make the release", "", html.P(ALL_RELEASED, className="caution"))]
    last, series = found.source.truth.periods.labels[-1], earlier_series(state, plan)
    added = span_to_add(plan, series.last, last, before) if series and series.last else None
    span = added or release_span(plan, last, before)
    if series and not added:
        series = series._replace(last=None)
    return [html.Div([_hand_back(found, plan, span, series), _checks(state, plan, span)], className="columns")]


def _plan(state: ViewState, found: FinishedSearch) -> Plan:
    planning = planning_of(state, found)
    plan = planning.plan(chosen(state, planning))
    if not found.source.simulated:
        return plan
    # The sample was read from no file, and a release guesses no column. These are those of `sample_counts`.
    return replace(
        plan, reading=replace(plan.reading, region="region", time=("period",), type=("type",), count="count")
    )


def _hand_back(found: FinishedSearch, plan: Plan, span: ReleaseSpan | None, series: Series | None) -> Component:
    source, folder = found.source, plan_folder(found.source)
    data = Path(source.origin.path).name if source.origin else f"{sample_counts.name}.csv"
    needed = [data, *(Path(path).name for path in (*plan.reading.files().values(), plan.public_data) if path)]
    saving = [f"Save the plan in {folder}." if folder else f"Save the plan in one folder with {listed(needed)}."]
    if not folder and (recipe := recipe_of(source.description, source.parameters)):
        saving += recipe.arrangements
    files = [parts.download_button(f"Download {words.PLAN_FILE}", words.PLAN_FILE)]
    if source.simulated:
        files.append(sample_counts.button(f"Download {data}"))
    # The fields fill themselves from the URL. If this panel read them, it would be redrawn as the user types.
    texts = html.Div([parts.text_field(key, label, "") for key, label in _TEXTS.items()], className="wording")
    steps = [
        [html.P("Say what the public page should tell its readers. Each is optional."), texts],
        [html.P(" ".join(saving)), html.Div(files, className="ways")],
        *_running(plan, data, folder, span, series),
    ]
    note = spending_sentence(plan.epsilon, plan.every)
    return parts.card("Make the release", note, html.Ol([html.Li(step) for step in steps], className="steps"))


def _running(
    plan: Plan, data: str, folder: Path | None, span: ReleaseSpan | None, series: Series | None
) -> list[list[Component]]:
    """The step that releases and, for a series, the one that adds to it later."""
    lead = "Run this in that folder."
    if span is None:
        return [_command(lead, words.release_command(data, None), "release-command")]
    if series and series.last:
        output = os.path.relpath(series.folder, folder) if folder else str(series.folder)
        command = words.add_command(data, span.until, output=output)
        said = adding_sentence(span.since, span.until, output, at_hand=span.at_hand)
    else:
        taken = span.after_a_release or (folder and (folder / words.RELEASE_FOLDER).exists())
        output = f"{words.RELEASE_FOLDER}-{span.since}" if taken else words.RELEASE_FOLDER
        command = words.release_command(data, (span.since, span.until), output=output)
        said = span_sentence(
            span.since, span.until, span.passed_over, at_hand=span.at_hand, after_a_release=span.after_a_release
        )
    now = [*_command(lead, command, "release-command"), html.P(said, className="note" if span.at_hand else "caution")]
    if series and not series.last:
        now.append(html.P(other_series_sentence(series.folder.name), className="caution"))
    if not plan.every:
        return [now]
    later = words.add_command(data, step_after(span, plan.every), output=output)
    return [now, _command(f"When your file has the next {plan.every}, add it.", later, "add-command")]


def _command(lead: str, command: str, name: str) -> list[Component]:
    copy = html.Button("Copy", className="button", type="button", **parts.data(copy=name))
    return [html.Div([html.P(lead), copy], className="spread"), html.Pre(command, id=name, tabIndex=0)]


def plan_file(state: ViewState) -> str:
    found = current(state)
    wording = Wording(*map(state.query.get, _TEXTS))
    return plan_text(_plan(state, found).worded(wording), plan_folder(found.source))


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


def _checks(state: ViewState, plan: Plan, span: ReleaseSpan | None) -> Component:
    """Periods that the data does not have yet cannot be checked, so the planned ones stand in for them."""
    if (origin := state.opened.origin) is None:
        return parts.card(_CHECKS, "", parts.remark(SAMPLE_UNCHECKED))
    stands_in = span is not None and not span.at_hand
    ends = planned_span(plan) if stands_in else (span.since, span.until) if span else None
    folder = None if stands_in else plan_folder(state.opened)
    try:
        outcomes = state.awaited(_outcomes, origin, plan, ends, folder, released(state))
    except Pending as pending:
        return parts.card(_CHECKS, "", parts.working("Reading the data as the release will", pending.share))
    except InputError as error:
        return parts.card(_CHECKS, "The release would stop here.", parts.problem(explained(error)))
    failed = sum(not outcome.passed for outcome in outcomes)
    items = [_check(outcome) for outcome in sorted(outcomes, key=lambda outcome: outcome.passed)]
    return parts.card(_CHECKS, checks_sentence(failed, ends, stands_in=stands_in), html.Ul(items, className="checks"))


def _outcomes(
    data: Origin, plan: Plan, ends: tuple[str, str] | None, folder: Path | None, _: Released
) -> list[Outcome]:
    """The last argument is only part of the cache's key, so that a new release is checked again."""
    since, until = ends or (None, None)
    return dry_run(release_request(data.path, plan, since, until, None), folder)[1]


def _check(outcome: Outcome) -> Component:
    """A problem keeps its flags, since they are for the command beside it."""
    verdict = html.B("Passed" if outcome.passed else "Failed")
    problem = [] if outcome.passed else [html.P(without_upload_folders(outcome.problem), className="problem")]
    return html.Li([verdict, html.Span(outcome.wanted), *problem], className="passed" if outcome.passed else "failed")
