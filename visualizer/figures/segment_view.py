"""A region's table and a segment's pies and breakdown, as plain data.

assets/segment.js draws it, and computes nothing. report/segments.py packs the same for many segments at once.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from visualizer.figures import theme
from visualizer.figures.segment_breakdown import breakdown
from visualizer.figures.segment_data import (
    LegendRow,
    Mark,
    PlotlyFigure,
    RegionView,
    SegmentView,
)
from visualizer.figures.segment_pies import PIE_TRACE, PieColours, pie_trace
from visualizer.figures.wording_arrays import worded
from visualizer.findings.blank_pie_words import threshold_text
from visualizer.findings.close_calls import CloseCalls, find_close_calls
from visualizer.findings.overview import RegionRanking, rank_regions
from visualizer.findings.overview_words import region_standing
from visualizer.findings.pie_changes import pie_changes
from visualizer.findings.segment import Pie, pies_in
from visualizer.findings.segment_words import close_call, explain, why_blank
from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.periods import short_names
from visualizer.wording import amount, capital, counted, percent, signed

# segment.js lets a longer legend scroll, so there the slices that matter go first.
ROWS_IN_SIGHT = 40


def pie_layout(count: int) -> PlotlyFigure:
    """What every set of `count` pies shares. A segment's view holds the rest."""
    domains = [{"x": [place / count + 0.015, (place + 1) / count - 0.015], "y": [0, 1]} for place in range(count)]
    figure = theme.spec(
        [PIE_TRACE | {"domain": domain} for domain in domains],
        margin={"l": 0, "r": 0, "t": 2, "b": 2},
        uniformtext={"minsize": 10, "mode": "hide"},
    )
    return PlotlyFigure(data=figure["data"], layout=figure["layout"])


class SegmentViews:
    """Views of the first run's segments. A second run, on the same types, stands beside it as B."""

    def __init__(self, *runs: ScoredRun) -> None:
        self.runs, self.run, self.truth = runs, runs[0], runs[0].truth
        self._threshold = self.run.parameters.frequency_threshold
        self._sides = [""] if len(runs) == 1 else ["A: ", "B: "]
        self.pie_titles = ["Ground truth", *(["Privatized"] if len(runs) == 1 else "AB")]

    @cached_property
    def _ranking(self) -> RegionRanking:
        return rank_regions(self.run)

    @cached_property
    def _close_calls(self) -> list[CloseCalls]:
        return [find_close_calls(run) for run in self.runs]

    @cached_property
    def period_names(self) -> list[str]:
        return short_names(self.truth.periods.labels)

    def segments_of(self, region: int) -> np.ndarray:
        row = self.truth.grid[region]
        return np.asarray(row[row >= 0])

    def segment_for(self, region: int, period: int | None) -> int:
        """The region's segment in that period; with none, the one with most real damage × records."""
        if period is not None and self.truth.grid[region, period] >= 0:
            return int(self.truth.grid[region, period])
        own = self.segments_of(region)
        if len(own) == 1:
            return int(own[0])
        return int(own[np.argmax(self._close_calls[0].damage[own] * (self.truth.totals[own] + 1e-9))])

    def fallback_note(self) -> str:
        """What to say of a segment that was not asked for by its period."""
        return "Its largest loss, weighted by records." if len(self.truth.periods) > 1 else ""

    def standing(self, region: int) -> str:
        one_period = len(self.truth.periods) == 1
        when = "" if one_period else f"All {self.truth.periods.nouns}. "
        if len(self.runs) == 1:
            return when + region_standing(self._ranking, region, one_period=one_period)
        first, second = (run.segments.score[self.segments_of(region)].mean() for run in self.runs)
        return f"{when}{'Score' if one_period else 'Mean score'}: A {first:.3f}, B {second:.3f}"

    def columns(self, segments: Array) -> dict[tuple[str, str], list[str]]:
        """The table's cells for these segments, under each column's name and meaning."""
        scores = [run.segments.score[segments] for run in self.runs]
        if len(self.runs) == 1:
            columns = {("Score", "1 is a perfect match"): worded("{:.3f}".format, scores[0])}
            for name, meaning in COMPONENTS.items():
                decimals = "{:.3f}" if name == "jsd" else "{:.2f}"
                charged = getattr(self.run.segments, name)[segments]
                columns[name.upper(), capital(meaning)] = worded(decimals.format, charged)
        else:
            columns = {
                (side, run.title): worded("{:.3f}".format, values)
                for side, run, values in zip("AB", self.runs, scores, strict=True)
            }
            columns["A − B", "Positive where A is better"] = worded(signed, scores[0] - scores[1])
        return columns | {("Records", "True records"): worded(amount, self.truth.totals[segments])}

    def region(self, region: int) -> RegionView:
        truth, own = self.truth, self.segments_of(region)
        columns = self.columns(own)
        return {
            "label": truth.regions.labels[region],
            "title": truth.regions.title(region),
            "standing": self.standing(region),
            "noun": truth.periods.noun,
            "one_period": len(truth.periods) == 1,
            "columns": list(columns),
            "rows": [
                {
                    "period": truth.periods.labels[period],
                    "name": self.period_names[period],
                    "cells": cells,
                    "score": round(score, 3) if len(self.runs) == 1 else None,
                }
                for period, score, *cells in zip(
                    truth.period_of[own].tolist(), self.run.segments.score[own].tolist(), *columns.values(), strict=True
                )
            ],
        }

    def breakdown_title(self, period: int) -> str:
        return f"Points lost in {self.period_names[period]}" if len(self.truth.periods) > 1 else "Points lost"

    def sentences(self, segments: Array) -> list[str]:
        """What to say of each segment, with a line for each run."""
        names, lines = self.truth.types.names, []
        for side, run, calls in zip(self._sides, self.runs, self._close_calls, strict=True):
            facts = calls.close[segments].tolist(), calls.cost[segments].tolist(), pie_changes(run, segments)
            lines.append(
                [
                    side + (close_call(cost) if close else "") + explain(change, names, self._threshold)
                    for close, cost, change in zip(*facts, strict=True)
                ]
            )
        return list(map("\n".join, zip(*lines, strict=True)))

    def segment(self, segment: int) -> SegmentView:
        truth, threshold, names = self.truth, self._threshold, self.truth.types.names
        period = int(truth.period_of[segment])
        in_region = truth.counts[self.segments_of(int(truth.region_of[segment]))]
        tables = [truth.counts, *(run.counts for run in self.runs)]
        pies = [next(pies_in(counts[[segment]], threshold)) for counts in tables]
        colours = PieColours(in_region, slices(in_region, threshold)).of(pies)
        percents = [{kind: percent(pie.counts[kind] / pie.shown) for kind in pie.slices} for pie in pies]
        return {
            "period": truth.periods.labels[period],
            "title": truth.segment_name(segment),
            "sentence": self.sentences(np.array([segment]))[0],
            "pies": [
                {
                    "title": title,
                    "records": counted(pie.total, "record"),
                    "blank": why_blank(pie, threshold),
                    "under": left_out(pie.total, pie.shown),
                    "trace": pie_trace(pie, pies[0], texts, colours, names),
                }
                for title, pie, texts in zip(self.pie_titles, pies, percents, strict=True)
            ],
            "threshold": threshold_text(threshold),
            "legend": _legend(pies, percents, colours, names),
            "breakdowns": [
                breakdown(side + self.breakdown_title(period), run, segment)
                for side, run in zip(self._sides, self.runs, strict=True)
            ],
        }


def left_out(total: float, shown: float) -> tuple[str, str]:
    # Fractional counts may add up a hair differently in two orders.
    left = max(round(total - shown, 6), 0)
    return percent(left / total) if total else "", amount(left)


def _legend(
    pies: Sequence[Pie], percents: Sequence[dict[int, str]], colours: dict[int, str], names: Sequence[str]
) -> list[LegendRow]:
    rows: list[LegendRow] = []
    everywhere = frozenset.intersection(*[pie.slices for pie in pies])
    sides = list(zip(pies, percents, strict=True))
    for kind, colour in colours.items():
        mark: Mark = "" if kind in everywhere else "vanished" if kind in pies[0].slices else "invented"
        tag = mark and mark + _in_which_run(kind, pies)
        cells = [(texts.get(kind, "–"), amount(pie.counts[kind])) for pie, texts in sides]
        rows.append({"name": names[kind], "colour": colour, "mark": mark, "tag": tag, "cells": cells})
    if len(rows) > ROWS_IN_SIGHT:
        rows.sort(key=lambda row: ("invented", "vanished", "").index(row["mark"]))
    return rows


def _in_which_run(kind: int, pies: Sequence[Pie]) -> str:
    """What a mark needs after it, when two runs stand side by side."""
    true, *published = pies
    if len(published) == 1:
        return ""
    sides = [side for side, pie in zip("AB", published, strict=True) if (kind in pie.slices) != (kind in true.slices)]
    return " in both" if len(sides) == 2 else "".join(f" in {side}" for side in sides)
