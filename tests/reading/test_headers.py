"""Tables with no header, a stacked one or a packed one."""

import pytest

import visualizer as sw
from tests.reading.tables import COUNTS, LONG, counts_in, rows_in, table_at
from tests.support import CASES
from visualizer.questions import Question


def saved(folder, text, name="table.csv"):
    (folder / name).write_text(text.replace(" / ", "\n"), encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        "Ash,fire,3 / Ash,flood,4 / Elm,fire,5",
        "Ash,30,7 / Elm,4,12 / Oak,5,9",
        "Ash,2019,7 / Elm,2020,12 / Oak,2021,9",
        "Ash,2019-01-05 / Elm,2019-02-07 / Oak,2019-02-09",
        "Ash,fire / Elm,fire / Ash,flood",
        "Ash,fire,<5 / Ash,flood,14 / Elm,fire,15",
        "Ash,2019 / Elm,12 / Oak,9",
        "Ash,3,4 / Elm,14,12 / Oak,5,9",
        "101,2.5 / 102,3.5 / 103,1.5",
    ],
)
def test_a_first_row_like_the_others_is_a_question(tmp_path, text):
    path = saved(tmp_path, text)
    with pytest.raises(Question, match=r"row 1 .* looks like the rows below") as raised:
        table_at(path)
    as_data, as_header = (table_at(path, **choice.options) for choice in raised.value.choices)
    rows = [row.split(",") for row in text.split(" / ")]
    assert (as_data.header[:2], rows_in(as_data)) == (["#1", "#2"], rows)
    assert (as_header.header, rows_in(as_header)) == (rows[0], rows[1:])


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("qa,2019,2020 / Ash,3,4 / Elm,5,6", "qa,2019,2020"),
        ("qa,0,1,2 / Ash,3,4,1 / Elm,5,6,1", "qa,0,1,2"),
        ("qa,1/5/20,1/6/20 / Ash,3,4 / Elm,5,6", "qa,1/5/20,1/6/20"),
        ("qa,0-4,5-9 / Ash,3,4 / Elm,5,6", "qa,0-4,5-9"),
        ("qa,qb / Ash,fire / qa,qb / Elm,fire", "qa,qb"),
        ("Made,today / qa,qb,qc / Ash,fire,3 / Elm,fire,4", "qa,qb,qc"),
        ("Made,2020-01-01 / qa,qb,qc / Ash,fire,x / Elm,fire,y", "qa,qb,qc"),
        ("Made,today /  / qa,qb / Ash,3 / Elm,4", "qa,qb"),
        (",,qx,qx / ,,qa,qb / Ash,fire,3,4 / Elm,fire,5,6", "#1,#2,qa,qb"),
        (",qa,qb / Ash,3,4 / Elm,5,6", "#1,qa,qb"),
        (",qa,qb, / 0,Ash,4, / 1,Elm,6,", ",qa,qb,"),
    ],
)
def test_headers_are_found_without_knowing_their_words(tmp_path, text, header):
    assert table_at(saved(tmp_path, text)).header == header.split(",")


def test_a_submission_may_have_the_header_that_its_ground_truth_lacks(tmp_path):
    truth, submission = saved(tmp_path, LONG.split("\n", 1)[1]), saved(tmp_path, LONG, "submission.csv")
    options = {"header_row": "none", "region": "#1", "time": "#2", "type": "#3", "count": "#4"}
    assert counts_in(truth, **options) == COUNTS
    assert sw.score(truth, submission, **options).run().total == len(COUNTS)


EUROSTAT = {"type": "kind", "region": "geo", "suppressed": "zero"}


@pytest.mark.parametrize(
    ("name", "options", "figures"),
    [
        ("17-packed-key-and-flags.tsv", EUROSTAT, (3, 3, 2, 2448)),
        ("25-no-header.tsv", {"header_row": "none", "region": "#1", "type": "#2", "count": "#3"}, (3, 1, 3, 5202)),
        ("26-stacked-header-unnamed-keys.csv", {"region": "#2", "time": "#1"}, (3, 2, 2, 2112)),
        ("29-long-rows-wrong-separator.tsv", EUROSTAT, (10, 1300, 2, 52_043_541)),
    ],
)
def test_exports_of_these_shapes(name, options, figures):
    truth = sw.score(CASES / name, CASES / name, **options).truth
    sizes = [len(axis.labels) for axis in (truth.regions, truth.periods, truth.types)]
    assert (*sizes, truth.counts.sum()) == figures


def test_rows_longer_than_the_sniffed_sample_are_split_at_their_separator(tmp_path):
    lines = ["a,b\t" + "\t".join(f"t{n}" for n in range(9000))] + [f"x,{n}" + "\t1234" * 9000 for n in range(5)]
    assert len(table_at(saved(tmp_path, " / ".join(lines))).header) == 9001
