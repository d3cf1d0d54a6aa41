"""Tables with nonsense titles, in every shape and with extras: each is read right, or asks and has a right answer."""

import csv
import itertools
import random

import pytest

from visualizer.errors import InputError
from visualizer.questions import Question
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions

SHAPES = ["records", "long", "split", "wide", "periods"]
TIMES = [
    ["2015", "2016", "2017", "2018", "2019", "2020"],
    [f"2021-0{month}" for month in range(1, 7)],
    [f"2021-W1{week}" for week in range(6)],
]
# Columns beside the keys, from a row's place.
COLUMNS = {
    "constant": lambda rng, place: "geprüft",
    "parent": lambda rng, place: "Ost" if place % 2 else "West",
    "degrees": lambda rng, place: f"{14 + rng.random():.6f}1",
    "rate": lambda rng, place: f"{rng.randint(1, 90)}.{rng.randint(1, 9)}",
    "padded code": lambda rng, place: f"0{place + 11}",
    "code": lambda rng, place: str(7100 + 37 * place),
}
EXTRAS = [*COLUMNS, "sum of places", "sum of kinds", "running totals"]
# Each changes which counts are the right ones, so they are tried one at a time.
TRAPS = ["year to date", "fiscal year to date", "one running kind", "whole rates", "percentages", "year and month"]
TWO_YEARS = ["2020-10", "2020-11", "2020-12", "2021-01", "2021-02", "2021-03"]


def nonsense(rng):
    return "".join(rng.choice("bdgkvzþ") + rng.choice("aeiouø") for _ in range(4))


def trapped(rng, counts, times, kinds, trap):
    """The counts as the table shows them. Rates, percentages and a lone running total come as further kinds."""
    if trap.endswith("year to date"):
        years = [times[:3], times[3:]]
        return {
            (p, t, k): sum(counts[p, u, k] for year in years if t in year for u in year if u <= t) for p, t, k in counts
        }
    people = {p: rng.uniform(0.2, 3) for p, _, _ in counts}
    derived = {
        "one running kind": lambda p, t, k: sum(counts[p, u, k] for u in times if u <= t),
        "whole rates": lambda p, t, k: round(counts[p, t, k] / people[p]),
        "percentages": lambda p, t, k: round(100 * counts[p, t, k] / (sum(counts[p, t, j] for j in plain) or 1)),
    }[trap]
    plain = list(kinds)
    twins = {kind: nonsense(rng) for kind in (plain[:1] if trap == "one running kind" else plain)}
    kinds += twins.values()
    return counts | {(p, t, twins[k]): derived(p, t, k) for p, t, k in counts if k in twins}


def written(rng, shape, extras):
    """A table's rows and its true total."""
    places, times = list(range(rng.randint(4, 8))), rng.choice(TIMES)
    if {"year to date", "year and month"} & {*extras}:
        times = TWO_YEARS if "year to date" in extras else TIMES[1]
    elif "fiscal year to date" in extras:
        times = TIMES[1]
    kinds = [nonsense(rng) for _ in range(rng.randint(2, 4))]
    most = 4 if shape == "records" else rng.choice([40, 900])
    counts = {key: rng.randint(0, most) for key in itertools.product(places, times, kinds)}
    total = sum(counts.values())
    if shape != "records":
        for trap in {*extras} & {*TRAPS[:-1]}:
            counts = trapped(rng, counts, times, kinds, trap)
        if "running totals" in extras:
            counts = {(p, t, k): sum(counts[p, u, k] for u in times if u <= t) for p, t, k in counts}
        if "sum of places" in extras:
            counts |= {(9, t, k): sum(counts[p, t, k] for p in places) for t in times for k in kinds}
            places.append(9)
        if "sum of kinds" in extras:
            every = nonsense(rng)
            counts |= {(p, t, every): sum(counts[p, t, k] for k in kinds) for p in places for t in times}
            kinds.append(every)
    named = []
    if shape == "records":
        rows = [list(key) for key, n in counts.items() for _ in range(n)]
    elif shape == "long":
        sparse = not extras and rng.random() < 0.5
        rows = [[*key, n] for key, n in counts.items() if n or not sparse]
    elif shape == "split":
        rows = [[*key, half, part] for key, n in counts.items() for half, part in (("x", n // 3), ("y", n - n // 3))]
    elif shape == "wide":
        named, rows = kinds, [[p, t, *(counts[p, t, k] for k in kinds)] for p in places for t in times]
    else:
        named, rows = times, [[p, k, *(counts[p, t, k] for t in times)] for p in places for k in kinds]
    if "year and month" in extras:
        rows = [[place, *map(int, time.split("-")), *rest] for place, time, *rest in rows]
    beside = [COLUMNS[name] for name in extras if name in COLUMNS]
    rows = [[f"Ort {'ABCDEFGHIJ'[row[0]]}", *(cell(rng, row[0]) for cell in beside), *row[1:]] for row in rows]
    if rng.random() < 0.5:
        rng.shuffle(rows)
    return [[*(nonsense(rng) for _ in range(len(rows[0]) - len(named))), *named], *rows], total


def reachable(path, total, options, depth=3):
    """Whether some answers lead to this total."""
    try:
        truth = Loader.read(path, DataOptions(**options)).truth
        return (truth.counts.sum(), len(truth.periods)) == (total, 6)
    except Question as question:
        return depth > 0 and any(
            reachable(path, total, options | dict(one.options), depth - 1) for one in question.choices
        )
    except InputError:
        return False


def asks(path, rng, shape, extras):
    rows, total = written(rng, shape, extras)
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    try:
        truth = Loader.read(path, DataOptions()).truth
    except Question:
        assert reachable(path, total, {}), (extras, rows[:3])
        return True
    assert (truth.counts.sum(), len(truth.periods)) == (total, 6), (extras, rows[:3], truth.notices)
    return False


def test_most_plain_tables_need_no_question(tmp_path):
    """A split table has three columns of labels for two roles, so it must ask."""
    shapes = [*SHAPES, *SHAPES[:2], *SHAPES[3:]] * 8
    asked = [asks(tmp_path / "table.csv", random.Random(seed), shape, []) for seed, shape in enumerate(shapes)]
    assert sum(asked) * 5 <= len(asked)


@pytest.mark.parametrize("shape", SHAPES)
def test_no_extra_gives_another_total(shape, tmp_path):
    for seed in range(27):
        rng = random.Random(f"{shape} {seed}")
        asks(tmp_path / "table.csv", rng, shape, sorted({EXTRAS[seed % len(EXTRAS)], *rng.sample(EXTRAS, seed % 3)}))


@pytest.mark.parametrize("trap", TRAPS)
def test_no_trap_gives_another_total(trap, tmp_path):
    shapes = ["long", "wide", "records" if trap == "year and month" else "periods"]
    for seed, shape in enumerate(shapes * 3):
        asks(tmp_path / "table.csv", random.Random(f"{trap} {seed}"), shape, [trap])
