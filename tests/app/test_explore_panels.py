"""What Explore's panels and `score` say, on data where the answer is plain."""

import json
import time
from contextlib import ExitStack, closing

import pytest

from tests.support import SUBMISSION, TRUTH, squares
from visualizer.app.pages import explore_details
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

EVEN = "region," + ",".join(f"t{kind}" for kind in range(25)) + "\nHere" + ",4" * 25 + "\n"
HALVES, ZEROS = "region,a,b\nHere,5,5\n", "region,a,b\nHere,0,0\n"


@pytest.fixture
def opened(write):
    """Opens two files, and gives a function from a panel's address to its content as text."""

    def open_files(truth, submission, **options):
        dataset = open_dataset(
            write("truth.csv", truth), [write("noisy.csv", submission)], DataOptions(**options), Parameters()
        )
        client = create_app(stack.enter_context(closing(BrowserWorkspaces(dataset)))).test_client()

        def text(address):
            while (answer := client.get(f"/panel/{address}").json)["pending"]:
                time.sleep(0.02)
            return str(answer["content"])

        return text

    with ExitStack() as stack:
        yield open_files


def test_the_challenges_total_is_shown_when_there_are_several_runs(opened):
    text = opened(HALVES, "epsilon,region,a,b\n1,Here,500,500\n2,Here,5,5\n")("headline")
    assert "1.75 of 2" in text and "challenge total, all 2 epsilons" in text
    assert "challenge total" not in opened(HALVES, HALVES)("headline")


def test_blank_true_pies_take_the_headline_until_the_threshold_is_lowered(opened):
    text = opened(EVEN, EVEN)
    assert "The score means little here" in text("headline") and '{"ft": "0.03"}' in text("headline")
    assert text("standing") == "[]"
    assert "means little" not in text("headline?ft=0.03") and "No points are lost" in text("headline?ft=0.03")
    assert "Is that good enough?" in text("standing?ft=0.03")


def test_a_submission_of_zeros_is_named_on_the_page_and_in_the_terminal(opened, cli):
    warning = "the submission has no records, yet its mean score is 1.00"
    assert warning in opened(HALVES, ZEROS)("headline")
    assert warning in cli("score", "truth.csv", "noisy.csv").out
    as_json = cli("score", "truth.csv", "noisy.csv", "--json")
    assert warning in as_json.err and as_json.json["score"] == pytest.approx(1)
    assert "means little" not in cli("score", "truth.csv", "truth.csv").out


def test_the_verdict_is_that_of_the_segment_shown(opened):
    text = opened(TRUTH, SUBMISSION)
    faithful, spoiled = (text(f"segment-verdict?region=New Bay&period=2019-0{month}") for month in (2, 1))
    assert "Verdict for February 2019" in faithful and "Faithful." in faithful
    assert "Verdict for January 2019" in spoiled and "Faithful." not in spoiled
    assert text("segment-verdict?region=New Bay") == spoiled


def test_the_ranking_follows_the_month(opened):
    text = opened(TRUTH, SUBMISSION)
    january, february = (text(f"ranked-regions?period=2019-0{month}") for month in (1, 2))
    assert january.index("Old Town") < january.index("New Bay")
    assert february.index("New Bay") < february.index("Old Town") and '"1","1.000","15"' in february


def test_a_long_ranking_keeps_both_ends_and_says_so(opened, monkeypatch):
    monkeypatch.setattr(explore_details, "_REGION_ROWS", 2)
    files = "region,a,b\nBest,5,5\nMiddle,5,5\nWorst,5,5\n", "region,a,b\nBest,5,5\nMiddle,4,6\nWorst,1,9\n"
    text = opened(*files)("ranked-regions")
    assert "the best 1 and the worst 1 of 3" in text
    assert [name in text for name in ("Best", "Middle", "Worst")] == [True, False, True]


def test_what_is_offered_for_single_years_of_age_gives_real_pies(real, cli):
    files = real / "acs/national2019.csv", real / "acs/deidentified/aim_e_10_all.csv"
    command = "score", *files, "--region", "PUMA", "--type", "AGEP"
    said = cli(*command).out
    assert "18 of the 20 true pies are blank" in said
    for way in ("--bin AGEP=5", "--frequency-threshold 0.01"):
        after = cli(*command, *way.split())
        assert way in said and after.code == 0 and "means little" not in after.out


def test_a_place_with_no_data_for_the_chosen_month_says_so(opened):
    table = "region,year,month,a,b\nHere,2019,1,5,5\nHere,2019,2,5,5\nThere,2019,1,5,5\n"
    text = opened(table, table)
    assert "No data for February 2019" in text("segment?region=There&period=2019-02")
    assert "No data for" not in text("segment?region=There&period=2019-01") + text("segment?region=There")


@pytest.mark.parametrize("shapes", [["Here"], ["Here", "Harbour"]])
def test_a_shape_with_no_data_is_explained(opened, write, shapes):
    text = opened(HALVES, HALVES, boundaries=write("map.geojson", json.dumps(squares(*shapes))))
    assert ("Grey shapes have no data" in text("score-map")) == ("Harbour" in shapes)


def test_a_busy_place_that_ranks_best_can_have_the_largest_weighted_loss(opened):
    text = opened("region,a,b\nQuiet,5,5\nBusy,5000,5000\n", "region,a,b\nQuiet,1,9\nBusy,4800,5200\n")
    ranked, losses = text("ranked-regions"), text("worst")
    assert ranked.index("Busy") < ranked.index("Quiet") and losses.index("Busy") < losses.index("Quiet")
    assert "Largest losses, weighted by records" in losses and "Worst" not in losses
