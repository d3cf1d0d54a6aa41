"""What privatize says of its privacy is what it does."""

import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import TRUTH
from visualizer.mechanisms.contributions import cut_down, records_held
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.privatizing import Privatizer

HEADER = "region,year,month,type,age,who\n"
ORDINARY = "".join(f"A,2019,{1 + n % 2},{'xy'[n % 3 > 0]},{30 + n % 20},p{n // 5}\n" for n in range(300))
HEAVY = "".join(f"B,2019,{1 + n // 250},x,40,heavy\n" for n in range(500))
CODEBOOK = {
    "schema": {
        "region": [{"code": "A"}, {"code": "B"}],
        "type": [{"code": "x"}, {"code": "y"}],
        "periods": [{"year": 2019, "month": 1}, {"year": 2019, "month": 2}],
    }
}


@pytest.fixture
def records(write):
    write("codebook.json", json.dumps(CODEBOOK))
    return write("records.csv", HEADER + ORDINARY + HEAVY)


def privatized(*arguments, **keywords):
    """The result, and all its warnings as one text."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", sw.PrivacyWarning)
        frame = sw.privatize(*arguments, **keywords)
    assert {warning.filename for warning in caught} <= {__file__}
    return frame, " ".join(str(warning.message) for warning in caught)


def unchanged(counts, epsilon):
    return counts


@pytest.mark.parametrize("mechanism", [*MECHANISMS, unchanged])
def test_a_person_is_cut_down_for_every_mechanism(records, write, mechanism):
    public = write("public.csv", HEADER + ORDINARY)
    frame, said = privatized(records, mechanism, epsilon=1e5, max_records=5, person="who", public_data=public, seed=1)
    assert frame.groupby("region")[["x", "y"]].sum().sum(axis=1).tolist() == pytest.approx([300, 5], abs=0.2)
    assert "Cut 1 of the people down to 5 records" in said and "495 of the 800 records" in said


def test_nobody_at_the_limit_is_cut(records):
    frame, said = privatized(records, epsilon=1e7, max_records=500, person="who", codebook="codebook.json")
    assert (frame[["x", "y"]].to_numpy().sum(), said) == (800, "")


def test_the_kept_records_are_a_fair_sample_of_each_person(records):
    truth = sw.open(records, person="who").truth
    cut = cut_down(truth, 200, np.random.default_rng(0))
    assert cut.counts[2:, 0].tolist() == pytest.approx([100, 100], abs=20) and truth.counts.sum() == 800
    cut = cut_down(truth, 4, np.random.default_rng(0))
    assert records_held(cut.people).tolist() == [4] * 61
    assert cut.counts.ravel().tolist() == np.bincount(cut.people.cell, minlength=8).tolist()


@pytest.mark.parametrize(
    ("name", "max_records", "needed"), [("laplace", 499, True), ("laplace", 500, False), ("capped", 500, True)]
)
def test_people_go_only_to_the_workers_that_need_them(records, name, max_records, needed):
    privatizer = Privatizer(sw.open(records, person="who").truth, max_records)
    assert (privatizer.for_mechanism(name).truth.people is not None) == needed


def test_the_assumption_is_stated_unless_it_is_enforced(cli, records):
    assumed, enforced = "holds only for people with at most 7 records", "Each person counts for at most 7 records"
    said = cli("privatize", records, "-o", "out.csv", "--max-records", 7).err
    assert assumed in said and enforced not in said
    said = cli("privatize", records, "-o", "out.csv", "--max-records", 7, "--person", "who").err
    assert enforced in said and assumed not in said and "493 of the 800" in said
    assert assumed in privatized(records, max_records=7)[0].attrs["notices"][0]


def test_a_plug_in_is_not_vouched_for(cli, records):
    arguments = ["privatize", records, "-o", "out.csv", "--mechanism"]
    assert "does not check" in cli(*arguments, f"{__name__}:unchanged").err
    assert "does not check" not in cli(*arguments, "laplace").err


def test_nothing_about_the_truth_is_saved_with_the_result(records, write):
    options = {"person": "who", "codebook": "codebook.json"}
    plain, _ = privatized(write("plain.csv", HEADER + ORDINARY), **options)
    frame, said = privatized(write("more.csv", HEADER + ORDINARY + HEAVY + "Hideaway,2019,1,x,40,z\n"), **options)
    assert "Hideaway" in said and "Cut 1" in said and "--" not in said
    frame.to_parquet("out.parquet")
    assert pd.read_parquet("out.parquet").attrs == plain.attrs == {"notices": plain.attrs["notices"]}
    assert b"Hideaway" not in Path("out.parquet").read_bytes()


@pytest.mark.parametrize(
    ("options", "seen"),
    [
        ({}, "regions, periods and types"),
        ({"codebook": "codebook.json", "type": "age", "bin": "age=10"}, "types"),
        ({"codebook": "codebook.json", "type": "age,type"}, "types"),
        ({"codebook": "codebook.json", "type": "month"}, "types"),
        ({"codebook": "codebook.json"}, None),
    ],
)
def test_labels_that_come_from_the_records_get_a_notice(cli, records, write, options, seen):
    truth = write("old.csv", HEADER + ORDINARY + "B,2019,1,x,107,elder\n")
    frame, warned = privatized(truth, **options)
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    for said in (cli("privatize", truth, "-o", "out.csv", *flags).err, warned, " ".join(frame.attrs["notices"])):
        assert f"submission's {seen} are those seen" in said if seen else "those seen" not in said
    assert ("[100, 110)" in frame) == ("bin" in options)


def test_wide_counts_list_their_own_labels(write):
    assert privatized(write("wide.csv", TRUTH))[1] == ""


@pytest.mark.parametrize("through", ["command", "python"])
def test_one_seed_gives_two_versions_of_the_data_independent_noise(cli, write, through):
    def noise(first):
        counts = np.full((50, 40), 5000)
        counts[0, 0] = first
        truth = pd.DataFrame(counts).add_prefix("t").assign(region=[f"R{n}" for n in range(50)])
        write("truth.csv", truth.to_csv(index=False))
        cli("privatize", "truth.csv", "-o", "out.csv", "--epsilon", 1, "--seed", 3)
        made = pd.read_csv("out.csv") if through == "command" else sw.privatize("truth.csv", epsilon=1, seed=3)
        return (made.filter(regex=r"^t\d").to_numpy() - counts).ravel()

    assert noise(5000).tolist() == noise(5000).tolist()
    assert abs(np.corrcoef(noise(5000), noise(5001))[0, 1]) < 0.1


def test_the_seed_also_depends_on_whose_the_records_are(records, write):
    other = write("other.csv", HEADER + ORDINARY + HEAVY.replace("heavy", "p0", 1))
    one, two = (Privatizer(sw.open(name, person="who").truth) for name in (records, other))
    assert len({one.tied_to_data(1), one.tied_to_data(2), two.tied_to_data(1)}) == 3
    assert one.tied_to_data(None) is None


def test_a_workbook_is_refused_before_anything_is_read(cli, write):
    result = cli("privatize", write("empty.csv", ""), "-o", "out.xlsx")
    assert result.code == 2 and "End its name in .csv or .parquet" in result.err
