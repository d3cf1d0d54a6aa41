"""One set of counts in every shape, under unknown titles and among other columns: the true sum, or a refusal."""

import csv
import itertools
import random

import pytest

from visualizer.errors import InputError
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions

EXTRAS = {
    "Bemerkung": lambda rng, place: "geprüft",
    "Oberbezirk": lambda rng, place: "Ost" if place % 2 else "West",
    "latitude": lambda rng, place: f"{50 + place / 7:.5f}",
    "Qx": lambda rng, place: f"{14 + rng.random():.6f}1",
    "rate": lambda rng, place: f"{rng.random():.2f}1"[:4],
    "Kz": lambda rng, place: f"0{place + 11}",
    "row_id": lambda rng, place: str(rng.randrange(10**9)),
}


def written(rng, shape):
    """A table's rows, the options that a user might give, and the true sum."""
    places, kinds = range(rng.randint(4, 9)), ["rot", "blau", "grün", "gelb"][: rng.randint(2, 4)]
    times = rng.choice([["2019", "2020"], ["2021-01", "2021-02", "2021-03"], ["2021-W07", "2021-W08"]])
    most = 4 if shape == "records" else rng.choice([3, 40, 900])
    counts = {key: rng.randint(0, most) for key in itertools.product(places, times, kinds)}
    region, time, kind, count = (rng.choice(pair) for pair in zip(KNOWN, UNKNOWN, strict=True))
    if shape == "records":
        header, rows = [region, time, kind], [list(key) for key, n in counts.items() for _ in range(n)]
    elif shape == "long":
        sparse = rng.random() < 0.5
        header, rows = [region, time, kind, count], [[*key, n] for key, n in counts.items() if n or not sparse]
    elif shape == "split":
        header = [region, time, kind, "Teil", count]
        halves = rng.choice([("x", "y"), ("1", "2")])
        rows = [[*key, half, (n + at) // 2] for key, n in counts.items() for at, half in enumerate(halves)]
    elif shape == "wide":
        header, rows = (
            [region, time, *kinds],
            [[p, t, *(counts[p, t, k] for k in kinds)] for p in places for t in times],
        )
    else:
        header, rows = (
            [region, kind, *times],
            [[p, k, *(counts[p, t, k] for t in times)] for p in places for k in kinds],
        )
    extras = rng.sample(sorted(EXTRAS), rng.randint(0, 3))
    rows = [[f"Ort {'ABCDEFGHI'[row[0]]}", *row[1:], *(EXTRAS[name](rng, row[0]) for name in extras)] for row in rows]
    rng.shuffle(rows)
    order = rng.sample(range(len(rows[0])), len(rows[0]))
    named = {"region": region, "time": time, "type": kind}
    options = {option: title for option, title in named.items() if title in header and rng.random() < 0.6}
    return [[row[at] for at in order] for row in [header + extras, *rows]], options, sum(counts.values())


KNOWN, UNKNOWN = ("region", "period", "type", "count"), ("Alue", "Aika", "Laji", "Lkm")


@pytest.mark.parametrize("shape", ["records", "long", "split", "wide", "periods"])
def test_the_records_read_are_the_true_sum_or_the_file_is_refused(shape, tmp_path):
    opened, path = 0, tmp_path / "table.csv"
    for seed in range(60):
        rows, options, total = written(random.Random(f"{shape} {seed}"), shape)
        with path.open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        try:
            truth = Loader.read(path, DataOptions(**options)).truth
        except InputError:
            continue
        opened += 1
        assert truth.counts.sum() == total, (seed, rows[:3], options, truth.notices)
        told = shape == "records" and any("may hold the time" in notice for notice in truth.notices)
        assert len(truth.periods) > 1 or told, (seed, rows[:3], options, truth.notices)
    assert opened >= 15
