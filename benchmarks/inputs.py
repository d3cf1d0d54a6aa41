"""The files that the benchmarks read: the real ones in place, and larger ones made from them or simulated."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import pyarrow as pa
import shapely
from numpy.typing import NDArray
from pyarrow import compute, csv

_LAND = (-120, 28, -75, 48)


def _write(frame: pd.DataFrame, path: Path) -> None:
    csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), path)


def _write_borders(names: list[str], seeds: NDArray[np.float64], path: Path) -> None:
    """Each region is the land that is nearest to its seed."""
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(seeds), ordered=True))
    gpd.GeoDataFrame({"name": names}, geometry=shapely.intersection(cells, shapely.box(*_LAND)), crs=4326).to_file(path)


@dataclass(frozen=True)
class Inputs:
    data: Path
    scratch: Path

    @property
    def baltimore(self) -> tuple[Path, Path, Path]:
        folder = self.data / "baltimore"
        return folder / "ground_truth.csv", folder / "submissions" / "lap.csv", folder / "baltimore.geojson"

    def tool(self, name: str) -> Path:
        return self.data.parent / "tools" / name

    def records(self, times: int) -> Path:
        if not (path := self.scratch / f"records-{times}.csv").exists():
            subprocess.run(
                [sys.executable, self.tool("make_incidents.py"), path, str(times)], check=True, capture_output=True
            )
        return path

    def people(self) -> Path:
        """14.6 million records, with a simulated identifier such as P00012345 for each of 2.9 million people."""
        if not (path := self.scratch / "people.csv").exists():
            table = csv.read_csv(self.records(10))
            numbers = compute.utf8_lpad(table["sim_resident"].cast(pa.string()), 8, "0")
            table = table.append_column("person", compute.binary_join_element_wise("P", numbers, ""))
            csv.write_csv(table.drop_columns("sim_resident"), path, csv.WriteOptions(quoting_style="none"))
        return path

    def more_segments(self, times: int) -> list[Path]:
        """The truth and the submission, with every neighborhood that many times over."""
        paths = [self.scratch / f"{times}-{source.name}" for source in self.baltimore[:2]]
        for source, path in zip(self.baltimore, paths, strict=False):
            frame = pd.read_csv(source)
            _write(
                pd.concat([frame.assign(neighborhood=frame.neighborhood + 1000 * copy) for copy in range(times)]), path
            )
        return paths

    def many_types(self) -> tuple[Path, Path]:
        """Simulated counts for 20 regions and 19,990 types, and a noisy submission."""
        rng, names = np.random.default_rng(0), pd.Index([f"Region {number}" for number in range(20)], name="region")
        counts, types = rng.poisson(2, (20, 19_990)), [f"Type {number}" for number in range(19_990)]
        truth, noisy = self.scratch / "types.csv", self.scratch / "types-noisy.csv"
        pd.DataFrame(counts, names, types).to_csv(truth)
        pd.DataFrame(counts + rng.integers(3, size=counts.shape), names, types).to_csv(noisy)
        return truth, noisy

    def counties(self) -> tuple[Path, Path, Path]:
        """Simulated counts for 3,200 regions, 120 months and 200 types, a noisy submission, and borders."""
        truth, noisy, borders = (
            self.scratch / name for name in ("counties.csv", "counties-noisy.csv", "counties.geojson")
        )
        if borders.exists():
            return truth, noisy, borders
        rng, names = np.random.default_rng(0), [f"County {number}" for number in range(3200)]
        keys = pd.MultiIndex.from_product([names, range(2010, 2020), range(1, 13)], names=["county", "year", "month"])
        mix = 1 / np.arange(1, 201) ** 1.1
        counts = rng.poisson(np.outer(np.repeat(rng.lognormal(6, 1, 3200), 120), mix / mix.sum()))
        types = [f"Type {number}" for number in range(200)]
        _write(pd.DataFrame(counts, keys, types).reset_index(), truth)
        private = np.rint(np.maximum(counts + rng.laplace(0, 2, counts.shape), 0)).astype(np.int32)
        _write(
            pd.concat([keys.to_frame(index=False).assign(epsilon=10), pd.DataFrame(private, columns=types)], axis=1),
            noisy,
        )
        _write_borders(names, rng.uniform(_LAND[:2], _LAND[2:], (3200, 2)), borders)
        return truth, noisy, borders

    def tracts(self) -> tuple[Path, Path, Path]:
        """Simulated counts for 85,000 regions and 10 types, a noisy submission, and borders.

        As with census tracts, most regions are small and crowd into towns.
        """
        truth, noisy, borders = (self.scratch / name for name in ("tracts.csv", "tracts-noisy.csv", "tracts.gpkg"))
        if borders.exists():
            return truth, noisy, borders
        rng, names = np.random.default_rng(0), pd.Index([f"Tract {number}" for number in range(85_000)], name="tract")
        seeds = rng.uniform(_LAND[:2], _LAND[2:], (85_000, 2))
        towns = rng.uniform(np.add(_LAND[:2], 2), np.subtract(_LAND[2:], 2), (200, 2))
        seeds[25_000:] = towns[rng.integers(200, size=60_000)] + rng.normal(0, 0.15, (60_000, 2))
        mix = 1 / np.arange(1, 11) ** 1.1
        sizes = rng.lognormal(6 + np.sin(seeds[:, 0] / 3) + np.cos(seeds[:, 1] / 2), 0.5)
        counts, types = rng.poisson(np.outer(sizes, mix / mix.sum())), [f"Type {number}" for number in range(10)]
        _write(pd.DataFrame(counts, names, types).reset_index(), truth)
        private = np.rint(np.maximum(counts + rng.laplace(0, 4, counts.shape), 0)).astype(np.int32)
        _write(pd.DataFrame(private, names, types).assign(epsilon=1).reset_index(), noisy)
        _write_borders(list(names), seeds, borders)
        return truth, noisy, borders
