"""The Plan page's card of release checks, as `release --dry-run` would give them for the open data."""

from pathlib import Path

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import explained
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.plan_released import plan_folder, released
from visualizer.errors import InputError
from visualizer.library.releasing import dry_run, release_request
from visualizer.planning.page_words import SAMPLE_UNCHECKED, checks_sentence
from visualizer.publishing.checking import Outcome
from visualizer.reading.plans.plan import Plan
from visualizer.workspace.jobs import Pending
from visualizer.workspace.origin import Origin
from visualizer.workspace.release_span import Released, ReleaseSpan, planned_span
from visualizer.workspace.uploads import without_upload_folders

_TITLE = "Checks before any noise is drawn"


def card(state: ViewState, plan: Plan, span: ReleaseSpan | None) -> Component:
    """Periods that the data does not have yet cannot be checked, so the planned ones stand in for them."""
    if (origin := state.opened.origin) is None:
        return parts.card(_TITLE, "", parts.remark(SAMPLE_UNCHECKED))
    stands_in = span is not None and not span.at_hand
    ends = planned_span(plan) if stands_in else (span.since, span.until) if span else None
    folder = None if stands_in else plan_folder(state.opened)
    try:
        outcomes = state.awaited(_outcomes, origin, plan, ends, folder, released(state))
    except Pending as pending:
        return parts.card(_TITLE, "", parts.working("Reading the data as the release will", pending.share))
    except InputError as error:
        return parts.card(_TITLE, "The release would stop here.", parts.problem(explained(error)))
    failed = sum(not outcome.passed for outcome in outcomes)
    items = [_item(outcome) for outcome in sorted(outcomes, key=lambda outcome: outcome.passed)]
    return parts.card(_TITLE, checks_sentence(failed, ends, stands_in=stands_in), html.Ul(items, className="checks"))


def _outcomes(
    data: Origin, plan: Plan, ends: tuple[str, str] | None, folder: Path | None, _: Released
) -> list[Outcome]:
    """The last argument is only part of the cache's key, so that a new release is checked again."""
    since, until = ends or (None, None)
    return dry_run(release_request(data.path, plan, since, until, None), folder)[1]


def _item(outcome: Outcome) -> Component:
    """A problem keeps its flags, since they are for the command beside it."""
    verdict = html.B("Passed" if outcome.passed else "Failed")
    problem = [] if outcome.passed else [html.P(without_upload_folders(outcome.problem), className="problem")]
    return html.Li([verdict, html.Span(outcome.wanted), *problem], className="passed" if outcome.passed else "failed")
