"""The same submissions ranked under several definitions of the record type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from visualizer.comparison.leaderboard_words import views_headline
from visualizer.comparison.ranking import ranking_measure_for, resampled_values
from visualizer.comparison.result import Comparison, compare_cards
from visualizer.comparison.standings import Board, board_of_views
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.model.counts import GroundTruth
from visualizer.notebook import DataFrame, result_html
from visualizer.wording import WordedTable


@dataclass(frozen=True, eq=False)
class ViewRanking:
    """One view's ranking.

    Attributes:
        view: The view, as it was typed.
        comparison: Its runs, which may be just one. None if every submission is left out.
        left_out: The submissions that lack one of its columns, each with the reason.
    """

    view: str
    comparison: Comparison | None
    left_out: Mapping[str, str]

    def to_dict(self) -> dict[str, Any]:
        found = self.comparison.to_dict() if self.comparison else {}
        lists = {key: found.get(key, []) for key in ("ranking", "totals", "warnings", "caveats")}
        return {"view": self.view, **lists, "left_out": dict(self.left_out)}


@dataclass(frozen=True, eq=False, repr=False)
class Leaderboard(Comparison):
    """A `Comparison` by the leading view, which also has every view's.

    Attributes:
        view: The leading view: `type` if that was given, or else the first that has runs to compare.
        views: A `ViewRanking` for each view, in the order given.
        headline: Who is first in which view, in a sentence.
    """

    view: str = field(kw_only=True)
    views: tuple[ViewRanking, ...] = field(kw_only=True)

    def __repr__(self) -> str:
        return f"<Leaderboard: {self.headline}>"

    def _repr_html_(self) -> str:
        header, rows = leaderboard_table(self)
        return result_html(self.headline, [dict(zip(header, row, strict=True)) for row in rows], self.notices)

    @cached_property
    def _board(self) -> Board:
        runs = {item.view: item.comparison.runs if item.comparison else () for item in self.views}
        return board_of_views(runs.items(), self.ranked_by.measure)

    @property
    def headline(self) -> str:
        return views_headline(self._board)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"views": [item.to_dict() for item in self.views]}

    def to_frame(self) -> DataFrame:
        """The rows of each view's comparison, after a `view` column."""
        import pandas as pd

        frames = {item.view: item.comparison.to_frame() for item in self.views if item.comparison}
        return pd.concat(frames, names=["view"]).reset_index("view").reset_index(drop=True)


def leaderboard_table(leaderboard: Leaderboard) -> WordedTable:
    """The header and rows of the table of views. Each cell has a run's value and, in brackets, its place."""
    board = leaderboard._board

    def cells(run: tuple[str, float | None]) -> list[str]:
        found = (column.get(run) for column in board.columns.values())
        return [f"{board.measure.text(own.value)} ({own.place})" if own else "left out" for own in found]

    return WordedTable(["Run", *board.columns], [[board.titles[run], *cells(run)] for run in board.runs])


def rank_cards(
    cards: Sequence[Scorecard], truth: GroundTruth, seed: int, max_records: int, measure: str
) -> Comparison | None:
    """Rank the runs of one view. There may be one run or none, since the other files may lack a column."""
    runs = tuple(run for card in cards for run in card.runs)
    if len(runs) != 1:
        return compare_cards(truth, cards, seed, max_records, measure) if runs else None
    ranked_by = ranking_measure_for(runs, measure)
    return Comparison(truth, runs, resampled_values(truth, runs, seed, ranked_by), (), ranked_by=ranked_by)
