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
from pyarrow import csv


def _write(frame: pd.DataFrame, path: Path) -> None:
    csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), path)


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

    def more_segments(self, times: int) -> list[Path]:
        """The truth and the submission, with every neighborhood that many times over."""
        paths = [self.scratch / f"{times}-{source.name}" for source in self.baltimore[:2]]
        for source, path in zip(self.baltimore, paths, strict=False):
            frame = pd.read_csv(source)
            _write(
                pd.concat([frame.assign(neighborhood=frame.neighborhood + 1000 * copy) for copy in range(times)]), path
            )
        return paths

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
        seeds = shapely.multipoints(rng.uniform((-120, 28), (-75, 48), (3200, 2)))
        cells = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(seeds)), shapely.box(-120, 28, -75, 48))
        gpd.GeoDataFrame({"name": names}, geometry=cells, crs=4326).to_file(borders)
        return truth, noisy, borders
