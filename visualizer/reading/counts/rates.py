"""Rates among the counts, which show by their fractions, or by following a count."""

import numpy as np

from visualizer.model.arrays import Array
from visualizer.questions import Question
from visualizer.reading.counts.breakdowns import Breakdown
from visualizer.reading.counts.entries import MOMENT, REGION, TYPE, Entries
from visualizer.reading.counts.twins import is_beyond_chance, largest, squared_gaps
from visualizer.reading.options import DataOptions
from visualizer.wording import examples

_MOST_PLACES = 20


def check_no_rates(name: str, found: Breakdown, entries: Entries, options: DataOptions) -> None:
    if found.is_chosen(options) if found.key.title else options.columns:
        return
    if rates := _with_fractions(found.counts, 0.5 if options.suppressed == "middle" else 1):
        sign = "have fractions, as rates do"
    elif rates := _percentages(found.counts):
        sign = "add up to 100, as percentages do"
    elif rates := _in_proportion(found, entries):
        sign = "stay in proportion to others in each place, as rates do"
    else:
        return
    counted = found.at(sorted({*range(len(found.labels))} - {*rates}))
    # The labels of a column that is added over may be units of any kind, so each is offered alone.
    groups = [[label] for label in counted] if found.key.role == "added over" and len(counted) <= 4 else [counted]
    groups += [found.at(rates)] if "proportion" in sign else []
    raise Question(
        f"{name}: {found.place}, the values of {examples(found.at(rates), 3)} {sign}. Which are the counts?",
        [*map(found.choice, groups), found.choice(found.labels, "all of them are counts")],
    )


def _with_fractions(counts: Array, unit: float) -> list[int]:
    """Counts are whole under some labels, and rates are not under the others. A half may be a withheld count."""
    if counts.dtype.kind != "f":
        return []
    fractions, filled = np.count_nonzero(counts % unit, axis=1), np.count_nonzero(counts, axis=1)
    mostly = fractions.sum() >= max(0.3 * filled[fractions > 0].sum(), 2)
    beside_counts = filled[fractions == 0].sum() >= max(0.1 * filled.sum(), 2)
    return list(np.flatnonzero(fractions).tolist()) if mostly and beside_counts else []


def _percentages(counts: Array) -> list[int]:
    """Some of the rows that add up to 100 in every cell, but for rounding."""
    rows = largest(counts)
    cells = counts[rows, :200].astype(np.float64)
    rows, cells = rows[fits := cells.max(axis=1) <= 100], cells[fits][:, cells.any(axis=0)]
    chosen = np.linalg.lstsq(cells.T, np.full(cells.shape[1], 100), rcond=None)[0] > 0.5
    adds_up = np.abs(cells[chosen].sum(axis=0) - 100).max(initial=0) <= min(chosen.sum() / 2, 3)
    varied = len(set(cells[chosen].ravel().tolist())) > max(2 * chosen.sum(), 6)
    return list(rows[chosen].tolist()) if adds_up and varied and chosen.sum() < len(counts) else []


def _in_proportion(found: Breakdown, entries: Entries) -> list[int]:
    """A rate is a count times a factor that holds in one place, and differs between places."""
    rows, moments = largest(found.counts), entries.keys[MOMENT]
    regions = entries.keys[TYPE if found.key.role == "region" else REGION]
    places, times = regions.codes[found.rows].astype(np.intp), moments.codes[found.rows]
    # A population changes, so with several types each time is taken by itself.
    if found.key.role == "added over" and TYPE in entries.keys and len(entries.keys[TYPE].texts) > 1:
        places = places * len(moments.texts) + times
    order = np.argsort(np.argsort(np.argsort(moments.texts))[times], kind="stable")
    some = sorted(set(places[:10_000].tolist()))[:_MOST_PLACES]
    blocks = [found.counts[np.ix_(rows, order[places[order] == place][:200])] for place in some]
    levels = np.array([block.mean(axis=1) for block in blocks]).clip(0.1)
    # The variance that chance gives a count, as a share of it, and a little for a population's drift.
    chances = 1 / levels + 0.002
    gaps, cells = np.zeros((2, len(rows), len(rows)))
    for block, level, chance in zip(blocks, levels, chances, strict=True):
        shares, filled = block / level[:, None], np.count_nonzero(block > 1, axis=1)
        # Counts that hardly move, as populations do, are in proportion to anything.
        jumps = (np.diff(shares, min(2, block.shape[1] - 1)) ** 2).mean(axis=1) >= chance
        telling = np.logical_or.outer(jumps, jumps) * (np.minimum.outer(filled, filled) - 1).clip(0)
        gaps += (telling > 0) * squared_gaps(shares) / np.add.outer(chance, chance)
        cells += telling
    pairs = np.argwhere(np.triu(is_beyond_chance(gaps / cells.clip(1), cells), 1))
    factors, weights = np.log(levels[:, pairs[:, 1]] / levels[:, pairs[:, 0]]), 1 / chances[:, pairs].sum(axis=2)
    factors -= np.average(factors, axis=0, weights=weights)
    differs = (weights * factors**2).mean(axis=0) > np.maximum(0.1, 0.01 * weights.mean(axis=0))
    # The first rate is taken to follow its count, and the others have the same factors.
    second = (factors.T @ factors[:, differs][:, :1]).sum(axis=1) > 0
    return sorted(set(rows[np.where(second, pairs[:, 1], pairs[:, 0])[differs]].tolist()))
