"""Whatever is done on the Data page, in whatever order, its command and its config give the app's scores."""

import csv
import io
import json
import random
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support import cards_of, squares
from visualizer.app import server


def records(seed):
    rng = random.Random(seed)
    rows = [
        f"{rng.choice('AB')},2019-{rng.randint(1, 6):02}-15,{rng.choice('PQR')},{rng.randint(1, 60)},"
        f"{10 + 2 * rng.random():.3f},40.5\n"
        for _ in range(150)
    ]
    return 'region,date,type,"Age, years",x,y\n' + "".join(rows)


def steps(tab, write):
    def drop(role, name, content):
        """The user keeps each file beside the command, and in a folder for its role."""
        path = write(f"{role}/{name}", content)
        shutil.copy(path, name)
        tab.page.locator(f"input[name$='-{role}']").first.set_input_files(path)
        tab.settle()

    def enter(name, text):
        tab.page.fill(f"input[name={name}]", text)
        tab.page.keyboard.press("Tab")
        tab.settle()

    def by_age():
        tab.choose("'Age, years'", "type")
        tab.choose("type", "added over")
        enter("bin", "Age, years=30")

    def by_coordinates():
        drop("boundaries", "map.geojson", json.dumps(squares("A", "Bee")))
        tab.choose("point", "x")
        tab.choose("point", "y")

    def add_and_remove():
        drop("submissions", "gone.csv", records(5))
        tab.click("[aria-label='Remove gone']")

    drop("truth", "data.csv", records(0))
    drop("submissions", "first.csv", records(1))
    return [
        lambda: drop("submissions", "data.csv", records(2)),
        lambda: drop("submissions", "first.csv", records(3)),
        lambda: drop("truth", "data.csv", records(4)),
        lambda: drop("boundaries", "whole.geojson", json.dumps(squares("A"))),
        lambda: drop("aliases", "pairs.csv", "data,map\nB,Bee\n"),
        lambda: tab.choose("period", "quarter"),
        by_age,
        by_coordinates,
        add_and_remove,
    ]


def scores_in_app(tab, address, names):
    texts = {name: tab.page.request.get(f"{address}download/segments.csv?submission={name}").text() for name in names}
    return {name: sum(float(row["score"]) for row in csv.DictReader(io.StringIO(text))) for name, text in texts.items()}


def open_fold(tab):
    if not tab.count(".fold[open]"):
        tab.click(".fold summary")


@pytest.mark.parametrize("seed", [1, 2])
def test_the_command_and_the_config_give_the_apps_scores(seed, sample_app, visit, write, cli, monkeypatch):
    served = []
    monkeypatch.setattr(server, "serve", lambda dataset, *_, **__: served.append(dataset))
    tab, rng = visit(sample_app + "data"), random.Random(seed)
    todo = steps(tab, write)
    rng.shuffle(todo)
    for step in todo:
        open_fold(tab)
        step()
        if tab.count(".unopened"):
            if step is not todo[-1] and rng.random() < 0.4:
                continue
            tab.click("text=Open these files")
        assert tab.count(".toast, .unopened") == 0
        Path("slicewise.toml").write_text(tab.page.inner_text("#config"))
        names = [Path(name).stem for name in tab.page.locator("#new-files .files >> nth=1 >> span").all_inner_texts()]
        for words in (shlex.split(tab.page.inner_text("#command"))[1:], ["serve", "--config", "slicewise.toml"]):
            assert cli(*words).code == 0
            totals = {card.submission.name: card.run().total for card in cards_of(served.pop())}
            assert totals == pytest.approx(scores_in_app(tab, sample_app, names), abs=1e-4)
    assert sorted(names) == ["data", "first"]

    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.click("[data-copy]")
    assert tab.page.evaluate("navigator.clipboard.readText()") == tab.page.inner_text("#command")

    open_fold(tab)
    tab.page.fill("input[name=bin]", "5")
    tab.click("text=Open these files")
    assert "“Bins" in tab.text(".toast") and "“Bins" in tab.text(".refusal")
