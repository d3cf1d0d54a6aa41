"""Ranking the submissions under several views of files that are read once."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from visualizer import progress
from visualizer.comparison.leaderboard import Leaderboard, ViewRanking, rank_cards
from visualizer.comparison.result import Comparison
from visualizer.comparison.standings import Board, board_of_views
from visualizer.errors import InputError, with_value
from visualizer.library.keywords import Views
from visualizer.measures.measure import Measure
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import Scorecard, score_submission
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.levels import submissions_under
from visualizer.model.regrouping import Regrouper
from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import DataOptions, join_list, split_list
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.views import type_columns


def checked_views(views: Views) -> list[str]:
    """Each view as text. In Python one may also be a list of columns."""
    typed = [
        view if isinstance(view, str) else join_list(view) for view in ([views] if isinstance(views, str) else views)
    ]
    if not all(any(map(str.strip, split_list(view))) for view in typed):
        raise InputError("A view is empty. Give `--view COL` one or more columns, with commas between.")
    return list(dict.fromkeys(typed))


def with_columns_of(views: Sequence[str], options: DataOptions) -> DataOptions:
    """Options whose record type has every column of every view."""
    columns: dict[str, str] = {}
    for column in (*options.type, *(part.strip() for view in views for part in split_list(view))):
        columns.setdefault(column_key(column), column)
    for column in (options.region or "", *options.time):
        if column and column_key(column) in columns and len(columns) > 1:
            raise InputError(
                f"{column!r} is the region or the time, so it cannot share one reading with other views. "
                f"Compare it alone, with {with_value('--type', column)}."
            )
    if options.group_types and len(views) + bool(options.type) > 1:
        raise InputError("The groups of `--group-types` are of one record type. Leave it out, or give just one view.")
    return replace(options, type=tuple(columns.values()))


def compare_views(
    dataset: OpenDataset, views: Sequence[str], lead: Sequence[str], seed: int, max_records: int, measure: str
) -> Leaderboard:
    """`dataset` is as it was read. It leads with the columns `lead`, or else the first view that has runs to rank."""
    asked = Grouping() if dataset.truth.grouping else dataset.loader.grouping

    def ranked(view: str) -> ViewRanking:
        regrouper = Regrouper(dataset.truth, replace(asked, type_columns=type_columns(dataset.truth, view)))
        cards = _cards_under(regrouper, dataset.truth, dataset.submissions, dataset.parameters)
        comparison = rank_cards(cards, regrouper.truth, seed, max_records, measure)
        return ViewRanking(view, comparison, dataset.left_out(regrouper.grouping) | dataset.unused)

    rankings = [ranked(view) for view in views]
    candidates = [*([ranked(join_list(lead))] if lead else []), *rankings]
    leading = next((item for item in candidates if item.comparison and len(item.comparison.runs) > 1), None)
    notices = [
        f"{name} is left out of the view {item.view}: {reason}."
        for item in rankings
        for name, reason in item.left_out.items()
        if name not in dataset.unused
    ]
    if leading is None:
        said = [*(f"{name}: {reason}." for name, reason in dataset.unused.items()), *notices]
        raise InputError(" ".join(["No view has two runs to compare.", *said, "Add another submission."]))
    found: dict[str, Any] = {item.name: getattr(leading.comparison, item.name) for item in fields(Comparison)}
    found |= {"notices": (*dataset.notices, *notices), "readings": tuple(dataset.readings)}
    return Leaderboard(**found, view=leading.view, views=tuple(rankings))


def board_under(
    truth: GroundTruth,
    submissions: tuple[Submission, ...],
    groupings: tuple[Grouping, ...],
    parameters: Parameters,
    measure: Measure,
) -> Board:
    """The runs' places under each grouping. The columns are keyed by position."""
    regroupers = (Regrouper(truth, grouping) for grouping in progress.steps(groupings, "Scoring each view"))
    views = (_cards_under(regrouper, truth, submissions, parameters) for regrouper in regroupers)
    return board_of_views(
        ((str(at), [run for card in cards for run in card.runs]) for at, cards in enumerate(views)), measure
    )


def _cards_under(
    regrouper: Regrouper, truth: GroundTruth, submissions: tuple[Submission, ...], parameters: Parameters
) -> list[Scorecard]:
    return [score_submission(item, parameters) for item in submissions_under(submissions, truth, regrouper)]
