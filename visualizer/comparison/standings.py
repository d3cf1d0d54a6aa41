"""Every run's standing under several views, or in several regions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from visualizer.comparison.ranking import RankingMeasure, best_first, places, ranking_measure_for
from visualizer.measures.measure import Measure
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array

# Closer than this, two values look the same in every table.
_SAME = 0.0005
RunName = tuple[str, float | None]


@dataclass(frozen=True)
class Placing:
    value: float
    place: int


@dataclass(frozen=True, eq=False)
class Board:
    """A table of places: `columns` has, for each view or region, the placing of each run in it. It holds no counts."""

    measure: Measure
    titles: dict[RunName, str]
    columns: dict[str, dict[RunName, Placing]]

    @property
    def runs(self) -> list[RunName]:
        """The runs in order: first those that take part in every column, then by their mean place."""

        def order(run: RunName) -> tuple[int, float]:
            own = [column[run].place for column in self.columns.values() if run in column]
            return -len(own), float(np.mean(own or [0]))

        return sorted(self.titles, key=order)

    @property
    def contested(self) -> list[str]:
        """The columns in which there is anything to rank."""
        return [key for key, column in self.columns.items() if len(column) > 1]

    def wins(self) -> dict[RunName, list[str]]:
        """The columns in which each run alone is first, for the runs that have any. The most come first."""
        won: dict[RunName, list[str]] = {}
        for key in self.contested:
            first, *tied = (run for run, standing in self.columns[key].items() if standing.place == 1)
            if not tied:
                won.setdefault(first, []).append(key)
        return dict(sorted(won.items(), key=lambda item: -len(item[1])))


def _standings(runs: Sequence[ScoredRun], measure: str) -> dict[RunName, Placing]:
    if not runs:
        return {}
    ranked_by = ranking_measure_for(runs, measure)
    ranked = best_first(runs, ranked_by)
    return {
        (run.name, run.epsilon): Placing(ranked_by.value(run), place)
        for run, place in zip(ranked, places(ranked, ranked_by), strict=True)
    }


def _titles_of(runs: Sequence[ScoredRun]) -> dict[RunName, str]:
    return {(run.name, run.epsilon): run.title for run in runs}


def board_of_views(views: Iterable[tuple[str, Sequence[ScoredRun]]], measure: Measure) -> Board:
    """One view at a time, so that only one need have its counts in memory."""
    board = Board(measure, {}, {})
    for view, runs in views:
        board.titles.update(_titles_of(runs))
        board.columns[view] = _standings(runs, measure.key)
    return board


def regional_values(runs: Sequence[ScoredRun], ranked_by: RankingMeasure, period: int | None) -> Array:
    """A row for each run and a column for each region, NaN where the region has no segment."""
    return np.array([ranked_by.by_region(run, period) for run in runs])


def board_of_regions(runs: Sequence[ScoredRun], ranked_by: RankingMeasure, values: Array, most: int) -> Board:
    """The regions with the most true records, by label. `values` are the `regional_values`."""
    truth, titles = runs[0].truth, _titles_of(runs)
    sizes = np.bincount(truth.region_of, truth.totals, len(truth.regions))
    scored = np.flatnonzero(~np.isnan(values[0]))
    columns = {}
    for region in scored[np.argsort(-sizes[scored], kind="stable")][:most]:
        losses = ranked_by.measure.loss(values[:, region])
        columns[truth.regions.labels[region]] = {
            run: Placing(float(value), 1 + int((losses < loss - _SAME).sum()))
            for run, value, loss in zip(titles, values[:, region], losses, strict=True)
        }
    return Board(ranked_by.measure, titles, columns)


def regions_won(values: Array, measure: Measure) -> tuple[Array, int]:
    """How many regions each run alone is first in, and how many there are to win."""
    losses = measure.loss(values[:, ~np.isnan(values[0])])
    first = losses <= losses.min(axis=0) + _SAME
    return (first & (first.sum(axis=0) == 1)).sum(axis=1), losses.shape[1]
