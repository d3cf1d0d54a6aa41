import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, scored
from visualizer.assessment.blind_spots import find_blind_spots
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import KEYS, AssessmentSettings, judge
from visualizer.findings.yardsticks import HalfSampler, SampleCurve
from visualizer.model.merging import merge_sparse_regions


@pytest.mark.parametrize(
    ("true", "private", "benchmark", "verdict"),
    [
        ([0, 0], [0, 0], 1, "empty"),
        ([60, 40], [75, 50], 0, "faithful"),
        ([60, 40], [76, 50], 0, "total_off"),
        ([96, 4], [95, 5], 0.65, "improvable"),
        ([96, 4], [95, 5], 0.64, "fragile"),
        ([1] * 21, [1] * 21, 0, "blank"),
    ],
)
def test_verdicts(true, private, benchmark, verdict):
    assert (
        VERDICTS[judge(sw.score_counts([true], [private]), np.array([benchmark]), AssessmentSettings())[0]].key
        == verdict
    )


def test_each_verdict_has_its_words():
    assert tuple(verdict.key for verdict in VERDICTS) == KEYS


@pytest.mark.parametrize("sizes", [[0, 1, 7, 63, 64, 65, 5000], [0, 1, 64, 65, 1025, 128, 129, 1024, 300]])
def test_half_samples_are_binomial(sizes):
    """The second has so many large counts that they take several words of random bits."""
    sizes = np.array(sizes)
    sample = HalfSampler(np.tile(sizes, (20_000, 1)).astype(np.uint16), np.random.default_rng(0)).draw()
    assert sample.mean(axis=0) == pytest.approx(sizes / 2, rel=0.02)
    assert sample.var(axis=0) == pytest.approx(sizes / 4, rel=0.04)
    assert (np.abs(sample.mean(axis=0) - sizes / 2) <= 4 * np.sqrt(sizes / 4 / len(sample))).all()


def test_the_equivalent_sample_is_the_smallest():
    curve = SampleCurve((0.1, 0.5, 0.9), (0.2, 0.6, 0.6))
    assert [curve.equivalent(mean) for mean in (0, 0.1, 0.4, 0.6, 1)] == pytest.approx([0, 0.05, 0.3, 0.5, 1])


@pytest.mark.parametrize(
    ("true", "private", "expected"),
    [
        ([[60, 40]], [[60, 40]], {"too_good": [0]}),
        ([[60, 40], [60, 40]], [[60, 40], [120, 80]], {"totals_off": [1]}),
        ([[60, 40], [51, 49]], [[60, 40], [49, 51]], {"largest_slice": [1]}),
        ([[5] * 21], [[5] * 21], {"too_good": [0], "blank_pies": [0]}),
        ([[2000, 3]], [[2000, 40]], {"rare_types": [0]}),
        ([[60, 40], [69, 46]], [[66, 44], [63, 42]], {"trends": [1]}),
    ],
)
def test_each_blind_spot_leads_to_its_segments(true, private, expected):
    assert {
        spot.code: spot.segments.tolist() for spot in find_blind_spots(scored(true, private), AssessmentSettings())
    } == expected


def test_regions_that_swap_places():
    truth = pd.DataFrame({"region": ["A", "B", "C"], "type": "x", "count": [100, 110, 900]})
    (spot,) = sw.assess(truth, truth.assign(count=[110, 100, 900])).run().warnings
    assert spot.code == "region_ranking" and "A goes from 3 to 2" in spot.message


def test_the_best_private_mechanism_is_not_too_good():
    rng = np.random.default_rng(0)
    truth = pd.DataFrame({"region": range(3000), "type": "x", "count": 100})
    noise = rng.geometric(1 - np.exp(-1), 3000) - rng.geometric(1 - np.exp(-1), 3000)
    for added, warned in ((noise, False), (noise * (rng.random(3000) < 0.3), True)):
        run = sw.score(truth, truth.assign(count=100 + added, epsilon=1)).run()
        assert ("too_good" in [spot.code for spot in find_blind_spots(run, AssessmentSettings())]) == warned


def test_only_sparse_neighbours_merge():
    groups = merge_sparse_regions(np.array([1.0, 30, 100, 2, 3]), ((0, 1), (1, 2), (2, 3), (0, 2)))
    assert groups.tolist() == [1, 1, 2, 2, 4]


def test_the_command_repeats_and_writes_segments(cli, write):
    files = write("t.csv", TRUTH), write("s.csv", SUBMISSION), "--trust", 0.5
    first = cli("assess", *files, "--json", "--segments", "out.csv").json
    assert first == cli("assess", *files, "--json").json != cli("assess", *files, "--json", "--seed", 1).json
    assert pd.read_csv("out.csv").set_index(["region", "period"]).verdict.to_dict() == {
        ("New Bay", "2019-01"): "improvable",
        ("New Bay", "2019-02"): "faithful",
        ("Old Town", "2019-01"): "faithful",
        ("Old Town", "2019-02"): "total_off",
    }
    assert cli("assess", *files, "--json", "--total-tolerance", 0.5).json["runs"][0]["verdicts"]["faithful"] == 3
    assert "--trust must be" in cli("assess", *files, "--trust", 2).err


ODD = {
    "fractional": ("region,type,count\nA,x,1.5\nA,y,3\nB,x,2\n", "fractional counts"),
    "one cell": ("type,count\nx,5\n", "one region"),
    "no records": ("region,type,count\nA,x,0\nB,y,0\n", "one period"),
}


@pytest.mark.parametrize("case", ODD)
def test_data_for_which_a_part_makes_no_sense(cli, write, case):
    text, words = ODD[case]
    files = write("t.csv", text), write("s.csv", text.replace("x,", "z,", 1)), "t.csv"
    said = " ".join(cli("assess", *files[:2]).out.split())
    assert words in said and "no epsilon" in said and "no map" in said
    assert len(cli("tune", *files, "--json").json["answers"]) == 5
    assert len(cli("compare", *files, "--json").json["ranking"]) == 2
    assert cli("report", *files, "-o", "r.html").code == 0 and "Confidential" in Path("r.html").read_text("utf-8")
    assert json.loads(cli("assess", *files[:2], "--json").out)["total_epsilon"] is None
