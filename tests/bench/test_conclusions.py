"""Each thing that a benchmark can say, on made-up measurements."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import visualizer as sw
from tests.support import TRUTH, scored
from visualizer import limits
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.benchmark import benchmark_results
from visualizer.bench import words
from visualizer.bench.generator import generated_shape, parse_domain, shapes_of_truth
from visualizer.bench.grid import check_grid
from visualizer.bench.map_benchmark import maps_grid
from visualizer.bench.origin import made_from, maps_origin, ranges_origin, truth_caveats
from visualizer.bench.range_benchmark import RangeConditions, ranges_grid
from visualizer.bench.results import Results
from visualizer.bench.standing import standing
from visualizer.bench.storage import results_to_resume, save_results
from visualizer.bench.study import study_findings
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


def measured(*settings):
    """A setting has each algorithm's mean error, None for a crash, and perhaps its own `scale` or `dataset`."""
    rows, failures = [], []
    for number, errors in enumerate(settings):
        setting = {"dataset": f"d{number}", "domain": "8", "scale": 100, "epsilon": 1}
        setting |= {key: errors[key] for key in setting.keys() & errors}
        for name, mean in errors.items():
            row = setting | {"algorithm": name}
            if mean is None:
                failures.append(row | {"error": "it crashed"})
            elif name not in setting:
                rows.append(row | {"mean_error": mean, "losses": [mean * 0.95, mean, mean * 1.05]})
    return Results("ranges", {}, {}, rows, failures)


@pytest.mark.parametrize(
    ("settings", "headline", "note"),
    [
        ([{"a": 2, "b": 1}, {"a": 9, "b": 1}, {"a": 1, "b": 2}], "b does best overall", "in 2 of 3 settings."),
        ([{"a": 1, "b": 0}], "b does best overall", "in 1 of 1 setting."),
        ([{"a": 1, "b": 1.01, "c": 1}] * 4, "The 3 algorithms cannot be told apart overall", "may separate them."),
        ([{"a": 0, "b": 0}], "The 2 algorithms cannot be told apart overall", "may separate them."),
        ([{"a": 1, "b": 5}, {"a": 500, "b": 100}], "The 2 algorithms cannot be told apart overall", "separate them."),
        ([{"a": 1.01, "b": 1, "c": 9}], "b and a do best overall, and cannot be told apart", "may separate them."),
        (
            [{"a": 1, "b": None}],
            "Only a ran to the end, so there is nothing to compare it with",
            "b failed at least once, and is not ranked.",
        ),
        (
            [{"a": None, "b": None}],
            "No algorithms can be compared",
            "a and b failed at least once, and are not ranked.",
        ),
        ([{"a": 1}, {"b": 1}], "No algorithms can be compared", ""),
        ([{"a": 2, "b": 1}, {"a": 1}], "b does best overall", "leaves out 1 setting that not all of them ran."),
    ],
)
def test_the_headline(settings, headline, note):
    results = measured(*settings)
    assert words.headline(results) == headline
    assert words.headline_note(results).endswith(note) and bool(words.headline_note(results)) == bool(note)


def test_equals_are_rarely_given_a_winner():
    rng, results = np.random.default_rng(0), measured(*[{"a": 1, "b": 1}] * 12)
    draws = ([row | {"losses": rng.gamma(9, size=5).tolist()} for row in results.measured] for _ in range(100))
    assert sum(standing(replace(results, measured=rows)).outcome == "winner" for rows in draws) <= 10


def test_a_plugin_that_crashes_in_three_of_four_settings_does_not_win():
    results = measured({"my:own": 0.1, "a": 1, "b": 3}, *[{"my:own": None, "a": 1, "b": 3}] * 3)
    assert words.headline(results) == "a does best overall" and list(results.regret) == ["a", "b", "my:own"]
    assert words.regret_table(results).rows == [
        ["a", "1.00", "4 of 4"],
        ["b", "3.00", "0 of 4"],
        ["my:own", "failed", ""],
    ]
    assert words.failure_lines(results) == ["my:own has no result in 3 settings: it crashed"]
    assert "<td>failed" in results._repr_html_() and "<td>1.78" in results._repr_html_()


LARGE = {"scale": 10**6}


@pytest.mark.parametrize(
    ("claim", "settings", "holds", "evidence"),
    [
        (0, [{"a": 1, "b": 2}], None, "takes more than one setting"),
        (0, [{"a": 1, "b": 2}, {"a": 1, "b": 2}, {"a": 2, "b": 1}], True, "a is competitive in 2 of 3"),
        (0, [{"a": 1, "b": 2}] * 2, False, "a is competitive in 2 of 2"),
        (0, [{"a": 1, "b": 1}] * 2, None, "a and b are each competitive in 2 of 2"),
        (1, [{"uniform": 1, "h": 1}, {"uniform": 9, "h": 9}], None, "takes two shapes"),
        (1, [{"dawa": 1}, {"dawa": 3}], True, "typically has 3.0 times"),
        (1, [{"dawa": 1}, {"dawa": 1.1}], False, "typically has 1.1 times"),
        (2, [{"dawa": 1, "hb": 2}], None, "takes two values"),
        (2, [{"h": 1, "hb": 2}, {"h": 1, "hb": 2} | LARGE], None, "takes two values"),
        (2, [{"dawa": 1, "hb": 2}, {"dawa": 2, "hb": 1} | LARGE], True, "1,000,000, they lose 100%"),
        (2, [{"dawa": 1, "hb": 2}, {"dawa": 1, "hb": 2} | LARGE], False, "they lose 0%"),
        (2, [{"dawa": 2, "hb": 1, "identity": 3} | size for size in ({}, LARGE)], False, "in 0% of the settings"),
        (3, [{"uniform": 1, "h": 2} | LARGE], None, "1,000 or less"),
        (3, [{"uniform": 1, "h": 2}], True, "uniform 100% of the time"),
        (3, [{"uniform": 2, "h": 1}], False, "uniform 0% of the time"),
    ],
)
def test_the_studys_findings(claim, settings, holds, evidence):
    finding = study_findings(measured(*settings))[claim]
    assert finding.holds is holds and evidence in finding.evidence
    assert finding.title.endswith({True: ": holds", False: "not hold here", None: "cannot tell"}[holds])


def test_the_tables_mark_who_is_ahead():
    results = measured({"identity": 9, "dawa": 1}, {"identity": 1, "dawa": 9})
    results = replace(results, measured=[row | {"p95_error": 1} for row in results.measured])
    assert [(row[1], row[-1]) for row in words.settings_table(results).rows] == [("dawa", "yes"), ("identity", "no")]
    scores = {"mean_score": 0.5, "p05_score": 0.5, "epsilon": 1}
    rows = [scores | {"mechanism": name, "losses": [loss] * 2} for name, loss in (("a", 0.9), ("b", 0.1))]
    maps = Results("maps", {"max_records": 5}, {}, rows)
    assert [(row[0], row[-1]) for row in words.mechanism_table(maps).rows] == [("b", "yes"), ("a", "")]
    assert words.headline_note(maps).endswith("1 of 1 epsilon.") and "Records a person: 5" in maps._repr_html_()


def test_caveats_are_given_only_where_they_apply():
    plain = measured({"a": 1})
    assert len(plain.caveats) == 1 and repr(plain) == "<Results of 1 algorithm in 1 setting>"
    assert "given free" in replace(plain, conditions={"public_total": True}).caveats[1]
    assert "plug-in" in measured({"my:own": 1}).caveats[1]


@pytest.fixture(scope="module")
def truths():
    return [replace(scored(counts, counts).truth, name="calls.csv") for counts in ([[6, 4]], [[7, 3]])]


def test_results_of_other_data_or_settings_say_so(truths, tmp_path):
    own, usual = Privatizer(truths[0]), sw.Parameters()
    grid = maps_grid(own, ["laplace"], [1], usual, 2, 0)
    save_results(tmp_path / "r.json", Results("maps", grid.conditions, grid.fingerprints, [], [], [], grid.truth_name))
    results = sw.load_results(tmp_path / "r.json")

    def warning(privatizer=own, parameters=usual, **changes):
        return maps_origin(replace(results, **changes), privatizer, parameters).warning

    assert made_from(results) == (
        "Made from calls.csv, with 20 records a person, FT 0.05, MPP 0.2, BPT 500, BP 0.25, log base 2, 2 trials and "
        "seed 0."
    )
    assert warning() is None
    assert warning(Privatizer(truths[1])).startswith("These results are not of the data that is open. Press Run")
    assert "ran with FT 0.05, but you now have FT 0.1. Press" in warning(own, sw.Parameters(0.1))
    assert "with 20 records a person, but you now have 1 record a person" in warning(Privatizer(truths[0], 1))
    assert warning(replace(own, public=np.ones((1, 2)))).startswith("The public data has changed")
    assert warning(fingerprints={}).startswith("It is unknown whether these results are of the open data")
    assert warning(conditions={"max_records": 20}).startswith("It is unknown which FT, MPP, BPT, BP and log base")


def test_a_ranking_on_blank_pies_means_little(truths):
    assert truth_caveats(truths[0], sw.Parameters()) == []
    for flags in (False, True):
        (caveat,) = truth_caveats(truths[0], sw.Parameters(0.9), flags=flags)
        assert "means little" in caveat and ("--frequency-threshold" in caveat) == flags


def test_the_page_warns_once_the_threshold_changes(write):
    dataset = open_dataset(write("t.csv", TRUTH), [], DataOptions(), sw.Parameters())
    grid = maps_grid(Privatizer(dataset.truth), ["laplace"], [1], dataset.parameters, 2, 0)
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        workspaces.shared.benchmarks["maps"].show(Results("maps", grid.conditions, grid.fingerprints, []))
        same, changed = (str(benchmark_results.draw(ViewState(workspaces.shared, q))) for q in ({}, {"ft": "0.1"}))
    assert "Press Run" not in same and "ran with FT 0.05, but you now have FT 0.1" in changed


def test_old_results_do_not_name_their_data():
    old = sw.load_results(Path(__file__).with_name("version-1-maps.json"))
    assert made_from(old).startswith("Made from a ground truth whose name was not saved, with 20 records a person")
    assert made_from(replace(old, conditions={})) == "Made from a ground truth whose name was not saved."


def test_histogram_results_depend_on_the_open_data_only_through_its_shapes(truths):
    shapes = shapes_of_truth(truths[0], 1)
    grid = ranges_grid(shapes, ["h"], [1], [10], [(2,)], RangeConditions("prefix"), "calls.csv")
    rows = measured({"dataset": "your record types", "h": 1}, {"dataset": "bell", "h": 1}).measured
    results = Results("ranges", grid.conditions, grid.fingerprints, rows, truth_name=grid.truth_name)
    assert made_from(results).startswith("Made from calls.csv and bell, with 1 record a person, workload prefix")
    assert [ranges_origin(results, truth).truth for truth in truths] == ["same", "other"]
    assert ranges_origin(replace(results, fingerprints={}), truths[0]).truth == "unknown"
    assert ranges_origin(replace(results, measured=rows[1:]), truths[1]).warning is None


def test_a_generated_shape_resumes_on_a_processor_that_rounds_otherwise(tmp_path):
    def grid(shape):
        return ranges_grid({"bell": shape}, ["h"], [1], [100], [(8,)], RangeConditions("prefix", trials=2))

    bell, path = generated_shape("bell", 1), tmp_path / "r.json"
    first = grid(bell)
    rows = [task.setting | task.work() for task in first.tasks]
    save_results(path, Results("ranges", first.conditions, first.fingerprints, rows))
    assert len(results_to_resume(path, grid(np.nextafter(bell, 1))).measured) == 3
    with pytest.raises(sw.InputError, match="bell has changed"):
        results_to_resume(path, grid(bell[::-1]))


@pytest.mark.parametrize("limit", ["GRID_RUNS", "GRID_SETTINGS", "GRID_CELLS"])
def test_each_limit_of_a_grid(monkeypatch, limit):
    size = {"GRID_SETTINGS": 3, "GRID_RUNS": 3 * 5, "GRID_CELLS": 3 * 5 * 7}[limit]
    monkeypatch.setattr(limits, limit, size)
    check_grid(3, 5, 7, 0)
    with pytest.raises(sw.InputError, match="too large"):
        check_grid(4, 5, 7, 0)


def test_the_limits_of_a_domain():
    assert parse_domain("512x512") == (512, 512) and parse_domain("2") == (2,)
    for text in ("512x513", "1"):
        with pytest.raises(sw.InputError, match="at most 262,144 cells"):
            parse_domain(text)
