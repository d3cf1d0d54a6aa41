"""Running totals, in which each count includes those of earlier times."""

from dataclasses import replace

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import grain_of, period_name
from visualizer.questions import Choice, Question
from visualizer.reading.counts.cube import Cube
from visualizer.reading.counts.entries import MOMENT, PERIOD, REGION, RUN, TYPE, Entries
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.times import Span
from visualizer.reading.options import DataOptions
from visualizer.wording import counted, quoted

NOT_FOR_A_RELEASE = (
    "A release cannot be made from running totals, since one person is in the counts of many periods. "
    "Give it each period's own counts."
)


def _steps(entries: Entries) -> tuple[Array, Array]:
    """Each row that continues a series, and the row before it in time."""
    moments = entries.keys[MOMENT]
    series = entries.groups([MOMENT, PERIOD, *(key for key in entries.keys if key.role == "time")])
    order = np.lexsort((np.argsort(np.argsort(moments.texts))[moments.codes], series))
    continued = series[order[1:]] == series[order[:-1]]
    return order[1:][continued], order[:-1][continued]


def look_like_running_totals(entries: Entries) -> bool:
    """They hardly ever fall. Nor does a population, but that grows slowly, and is not counted by the day or week."""
    moments = entries.keys[MOMENT]
    grains = set(map(grain_of, moments.texts))
    if len(moments.texts) < 3 or None in grains:
        return False
    totals = np.bincount(moments.codes, entries.counts.sum(axis=1, dtype=np.float64))[np.argsort(moments.texts)]
    if len(totals) < 6:
        grown = 1.8 * totals[0] <= totals[-1] <= 3 * len(totals) * totals[0]
    else:
        grown = totals.max() >= 1.5 * totals[0] or grains <= {"day", "week"}
    if not grown or np.mean(np.diff(totals) < 0) > 0.2:
        return False
    later, earlier = (entries.counts[rows] for rows in _steps(entries))
    rises, falls = np.count_nonzero(later > earlier), np.count_nonzero(later < earlier)
    # Publishers correct a running total now and then.
    return bool(rises >= 8 and falls <= 0.03 * rises)


def running_totals_question(name: str) -> Question:
    return Question(
        f"{name}: its counts grow over time and hardly ever fall. Are they running totals?",
        [
            Choice({"running_totals": "yes"}, "each count includes the earlier ones, so take the differences"),
            Choice({"running_totals": "no"}, "each count is that of its own time"),
        ],
    )


def differenced(tally: Tally, options: DataOptions, year: int) -> Tally:
    """Each time's own counts. `tally` must start with the data, since --since applies to the differences."""
    if not tally.entries or tally.layout.time_as_type or not all(map(grain_of, tally.moments)):
        raise InputError(f"{tally.name}: `--running-totals yes` needs counts by date. Check `--count` and `--time`.")
    entries = Entries.joined(tally.entries)
    keys, counts = entries.keys, entries.counts.astype(np.float64)
    later, earlier = _steps(entries)
    counts[later] -= entries.counts[earlier]
    span = Span(tally.name, options, year)
    kept = np.flatnonzero(np.array([span.holds(moment) for moment in keys[MOMENT].texts])[keys[MOMENT].codes])
    if not len(kept):
        raise InputError(f"{tally.name}: its rows are all before {options.since}. Change `--since`.")
    falls = np.argwhere(counts[kept] < 0)
    if len(falls) and not options.clip_negatives:
        row, column = kept[falls[0, 0]], falls[0, 1]
        label = {key: cells.texts[cells.codes[row]] for key, cells in keys.items()}
        raise InputError(
            f"{tally.name}: the running total of {quoted(label.get(TYPE) or tally.types[column])} in "
            f"{quoted(label[REGION])} falls by {-counts[row, column]:,.10g} in {period_name(label[MOMENT])}. "
            "Correct it, or give `--clip-negatives` to read each fall as 0."
        )
    periods = [keys[PERIOD].texts[code] for code in np.unique(keys[PERIOD].codes[kept])]
    axes = {RUN: list(map(str, tally.epsilons)), REGION: tally.regions, PERIOD: periods, TYPE: tally.types}
    places = []
    for key in filter(keys.__contains__, axes):
        position = {label: at for at, label in enumerate(axes[key])}
        places.append(np.array([position.get(text, -1) for text in keys[key].texts])[keys[key].codes[kept]])
    cube = Cube(tally.name)
    cube.grow(tuple(map(len, axes.values())))
    cube.add(places, np.maximum(counts[kept, 0] if TYPE in keys else counts[kept], 0))
    present = None if tally.present is None else tally.present[..., list(map(tally.periods.index, periods))]
    clipped = f", and read {counted(len(falls), 'fall')} as 0" if len(falls) else ""
    notice = f"{tally.name}: took the differences of its running totals{clipped}. Each first count stands as it is."
    return replace(tally, periods=periods, counts=cube.counts, present=present, notices=[*tally.notices, notice])
