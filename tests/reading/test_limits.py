"""Input past a limit is refused before its memory is taken."""

import bz2
import gzip
import json
import re
import struct
import subprocess
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest

import visualizer as sw
from tests.reading.tables import RECORDS, WIDE, table_at
from tests.support import squares
from visualizer import limits
from visualizer.reading.tables import text_table
from visualizer.report.captioned_maps import run_maps

# RLIMIT_DATA counts the memory that a process may write to. RLIMIT_AS would count its libraries too.
CAPPED = """import resource
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
from visualizer.cli import main
main()"""


def diagonal(name, rows, types):
    lines = (f"R{row},{1900 + row // 12 % 200},{row % 12 + 1},T{row % types}\n" for row in range(rows))
    Path(name).write_text("region,year,month,type\n" + "".join(lines))


def zip_that_claims_too_much(name):
    with zipfile.ZipFile(name, "w") as archive:
        for part in "abc":
            archive.writestr(f"{part}.csv", RECORDS)
    first, *entries = Path(name).read_bytes().split(b"PK\x01\x02")
    sized = [entry[:20] + struct.pack("<I", 2**32 - 2) + entry[24:] for entry in entries]
    Path(name).write_bytes(b"PK\x01\x02".join([first, *sized]))


def large(name, start=b"{"):
    with Path(name).open("wb") as stream:
        stream.write(start)
        stream.truncate(limits.WHOLE_FILE_BYTES + 1)


PAST = {
    "cells": (lambda name: diagonal(name, 2000, 100), None, "would fit"),
    "segments": (lambda name: diagonal(name, 3000, 1), None, "5,000,000 segments"),
    "types": (lambda name: Path(name).write_text("type\n" + "".join(f"{n}\n" for n in range(30_000))), None, "--bin"),
    "line": (lambda name: Path(name).write_bytes(gzip.compress(b"a" * 2**24) * 200), None, "a row is longer"),
    "unpacked": (zip_that_claims_too_much, None, "limit of 8 GiB"),
    "boundaries": (large, "--boundaries", "limit of 256 MiB"),
    "codebook": (large, "--codebook", "limit of 16 MiB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("limit", PAST)
def test_refused_under_a_memory_cap(write, limit):
    make, option, words = PAST[limit]
    make("past")
    arguments = ["serve", write("truth.csv", WIDE), option, "past"] if option else ["score", "past", "past"]
    result = subprocess.run([sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert result.stderr.startswith("Error: past") and words in result.stderr


def test_a_gzip_is_counted_as_it_unpacks(write, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", len(RECORDS.encode()) - 1)
    with pytest.raises(sw.InputError, match="Unpack it first"):
        sw.score(write("a.gz", gzip.compress(RECORDS.encode())), "a.gz")


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
@pytest.mark.parametrize("parts", [90, 110])
def test_a_packed_table_past_the_limit_is_refused_near_its_start(write, monkeypatch, pack, parts):
    rows = "".join(f"R{row % 97},T{row * row % 1009}\n" for row in range(5000)).encode()
    name = write("a.csv", pack(b"region,type\n") + pack(rows) * parts)
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 2**16)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100 * len(rows))
    counted = []
    with pytest.raises(sw.InputError, match="Unpack it first") if parts > 100 else nullcontext():
        for batch in table_at(name).batches([0]):
            counted.append(len(batch.rows))
    assert sum(counted) < 30 * 5000 if parts > 100 else sum(counted) == parts * 5000


@pytest.mark.parametrize("limit", ["DRAWN_REGIONS", "DRAWN_VERTICES", "READ_VERTICES"])
def test_a_map_past_its_limits(write, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    card, shapes = sw.score(write("a.csv", WIDE), "a.csv"), write("m.json", json.dumps(squares("Old Town", "Baía")))
    if limit == "READ_VERTICES":
        with pytest.raises(sw.InputError, match="Simplify"):
            sw.load_map(card, shapes)
    else:
        atlas = sw.load_map(card, shapes)
        assert not atlas.drawn and "tiles are shown" in atlas.notices[0]
        report = run_maps(sw.assess("a.csv", "a.csv", boundaries=shapes).runs[0], by_period=False)
        assert re.match("The borders are left out: .* past the limit of 1[. ]", report["score"][""]["footnote"])
