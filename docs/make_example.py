"""Writes calls.csv, districts.geojson and facts.csv into the working folder: the manual's simulated town."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

CALLS = 30_000
DISTRICTS = {
    "Old Town": 0.35,
    "Harbour": 0.25,
    "Mill Park": 0.2,
    "Northside": 0.12,
    "The Heights": 0.06,
    "Marsh End": 0.02,
}
FACTS = {
    "population": [41_000, 22_500, 30_200, 14_800, 9_100, 1_900],
    "setting": ["urban", "urban", "urban", "urban", "rural", "rural"],
}
REASONS = {
    "Noise": 0.3,
    "Theft": 0.25,
    "Traffic": 0.2,
    "Medical": 0.15,
    "Fire": 0.06,
    "Lost pet": 0.035,
    "Flood": 0.005,
}


def main() -> None:
    rng = np.random.default_rng(1)
    calls = {
        "Received": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(366, size=CALLS), unit="D"),
        "District": rng.choice(list(DISTRICTS), CALLS, p=list(DISTRICTS.values())),
        "Reason": rng.choice(list(REASONS), CALLS, p=list(REASONS.values())),
        "Age": rng.integers(16, 90, CALLS),
        "Caller": [f"C{number:05}" for number in rng.integers(CALLS, size=CALLS)],
    }
    pd.DataFrame(calls).to_csv("calls.csv", index=False)
    pd.DataFrame({"District": list(DISTRICTS), **FACTS}).to_csv("facts.csv", index=False)
    corners = [(10 + 0.03 * (at % 3), 50 + 0.02 * (at // 3)) for at in range(len(DISTRICTS))]
    shapes = [shapely.box(x, y, x + 0.03, y + 0.02) for x, y in corners]
    gpd.GeoDataFrame({"name": list(DISTRICTS)}, geometry=shapes, crs=4326).to_file("districts.geojson")


if __name__ == "__main__":
    main()
