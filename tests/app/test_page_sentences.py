"""Each sentence that a page or a command picks, on data where it must be said and on data where it must not."""

import json
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from tests.app.test_odd_data import drawn
from tests.support import SUBMISSION, TRUTH, squares
from visualizer.app.pages import (
    assess,
    assess_advice,
    assess_folds,
    benchmark_ranges,
    compare,
    compare_board,
    counts,
    counts_details,
    explore,
    explore_details,
    tune,
)
from visualizer.figures import assessing, scores
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

HEAD = "region,a,b,c\n"
SPREAD = "region," + ",".join(f"t{kind}" for kind in range(25)) + "\nHere" + ",4" * 25 + "\n"
# The truth, and then each submission.
DATA = {
    "months": {"truth": TRUTH, "noisy": SUBMISSION, "copy": TRUTH},
    "exact": {"truth": f"{HEAD}A,50,50,0\nB,70,30,0\n", "same": f"{HEAD}A,50,50,0\nB,70,30,0\n"},
    "one region": {"truth": f"{HEAD}A,50,50,0\n", "wrong": f"{HEAD}A,50,0,50\n", "worse": f"{HEAD}A,0,0,50\n"},
    "blank": {"truth": SPREAD, "same": SPREAD},
    "near": {"truth": f"{HEAD}A,50,50,0\n", "near": f"{HEAD}A,56,45,0\n"},
    "fractions": {"truth": f"{HEAD}A,0.5,2.5,0\n", "near": f"{HEAD}A,1,2,0\n"},
    "split": {"truth": f"{HEAD}A,50,50,0\n", "double": f"{HEAD}A,100,100,0\n", "near": f"{HEAD}A,60,40,0\n"},
    "emptied": {"truth": f"{HEAD}A,50,50,0\n", "zeros": f"{HEAD}A,0,0,0\n", "near": f"{HEAD}A,60,40,0\n"},
    "close call": {"truth": f"{HEAD}A,500,451,49\n", "near": f"{HEAD}A,500,449,51\n"},
    "no records": {"truth": "type,count\nx,0\n", "same": "type,count\nx,0\n"},
    "two epsilons": {"truth": f"{HEAD}A,50,50,0\n", "noisy": f"epsilon,{HEAD}1,A,70,30,0\n2,A,60,40,0\n"},
    "swapped": {
        "truth": "region,period,a,b\nA,2019,50,50\nA,2020,50,50\n",
        "swapped": "region,period,a,b\nA,2019,100,0\nA,2020,0,100\n",
    },
}
DATA["many"] = {
    name: HEAD + "".join(f"R{at},{50 + 9 * at},{40 + shift * (at % 3)},9\n" for at in range(21))
    for name, shift in {"truth": 0, "near": 5, "far": 40}.items()
}
JANUARY, BY_ERROR = {"period": "2019-01"}, {"rank": "mae"}
NOISY, EXPERIMENTS, PLAIN = {"submission": "noisy"}, {"experiments": "on"}, {"algorithm": "identity"}
UNFOLDED = {"open": "yardsticks,grid,unfit"}
# A panel, some words, where it says them, and where it does not.
SENTENCES = [
    (assess.verdict_headline, "Over all months: its mean", ("months", JANUARY), ("months", {})),
    (assess.verdict_map, "January 2019. Click", ("months", JANUARY), ("months", {})),
    (assess.verdict_map, "All months.", ("months", {}), ("exact", {})),
    (assess.verdict_counts, "January 2019.", ("months", JANUARY), ("months", {})),
    (assess.verdict_counts, "Each region is one segment", ("exact", {}), ("months", {})),
    (assess.verdict_counts, "100% faithful", ("exact", {}), ("one region", {})),
    (assess.blind_spots, "None of the checks found anything", ("near", {}), ("months", NOISY)),
    (assess_folds.yardsticks, "adds plain noise at the same epsilon", ("months", NOISY), ("exact", {})),
    (assess_folds.yardsticks, "200 draws range from", ("exact", {}), ("fractions", {})),
    (assess_advice.next_steps, "All months.", ("months", JANUARY), ("exact", {})),
    (assess_folds.unfit_list, "There are none.", ("exact", {}), ("one region", {})),
    (assess_folds.unfit_list, "January 2019.", ("months", JANUARY), ("months", {})),
    (compare.pair_headline, "error of A", ("months", BY_ERROR), ("months", {})),
    (compare.pair_headline, "no interval", ("one region", {}), ("many", {})),
    (compare.ranking_chart, "Mean scores", ("months", {}), ("months", BY_ERROR)),
    (compare.ranking_chart, "They can overlap", ("many", {}), ("one region", {})),
    (compare_board.regions_board, "January 2019.", ("months", JANUARY), ("months", {})),
    (compare_board.regions_board, "These are the 15 with the most records", ("many", {}), ("months", {})),
    (compare_board.regions_board, "copy is first in all 2 neighborhoods", ("months", {}), ("many", {})),
    (counts_details.every_type, "invented", ("one region", {}), ("exact", {})),
    (counts_details.hot_spots, "stands out in the true counts", ("exact", {}), ("many", {"types": "a"})),
    (explore.standing, "Is that good enough?", ("exact", {}), ("blank", {})),
    (explore.score_map, "All months. Colours are means", ("months", {}), ("months", {"colour": "totals"})),
    (explore.score_map, "January 2019. Click", ("months", JANUARY), ("months", {})),
    (explore.segment, "All months. Mean score", ("months", JANUARY), ("exact", {})),
    (explore.headline, "challenge total", ("two epsilons", {}), ("two epsilons", {"ft": "0.03"})),
    (explore.headline, "All months", ("months", JANUARY), ("exact", {})),
    (explore.explore_pickers, "CSV of all months", ("months", JANUARY), ("exact", {})),
    (explore_details.ranked_regions, "January 2019.", ("months", JANUARY), ("months", {})),
    (explore_details.ranked_regions, "Mean score", ("months", {}), ("months", JANUARY)),
    (explore_details.worst, "All months.", ("months", JANUARY), ("exact", {})),
    (explore_details.by_size, "All months.", ("months", JANUARY), ("exact", {})),
    (explore_details.by_component, "All months.", ("months", JANUARY), ("two epsilons", {})),
    (explore_details.by_type, "All months.", ("months", JANUARY), ("exact", {})),
    (explore_details.worst, "No segment loses points", ("exact", {}), ("one region", {})),
    (explore_details.worst, "in one month", ("months", {}), ("exact", {})),
    (explore_details.by_size, "Points lost by size of segment", ("months", NOISY), ("exact", {})),
    (assess.verdict_headline, "B('100%')", ("exact", {}), ("blank", {})),
    (assess.verdict_counts, "0% improvable", ("exact", {}), ("fractions", {})),
    (assess_advice.next_steps, "Download repaired CSV", ("swapped", {}), ("exact", {})),
    (assess_advice.next_steps, "No repair could be tried", ("exact", {}), ("swapped", {})),
    (assess_advice.next_steps, '["As it is",', ("swapped", {}), ("exact", {})),
    (compare.pair_headline, "blank", ("emptied", {}), ("emptied", BY_ERROR)),
    (compare.ranking, "caution disagreement", ("split", {}), ("one region", {})),
    (compare_board.leaderboard_cards, "regions-board", ("months", {}), ("one region", {})),
    (compare_board.leaderboard_cards, "views-board", ("months", {}), ("many", {})),
    (counts.counts_headline, "On the whole map", ("many", {"regions": "R1"}), ("many", {"types": "b"})),
    (counts.counts_headline, "B('all lost.')", ("one region", {"types": "b"}), ("one region", {"types": "c"})),
    (counts_details.count_errors, "A count is of one type and one region.", ("exact", {}), ("one region", {})),
    (counts_details.count_errors, "exactly right", ("exact", {}), ("swapped", {})),
    (counts.layout, "counts-over-time", ("months", {}), ("exact", {})),
    (counts.layout, "hot-spots", ("exact", {}), ("one region", {})),
    (counts.layout, "count-maps", ("exact", {}), ("one region", {})),
    (counts.layout, "every-type", ("exact", {}), ("no records", {})),
    (explore.headline, "weighted by records", ("exact", {}), ("no records", {})),
    (explore.headline, "'2.000 of 2'", ("exact", {}), ("many", {})),
    (explore.segment_verdict, "Improvable", ("one region", {}), ("fractions", {})),
    (explore_details.worst, "close calls aside", ("close call", {}), ("one region", {})),
    (explore_details.worst, "Only close calls lose points", ("close call", {}), ("exact", {})),
    (explore_details.by_component, "'Points lost by month'", ("months", {}), ("exact", {})),
    (explore_details.by_component, "only one run", ("exact", {}), ("months", {})),
    (explore_details.by_type, "1.0", ("exact", {}), ("no records", {})),
    (explore_details.places, "by-component", ("months", {}), ("exact", {})),
    (tune.experiments_switch, "Stop and hide", ("exact", EXPERIMENTS), ("exact", {})),
    (tune.experiments, "Two random halves of the records, one", ("exact", EXPERIMENTS), ("fractions", EXPERIMENTS)),
    (
        benchmark_ranges.preview,
        "does not fit",
        ("exact", PLAIN | {"range": "9-3"}),
        ("exact", PLAIN | {"range": "3-9"}),
    ),
    (assess.verdict_counts, "fill faithful", ("exact", {}), ("one region", {})),
    (explore_details.worst, "sentence close-calls", ("close call", {}), ("one region", {})),
    (tune.experiments_switch, '"experiments": "on"', ("exact", {}), ("exact", EXPERIMENTS)),
    (benchmark_ranges.preview, "% off", ("exact", PLAIN), ("exact", PLAIN | {"range": "0-0", "scale": "1000"})),
    (compare.ranking, "note spaced", ("two epsilons", {}), ("one region", {})),
    (compare.layout, "Add another submission", ("exact", {}), ("months", {})),
    (tune.tuned_headline, "with your parameters", ("exact", {"ft": "0.1"}), ("exact", {})),
]


@pytest.fixture(scope="module")
def text_of(tmp_path_factory):
    def text(panel, data, query):
        if data not in opened:
            folder = tmp_path_factory.mktemp("data")
            for name, table in DATA[data].items():
                (folder / f"{name}.csv").write_text(table)
            truth, *submissions = (str(folder / f"{name}.csv") for name in DATA[data])
            dataset = open_dataset(truth, submissions, DataOptions(), Parameters())
            opened[data] = stack.enter_context(closing(BrowserWorkspaces(dataset))).shared
        return str(drawn(SimpleNamespace(content=getattr(panel, "content", panel)), opened[data], UNFOLDED | query))

    opened = {}
    with ExitStack() as stack:
        yield text


@pytest.mark.parametrize(("panel", "words", "true", "false"), SENTENCES, ids=[row[1] for row in SENTENCES])
def test_a_page_says_it_only_where_it_is_true(text_of, panel, words, true, false):
    assert words in text_of(panel, *true)
    assert words not in text_of(panel, *false)


def test_only_a_repair_gains_points_and_can_be_opened(text_of):
    listed = text_of(assess_advice.next_steps, "swapped", {}).replace(" ", "")
    assert '["Asitis","0.442","",' in listed and '"act":["compare-repair","average"]},"1.000","+1.1"' in listed


@pytest.mark.parametrize(
    ("panel", "module", "limit", "words"),
    [
        (assess.blind_spots, assess, "_LISTED", "clearest cases"),
        (assess_folds.verdict_grid, assessing, "GRID_REGIONS", "spread evenly"),
        (assess_folds.verdict_grid, assessing, "GRID_PERIODS", "The last 1 months"),
        (assess_folds.unfit_list, assess_folds, "_LISTED", "The download has all"),
        (explore_details.by_size, scores, "SCATTER_POINTS", "A random 1 of 4"),
        (explore_details.by_type, explore_details, "_TYPE_ROWS", "The first 1 of 3"),
        (counts_details.every_type, counts_details, "_TYPE_ROWS", "The first 1 of 3"),
    ],
)
def test_a_list_says_so_only_when_it_is_cut(text_of, monkeypatch, panel, module, limit, words):
    query = {"submission": "copy"} if panel is assess.blind_spots else NOISY
    assert words not in text_of(panel, "months", query)
    monkeypatch.setattr(module, limit, 1)
    assert words in text_of(panel, "months", query)


@pytest.mark.parametrize(
    ("command", "words", "true", "false"),
    [
        ("assess", "Its mean score is", "exact", "blank"),
        ("compare", "Choose one with --measure", "split", "one region"),
        ("tune", "The 50% sampling benchmark is", "exact", "fractions"),
    ],
)
def test_a_command_says_it_only_where_it_is_true(write, cli, command, words, true, false):
    for data in (true, false):
        result = cli(command, *(write(f"{name}.csv", table) for name, table in DATA[data].items()))
        assert result.code == 0, result.err
        assert (words in " ".join(result.out.split())) == (data == true)


def test_compare_gives_the_warnings_of_the_views_that_it_does_not_show_in_full(write, cli):
    def table(name, counts):
        cells = zip(["F,1", "F,2", "M,1", "M,2"], counts, strict=True)
        return write(name, "region,sex,edu,count\n" + "".join(f"A,{cell},{count}\n" for cell, count in cells))

    files = table("t.csv", [40, 10, 30, 20]), table("zeros.csv", [0] * 4), table("near.csv", [45, 9, 30, 22])
    said = cli("compare", *files, "--view", "sex", "--view", "edu").out
    assert "By edu: " in said and "By sex: " not in said


@pytest.mark.parametrize("mapped", [True, False])
def test_only_tiles_are_said_to_be_ranked_by_the_true_count(write, mapped):
    options = DataOptions(boundaries=write("map.geojson", json.dumps(squares("A", "B"))) if mapped else None)
    truth = write("t.csv", DATA["exact"]["truth"])
    with closing(BrowserWorkspaces(open_dataset(truth, [truth], options, Parameters()))) as workspaces:
        said = str(drawn(counts.published_count_map, workspaces.shared, {"types": "a"}))
    assert ("Ranked by the true count" in said) != mapped
