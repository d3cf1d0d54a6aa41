"""Time as agencies write it: fiscal years, weeks, zones, notes, and the forms of statistical packages."""

import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import visualizer as sw
from tests.support import CASES
from visualizer.errors import with_flags
from visualizer.model.periods import coarsen, period_name, short_names
from visualizer.questions import Question
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.cells.time_signs import header_periods, time_evidence
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions


def table(times, title="when"):
    return f"region,{title},type\n" + "".join(f'A,"{time}",x\n' for time in times)


@pytest.fixture
def read(write):
    def read(times, title="when", **options):
        return Loader.read(write("calls.csv", table(times, title)), DataOptions(time=title, **options)).truth

    return read


def said(truth):
    return with_flags(" ".join(truth.notices))


@pytest.mark.parametrize(
    ("name", "time", "periods"),
    [
        ("10-fiscal-years-and-weeks/early.csv", "Financial Year", ("2009/10", "2010/11", "2011/12")),
        ("10-fiscal-years-and-weeks/later.csv", "Financial Year", ("2011/12", "2012/13")),
        ("10-fiscal-years-and-weeks/weeks.csv", "year_week", ("2021-W01", "2021-W02", "2021-W11")),
        ("10-fiscal-years-and-weeks/week53.csv", "year_week", ("2020-W52", "2020-W53")),
        ("12-sas-stata/sas.csv", "date", ("2023-02",)),
    ],
)
def test_the_cases(name, time, periods):
    assert Loader.read(str(CASES / name), DataOptions(time=time)).truth.periods.labels == periods


@pytest.mark.parametrize(
    ("text", "period"),
    [
        *[(text, "2023-02-17") for text in ("17FEB2023:10:15:00", "17FEB23:10:15", "17feb2023 10:15:00", "17FEB2023")],
        *[(text, "2023-02-17") for text in ("17/Feb/2023:10:15:00 +0000", "2023M02D17", "2023-W07-5")],
        *[(text, "2023-02-17") for text in ("17 février 2023", "17. Februar 2023", "17 de febrero de 2023")],
        ("17OCT23:10:15:00", "2023-10-17"),
        *[(text, "2021-03") for text in ("2021m3", "2021M03", "2021MM03", "MAR2021", "März 2021", "2021年3月")],
        *[(text, "2021-Q1") for text in ("2021q1", "2021-Q1", "2021-T1", "2021K1", "1. Quartal 2021")],
        *[(text, "2021-W05") for text in ("2021w5", "2021W05", "KW 5 2021", "Semaine 5 2021", "2021U05")],
        *[(text, "2010/11") for text in ("2010-2011", "2010/2011", "FY 2010-11", "2010–11", "2010/11*")],
        *[(text, "FY2011") for text in ("FY2011", "FY 2011", "fy11", "Fiscal Year 2011")],
        *[(text, "2010/11-Q3") for text in ("2010/11 Q3", "Q3 2010-11", "2010/11-Q3")],
        ("1999/00", "1999/00"),
        *[(text, "2019-W02") for text in ("2019-01-07/2019-01-13", "2019-01-06/2019-01-12")],
    ],
)
def test_forms(read, text, period):
    assert read(
        [text], "FY" if "/11" in period else "when", period="day" if period.count("-") == 2 else None
    ).periods.labels == (period,)


@pytest.mark.parametrize(
    ("title", "times", "periods"),
    [
        ("FY", ["2010-11", "2009-10"], ("2009/10", "2010/11")),
        ("when", ["2015-16"], ("2015/16",)),
        ("year", ["2010-11"], ("2010/11",)),
        ("month", ["2009/10", "2010/11"], ("2009-10", "2010-11")),
        ("when", ["2010/11"] * 300 + ["2010/12"], ("2010-11", "2010-12")),
        ("YearWeek", ["202105", "202053"], ("2020-W53", "2021-W05")),
        ("Meldewoche", ["2020-21"], ("2020-W21",)),
    ],
)
def test_the_whole_column_decides(read, title, times, periods):
    assert read(times, title).periods.labels == periods


def test_fiscal_years_that_could_be_months_are_a_question(read):
    times = ["2009/10", "2010/11"]
    with pytest.raises(Question) as asked:
        read(times)
    answers = [read(times, **choice.options).periods.labels for choice in asked.value.choices]
    assert answers == [("2009/10", "2010/11"), ("2009-10", "2010-11")]
    months = read(times, date_format="%Y/%m")
    assert (months.periods.labels, months.notices) == (("2009-10", "2010-11"), ())
    assert not read(["2010/11", "2010/12"]).notices


@pytest.mark.parametrize(
    ("times", "options", "problem"),
    [
        (["2011/12", "2012/13"], {"period": "month"}, "cannot be put in one month"),
        (["2011/12", "2012/13", "2013/15"], {}, "has no month"),
        (["2021-01", "2020-53"], {}, "mmwr-weeks"),
        (["2019-01-07/2019-01-20"], {}, "not one week"),
        (["2020KW01"], {}, "Dutch quarter"),
        (["2023", "2024 (Jan-Jun)"], {}, "is not a date"),
        *[([text], {}, "row 2") for text in ("31FEB2023", "17XYZ2023:10:15:00", "2021M13", "2021q5", "17 lut 2023")],
        (["2023-02-01 03:30 CST"], {"time_zone": "Europe/Paris"}, "cannot be turned into Europe/Paris"),
        (["2023-02-01"], {"time_zone": "new york"}, "Did you mean America/New_York"),
        (["2023-02-01"], {"time_zone": "Nowhere"}, "is not a time zone"),
    ],
)
def test_what_cannot_be_read_is_refused(read, times, options, problem):
    with pytest.raises(sw.InputError, match=problem):
        read(times, **options)


@pytest.mark.parametrize("times", [["wave 1", "wave 2"], ["T1", "T2"], ["In", "Out"], ["2010-2014", "2015-2019"]])
def test_labels_stay_labels(read, times):
    truth = read(times)
    assert truth.periods.labels == tuple(times)
    assert "is a period" in said(truth)


@pytest.mark.parametrize("note", [" (provisional)", " (provisional and partial)", "*", "†", "¹", " [p]", "p", " (1)"])
def test_a_note_is_dropped_and_said(read, note):
    truth = read(["2023", f"2024{note}"])
    assert truth.periods.labels == ("2023", "2024")
    assert f"read '2024{note}' as 2024." in said(truth)


def test_cdc_provisional_year():
    options = DataOptions(region="County", type="Cause", count="Deaths")
    truth = Loader.read(str(CASES / "06-wonder-export/provisional.txt"), options).truth
    assert (truth.counts.sum(), truth.periods.labels) == (197, ("2022", "2023", "2024"))


@pytest.mark.parametrize(
    ("text", "written", "in_new_york"),
    [
        ("2023/02/01 03:30:00+00", "2023-02-01", "2023-01-31"),
        ("2023-01-01T04:30:00Z", "2023-01-01", "2022-12-31"),
        ("2023-07-01T04:30:00.123Z", "2023-07-01", "2023-07-01"),
        ("2023-07-01 03:59:59 UTC", "2023-07-01", "2023-06-30"),
        ("2023-02-01T10:15:00+05:30", "2023-02-01", "2023-01-31"),
        ("2023-01-31T22:00:00-0800", "2023-01-31", "2023-02-01"),
        ("01/31/2023 10:00:00 PM -08:00", "2023-01-31", "2023-02-01"),
        ("20230201T033000Z", "2023-02-01", "2023-01-31"),
        ("2023-02-01 03:30 Europe/Paris", "2023-02-01", "2023-01-31"),
        ("2023-02-01 00:30 EST", "2023-02-01", "2023-02-01"),
        ("2023-02-01 00:30", "2023-02-01", "2023-02-01"),
        ("1675222200", "2023-02-01", "2023-01-31"),
    ],
)
def test_time_zone(read, text, written, in_new_york):
    assert read([text], period="day").periods.labels == (written,)
    assert read([text], period="day", time_zone="America/New_York").periods.labels == (in_new_york,)


def test_the_zone_is_said(read):
    assert "has times in UTC" in said(read(["2023/02/01 03:30:00+00"]))
    assert "'-05:00'" in said(read(["2023-02-01T03:30-05:00", "2023-07-01T03:30-04:00"]))
    assert not read(["2023-02-01 03:30:00", "2023-02-01 03:30 PM"]).notices
    zoned, naive = (said(read([text], time_zone="Asia/Tokyo")) for text in ("2023-02-01T03:30Z", "2023-02-01T03:30"))
    assert "by their date in Asia/Tokyo" in zoned and "no zone" not in zoned
    assert "no zone" in naive and "by their date" not in naive


@pytest.mark.parametrize("saved", [False, True])
def test_zoned_timestamps(tmp_path, saved):
    times = pd.to_datetime(["2023-02-01 03:30", "2023-07-01 04:30"], utc=True)
    source = pd.DataFrame({"region": "A", "date": times, "type": "x"})
    if saved:
        source.to_parquet(source := tmp_path / "calls.parquet")
    written = sw.open(source, source).truth
    assert written.periods.labels == ("2023-02", "2023-07")
    assert "has times in UTC" in said(written)
    assert sw.open(source, source, time_zone="America/New_York").truth.periods.labels == ("2023-01", "2023-07")


@pytest.mark.parametrize(
    ("title", "times", "more"),
    [
        ("FY", ["2009-10", "2010-11", "1999-00"], []),
        ("when", ["2010-2011"], []),
        ("when", ["FY2011 Q1", "FY2011 Q2"], []),
        ("when", ["2010/11 Q4", "2011/12 Q1"], ["--period", "year"]),
        ("year_week", ["2020-53", "2021-01"], []),
        ("week_ending", ["2021-01-09", "2021-02-06"], []),
        ("week_ending", ["2021-01-09", "2021-02-06"], ["--period", "month"]),
        ("date", ["2009-10-09", "2010-11-06"], []),
        ("date", ["2009-10-09", "2010-11-06"], ["--period", "month"]),
    ],
)
def test_privatized_files_read_back(write, cli, title, times, more):
    truth, options = write("calls.csv", table(times * 20, title)), ["--time", title, *more]
    made = cli("privatize", truth, "-o", "out.csv", "--epsilon", "1000", "--max-records", "1", *options)
    assert made.code == 0, made
    scored = cli("score", truth, "out.csv", "--fail-under", "0.99", *options)
    assert scored.code == 0, scored


def test_fiscal_quarters(write):
    name = write("calls.csv", "region,year,quarter,type\nA,2011-12,Q1,x\nA,2010-11,Q4,x\n")
    labels = Loader.read(name, DataOptions()).truth.periods.labels
    assert labels == ("2010/11-Q4", "2011/12-Q1")
    assert [coarsen(label, "year") for label in labels] == ["2010/11", "2011/12"]
    assert (period_name(labels[0]), short_names(["2010/11"])) == ("Q4 2010/11", ["2010/11"])


@pytest.mark.parametrize(
    ("values", "evidence"),
    [
        *[(values, "sure") for values in (["2021-W01", ""], ["2010/11", "2012/13"], ["2020-52"], ["01.02.2021"])],
        *[(values, "maybe") for values in (["2019", "2020"], ["202101"], ["Jan", "Feb"])],
        *[(values, "no") for values in ([], ["12", "2019"], ["21051"], ["Theft", "May"], ["0-4", "5-9"], ["39.29"])],
    ],
)
def test_time_evidence(values, evidence):
    assert time_evidence(values) == evidence


def test_header_periods():
    assert header_periods(["202101", "Jan 2021", "2021-Q1", "X2019"]) == ["2021-01", "2021-01", "2021-Q1", "2019"]
    assert header_periods(["Area", "2009/10", "2010/11"]) == [None, "2009/10", "2010/11"]
    assert header_periods(["12", "43466", "Q1", "1620", "Total"]) == [None] * 5


@pytest.mark.parametrize(
    ("since", "until", "labels"),
    [
        ("2021-02", "Mar 2021", ["2021-01-31", "2021-02-01", "2021-03", "2021-04-01"]),
        ("2021", "2021", ["2020-W53", "2021-W01", "2021-Q4", "2022"]),
        ("2021-02-01", "2021-Q1", ["2021-01", "2021-02", "2021-03", "2021-04"]),
        ("2010/11", "2012-13", ["2009/10", "2010/11", "2012/13-Q4", "2013/14"]),
    ],
)
def test_bounds_include_both_ends(since, until, labels):
    assert list(map(read_bounds(since, until).holds, labels)) == [False, True, True, False]


@pytest.mark.parametrize(
    ("since", "until", "label", "problem"),
    [
        ("soon", None, "2021", "is not a period"),
        ("2022", "2021", "2021", "is after"),
        ("2021-03", None, "2021", "only a part of 2021"),
        ("2011", None, "2010/11", "cannot be compared"),
        ("2021-05", None, "2021-W05", "cannot be compared"),
        ("2021", None, "wave 1", "not dates"),
    ],
)
def test_unclear_bounds_are_refused(since, until, label, problem):
    with pytest.raises(sw.InputError, match=problem):
        read_bounds(since, until).holds(label)


def test_serial_numbers_follow_a_1904_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.epoch = CALENDAR_MAC_1904
    for row in (["region", "date", "type"], ["A", 42004, "x"]):
        book.active.append(row)
    book.save(path := tmp_path / "calls.xlsx")
    truth = Loader.read(str(path), DataOptions(period="day")).truth
    assert truth.periods.labels == ("2019-01-01",)
    assert "42004 is 1 Jan 2019" in said(truth)


def test_fiscal_quarters_regroup_into_fiscal_years(write):
    name = write("calls.csv", table(["2010/11 Q3", "2010/11 Q4", "2011/12 Q1"]))
    truth = sw.open(name, name, time="when").regroup(period="year").truth
    assert (truth.periods.labels, truth.counts.tolist()) == (("2010/11", "2011/12"), [[2], [1]])
