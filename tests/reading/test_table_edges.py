"""What stands above and below a table's rows, and where a CSV's rows end."""

import csv
import io
import random

import openpyxl
import pytest

import visualizer as sw
from tests.reading.tables import COUNTS, LONG, counts_in, rows_in, table_at
from tests.support import CASES
from visualizer import limits
from visualizer.reading.tables import text_table
from visualizer.reading.tables.csv_parser import CsvParser

WONDER = {"region": "County", "time": "Year", "type": "Cause", "count": "Deaths"}
CENSUS = CASES / "07-census-download"


def saved(folder, text, kind="csv"):
    path = folder / f"table.{kind}"
    if kind == "csv":
        path.write_text(text, encoding="utf-8", newline="")
    else:
        book = openpyxl.Workbook()
        for row in csv.reader(io.StringIO(text)):
            book.active.append(row)
        book.save(path)
    return path


def test_wonders_notes_are_skipped_with_a_notice():
    path = CASES / "06-wonder-export" / "footer.txt"
    card = sw.score(path, path, **WONDER)
    assert card.truth.counts.sum() == 188
    assert f"{path}: skipped 4 rows of notes below the table, from row 10 on ('Dataset: invented')." in card.notices


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "footer",
    [
        '"---"\n' + '"A note, with a comma"\n' * 80,
        "---,,,\nCaveats,,,\n,,,\n",
        "\nFigures for the last month are provisional\n",
        'Footnotes:\n"1. Two\nlines"\n',
        "Source: invented\nCrown copyright\n",
    ],
)
def test_notes_of_any_usual_form_change_no_count(tmp_path, kind, footer):
    path = saved(tmp_path, LONG + footer, kind)
    assert counts_in(path) == COUNTS
    assert sum("notes below the table" in notice for notice in sw.score(path, path).notices) == 1


@pytest.mark.parametrize("ending", ["Old Town\n", "\nOld Town\n", "---\nBaía,2019-03,Theft,1\n"])
def test_a_row_cut_short_and_a_rule_between_rows_are_no_footer(tmp_path, ending):
    with pytest.raises(sw.InputError, match="has 1 value, and the header has 4"):
        counts_in(saved(tmp_path, LONG + ending))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_last_rows_that_are_real_are_kept(tmp_path, kind):
    table = table_at(saved(tmp_path, 'region,type\nA,"x\n---\ny"\nOld Town,\n', kind))
    assert rows_in(table) == [["A", "x\n---\ny"], ["Old Town", ""]]
    assert table.notices == []


def test_notes_are_found_wherever_a_chunk_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 320)
    for length in range(60, 160):
        path = saved(tmp_path, "a,b\n" + "1,2\n" * length + "---\none\ntwo\n")
        assert rows_in(table_at(path)) == [["1", "2"]] * length


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_census_bureaus_second_header_names_the_columns(tmp_path, kind):
    table = table_at(saved(tmp_path, (CENSUS / "two-headers.csv").read_text(), kind))
    plain = table_at(CENSUS / "one-header.csv")
    assert (table.header, table.sample, rows_in(table)) == (plain.header, plain.sample, rows_in(plain))
    assert [table.descriptions[f"T1_00{n}N"] for n in (1, 2, 3)] == ["Total", "Owner", "Renter"]
    assert "row 2 describes the columns" in table.notices[0]
    assert (plain.descriptions, plain.notices) == ({}, [])


def test_a_census_download_scores_against_one_without_labels():
    card = sw.score(CENSUS / "two-headers.csv", CENSUS / "one-header.csv")
    assert card.run().total == 2
    assert list(card.truth.types.names[-2:]) == ["Owner", "Renter"]


def test_a_row_of_hxl_tags_is_no_record(tmp_path):
    tagged = LONG.replace("count\n", "count\n#adm1+name,#date,,#affected\n", 1)
    assert counts_in(saved(tmp_path, tagged)) == COUNTS


@pytest.mark.parametrize("first", ["Alder,Suppressed,Unreliable", "Alder,help!!,x"])
def test_a_first_row_of_words_is_still_data(tmp_path, first):
    assert len(rows_in(table_at(saved(tmp_path, f"county,a,b\n{first}\nBirch,fine,2\n")))) == 2


@pytest.mark.parametrize("place", [0, 100_000, 199_999])
def test_one_inch_mark_among_notes_of_two_lines(tmp_path, place):
    rows = ['A,x,"first line\nB,y,second line"\n'] * 200_000
    rows[place] = 'A,x,6" pipe\n'
    path = saved(tmp_path, "region,type,note\n" + "".join(rows))
    assert list(counts_in(path, region="region", type="type").values()) == [{"x": 200_000}]


def test_rows_are_the_csv_modules_wherever_the_lines_are_cut():
    generator, parser = random.Random(1), CsvParser("t.csv", ",")
    for _ in range(500):
        first, second = ("".join(generator.choices('""",,\n\na', k=generator.randrange(20))) + "\n" for _ in "12")
        start, unfinished = parser.rows(first.encode(), 2)
        rest, unfinished = parser.rows(unfinished + second.encode(), 2)
        *expected, last = csv.reader(io.StringIO(first + second + "end", newline=""), skipinitialspace=True)
        assert list(map(bare, start + rest)) == list(map(bare, expected)), first + second
        assert bool(unfinished) == (last != ["end"])


def test_a_quote_may_follow_a_space(tmp_path):
    table = table_at(saved(tmp_path, 'a, b, c\n "x", "Kent, DE", ""\ny,"said, ""no""",6" pipe\n'))
    assert rows_in(table) == [["x", "Kent, DE", ""], ["y", 'said, "no"', '6" pipe']]


def bare(row):
    return "|".join(row).rstrip("|")


@pytest.mark.parametrize(
    ("row", "message"),
    [("A," + "x" * 5000, "a row is longer than the limit"), ('A,"x' + "\nB,y" * 2000, "row 2: a quotation mark")],
    ids=["long", "unclosed"],
)
def test_a_first_row_over_the_limit_is_named(tmp_path, monkeypatch, row, message):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 100)
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    with pytest.raises(sw.InputError, match=message):
        counts_in(saved(tmp_path, f"region,type\n{row}\nB,y\n"))


def test_a_long_first_row_within_the_limit_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 100)
    table = table_at(saved(tmp_path, f"region,type\nA,{'x' * 500}\nB,y\n"))
    assert table.sample == rows_in(table) == [["A", "x" * 500], ["B", "y"]]


@pytest.mark.parametrize(("last", "value"), [("7", 7), ("007", 7), (" 7", 7), ("7.5", 7.5), ("5000000000", 5e9)])
def test_a_few_very_long_rows(tmp_path, last, value):
    types = [f"Type {number}" for number in range(6000)]
    text = f"region,{','.join(types)}\nNorth,{'1,' * 5999}2\nSouth,{'3,' * 5999}{last}\n"
    counts = counts_in(saved(tmp_path, text), columns="Type*")
    assert counts["North", "all"] == dict.fromkeys(types, 1) | {"Type 5999": 2}
    assert counts["South", "all"] == dict.fromkeys(types, 3) | {"Type 5999": value}
    with pytest.raises(sw.InputError, match="row 3, column 'Type 5999': 'x7' is not a number"):
        counts_in(saved(tmp_path, text.removesuffix(f"{last}\n") + "x7\n"), columns="Type*")
