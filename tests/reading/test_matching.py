"""Which rows and labels meet which, and what makes a period and a record type."""

import json

import pandas as pd
import pytest

import visualizer as sw
from tests.reading.tables import COUNTS, LONG, RECORDS, WIDE, counts_in
from tests.support import SUBMISSION, TRUTH


def test_known_answers_through_files(write):
    def segment(true, private):
        names = [write(f"{at}.csv", f"region,a,b\nX,{row}\n") for at, row in enumerate((true, private))]
        return sw.score(*names).to_frame().iloc[0]

    assert segment("1,7", "2,14").score == pytest.approx(1, abs=1e-6)
    moved = segment("600,400", "300,700")
    assert (moved.jsd, moved.bp) == (pytest.approx(0.2582, abs=5e-5), 0)


def test_shuffled_rows_and_columns_score_the_same(write):
    clean = sw.score(write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)).total
    shuffled = pd.read_csv("noisy.csv").sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
    assert clean < 4
    assert sw.score("truth.csv", shuffled).total == pytest.approx(clean)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WIDE.splitlines()[0], "a header and no rows"),
        (WIDE.replace(",3,2,", ",3,,"), "row 2, column 'Noise': the cell is blank"),
        (WIDE.replace(",3,2,", ",3,inf,"), "row 2, column 'Noise': 'inf'"),
        (WIDE.replace("Noise", "Theft"), "names 'Theft' twice"),
        (WIDE + WIDE.splitlines()[1], "'Old Town'.*rows 2 and 6"),
        (LONG + LONG.splitlines()[1], "type 'Theft' in rows 2 and 9"),
        ("\n".join(line.rpartition(",")[0] for line in WIDE.splitlines()), "missing: 'Café fire'"),
        (WIDE + "Elsewhere,2019,1,1,1,1", "lacks.*'Elsewhere'"),
        (WIDE.replace("Baía,2019,1", '"Baía,2019,1'), "row 4: a quotation mark"),
    ],
)
def test_a_fault_is_named_with_its_place(write, text, words):
    with pytest.raises(sw.InputError, match=rf"^bad\.csv.*{words}"):
        sw.score(write("truth.csv", WIDE), write("bad.csv", text))


def test_negatives_are_clipped_only_when_asked(write):
    name = write("data.csv", WIDE.replace(",3,2,0", ",3,2,-4"))
    with pytest.raises(sw.InputError, match="clip_negatives=True"):
        counts_in(name)
    assert counts_in(name, clip_negatives=True) == COUNTS


@pytest.mark.parametrize("label", ["NA", "None", "null", "nan"])
def test_a_region_that_looks_like_a_missing_value(write, label):
    assert counts_in(write("data.csv", RECORDS.replace("Baía", label)))[label, "2019-01"] == {"Noise": 1}


def test_names_win_for_a_whole_column_or_not_at_all(write):
    schema = {
        "neighborhood": [{"code": 0, "name": "A"}],
        "incident_type": [{"code": 0, "name": "30"}, {"code": 30, "name": "Theft"}],
        "periods": [{"year": 2019, "month": 1}],
    }
    codebook = write("codes.json", json.dumps({"schema": schema}))
    coded = write("coded.csv", "region,year,month,0,30\n0,2019,1,90,10\n")
    named = write("named.csv", "region,year,month,Theft,30\n0,2019,1,10,90\n")
    assert sw.score(coded, named, codebook=codebook).run().run.counts.tolist() == [[90, 10]]


def test_a_submission_cannot_add_segments(write):
    card = sw.score(write("truth.csv", RECORDS), write("noisy.csv", RECORDS + "Baía,2002-05-14,Theft\n"))
    assert (card.total, card.maximum) == (4, 4)
    assert any("1 record outside" in notice and "2002-05" in notice for notice in card.notices)


def test_spelling_is_forgiven_with_a_notice_and_real_differences_are_not(write):
    truth = write("truth.csv", "region,type,count\n007,A+,5\n007,A-,15\nSt. Mary's,A+,1\n213,A+,2\n")
    card = sw.score(truth, write("noisy.csv", "region,type,count\n7,a-,15\n7,a+,5\nST MARYS,a+,1\n213.0,a+,2\n"))
    assert card.total == 3
    assert any("'7' as '007'" in notice for notice in card.notices)


def test_records_with_blanks(write):
    name = write("data.csv", RECORDS + ",2019-01-14,Theft\nBaía,,Theft\nBaía,2019-01-14,\n")
    assert counts_in(name) == COUNTS | {("Baía", "2019-01"): {"Noise": 1, "(blank)": 1}}
    assert [notice.partition("left out ")[2] for notice in sw.score(name, name).notices] == [
        "1 record with no region.",
        "1 record with no date.",
    ]


@pytest.mark.parametrize(
    ("period", "labels"),
    [
        ("day", ["2019-12-29", "2019-12-30", "2020-01-01"]),
        ("week", ["2019-W52", "2020-W01"]),
        ("month", ["2019-12", "2020-01"]),
        ("quarter", ["2019-Q4", "2020-Q1"]),
        ("year", ["2019", "2020"]),
    ],
)
def test_periods(write, period, labels):
    name = write("data.csv", "region,date,type\nA,2019-12-29,x\nA,2019-12-30,x\nA,2020-01-01,x\n")
    assert [label for _, label in counts_in(name, period=period)] == labels


PEOPLE = "region,date,sex,age\nA,2019-01-20,F,4\nA,2019-01-20,F,5\nA,2019-02-20,M,70\nB,2019-01-20,F,9.5\n"


@pytest.mark.parametrize(
    ("options", "segment", "expected"),
    [
        ({"type": "age", "bin": "age=5"}, ("A", "2019-01"), {"[0, 5)": 1, "[5, 10)": 1}),
        ({"type": "age", "bin": {"age": [0, 18, 65]}}, ("A", "2019-02"), {"65 and over": 1}),
        ({"type": "sex,age", "bin": "age=10"}, ("A", "2019-01"), {"sex=F, age=[0, 10)": 2}),
        ({"type": "date"}, ("A", "all"), {"2019-01": 2, "2019-02": 1}),
        ({"type": "region"}, ("all", "2019-01"), {"A": 2, "B": 1}),
        ({"type": "region,date"}, ("all", "all"), {"A, 2019-01": 2, "A, 2019-02": 1, "B, 2019-01": 1}),
    ],
)
def test_record_types(write, options, segment, expected):
    assert counts_in(write("data.csv", PEOPLE), **options)[segment] == expected


def test_parts_of_one_table(write):
    frame = pd.read_csv(write("whole.csv", RECORDS))
    frame.to_parquet("folder", partition_cols=["region"])
    frame[:5].to_csv("part-1.csv", index=False)
    frame[5:].to_csv("part-2.csv", index=False)
    for data in ("folder", "part-*.csv", ["part-1.csv", "part-2.csv"], frame):
        assert counts_in(data) == COUNTS


def test_the_same_counts_in_two_parts_are_refused(write):
    with pytest.raises(sw.InputError, match="the same rows as"):
        counts_in([write("a.csv", LONG), write("b.csv", LONG)])
    with pytest.raises(sw.InputError, match="another file also has counts"):
        counts_in(["a.csv", write("b.csv", "\n".join(LONG.splitlines()[:2]))])
