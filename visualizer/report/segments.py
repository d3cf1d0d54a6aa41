"""Many segments' tables and pies, as columns. assets/report/segments.js picks one segment's view out of them.

Whole views would repeat every key and style for each segment, which is slow to build and to pack.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np

from visualizer import progress
from visualizer.figures.segment_breakdown import breakdown_columns
from visualizer.figures.segment_pies import PieColours, slice_label, slice_looks
from visualizer.figures.segment_view import ROWS_IN_SIGHT, SegmentViews, left_out
from visualizer.figures.theme import Spec
from visualizer.figures.wording_arrays import worded
from visualizer.findings.blank_pie_words import threshold_text
from visualizer.findings.segment import pies_in
from visualizer.findings.segment_words import why_blank
from visualizer.measures.pie_chart.kernel import slices
from visualizer.model.arrays import Array
from visualizer.wording import amount, counted, percent


def segment_columns(views: SegmentViews, regions: Sequence[int]) -> Spec:
    """The segments of these regions, one region after another."""
    run, truth = views.run, views.truth
    grid = truth.grid[list(regions)]
    segments = grid[grid >= 0]
    table, (steps, caps) = views.columns(segments), breakdown_columns(run, segments)
    return {
        "noun": truth.periods.noun,
        "threshold": threshold_text(run.parameters.frequency_threshold),
        "names": list(truth.types.names),
        "periods": [
            {"label": label, "name": views.period_names[at], "breakdown": views.breakdown_title(at)}
            for at, label in enumerate(truth.periods.labels)
        ],
        "looks": slice_looks(),
        "rows_in_sight": ROWS_IN_SIGHT,
        "columns": list(table),
        "cells": list(table.values()),
        "period": truth.period_of[segments].tolist(),
        "title": [truth.segment_name(segment) for segment in segments.tolist()],
        "sentence": views.sentences(segments),
        "steps": steps,
        "cap": caps,
        **_pies_and_legends(views, segments, (grid >= 0).sum(axis=1).tolist()),
    }


def _pies_and_legends(views: SegmentViews, segments: Array, region_sizes: list[int]) -> Spec:
    """The legends' rows stand end to end, in drawing order. `legend_starts` has where each segment's begin."""
    threshold = views.run.parameters.frequency_threshold
    tables = views.truth.counts[segments], views.run.counts[segments]
    is_slice = [slices(counts, threshold) for counts in tables]
    each_segment = zip(*(pies_in(counts, threshold) for counts in tables), strict=True)
    starts, end = [0], 0
    kinds: list[int] = []
    colours: list[str] = []
    facts: list[list[tuple[float, float, str]]] = [[], []]
    for size in progress.steps(region_sizes, f"Drawing {views.run.title}"):
        start, end = end, end + size
        palette = PieColours(tables[0][start:end], is_slice[0][start:end])
        for pies in islice(each_segment, size):
            legend = palette.of(pies)
            kinds += legend
            colours += legend.values()
            starts.append(len(kinds))
            for found, pie in zip(facts, pies, strict=True):
                found.append((pie.total, pie.shown, why_blank(pie, threshold)))
    rows = np.repeat(np.arange(len(segments)), np.diff(starts))
    cells = rows, np.array(kinds, dtype=int)
    pie_columns = [
        {"title": title, **_pie_columns(found, rows, counts[cells], drawn[cells], is_slice[0][cells])}
        for title, found, counts, drawn in zip(views.pie_titles, facts, tables, is_slice, strict=True)
    ]
    return {"legend_starts": starts, "kinds": kinds, "colours": colours, "pies": pie_columns}


def _pie_columns(facts: list[tuple[float, float, str]], rows: Array, counts: Array, drawn: Array, true: Array) -> Spec:
    """One file's part. `facts` are by segment: its records, those in slices, and why it is blank.

    The arrays are by legend row: its segment, its count, and whether it is a slice of this pie and of the true one.
    """
    totals, shown, blank = zip(*facts, strict=True)
    shares = np.divide(counts, np.array(shown)[rows], out=np.zeros(len(rows)), where=drawn)
    texts = np.array(worded(percent, shares), dtype=object)
    labels = np.where(drawn, texts, "")
    invented = drawn & ~true
    labels[invented] = [
        slice_label(share, text, True) for share, text in zip(shares[invented].tolist(), texts[invented], strict=True)
    ]
    return {
        "records": worded(lambda total: counted(total, "record"), np.array(totals)),
        "blank": blank,
        "under": list(map(cache(left_out), totals, shown)),
        "counts": counts.tolist(),
        "amounts": worded(amount, counts),
        "shares": np.where(drawn, texts, "–").tolist(),
        "labels": labels.tolist(),
    }
