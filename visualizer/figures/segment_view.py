"""A region's table and a segment's pies and breakdown, as plain data.

The app and the saved report both draw it with assets/segment.js, which computes nothing.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.analysis.close_calls import CloseCalls, find_close_calls
from visualizer.analysis.overview import RegionRanking, rank_regions
from visualizer.analysis.segment import Pie, pie_change, pie_of
from visualizer.figures import theme
from visualizer.figures.segment_data import (
    Breakdown,
    BreakdownStep,
    LegendRow,
    Mark,
    PlotlyFigure,
    RegionView,
    SegmentView,
)
from visualizer.figures.segment_pies import PIE_TRACE, PieColours, pie_trace
from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.periods import short_names
from visualizer.narrative.blank_pies import threshold_text
from visualizer.narrative.overview import region_standing
from visualizer.narrative.segment import capped, close_call, explain, why_blank
from visualizer.wording import amount, capital, counted, percent, signed

# segment.js lets a longer legend scroll, so there the slices that matter go first.
_ROWS_IN_SIGHT = 40
_STEP_LABELS = {name: f"{capital(meaning)} ({name.upper()})" for name, meaning in COMPONENTS.items()}


def pie_layout(count: int) -> PlotlyFigure:
    """What every set of `count` pies shares. A segment's view holds the rest."""
    domains = [{"x": [place / count + 0.015, (place + 1) / count - 0.015], "y": [0, 1]} for place in range(count)]
    figure = theme.spec(
        [PIE_TRACE | {"domain": domain} for domain in domains],
        margin={"l": 0, "r": 0, "t": 2, "b": 2},
        uniformtext={"minsize": 10, "mode": "hide"},
    )
    return PlotlyFigure(data=figure["data"], layout=figure["layout"])


class _RegionPies(NamedTuple):
    """What a region's segments share. `is_slice` has a table for each file, with a row for each segment."""

    region: int
    row_of: dict[int, int]
    is_slice: list[Array]
    colours: PieColours


class SegmentViews:
    """Views of the first run's segments. A second run, on the same types, stands beside it as B.

    The segments of one region share most of the work, so ask for them together. `in_bulk` finds every slice at
    once, which pays when most regions will be asked for.
    """

    def __init__(self, *runs: ScoredRun, hover: bool = True, in_bulk: bool = False) -> None:
        self.runs, self.run, self.truth = runs, runs[0], runs[0].truth
        self._threshold = self.run.parameters.frequency_threshold
        self._hover = hover
        self._tables = [self.truth.counts, *(run.counts for run in runs)]
        self._all_slices = [slices(counts, self._threshold) for counts in self._tables] if in_bulk else []
        self._last_region: _RegionPies | None = None

    @cached_property
    def _ranking(self) -> RegionRanking:
        return rank_regions(self.run)

    @cached_property
    def _close_calls(self) -> list[CloseCalls]:
        return [find_close_calls(run) for run in self.runs]

    @cached_property
    def _period_names(self) -> list[str]:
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
        periods = self.truth.periods
        return f"Its most damaged {periods.noun}. Pick another in the table." if len(periods) > 1 else ""

    def region(self, region: int) -> RegionView:
        truth, own = self.truth, self.segments_of(region)
        scores, one_period = [run.segments.score[own] for run in self.runs], len(truth.periods) == 1
        if len(self.runs) == 1:
            standing = region_standing(self._ranking, region, one_period=one_period)
            columns = {("Score", "1 is a perfect match"): [f"{score:.3f}" for score in scores[0]]} | {
                (name.upper(), capital(meaning)): [
                    f"{value:.{3 if name == 'jsd' else 2}f}" for value in getattr(self.run.segments, name)[own]
                ]
                for name, meaning in COMPONENTS.items()
            }
        else:
            standing = f"{'Score' if one_period else 'Mean score'}: A {scores[0].mean():.3f}, B {scores[1].mean():.3f}"
            columns = {
                (side, run.title): [f"{score:.3f}" for score in values]
                for side, run, values in zip("AB", self.runs, scores, strict=True)
            }
            columns["A − B", "Positive where A is better"] = [signed(gap) for gap in scores[0] - scores[1]]
        columns["Records", "True records"] = [amount(total) for total in truth.totals[own].tolist()]
        return {
            "label": truth.regions.labels[region],
            "title": truth.regions.title(region),
            "standing": standing,
            "noun": truth.periods.noun,
            "one_period": one_period,
            "columns": list(columns),
            "rows": [
                {
                    "period": truth.periods.labels[period],
                    "name": self._period_names[period],
                    "cells": cells,
                    "score": round(score, 3) if len(self.runs) == 1 else None,
                }
                for period, score, *cells in zip(
                    truth.period_of[own].tolist(), scores[0].tolist(), *columns.values(), strict=True
                )
            ],
        }

    def segment(self, segment: int) -> SegmentView:
        truth, threshold, names = self.truth, self._threshold, self.truth.types.names
        shared = self._region_pies(int(truth.region_of[segment]))
        is_slice = [table[shared.row_of[segment]] for table in shared.is_slice]
        true = pie_of(truth.counts[segment], is_slice[0], truth.totals[segment])
        pies, sentences, breakdowns = [true], [], []
        titles, sides = (["Privatized"], [""]) if len(self.runs) == 1 else (["A", "B"], ["A: ", "B: "])
        period = truth.period_of[segment]
        when = f" in {self._period_names[period]}" if len(truth.periods) > 1 else ""
        for side, run, kept, calls in zip(sides, self.runs, is_slice[1:], self._close_calls, strict=True):
            pie = pie_of(run.counts[segment], kept, run.segments.submission_total[segment])
            change = pie_change(true, pie, total_charged=bool(run.segments.bp[segment]))
            pies.append(pie)
            close = close_call(calls.cost[segment]) if calls.close[segment] else ""
            sentences.append(side + close + explain(change, true, pie, names, threshold))
            breakdowns.append(_breakdown(f"{side}Points lost{when}", run, segment))
        colours = shared.colours.of(pies)
        percents = [{kind: percent(pie.counts[kind] / pie.shown) for kind in pie.slices} for pie in pies]
        return {
            "period": truth.periods.labels[period],
            "title": truth.segment_name(segment),
            "sentence": "\n".join(sentences),
            "pies": [
                {
                    "title": title,
                    "records": counted(pie.total, "record"),
                    "blank": why_blank(pie, threshold),
                    "under": _left_out(pie),
                    "trace": pie_trace(pie, true, texts, colours, names if self._hover else None),
                }
                for title, pie, texts in zip(["Ground truth", *titles], pies, percents, strict=True)
            ],
            "threshold": threshold_text(threshold),
            "legend": _legend(pies, percents, colours, names),
            "breakdowns": breakdowns,
        }

    def _region_pies(self, region: int) -> _RegionPies:
        # Read once, since requests in other threads may replace it.
        last = self._last_region
        if last is None or last.region != region:
            own = self.segments_of(region)
            if self._all_slices:
                is_slice = [table[own] for table in self._all_slices]
            else:
                is_slice = [slices(counts[own], self._threshold) for counts in self._tables]
            row_of = {segment: row for row, segment in enumerate(own.tolist())}
            colours = PieColours(self.truth.counts[own], is_slice[0])
            last = self._last_region = _RegionPies(region, row_of, is_slice, colours)
        return last


def _left_out(pie: Pie) -> tuple[str, str]:
    # Fractional counts may add up a hair differently in two orders.
    left = max(round(pie.total - pie.shown, 6), 0)
    return percent(left / pie.total) if pie.total else "", amount(left)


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
    if len(rows) > _ROWS_IN_SIGHT:
        rows.sort(key=lambda row: ("invented", "vanished", "").index(row["mark"]))
    return rows


def _in_which_run(kind: int, pies: Sequence[Pie]) -> str:
    """What a mark needs after it, when two runs stand side by side."""
    true, *published = pies
    if len(published) == 1:
        return ""
    sides = [side for side, pie in zip("AB", published, strict=True) if (kind in pie.slices) != (kind in true.slices)]
    return " in both" if len(sides) == 2 else "".join(f" in {side}" for side in sides)


def _breakdown(title: str, run: ScoredRun, segment: int) -> Breakdown:
    """From 1 down to the score. Each step is the points really lost, so that the steps add up."""
    charged = {name: float(getattr(run.segments, name)[segment]) for name in COMPONENTS}
    scale = 1 / max(sum(charged.values()), 1)
    steps: list[BreakdownStep] = []
    left = 1.0
    for name, label in _STEP_LABELS.items():
        lost = charged[name] * scale
        left = max(left - lost, 0)
        steps.append(
            {
                "key": name,
                "label": label,
                "from": round(left, 4),
                "size": round(lost, 4),
                "text": f"−{lost:.3f}" if lost else "0",
            }
        )
    score = float(run.segments.score[segment])
    steps.append({"key": "score", "label": "Score", "from": 0, "size": round(score, 4), "text": f"{score:.3f}"})
    return {"title": title, "steps": steps, "cap": capped(list(charged.values()))}
