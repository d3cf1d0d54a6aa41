"""Whose each record is."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from visualizer.reading.counts import people
from visualizer.reading.tables import text_table

COLUMNS = {"region": "area", "type": "kind", "person": "who"}


def records(size):
    rng = np.random.default_rng(0)
    spellings = rng.choice(["p", "P", " p", "Straße ", "STRASSE "], size)
    who = np.char.add(spellings, rng.integers(size // 6, size=size).astype(str))
    return pd.DataFrame({"area": rng.choice(["Mill", "Moor"], size), "kind": rng.choice([*"ABC"], size), "who": who})


@pytest.mark.parametrize("files", [1, 3])
def test_a_person_is_one_across_batches_and_files(write, monkeypatch, files):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 500)
    monkeypatch.setattr(people, "_RECORDS_AT_ONCE", 70)
    frame = records(600)
    paths = [write(f"{at}.csv", part.to_csv(index=False)) for at, part in frame.groupby(frame.index * files // 600)]
    found = sw.open(paths, **COLUMNS).truth.people
    assert found.person.tolist() == pd.factorize(frame.who.str.strip().map(str.casefold))[0].tolist()
    assert found.cell.tolist() == (3 * (frame.area == "Moor") + frame.kind.map("ABC".index)).tolist()


def test_a_record_takes_a_few_bytes_and_an_identifier_is_no_python_object(write, monkeypatch):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 2**14)
    monkeypatch.setattr(people, "_RECORDS_AT_ONCE", 2000)
    path = write("t.csv", records(60_000).to_csv(index=False))
    sw.open(write("warm.csv", records(60).to_csv(index=False)), **COLUMNS)
    tracemalloc.start()
    sw.open(path, **COLUMNS)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40 * 60_000
