"""Six months of Vancouver, added one at a time, as a resident reads them on a phone."""

import json
from pathlib import Path
from zipfile import ZipFile

import pandas as pd

PLAN = """version = 2
title = "Crime in Vancouver"
publisher = "an example publisher"
description = "Crimes that were reported to the police."
mechanism = "adaptive"
epsilon = 1
max_records = 3
period = "month"
every = "month"
planned_on = ["2020-01", "2020-12"]
public = true

[reading]
region = "NEIGHBOURHOOD"
time = ["YEAR", "MONTH"]
type = ["TYPE"]
count = "none"
boundaries = {areas}
aliases = "aliases.csv"

[regions]
noun = "neighbourhood"
list = {regions}

[types]
list = {types}
"""


def test_six_months_give_one_site_with_a_trend(real, write, cli, visit):
    export, areas = real / "vancouver/vancouver_crimes_2020.zip", real / "vancouver/vancouver_neighbourhoods.geojson"
    with ZipFile(export) as archive:
        records = pd.read_csv(archive.open("crimedata_csv_AllNeighbourhoods_2020.csv")).dropna(subset="NEIGHBOURHOOD")
    regions, types = (json.dumps(sorted(set(records[column]))) for column in ("NEIGHBOURHOOD", "TYPE"))
    write("aliases.csv", "Central Business District,Downtown\n")
    write("plan.toml", PLAN.format(areas=json.dumps(str(areas)), regions=regions, types=types))
    for month in range(1, 7):
        step = ["--add"] if month > 1 else ["--since", "2020-01"]
        result = cli("release", export, "--plan", "plan.toml", *step, "--until", f"2020-{month:02}", "-o", "site")
        assert result.code == 0, result

    tab = visit(Path("site/index.html").resolve().as_uri(), 390, 664)
    assert "This series grows month by month. The latest is June 2020." in tab.text(".lede")
    assert "Over the 6 months so far, that adds up to epsilon 6" in tab.text("#privacy")
    assert tab.text("#place-name") == "All neighbourhoods"
    assert tab.text("#headline").endswith("records in June 2020")
    assert (tab.count("#trend .column"), tab.count(".origin")) == (6, 0)
    assert tab.text("#trend-sentence").endswith("Noise alone is unlikely to explain the difference.")
    # A release's noise cannot be seeded. That of a month's total has a standard deviation of about 70.
    shown = [int(row[1].replace(",", "")) for row in tab.rows("#trend-table")]
    assert (records.groupby("MONTH").size()[:6] - shown).abs().max() < 500

    tab.choose("period", "2020")
    assert tab.text("#headline") == f"About {sum(shown):,} records in 2020, January to June"
    tab.page.fill("#find input", "downtown")
    tab.page.press("#find input", "Enter")
    tab.settle()
    assert (tab.text("#place-name"), tab.text("#members")) == ("Central Business District", "Also called Downtown.")
