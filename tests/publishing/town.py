"""A simulated town's records, and a plan to release them."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from tests.support import squares

PLAN = """version = 1
title = "Calls in a simulated town"
mechanism = "shrinkage"
epsilon = 2
max_records = 7
period = "quarter"
planned_on = ["2020-01", "2020-12"]

[reading]
region = "area"
time = ["date"]
type = ["kind"]
count = "none"
person = "caller"
boundaries = "map.geojson"

[regions]
noun = "area"
group_noun = "district"
list = [
  { label = "Mill", group = "North" },
  { label = "Quay", group = "North" },
  { label = "Park", name = "The Park" },
  { label = "Moor" },
]

[types]
list = ["Theft", "Noise", { label = "Fire", group = "Other" }, { label = "Flood", group = "Other" }, "=Riot"]
"""
SPAN = {"since": "2021-01", "until": "2021-06"}
COMMAND = ["release", "calls.csv", "--plan", "plan.toml", "--since", "2021-01", "--until", "2021-06", "-o", "out"]
FILES = ["counts.csv", "index.html", "measurements.csv", "release.json", "totals.csv"]


def records(year=2021, size=1400):
    """Nobody has more than 7 records. The Moor has none, and there is no riot."""
    rng = np.random.default_rng(year)
    return pd.DataFrame(
        {
            "date": [f"{year}-{month:02}-15" for month in rng.integers(1, 10, size)],
            "area": rng.choice(["Mill", "Quay", "Park"], size),
            "kind": rng.choice(["Theft", "Noise", "Fire", "Flood"], size, p=[0.5, 0.3, 0.15, 0.05]),
            "caller": [f"p{number % (size // 7)}" for number in range(size)],
        }
    )


def write_plan(*changes):
    """Each change is a pair: a piece of the plan, and what to put in its place."""
    text = PLAN
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    Path("plan.toml").write_text(text)


def using(mechanism):
    public = '\npublic_data = "earlier.csv"' if mechanism == "public-prior" else ""
    return '"shrinkage"', f'"{mechanism}"{public}'


@cache
def _as_csv(year):
    return records(year).to_csv(index=False).encode()


def write_town():
    Path("calls.csv").write_bytes(_as_csv(2021))
    Path("earlier.csv").write_bytes(_as_csv(2020))
    Path("map.geojson").write_text(json.dumps(squares("Mill", "Quay", "Park", "Moor", "Fen")))
    write_plan()


def folder_bytes(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}
