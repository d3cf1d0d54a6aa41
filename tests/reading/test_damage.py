"""Damaged files give a result or an input error, and never another exception."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import visualizer as sw
from tests.reading.tables import LONG, RECORDS, SHAPES, WIDE
from tests.reading.test_maps import TOPOLOGY
from tests.reading.test_saved_files import CODEBOOK, SAVES
from tests.support import ROOT, squares
from visualizer.bench.sources import read_histogram

JUNK = [b"", b",", b'"', b"\n", b"\r", b"\x00", b"\xff", b"-", b"1e999", b"9" * 30, b"{", b"[]", b"null", b";", b"."]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 999), st.sampled_from([0, 1, 1, 3, 9, 10**6]), st.sampled_from(JUNK) | st.binary(max_size=3)
    ),
    min_size=1,
    max_size=4,
)


def shapes(name):
    frame = gpd.GeoDataFrame.from_features(squares("Old Town", "Baía"), crs=4326)
    frame.to_parquet(name) if name.endswith("parquet") else frame.to_file(name, driver="KML" if "kml" in name else None)
    return Path(shutil.make_archive("packed", "zip", name) if name == "folder" else name).read_bytes()


CASES = {
    **{shape: ("table", lambda text=text: text) for shape, text in SHAPES.items()},
    **{
        save: ("table", lambda save=save: SAVES[save](RECORDS)) for save in ("gzip", "zip", "parquet", "xlsx", "utf-16")
    },
    **{name: ("boundaries", lambda name=name: shapes(name)) for name in ("m.geojson", "m.kml", "m.gpkg", "m.parquet")},
    "shapefile": ("boundaries", lambda: shapes("folder")),
    "topojson": ("boundaries", lambda: json.dumps(TOPOLOGY)),
    "codebook": ("codebook", lambda: json.dumps(CODEBOOK)),
    "config": ("config", lambda: 'version = 1\nregion = "region"\ntype = ["type"]\nbias_penalty = 0.5\n'),
    "histogram": ("histogram", lambda: "bin,count\na,3\nb,12\nc,0\n"),
    "npy": ("histogram", lambda: np.save("a.npy", np.arange(6)) or Path("a.npy").read_bytes()),
    "results": ("results", (ROOT / "tests" / "bench" / "version-1-ranges.json").read_bytes),
    "aliases": ("aliases", lambda: "data,map\nOld Town,A\nBaía,B\n"),
}


@pytest.mark.parametrize("case", CASES)
def test_damage(write, case):
    role, make = CASES[case]
    clean = Path(write("clean", make())).read_bytes()
    wide, long = write("wide.csv", WIDE), write("long.csv", LONG)
    card, plain_map = sw.score(wide, wide), write("plain.geojson", json.dumps(squares("A", "B")))
    readers = {
        "table": [lambda name: sw.score(name, name), lambda name: sw.score(wide, name)],
        "histogram": [read_histogram],
        "results": [lambda name: sw.load_results(name).to_dict()],
        "boundaries": [lambda name: sw.load_map(card, name)],
        "aliases": [lambda name: sw.load_map(card, plain_map, aliases=name)],
    }.get(role, [lambda name: sw.score(long, long, **{role: name})])

    @settings(max_examples=60)
    @given(EDITS)
    def damage(edits):
        content = clean
        for place, length, junk in edits:
            start = len(content) * place // 1000
            content = content[:start] + junk + content[start + length :]
        for read in readers:
            with suppress(sw.InputError):
                result = read(write("damaged", content))
                assert not isinstance(result, sw.Scorecard) or 0 <= result.total <= result.maximum

    for read in readers:
        read("clean")
    damage()
