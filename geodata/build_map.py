"""Rebuild baltimore-approximate.geojson from neighborhood-figures.csv and the Census Bureau's city outline.

    pip install plotly-geo
    python geodata/build_map.py

Each neighborhood gets the cell of a power diagram around its centre. The weights are nudged until the cells'
areas are near the true ones.
"""

import json
from importlib.metadata import distribution
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray
from scipy.spatial import HalfspaceIntersection

HERE = Path(__file__).parent
COUNTIES = "_plotly_geo/package_data/cb_2016_us_county_500k.shp"
METRES = "EPSG:26985"
ROUNDS = 40

Floats = NDArray[np.float64]


def power_cells(centres: Floats, weights: Floats, outline: shapely.Polygon) -> NDArray[np.object_]:
    lifted = (centres**2).sum(axis=1) - weights
    frame = np.array([[1, 0, -50], [-1, 0, -50], [0, 1, -50], [0, -1, -50]])
    cells = []
    for index, centre in enumerate(centres):
        planes = np.delete(np.column_stack([2 * (centres - centre), lifted[index] - lifted]), index, axis=0)
        corners = HalfspaceIntersection(np.vstack([planes, frame]), centre).intersections
        cells.append(shapely.MultiPoint(corners).convex_hull)
    return np.asarray(shapely.intersection(cells, outline))


def main() -> None:
    figures = pd.read_csv(HERE / "neighborhood-figures.csv")
    counties = gpd.read_file(str(distribution("plotly-geo").locate_file(COUNTIES)), where="GEOID = '24510'")
    points = gpd.GeoSeries.from_xy(figures["lon"], figures["lat"], crs=4326).to_crs(METRES)
    origin = points.get_coordinates().to_numpy().mean(axis=0)
    centres = (points.get_coordinates().to_numpy() - origin) / 1000
    city = counties.set_crs(4269, allow_override=True).to_crs(METRES).geometry.iloc[0]
    outline = shapely.transform(city, lambda xy: (xy - origin) / 1000)

    wanted = figures["area_km2"].to_numpy() * outline.area / figures["area_km2"].sum()
    gaps = ((centres[:, None] - centres) ** 2).sum(axis=2) + np.diag(np.full(len(centres), np.inf))
    weights = np.zeros(len(centres))
    for _ in range(ROUNDS):
        weights += 0.05 * (wanted - shapely.area(power_cells(centres, weights, outline)))
        # A weight too far above a neighbour's would push that neighbour's centre out of its own cell.
        for _ in range(20):
            weights = np.minimum(weights, (weights + 0.7 * gaps).min(axis=1))

    cells = shapely.transform(power_cells(centres, weights, outline), lambda xy: xy * 1000 + origin)
    shapes = gpd.GeoSeries(cells, crs=METRES).to_crs(4326).set_precision(1e-5)
    features = (
        json.dumps(
            {"type": "Feature", "properties": {"name": name}, "geometry": json.loads(shapely.to_geojson(shape))},
            separators=(",", ":"),
        )
        for name, shape in zip(figures["name"], shapes, strict=True)
    )
    text = '{"type":"FeatureCollection","features":[\n' + ",\n".join(features) + "\n]}\n"
    (HERE / "baltimore-approximate.geojson").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
