"""Each limit refuses what is past it, and work on large counts goes a part at a time."""

import gzip
import json
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import TRUTH, squares
from visualizer import limits
from visualizer.bench.generator import parse_domain
from visualizer.bench.grid import check_grid
from visualizer.bench.sources import read_histogram
from visualizer.findings import yardsticks as sampling
from visualizer.mechanisms import posteriors
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.cube import Cube
from visualizer.mechanisms.maps import capped
from visualizer.mechanisms.privatizing import Privatizer, laplace_baseline
from visualizer.mechanisms.workloads import make_workload
from visualizer.model import arrays, regrouping
from visualizer.model.counts import People, smallest_type
from visualizer.reading.codebook import read_codebook
from visualizer.reading.config import read_config
from visualizer.reading.counts.entries import Entries
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.naming import read_labels
from visualizer.reading.options import DataOptions
from visualizer.reading.tables import text_table, typed_table, workbook
from visualizer.reading.tables.formats import open_table
from visualizer.reading.tables.locations import sources_of

RNG = np.random.default_rng(0)
# The other tests lower a bound in order to reach it, and so would not notice that it had been raised.
CEILINGS = {
    limits: {
        "CELLS": 240e6,
        "FRACTIONAL_CELLS": 80e6,
        "MODELLED_CELLS": 20e6,
        "SEGMENTS": 5e6,
        "TYPES": 20_000,
        "LINE_BYTES": 2**24,
        "SETTINGS_BYTES": 2**24,
        "WHOLE_FILE_BYTES": 2**28,
        "UPLOAD_BYTES": 2**30,
        "HELD_UPLOAD_BYTES": 2**32,
        "UNPACKED_BYTES": 2**33,
        "READ_VERTICES": 10e6,
    },
    arrays: {"_CHUNK_CELLS": 2**22},
    regrouping: {"_CELLS_AT_ONCE": 2**23},
    posteriors: {"_WEIGHTS_AT_ONCE": 2**22},
    sampling: {"WORKING_CELLS": 2**23},
    text_table: {"CHUNK_BYTES": 2**23},
    typed_table: {"_BATCH_CELLS": 2**22},
    workbook: {"_BATCH_CELLS": 2**20},
}


def test_no_bound_has_been_raised_past_what_a_laptop_holds():
    raised = [name for module, most in CEILINGS.items() for name in most if getattr(module, name) > most[name]]
    assert raised == []


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


COUNTS = RNG.integers(0, 50, (4000, 100), dtype=np.uint8)
FLOATS = COUNTS.astype(float)
# Only slices cost memory to score, so these rows have 18 each.
PIES = np.tile(np.arange(100) < 18, (len(COUNTS), 1)).astype(np.uint8)
PEOPLE = People(np.arange(COUNTS.size, dtype=np.int32) // 100, np.arange(COUNTS.size) % 8)
IN_PARTS = {
    "scoring": lambda: sw.score_counts(PIES, PIES),
    "the baseline": lambda: laplace_baseline(COUNTS, 2, RNG),
    "finding the smallest type": lambda: smallest_type(FLOATS),
    "regrouping": lambda: regrouping.sum_rows(COUNTS, np.arange(len(COUNTS)) // 2),
    "capped": lambda: capped(Cube(np.ones((2, 2, 2)), 100, np.array([0]), PEOPLE), Budget(1, RNG)),
}


@pytest.mark.parametrize("work", IN_PARTS)
def test_no_whole_copy_is_made_in_8_byte_numbers(monkeypatch, work):
    monkeypatch.setattr(arrays, "_CHUNK_CELLS", 10_000)
    monkeypatch.setattr(regrouping, "_CELLS_AT_ONCE", 10_000)
    IN_PARTS[work]()
    assert peak_bytes(IN_PARTS[work]) < FLOATS.nbytes / 2


def test_rows_that_wait_to_be_checked_for_sums_are_whole_and_off_the_heap():
    counts, kept = np.tile(COUNTS, (2, 1)), []
    assert peak_bytes(lambda: kept.append(Entries.of({}, counts).counts)) < counts.nbytes / 10
    assert np.array_equal(kept[0], counts) and not np.shares_memory(kept[0], counts)


def test_far_posteriors_are_searched_in_parts(monkeypatch):
    monkeypatch.setattr(posteriors, "_WEIGHTS_AT_ONCE", 50 * 64)
    far = posteriors.Posteriors(np.full(2000, 150.0), np.full(2000, 8.0), np.zeros(2000, int), np.array([5.0]), 20)
    assert peak_bytes(far.means) < 2000 * 64 * 8


def test_trials_work_on_a_sample_of_a_large_truth(write, monkeypatch):
    truth = sw.open(write("t.csv", TRUTH)).truth
    assert len(truth.counts[sampling.working_rows(truth)]) == 4 < len(sampling.repeated(truth.counts))
    monkeypatch.setattr(sampling, "WORKING_CELLS", 6)
    assert len(truth.counts[sampling.working_rows(truth)]) == 2
    assert len(sampling.repeated(truth.counts)) == 4


@pytest.mark.parametrize("name", ["t.csv", "t.parquet", "t.xlsx"])
def test_tables_are_read_in_batches(tmp_path, monkeypatch, name):
    frame = pd.DataFrame({"region": [f"R{row:04}" for row in range(600)], "type": "x"})
    getattr(frame, {"t.csv": "to_csv", "t.parquet": "to_parquet", "t.xlsx": "to_excel"}[name])(
        tmp_path / name, index=False
    )
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 400)
    monkeypatch.setattr(typed_table, "_BATCH_CELLS", 100)
    monkeypatch.setattr(workbook, "_BATCH_CELLS", 100)
    table = open_table(sources_of(tmp_path / name)[0], DataOptions())
    sizes = [len(batch.rows) for batch in table.batches([0, 1])]
    assert sum(sizes) == 600 and max(sizes) <= 150


@pytest.mark.parametrize(
    ("limit", "read", "name"),
    [
        *(("SETTINGS_BYTES", read, "a.txt") for read in (read_codebook, read_config, read_aliases, read_labels)),
        ("SETTINGS_BYTES", read_histogram, "a.csv"),
        ("WHOLE_FILE_BYTES", read_histogram, "a.npy"),
        ("WHOLE_FILE_BYTES", sw.load_results, "a.json"),
    ],
)
def test_a_small_kind_of_file_is_not_read_past_its_limit(write, monkeypatch, limit, read, name):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(sw.InputError, match="limit of 100 bytes"):
        read(write(name, (b"\x93NUMPY" if name == "a.npy" else b"") + b"1\n" * 51))


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet.gz", "map.json.gz", "map.zip"])
def test_what_is_held_whole_is_measured_unpacked(write, monkeypatch, name):
    frame, shapes = pd.DataFrame({"region": ["A"] * 2000, "type": "x"}), json.dumps(squares("Old Town")) + " " * 20_000
    if name == "t.xlsx":
        frame.to_excel(name, index=False)
    elif name == "map.zip":
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("map.geojson", shapes)
    else:
        write(name, gzip.compress(shapes.encode() if "map" in name else frame.to_parquet()))
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", Path(name).stat().st_size + 1)
    with pytest.raises(sw.InputError, match="past the limit"):
        sw.open(write("t.csv", TRUTH), boundaries=name) if "map" in name else sw.open(name)


@pytest.mark.parametrize(("limit", "fractional"), [("CELLS", False), ("FRACTIONAL_CELLS", True), ("SEGMENTS", False)])
def test_counts_fit_up_to_their_limit(monkeypatch, limit, fractional):
    monkeypatch.setattr(limits, limit, 12)
    limits.check_cells("a.csv", (1, 3, 4, 1), fractional=fractional)
    with pytest.raises(sw.InputError, match="At most 4 periods would fit") as refusal:
        limits.check_cells("a.csv", (1, 3, 5, 1), fractional=fractional)
    assert ("fractional" in str(refusal.value)) == fractional


@pytest.mark.parametrize("how", ["in the file", "by rescaling"])
def test_fractions_have_the_lower_limit(write, monkeypatch, how):
    monkeypatch.setattr(limits, "FRACTIONAL_CELLS", 11)
    truth = write("t.csv", TRUTH)
    assert sw.score(truth, truth).total == 4
    with pytest.raises(sw.InputError, match="11 fractional cells"):
        sw.score(truth, write("s.csv", TRUTH.replace("60", "6.5" if "file" in how else "6")), rescale="file" not in how)


def test_a_codebook_cannot_widen_the_counts_past_the_limit(write, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 10)
    schema = {"region": [{"code": n} for n in range(11)], "type": [{"code": "x"}], "periods": [{"year": 2019}]}
    codebook = write("codebook.json", json.dumps({"schema": schema}))
    with pytest.raises(sw.InputError, match="11 regions"):
        sw.open(write("t.csv", "region,type\n1,x\n1,x\n"), codebook=codebook)


def test_a_submission_is_measured_on_the_grid_of_the_truth(write, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 20)
    sparse = "epsilon,neighborhood,year,month,type,count\n1,Old Town,2019,1,Theft,5\n2,Old Town,2019,1,Theft,5\n"
    with pytest.raises(sw.InputError, match="2 runs"):
        sw.score(write("t.csv", TRUTH), write("s.csv", sparse))


def test_only_the_baseline_takes_the_largest_counts(write, monkeypatch):
    privatizer = Privatizer(sw.open(write("t.csv", TRUTH)).truth)
    assert "adaptive" in privatizer.choose(None)
    monkeypatch.setattr(limits, "MODELLED_CELLS", 11)
    assert list(privatizer.choose(None)) == ["laplace"]
    with pytest.raises(sw.InputError, match="at most 11 cells"):
        privatizer.submission("adaptive")


@pytest.mark.parametrize(
    ("check", "fits", "past"),
    [
        (parse_domain, ["512x512"], ["512x513"]),
        (make_workload, ["random-range:100000", (4,), 0], ["random-range:100001", (4,), 0]),
        (check_grid, [1, 10_000, 1, 0], [1, 10_001, 1, 0]),
        (check_grid, [20_000, 2, 1, 0], [20_001, 2, 1, 0]),
        (check_grid, [1000, 1000, 1, 0], [1001, 1000, 1, 0]),
        (check_grid, [100, 100, 2 * 10**6, 0], [101, 100, 2 * 10**6, 0]),
    ],
)
def test_a_benchmark_has_limits(check, fits, past):
    check(*fits)
    with pytest.raises(sw.InputError):
        check(*past)
