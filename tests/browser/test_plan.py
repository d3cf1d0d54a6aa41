"""From uploaded records to a plan that a release accepts."""

import json
import shlex
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd

from tests.browser.test_access import check
from tests.support import squares

AREAS = [f"Area {letter}" for letter in "ABCDEFGH"]


def records(number=6000):
    """Simulated: three records a person, and a type that appears only in December."""
    rng = np.random.default_rng(0)
    areas = rng.choice(AREAS, number, p=[0.24] * 4 + [0.01] * 4)
    kinds = rng.choice(["Theft", "Noise", "Fraud", "Arson", "Spill"], number, p=[0.6, 0.37, 0.01, 0.01, 0.01])
    rows = [
        f"{area},2020-{month:02}-15,{kind},p{at // 3}"
        for at, (area, month, kind) in enumerate(zip(areas, rng.integers(1, 13, number), kinds, strict=True))
    ]
    return "\n".join(["neighborhood,date,type,resident", *rows, "Area A,2020-12-01,Late secret,q", ""])


def test_from_uploaded_records_to_a_release(write, visit, sample_app, cli):
    tab = visit(sample_app + "data")
    tab.upload("truth", write("calls.csv", records()))
    tab.upload("boundaries", write("areas.geojson", json.dumps(squares(*AREAS))))
    tab.choose("resident", "person")
    tab.click("text=Open these files")
    tab.click("text=Plan a release")
    assert "leave out July 2020 to December 2020" in tab.text("#plan-public")
    tab.click("#plan-records-help button")
    assert tab.query["records"] == "3"

    tab.page.fill("input[name=spend]", "2")
    tab.click("text=Find the options")
    assert [row[0] for row in tab.rows(".held-back")] == ["Arson", "Fraud"]
    tab.click(".held-back td >> text=Add")
    assert [row[0] for row in tab.rows(".held-back")] == ["Fraud"]
    tab.choose("public", "2020-06")
    tab.click("text=Search again")
    assert tab.text(".held-back h2") == "Nothing is held back"
    assert tab.count(".options tbody tr:first-child button") == 3
    recommended = tab.text(".options .chosen")
    assert recommended.startswith("★")
    assert int(recommended.strip("★ %")) >= 80
    check(tab)

    # The level with the least detail has merged areas and grouped types.
    tab.click(".options tr >> nth=-1 >> button >> nth=1")
    assert tab.text(".option h2") == "Your choice"
    assert any("Arson" in members for _, members in tab.rows(".merged"))
    assert any(region["caption"].startswith("One area of") for region in tab.regions().values())
    choice = tab.text(".option p")

    tab.click("text=Open a simulated run in Explore")
    assert "(simulated) at ε 1 scores" in tab.text("h1")
    assert "not a release" in tab.text(".simulation")
    assert len(tab.rows(".periods")) == 2
    assert len(tab.regions()) < len(AREAS)
    tab.click("text=Back to the plan")
    assert tab.text(".option p") == choice

    tab.choose("public", "2020-03")
    assert "for other answers" in tab.text(".outdated")
    tab.click("text=Go back to those answers")
    assert tab.count(".outdated") == 0

    tab.page.fill("input[name=publisher]", "The town")
    tab.page.press("input[name=publisher]", "Enter")
    tab.page.reload()
    tab.page.fill("input[name=heading]", "Our calls")
    with tab.page.expect_download() as download:
        tab.click("text=Download plan.toml")
    download.value.save_as("plan.toml")
    text = Path("plan.toml").read_text("utf-8")
    plan = tomllib.loads(text)
    assert (plan["period"], plan["epsilon"], plan["max_records"]) == ("quarter", 1, 3)
    assert (plan["title"], plan["publisher"]) == ("Our calls", "The town")
    assert plan["reading"]["person"] == "resident"
    assert "Late secret" not in text
    assert tab.count(".checks .passed") == tab.count(".checks li") > 0
    cli(*shlex.split(tab.text("#release-command"))[1:])
    assert set(pd.read_csv("release/totals.csv")["period"]) == {"2020-Q3", "2020-Q4"}

    tab.click("nav >> text=Data")
    tab.upload("truth", write("other.csv", records(300)))
    tab.click("text=Open these files")
    tab.click("nav >> text=Plan")
    assert "The data has changed" in tab.text(".outdated")
    assert tab.count("#release-command") == 0


def test_a_search_shows_progress_and_can_be_cancelled(visit, sample_app):
    tab = visit(sample_app + "plan", 390)
    tab.page.click("text=Find the options")
    tab.page.wait_for_selector("#plan-results progress")
    tab.click("#plan-results >> text=Cancel")
    assert tab.text("#plan-results") == ""
