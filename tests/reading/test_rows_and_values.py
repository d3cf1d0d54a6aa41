"""Keeping rows, totals among the rows, suppressed counts, names for codes, and what is said of a submission."""

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import CASES
from visualizer.errors import InputError, with_flags
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions

HEADER = "region,month,type,count\n"
COUNTS = HEADER + "".join(
    f"{region},{month},{kind},{2 ** (6 * r + 2 * m + k)}\n"
    for r, region in enumerate(("North", "South"))
    for m, month in enumerate(("2020-12", "2021-01", "2021-02"))
    for k, kind in enumerate("ab")
)
CODEBOOK = """{"schema": {"neighborhood": [{"code": "North", "name": "N"}, {"code": "South", "name": "S"}],
"incident_type": [{"code": "a", "name": "A"}, {"code": "b", "name": "B"}],
"periods": [{"year": 2020, "month": 12}, {"year": 2021, "month": 1}, {"year": 2021, "month": 2}]}}"""


def load(data, **options):
    return Loader.read(data, DataOptions(**options))


def said(side):
    return with_flags(" ".join(side.notices))


def test_each_kind_of_input_says_how_it_was_read(write):
    reading = load(write("t.csv", COUNTS)).truth.reading
    roles = {"shape": "long counts", "region": "region", "time": ["month"], "type": ["type"], "count": "count"}
    described = reading.to_dict()
    assert [column["role"] for column in described.pop("roles")] == ["region", "time", "type", "count"]
    assert described == {"file": "t.csv", **roles, "rows": 12, "records": 4095, "largest": None}
    frame = pd.read_csv("t.csv")
    for region, part in frame.groupby("region"):
        write(f"parts/{region}.csv", part.to_csv(index=False))
    for data in (frame, "parts"):
        assert (load(data).truth.reading.rows, load(data).truth.reading.records) == (12, 4095)
    runs = "epsilon," + HEADER + "1,North,2021-01,a,5\n2,North,2021-01,a,7\n2,Elsewhere,2021-01,a,100\n"
    reading = load("t.csv").submission(write("s.csv", runs)).reading
    assert (reading.rows, reading.records) == (3, 12)


@pytest.mark.parametrize(
    ("where", "records"),
    [
        (["region=North"], 63),
        (["Region = north"], 63),
        (["region!=North"], 4032),
        (["region=North", "month=2020-12,2021-02", "type!=b"], 17),
        (["count=1.0,4"], 5),
    ],
)
def test_where_keeps_rows_of_both_files(write, where, records):
    loader = load(write("t.csv", COUNTS), where=where)
    assert loader.truth.reading.records == loader.submission(pd.read_csv("t.csv")).reading.records == records


def test_where_is_never_silent_about_what_it_does_not_find(write):
    write("t.csv", COUNTS)
    assert "no row has" not in said(load("t.csv", where="region=North").truth)
    for where in ("region=North,West", "region!=West"):
        assert "no row has 'West' in 'region'" in said(load("t.csv", where=where).truth)
    for where, message in (
        ("region=West", "Its values include 'North' and 'South'"),
        ("region!=North,South", "no row is left"),
        ("colour=red", "neither it nor the ground truth has a 'colour' column"),
        ("count", "takes COL=A,B"),
    ):
        with pytest.raises(InputError, match=message):
            load("t.csv", where=where).submission("t.csv")


def test_where_finds_rows_past_the_sample_and_in_one_part_of_a_folder(write):
    write("parts/1.csv", "region,type\n" + "A,x\n" * 500)
    write("parts/2.csv", "region,type\n" + "A,x\n" * 500 + '"Kent, DE",y\n,y\n')
    for where in ("region=Kent, DE", 'region="Kent, DE"'):
        truth = load("parts", where=where).truth
        assert (truth.types.labels, truth.reading.rows, truth.reading.records) == (("y",), 1002, 1)
        assert truth.notices == ("parts: left out 1,001 rows by `--where`.",)


def test_where_on_a_column_that_one_file_lacks(write):
    write("t.csv", "region,type,count\nN,a,1\nN,b,2\nN,c,4\n")
    write("s.csv", "epsilon,region,a,b,c\n1,N,1,2,4\n2,N,8,16,32\n")
    loader = load("t.csv", where=["type!=c", "epsilon=2"])
    assert [run.counts.tolist() for run in loader.submission("s.csv").runs] == [[[8, 16]]]
    assert "no 'epsilon' column" in said(loader.truth)
    loader = load(write("both.csv", "region,sex,type,count\nN,F,a,1\nN,M,a,2\n"), where="sex=F")
    assert "no 'sex' column" in said(loader.submission("t.csv"))


@pytest.mark.parametrize("codebook", [None, "codebook.json"])
@pytest.mark.parametrize(
    ("options", "segments", "records"),
    [
        ({"since": "2021-01"}, 4, 3900),
        ({"since": 2021}, 4, 3900),
        ({"until": "2020"}, 2, 195),
        ({"since": "2021-01", "until": "2021-01-31"}, 2, 780),
        ({"until": "2021-Q1", "where": "region=North"}, 3, 63),
    ],
)
def test_bounds_include_both_ends_and_leave_no_empty_segments(write, codebook, options, segments, records):
    write("codebook.json", CODEBOOK)
    loader = load(write("t.csv", COUNTS), codebook=codebook, **options)
    assert len(loader.truth.counts) == segments
    assert loader.truth.reading.records == loader.submission("t.csv").reading.records == records


def test_bounds_cut_dated_records_by_the_day_and_reach_a_submission_with_no_year(write):
    write("r.csv", "date,type\n2021-01-14,a\n2021-01-15,b\n2021-02-01,c\n")
    assert load("r.csv", since="2021-01-15").truth.types.labels == ("b", "c")
    loader = load("r.csv", since="2021-02")
    assert loader.submission(write("s.csv", "month,type,count\n1,a,3\n2,c,5\n")).reading.records == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"since": "2021-01-15"}, "only a part of January 2021"),
        ({"since": "2030"}, "all before 2030"),
        ({"since": "2021", "time": "none"}, "no time column"),
    ],
)
def test_bounds_that_cannot_be_kept_are_refused(write, options, message):
    with pytest.raises(InputError, match=message):
        load(write("t.csv", COUNTS), **options)


@pytest.mark.parametrize(("number", "middle"), [(1, 42.5), (2, 40), (3, 40), (4, 45)])
def test_suppressed_counts(cli, number, middle):
    truth, submission = (CASES / "08-suppressed-cells" / name for name in ("truth.csv", f"sub{number}.csv"))
    refusal = cli("score", truth, submission)
    assert refusal.code == 2
    assert "row 2, column 'count'" in refusal.err
    assert "--suppressed zero" in refusal.err
    for how, records in (("zero", 40), ("middle", middle)):
        read = load(truth, suppressed=how).submission(submission)
        assert read.reading.records == records
        assert "read 1 suppressed count" in said(read)
        assert ("middle of the range" in said(read)) == (records > 40)


@pytest.mark.parametrize("text", ["12x", ">100", "9-1", ""])
def test_a_mistake_is_not_taken_for_a_suppressed_count(write, text):
    with pytest.raises(InputError, match="row 3"):
        load(write("t.csv", f"region,type,count\nN,a,4\nN,b,{text}\n"), suppressed="zero")


def test_rows_marked_total_in_a_notes_column_are_left_out():
    truth = load(CASES / "06-wonder-export" / "totals.txt", type="Cause", count="Deaths").truth
    assert truth.reading.records == 188
    assert "left out 2 rows of totals, from row 10" in said(truth)


def test_a_total_in_a_column_that_is_added_over_is_left_out_only_beside_its_parts(write):
    header, total = "region,sex,type,count\n", "N,Total,a,3\n"
    for rows in (total + "N,F,a,1\nN,M,a,2\n", total):
        assert (
            load(write("t.csv", header + rows), region="region", type="type", count="count").truth.reading.records == 3
        )


def test_sums_in_two_columns_are_left_out():
    assert load(CASES / "13-aggregate-rows" / "truth.csv").truth.reading.records == 60


@pytest.mark.parametrize(
    ("rows", "types"),
    [
        ("N,a,1\nN,b,2\nN,c,3\nS,a,2\nS,b,2\nS,c,4\n", 3),
        ("N,a,100\nN,b,200\nN,c,300\nS,a,200\nS,b,200\nS,c,400\n", 3),
        ("N,a,1013\nN,b,2140\nN,c,3153\nS,a,2471\nS,b,2208\nS,c,4679\n", 2),
        ("N,a,100\nN,b,200\nN,All,300\n", 2),
        ("N,a,100\nN,b,200\nN,All other,250\n", 3),
    ],
)
def test_a_sum_needs_a_name_or_more_than_chance(write, rows, types):
    assert len(load(write("t.csv", "region,type,count\n" + rows)).truth.types) == types


def test_a_sum_in_one_of_several_type_columns(write):
    rows = "F,1,1\nM,1,2\nBoth,1,3\nF,2,4\nM,2,8\nBoth,2,12\n"
    assert load(write("t.csv", "sex,age,count\n" + rows), type="sex,age").truth.reading.records == 15


def test_a_stated_epsilon_yields_to_a_column(write, cli):
    write("t.csv", COUNTS)
    assert cli("score", "t.csv", "t.csv", "--stated-epsilon", "0.5", "--json").json["runs"][0]["epsilon"] == 0.5
    own = load("t.csv", stated_epsilon=3).submission(pd.read_csv("t.csv").assign(epsilon=1))
    assert own.runs[0].epsilon == 1
    assert "stated epsilon 3 was not used" in said(own)


def test_each_run_is_rescaled_to_the_truth(write):
    loader = load(write("t.csv", "region,a,b\nN,200,100\n"), rescale=True)
    scaled = loader.submission(write("s.csv", "epsilon,region,a,b\n1,N,2,1\n2,N,250,150\n3,N,0,0\n"))
    assert np.vstack([run.counts for run in scaled.runs]).tolist() == [[200, 100], [187.5, 112.5], [0, 0]]
    assert "rescaled 3 records to the ground truth's 300 (×100)" in said(scaled)
    assert "epsilon 3: it has no records" in said(scaled)


PEOPLE = "puma,SEX,EDU\n01,1,1\n02,2,1\n03,2,2\n03,2,2\n"
LABELS = "column,code,name\npuma,1,Mill\npuma,2,Mill\npuma,3,B\nSEX,1,Male\nsex,2,Female\nEDU,1,School\nEDU,3,Degree\n"


def test_labels_name_regions_and_types(write):
    loader = load(write("t.csv", PEOPLE), region="puma", type="SEX,EDU", labels=write("labels.csv", LABELS))
    assert list(map(loader.truth.regions.title, range(3))) == ["Mill (01)", "Mill (02)", "B (03)"]
    assert loader.truth.types.names == ("SEX=Male, EDU=School", "SEX=Female, EDU=School", "SEX=Female, EDU=2")
    assert "no name for '2' in 'EDU'" in said(loader.truth)
    assert loader.submission(write("s.csv", PEOPLE + "01,1,3\n")).truth.types.names[-1] == "SEX=Male, EDU=Degree"
    assert "has no column" not in said(loader.truth)
    mistyped = write("typo.csv", LABELS + "pmua,4,Dale\n")
    assert "has no column 'pmua'" in said(load("t.csv", region="puma", type="SEX", count="none", labels=mistyped).truth)
    two_columns = write("sex.csv", "SEX;Meaning\n1;Male\n2;Female\n")
    assert load("t.csv", region="puma", type="SEX", count="none", labels=two_columns).truth.types.names == (
        "Male",
        "Female",
    )


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("column,code,name\nAGE,1,Young\n", "names no code of 'puma' and 'SEX'"),
        ("column,code,name\nSEX,1,Male\nSEX,1,Man\n", "row 3: '1' already has another name"),
        ("column,code,name\nSEX,1\n", "row 2: write a column"),
        ("", "labels.csv"),
    ],
)
def test_labels_that_cannot_be_used_are_refused(write, labels, message):
    with pytest.raises(InputError, match=message):
        load(write("t.csv", PEOPLE), region="puma", type="SEX", count="none", labels=write("labels.csv", labels))


def test_labels_outlast_regrouping(write):
    data = sw.open(write("t.csv", PEOPLE), "t.csv", region="puma", type="SEX,EDU", labels=write("labels.csv", LABELS))
    assert data.regroup(type=["SEX"]).score().truth.types.names == ("Male", "Female")


def test_a_second_header_row_names_the_types():
    types = load(CASES / "07-census-download" / "two-headers.csv").truth.types
    assert (types.labels, types.names) == (("T1_002N", "T1_003N"), ("Owner", "Renter"))


def test_a_name_column_names_the_regions_and_labels_come_first(write):
    write("t.csv", "fips,county_name,type,count\n21051,Clay,a,5\n21051,Clay,b,6\n21053,Clinton,a,7\n")
    assert load("t.csv").truth.regions.names == ("Clay", "Clinton")
    assert load("t.csv", labels=write("l.csv", "fips,name\n21051,Kent\n")).truth.regions.names == ("Kent", "Clinton")


def test_bounds_choose_among_months_as_columns(write):
    write("t.csv", "region,type,2021-01,2021-02,2021-03\nN,a,1,2,4\nN,b,8,16,32\n")
    truth = load("t.csv", since="2021-02").truth
    assert (truth.periods.labels, truth.reading.records) == (("2021-02", "2021-03"), 54)


def test_public_data_is_read_whatever_its_time_and_says_how(write, cli):
    write("t.csv", COUNTS)
    write("old.csv", HEADER + "North,2015-01,a,5\nSouth,2015-01,b,6\n")
    result = cli("privatize", "t.csv", "--since", "2021", "--public-data", "old.csv", "-o", "out.csv")
    assert result.code == 0, result.err
    assert "2 rows, 11 records" in result.err


def test_a_config_takes_these_options(write, cli):
    write("t.csv", COUNTS)
    options = 'where = ["region=North"]\nsince = 2021\nstated_epsilon = 2\nrescale = true\n'
    write("run.toml", f'truth = "t.csv"\nsubmissions = ["t.csv"]\n{options}')
    result = cli("score", "--config", "run.toml", "--json").json
    assert [side["records"] for side in result["read"]] == [60, 60]
    assert result["runs"][0]["epsilon"] == 2


def test_where_names_a_column_by_its_position(write):
    table = write("t.csv", "region,type,count\nN,a,3\nN,b,4\nS,a,5\n")
    assert load(table, where="#2=a").truth.counts.sum() == 8
