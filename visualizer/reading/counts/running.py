"""Running totals, in which each count includes those of earlier times."""

from dataclasses import replace

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import days_of, grain_of, period_name, year_of
from visualizer.questions import Choice, Question
from visualizer.reading.counts.breakdowns import Breakdown, measure_keys
from visualizer.reading.counts.cube import Cube
from visualizer.reading.counts.entries import MOMENT, PERIOD, REGION, RUN, TYPE, Entries, Key
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.times import Span
from visualizer.reading.options import YEAR_STARTS, DataOptions
from visualizer.reading.tables.table import Cells
from visualizer.wording import counted, examples, quoted

NOT_FOR_A_RELEASE = (
    "A release cannot be made from running totals, since one person is in the counts of many periods. "
    "Give it each period's own counts."
)
_ENOUGH_CELLS = 2**15


def _month_of(moment: str) -> int:
    """Counted from year 0. A week at the turn of the year belongs to the year that it is named for."""
    year, days = year_of(moment), days_of(moment)
    return year * 12 + (days[0].month - 1 if days and days[0].year == year else 0)


def _goes_on(months: Array, answer: str | None) -> Array:
    """Whether the totals run on from each of these months to the next, by this answer to --running-totals."""
    years = (months - YEAR_STARTS.index(answer)) // 12 if answer in YEAR_STARTS else np.zeros_like(months)
    return np.asarray(np.diff(years) == 0)


def _steps(entries: Entries, answer: str | None) -> tuple[Array, Array]:
    """Each row that continues a series, and the row before it in time."""
    moments = entries.keys[MOMENT]
    series = entries.groups([MOMENT, PERIOD, *(key for key in entries.keys if key.role == "time")])
    order = np.lexsort((np.argsort(np.argsort(moments.texts))[moments.codes], series))
    months = np.array(list(map(_month_of, moments.texts)))[moments.codes[order]]
    continued = (np.diff(series[order]) == 0) & _goes_on(months, answer)
    return order[1:][continued], order[:-1][continued]


def running_totals_question(tally: Tally, entries: Entries, options: DataOptions) -> Question | None:
    """If all of the counts seem to be running totals, or those under some labels."""
    moments = entries.keys[MOMENT].texts
    if len(moments) < 3 or not all(map(grain_of, moments)):
        return None
    # Some of the regions tell as much as all.
    regions = entries.keys[REGION].codes.astype(np.intp)
    rows = np.flatnonzero((regions - regions[0]) % -(-entries.counts.size // _ENOUGH_CELLS) == 0)
    entries = Entries({key: Cells(c.texts, c.codes[rows]) for key, c in entries.keys.items()}, entries.counts[rows])
    for key in (*measure_keys(entries, options), None):
        if not (found := _running_labels(entries, key)):
            continue
        answer, running, falling = found
        grow = f"grow {'over time' if answer == 'yes' else 'through each year'} and hardly ever fall"
        yes = Choice({"running_totals": answer}, "each count includes the earlier ones, so take the differences")
        no = Choice({"running_totals": "no"}, "each count is that of its own time")
        if not key:
            return Question(f"{tally.name}: its counts {grow}. Are they running totals?", [yes, no])
        if falling.any():
            parts = Breakdown(key, entries.keys[key].texts if key.title else tally.types, entries.counts, rows)
            only = parts.choice(some := parts.at(np.flatnonzero(running)))
            return Question(
                f"{tally.name}: {parts.place}, the counts of {examples(some, 3)} {grow}, as running totals do, "
                "and others fall. The two kinds cannot be read together. Which to count?",
                [
                    parts.choice(some, keep=False),
                    Choice({**only.options, **yes.options}, f"{only.meaning}, by their differences"),
                    no,
                ],
            )
    return None


def _running_labels(entries: Entries, key: Key | None) -> tuple[str, Array, Array] | None:
    """The answer to --running-totals that suits some labels of `key`, those labels, and those that plainly fall."""
    moments, counts = entries.keys[MOMENT], entries.counts
    ordered = sorted(moments.texts)
    # With no key, all counts have one label.
    own = entries.keys[key].codes[:, None] if key and key.title else np.arange(counts.shape[1]) * bool(key)
    labels, size = np.broadcast_to(own.astype(np.intp), counts.shape), int(own.max()) + 1
    places = labels * len(ordered) + np.argsort(np.argsort(moments.texts))[moments.codes, None]
    totals = np.bincount(places.ravel(), counts.ravel(), size * len(ordered)).reshape(size, -1)
    changes, first, months = np.diff(totals), totals[:, 0], np.array(list(map(_month_of, ordered)))
    # A population hardly falls either, but it grows slowly, and is not counted by the day or week.
    if len(ordered) < 6:
        grown = (1.8 * first <= totals[:, -1]) & (totals[:, -1] <= 3 * len(ordered) * first)
    else:
        grown = (totals.max(axis=1) >= 1.5 * first) | (set(map(grain_of, ordered)) <= {"day", "week"})
    # Each label is another chance for an accident.
    enough = 8 + np.log2(size)
    drops = changes < -0.3 * totals[:, :-1]
    for answer in (*(YEAR_STARTS[month] for month in sorted({*months[1:][drops.any(axis=0)] % 12})), "yes"):
        goes_on = _goes_on(months, answer)
        likely = grown if answer == "yes" else drops[:, ~goes_on].all(axis=1) & ~goes_on.all()
        likely = likely & (4 * (changes[:, goes_on] < 0).sum(axis=1) <= (changes[:, goes_on] > 0).sum(axis=1))
        if (likely := likely & (changes.clip(0).sum(axis=1) >= enough)).any():
            later, earlier = _steps(entries, answer)
            rises, falls = (
                np.bincount(labels[later][compare(counts[later], counts[earlier])], minlength=size)
                for compare in (np.greater, np.less)
            )
            # Publishers correct a running total now and then.
            if (running := likely & (rises >= enough) & (falls <= 0.03 * rises)).any():
                return answer, running, falls > 0.2 * rises + 1
    return None


def differenced(tally: Tally, options: DataOptions, year: int) -> Tally:
    """Each time's own counts. `tally` must start with the data, since --since applies to the differences."""
    if not tally.entries or tally.layout.time_as_type or not all(map(grain_of, tally.moments)):
        raise InputError(f"{tally.name}: `--running-totals` needs counts by date. Check `--count` and `--time`.")
    entries = Entries.joined(tally.entries)
    keys, counts = entries.keys, entries.counts.astype(np.float64)
    later, earlier = _steps(entries, options.running_totals)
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
