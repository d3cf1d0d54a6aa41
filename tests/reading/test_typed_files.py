"""Parquet files, DataFrames and workbooks, as their libraries write them."""

import subprocess
import sys
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import visualizer as sw
from tests.reading.tables import COUNTS, TYPES, counts_in, rows_in, table_at
from visualizer.inputs import would_read
from visualizer.reading.tables.locations import files_read

LONG = pd.DataFrame(
    [(*segment, kind, count) for segment, row in COUNTS.items() for kind, count in row.items()],
    columns=["region", "period", "type", "count"],
)
WIDE = LONG.pivot_table("count", ["region", "period"], "type", "sum", fill_value=0)[TYPES]


@pytest.fixture
def parquet(tmp_path):
    def save(frame):
        frame.to_parquet(tmp_path / "table.parquet")
        return tmp_path / "table.parquet"

    return save


@pytest.mark.parametrize("frequency", ["Y", "Q", "M", "2M", "W", "W-WED", "D", "h", "s", "ns"])
def test_periods_are_written_as_pandas_writes_them(parquet, frequency):
    periods = pd.PeriodIndex(["1969-02-11", "2019-12-31", "2025-01-01", None], freq=frequency)
    rows = rows_in(table_at(parquet(pd.DataFrame({"period": periods}))))
    assert rows == [[str(period).split()[0]] for period in periods[:3]] + [[""]]


def test_intervals_keep_their_brackets(parquet):
    ages = pd.IntervalIndex.from_breaks([0, 5, 10], closed="left")
    assert rows_in(table_at(parquet(pd.DataFrame({"age": ages})))) == [["[0, 5)"], ["[5, 10)"]]


@pytest.mark.parametrize(
    "frame",
    [
        LONG.assign(period=pd.PeriodIndex(LONG.period, freq="M")),
        LONG.assign(period=pd.PeriodIndex(LONG.period, freq="M")).set_index("period"),
        LONG.iloc[[3, 0, 6, 1, 2, 5, 4]],
        WIDE,
        WIDE.reset_index().iloc[[2, 0, 1, 3]],
        LONG.assign(count=[Decimal(count).quantize(Decimal("1E-10")) for count in LONG["count"]]),
    ],
    ids=["periods", "period index", "shuffled", "named index", "shuffled wide", "decimals"],
)
def test_a_frame_and_its_parquet_file_give_the_same_counts(parquet, frame):
    assert counts_in(parquet(frame)) == counts_in(frame) == COUNTS


def test_an_index_saved_as_a_range_is_a_column(parquet):
    frame = pd.DataFrame({"Theft": [1, 2], "Noise": [3, 4]}, index=pd.RangeIndex(2019, 2021, name="year"))
    table = table_at(parquet(frame))
    assert (table.header, rows_in(table)) == (["year", "Theft", "Noise"], [["2019", "1", "3"], ["2020", "2", "4"]])


def test_an_unnamed_index_of_names_is_the_first_column_as_in_a_csv(parquet, tmp_path):
    frame = pd.DataFrame({"Theft": [1, 2], "Noise": [3, 4]}, index=["Alder", "Birch"])
    frame.to_csv(tmp_path / "table.csv")
    assert rows_in(table_at(parquet(frame))) == rows_in(table_at(tmp_path / "table.csv"))


@pytest.mark.parametrize("name", [None, "date"])
def test_an_index_of_dates_is_read(parquet, name):
    frame = LONG.drop(columns="period").set_axis(pd.DatetimeIndex(LONG.period).rename(name))
    assert counts_in(frame) == counts_in(parquet(frame)) == COUNTS


@pytest.mark.parametrize(("frequency", "label"), [("Q-MAR", "FY2020-Q1"), ("Y-MAR", "FY2020"), ("Q", "2019-Q2")])
def test_fiscal_periods_are_not_calendar_ones(parquet, frequency, label):
    frame = LONG.iloc[:1].assign(period=pd.Period("2019-05-01", frequency))
    assert counts_in(frame) == counts_in(parquet(frame)) == {("Old Town", label): {"Theft": 3}}


@pytest.mark.parametrize(
    ("zone", "noted", "wanted", "month"),
    [("America/New_York", True, None, "01"), ("UTC", False, "America/New_York", "01"), ("UTC", False, None, "02")],
)
def test_int96_times_keep_their_zone(tmp_path, zone, noted, wanted, month):
    table = pa.table(LONG.iloc[:1].assign(period=pd.Timestamp("2019-02-01 03:00Z").tz_convert(zone)))
    pq.write_table(table, tmp_path / "t.parquet", use_deprecated_int96_timestamps=True, store_schema=noted)
    assert list(counts_in(tmp_path / "t.parquet", time_zone=wanted)) == [("Old Town", f"2019-{month}")]


def test_each_datetime_in_an_object_column_keeps_its_own_offset():
    times = [datetime.fromisoformat(text) for text in ("2019-01-31T23:30-05:00", "2019-02-01T00:30+09:00")]
    frame = LONG.iloc[:2].assign(period=pd.Series(times, dtype=object))
    assert counts_in(frame) == {("Old Town", "2019-01"): {"Theft": 3}, ("Old Town", "2019-02"): {"Noise": 2}}


def test_frames_of_polars_and_dask(tmp_path):
    import dask.dataframe as dd
    import polars as pl

    frame, parts = pl.DataFrame(LONG.to_dict("list")), dd.from_pandas(WIDE.reset_index(), npartitions=2)
    parts.to_parquet(tmp_path / "parts")
    for data in (frame, frame.cast({"type": pl.Categorical}), parts, tmp_path / "parts"):
        assert counts_in(data) == COUNTS
    assert table_at(tmp_path / "parts").header == ["region", "period", *TYPES]


def test_merged_keys_are_filled_in_but_a_merged_count_is_not(tmp_path):
    path = tmp_path / "book.xlsx"
    LONG.set_index(["region", "period", "type"]).to_excel(path)
    assert counts_in(path) == COUNTS
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("D2:D3")
    book.save(path)
    with pytest.raises(sw.InputError, match="row 3, column 'count': the cell is blank"):
        counts_in(path)


def test_a_sheet_that_is_not_there_is_an_error(tmp_path):
    truth, submission = tmp_path / "truth.xlsx", tmp_path / "submission.xlsx"
    LONG.to_excel(truth, sheet_name="Calls")
    LONG.to_excel(submission)
    with pytest.raises(sw.InputError, match=r"no sheet is called 'Cals'.*'Calls'"):
        counts_in(truth, sheet="Cals")
    [notice] = [text for text in sw.score(truth, submission, sheet="calls").notices if "read the sheet" in text]
    assert notice.startswith(f"{submission}: read the sheet 'Sheet1'")


def test_a_zone_regroups_zoned_times_and_weekly_periods_are_weeks(parquet):
    zoned = LONG.iloc[:1].assign(period=pd.Timestamp("2019-01-31 23:50", tz="America/New_York"))
    for data in (zoned, parquet(zoned)):
        assert counts_in(data) == {("Old Town", "2019-01"): {"Theft": 3}}
        assert counts_in(data, time_zone="UTC") == {("Old Town", "2019-02"): {"Theft": 3}}
    weekly = zoned.assign(period=pd.Period("2019-01-09", "W"))
    assert counts_in(parquet(weekly)) == counts_in(weekly) == {("Old Town", "2019-W02"): {"Theft": 3}}


def test_decimal_labels_have_no_exponent(parquet):
    frame = pd.DataFrame({"type": [Decimal("0E-10"), Decimal("100.0000000000"), Decimal("1E-9")]})
    for data in (frame, parquet(frame)):
        assert set(sw.score(data, data, type="type").truth.types.labels) == {"0", "100", "0.000000001"}


def test_float_labels_have_no_made_up_digits(parquet):
    frame = pd.DataFrame({"code": [24510010100.0, 1e15, 2.0**60, 0.5, None]})
    labels = [label for (label,) in rows_in(table_at(parquet(frame)))]
    assert labels == ["24510010100", "1000000000000000", "1.152921504606847e+18", "0.5", ""]


def test_zoned_times_keep_their_offset(parquet):
    times = pd.to_datetime(["2019-02-01 04:50Z", "2019-07-01 12:00Z", None]).tz_convert("America/New_York")
    path = parquet(pd.DataFrame({"date": times}))
    assert rows_in(table_at(path)) == [["2019-01-31T00:00:00-05:00"], ["2019-07-01T00:00:00-04:00"], [""]]
    assert rows_in(table_at(path, time_zone="UTC"))[0] == ["2019-01-31T23:45:00-05:00"]


def test_scoring_parquet_does_not_load_pandas(parquet):
    frame = LONG.assign(share=0.5, at=pd.Timestamp(0, tz="UTC"))
    script = """import sys, visualizer as sw
truth = sw.score(*sys.argv[1:], count='count', time='period').truth
print(truth.counts.sum(), *truth.periods.labels, 'pandas' in sys.modules)"""
    path = parquet(frame)
    printed = subprocess.check_output([sys.executable, "-c", script, path, path], text=True)
    assert printed.split() == ["12", "2019-01", "2019-02", "False"]


def test_partition_columns_come_with_a_folder_a_pattern_or_a_list(tmp_path):
    hive = tmp_path / "run=1" / "hive"
    pq.write_to_dataset(pa.Table.from_pandas(LONG), hive, partition_cols=["region", "period"])
    for data in (hive, hive / "*" / "*" / "*.parquet", hive / "region=*", sorted(hive.rglob("*.parquet"))):
        assert counts_in(data) == COUNTS


def test_the_files_that_a_location_reads(tmp_path):
    calls = tmp_path.resolve() / "calls"
    calls.mkdir()
    (calls / "jan.csv").touch()
    (tmp_path / "link").symlink_to(calls)
    for location in (calls, tmp_path / "link", tmp_path / "l*" / "*.csv", tmp_path / "call?"):
        assert files_read(location) == [calls / "jan.csv"]
        assert would_read(location, calls / "feb.csv")
        assert would_read(location, tmp_path / "link" / "feb.csv")
        for other in (calls / "report.html", calls / ".feb.csv", tmp_path / "feb.csv"):
            assert not would_read(location, other)
    assert would_read(tmp_path / "*" / "*.csv", tmp_path / "new" / "feb.csv")
    assert files_read(calls / "jan.csv" / "member.csv") == [calls / "jan.csv"]


def workbook(folder, rows, *, epoch=None, replacing=(b"", b"")):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for row in rows:
        book.active.append(row)
    book.save(folder / "first.xlsx")
    with zipfile.ZipFile(folder / "first.xlsx") as first, zipfile.ZipFile(folder / "book.xlsx", "w") as second:
        for member in first.namelist():
            second.writestr(
                member, first.read(member).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>").replace(*replacing)
            )
    return folder / "book.xlsx"


FORMULA = [["region", "type"], ["A", "x"], ["A", "=B2"]]


@pytest.mark.parametrize("value", [b"<v/>", b"<v></v>", b""])
def test_a_formula_with_no_saved_value_is_refused(tmp_path, value):
    with pytest.raises(sw.InputError, match="cell B3: the formula '=B2' has no saved value"):
        counts_in(workbook(tmp_path, FORMULA, replacing=(b"<v/>", value)))


@pytest.mark.parametrize(("value", "counts"), [(b"x", {"x": 2}), (b"", {"x": 1, "(blank)": 1})])
def test_a_formulas_saved_text_is_read_even_if_empty(tmp_path, value, counts):
    path = workbook(tmp_path, FORMULA, replacing=(b"><f>B2</f><v/>", b' t="str"><f>B2</f><v>%s</v>' % value))
    assert list(counts_in(path).values()) == [counts]


def test_formulas_in_an_unused_column_get_a_notice(tmp_path):
    path = workbook(tmp_path, [["region", "type", "check"], ["A", "x", "=B2"]])
    assert f"{path}: column C has formulas with no saved value." in sw.score(path, path, type="type").notices


@pytest.mark.parametrize("value", [0, 7])
def test_formulas_saved_as_zero_before_any_calculation_get_a_notice(tmp_path, value):
    table = table_at(workbook(tmp_path, FORMULA, replacing=(b"<v/>", b"<v>%d</v>" % value)))
    assert any("saved as 0" in notice for notice in table.notices) == (value == 0)


@pytest.mark.parametrize(("epoch", "serial"), [(None, 43480), (CALENDAR_MAC_1904, 42018)])
def test_dates_count_from_the_workbooks_own_day_zero(tmp_path, epoch, serial):
    path = workbook(
        tmp_path, [["region", "date", "type"], ["A", serial, "x"], ["A", date(2019, 1, 15), "x"]], epoch=epoch
    )
    assert counts_in(path, period="day") == {("A", "2019-01-15"): {"x": 2}}
