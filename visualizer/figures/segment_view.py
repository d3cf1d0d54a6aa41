"""A region's table and a segment's pies and breakdown, as plain data.

The app and the saved report both draw it with assets/segment.js, which computes nothing.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from visualizer.analysis.segment import Pie, explain, pie_of, threshold_text, why_blank
from visualizer.figures import theme
from visualizer.figures.segment_data import Breakdown, BreakdownStep, Mark, PlotlyFigure, RegionView, SegmentView
from visualizer.figures.theme import Spec
from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.periods import short_names
from visualizer.wording import amount, capital, counted, percent, signed

PIE_TRACE: Spec = {
    "type": "pie",
    "sort": False,
    "direction": "clockwise",
    "textinfo": "text",
    "textposition": "inside",
    "insidetextorientation": "horizontal",
    "hoverinfo": "text",
    "showlegend": False,
}
_HALO = ", ".join(["0 0 3px white"] * 6)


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
        self._palettes: dict[int, dict[int, int]] = {}

    @cached_property
    def _means(self) -> np.ndarray:
        return self.truth.by_region(self.run.segments.score)

    @cached_property
    def _period_names(self) -> list[str]:
        return short_names(self.truth.periods.labels)

    def segments_of(self, region: int) -> np.ndarray:
        row = self.truth.grid[region]
        return np.asarray(row[row >= 0])

    def segment_for(self, region: int, period: int | None) -> int:
        """The region's segment in that period; with none, the one that loses most points × records."""
        if period is not None and self.truth.grid[region, period] >= 0:
            return int(self.truth.grid[region, period])
        own = self.segments_of(region)
        return int(own[np.argmax((1 - self.run.segments.score[own]) * (self.truth.totals[own] + 1e-9))])

    def fallback_note(self) -> str:
        """What to say of a segment that was not asked for by its period."""
        periods = self.truth.periods
        return f"Its costliest {periods.noun}. Pick another in the table." if len(periods) > 1 else ""

    def region(self, region: int) -> RegionView:
        truth, own = self.truth, self.segments_of(region)
        scores = [run.segments.score[own] for run in self.runs]
        if len(self.runs) == 1:
            rank = 1 + int((self._means > self._means[region] + 1e-12).sum())
            standing = f"Mean score {self._means[region]:.3f}, rank {rank:,} of {len(truth.regions):,}"
            columns = {("Score", "1 is a perfect match"): [f"{score:.3f}" for score in scores[0]]} | {
                (name.upper(), capital(meaning)): [
                    f"{value:.{3 if name == 'jsd' else 2}f}" for value in getattr(self.run.segments, name)[own]
                ]
                for name, meaning in COMPONENTS.items()
            }
        else:
            standing = f"Mean score: A {scores[0].mean():.3f}, B {scores[1].mean():.3f}"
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
        truth = self.truth
        true = pie_of(truth.counts[segment], self._threshold)
        pies = [true, *(pie_of(run.counts[segment], self._threshold) for run in self.runs)]
        titles = ["Ground truth", *(["Privatized"] if len(self.runs) == 1 else "AB")]
        sides = [""] if len(self.runs) == 1 else ["A: ", "B: "]
        when = self._period_names[truth.period_of[segment]]
        colours = self._colours(int(truth.region_of[segment]), pies)
        names = {kind: truth.types.names[kind] for kind in colours}
        return {
            "period": truth.periods.labels[truth.period_of[segment]],
            "title": truth.segment_name(segment),
            "sentence": "\n".join(
                side + explain(run, segment, true, pie)
                for side, run, pie in zip(sides, self.runs, pies[1:], strict=True)
            ),
            "pies": [
                {
                    "title": title,
                    "records": counted(pie.total, "record"),
                    "blank": "" if pie.slices else why_blank(pie, self._threshold),
                    "under": (percent(1 - pie.shown / pie.total) if pie.total else "", amount(pie.total - pie.shown)),
                    "trace": _pie_trace(pie, true, names, colours),
                }
                for title, pie in zip(titles, pies, strict=True)
            ],
            "threshold": threshold_text(self._threshold),
            "legend": [
                {
                    "name": names[kind],
                    "colour": colour,
                    "mark": _mark(kind, pies),
                    "cells": [
                        (percent(pie.share_of_pie(kind)) if kind in pie.slices else "–", amount(pie.counts[kind]))
                        for pie in pies
                    ],
                }
                for kind, colour in colours.items()
            ],
            "breakdowns": [
                _breakdown(f"{side}{when}, from 1 point to the score", run, segment)
                for side, run in zip(sides, self.runs, strict=True)
            ],
        }

    def _palette(self, region: int) -> dict[int, int]:
        """A colour for each type that is ever a true slice here, largest first, never shared within a pie."""
        if region not in self._palettes:
            counts = self.truth.counts[self.segments_of(region)]
            kept = slices(counts, self._threshold)
            kinds = np.flatnonzero(kept.any(axis=0))
            kinds = kinds[np.argsort(-counts[:, kinds].sum(axis=0, dtype=float), kind="stable")]
            busy = np.zeros((len(theme.CATEGORY_COLOURS), len(counts)), dtype=bool)
            palette = {}
            for kind in kinds.tolist():
                slot = int(np.lexsort((busy.sum(axis=1), busy[:, kept[:, kind]].sum(axis=1)))[0])
                busy[slot] |= kept[:, kind]
                palette[kind] = slot
            self._palettes[region] = palette
        return self._palettes[region]

    def _colours(self, region: int, pies: Sequence[Pie]) -> dict[int, str]:
        """The types of these pies in drawing order: true slices, then invented ones in colours that are free."""
        palette = self._palette(region)
        slots = {kind: slot for kind, slot in palette.items() if kind in pies[0].slices}
        size = len(theme.CATEGORY_COLOURS)
        for pie in pies[1:]:
            for kind in sorted(
                pie.slices - slots.keys(), key=lambda kind: (kind not in palette, -pie.counts[kind], kind)
            ):
                free = [
                    slot
                    for slot in (palette.get(kind), *range(size))
                    if slot is not None and slot not in slots.values()
                ]
                slots[kind] = free[0] if free else len(slots) % size
        return {kind: theme.CATEGORY_COLOURS[slot] for kind, slot in slots.items()}


def _mark(kind: int, pies: Sequence[Pie]) -> Mark:
    if kind not in pies[0].slices:
        return "invented"
    return "" if all(kind in pie.slices for pie in pies) else "vanished"


def _pie_trace(pie: Pie, true: Pie, names: dict[int, str], colours: dict[int, str]) -> Spec:
    kinds = [kind for kind in colours if kind in pie.slices]
    invented = [kind not in true.slices for kind in kinds]
    marker: Spec = {"colors": [colours[kind] for kind in kinds], "line": {"color": "white", "width": 1.5}}
    if any(invented):
        marker["pattern"] = {
            "shape": ["/" if hatched else "" for hatched in invented],
            "fillmode": "overlay",
            "fgcolor": "white",
            "fgopacity": 0.7,
            "size": 6,
            "solidity": 0.45,
        }
    return {
        # Plotly adds up slices that share a label, and two types may share a name.
        "labels": [str(kind) for kind in kinds],
        "values": [pie.counts[kind] for kind in kinds],
        "text": [
            percent(share := pie.share_of_pie(kind)) + ("<br>invented" if hatched and share >= 0.2 else "")
            for kind, hatched in zip(kinds, invented, strict=True)
        ],
        "textfont": {
            "color": [
                theme.INK if hatched else theme.ink_on(colours[kind])
                for kind, hatched in zip(kinds, invented, strict=True)
            ],
            "shadow": [_HALO if hatched else "none" for hatched in invented],
        },
        "hovertext": [
            f"<b>{theme.text(names[kind])}</b>{' (invented)' if hatched else ''}"
            f"<br>{percent(pie.share_of_pie(kind))} of the pie"
            f"<br>{percent(pie.share_of_records(kind))} of the records ({amount(pie.counts[kind])})"
            for kind, hatched in zip(kinds, invented, strict=True)
        ],
        "marker": marker,
    }


def _breakdown(title: str, run: ScoredRun, segment: int) -> Breakdown:
    """From 1 down to the score. Each step is the points really lost, so that the steps add up."""
    charged = {name: float(getattr(run.segments, name)[segment]) for name in COMPONENTS}
    scale = 1 / max(sum(charged.values()), 1)
    steps: list[BreakdownStep] = []
    left = 1.0
    for name, meaning in COMPONENTS.items():
        lost = charged[name] * scale
        left = max(left - lost, 0)
        label = f"{capital(meaning)} ({name.upper()})"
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
    terms = " + ".join(f"{value:.2f}" for value in charged.values())
    cap = f"Capped: {terms} is more than the 1 point that a segment can lose, so they share it." if scale < 1 else ""
    return {"title": title, "steps": steps, "cap": cap}
