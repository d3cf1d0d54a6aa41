from datetime import date, timedelta

import pytest

import visualizer as sw
from visualizer.model.weeks import ISO_WEEKS, MMWR_WEEKS, MONDAY_WEEKS, SUNDAY_WEEKS
from visualizer.questions import Question
from visualizer.reading.cells.dates import DateReader
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.periods import release_periods


def periods_of(write, times, date_format):
    name = write("calls.csv", "region,when,type\n" + "".join(f"A,{time},x\n" for time in times))
    return Loader.read(name, DataOptions(time="when", date_format=date_format)).truth.periods.labels


@pytest.mark.parametrize(
    ("date_format", "times", "periods"),
    [
        ("%Y-%W", ["2019-05", "2019-53"], ("2019-W05", "2019-W53")),
        ("%Y%U", ["201905", "201911"], ("2019-W05", "2019-W11")),
        ("%G-%V", ["2019-05", "2019-11"], ("2019-W05", "2019-W11")),
        ("%Y-%V", ["2019-05", "2019-11"], ("2019-W05", "2019-W11")),
        ("%G-%V-%u", ["2019-05-3", "2019-05-5"], ("2019-01", "2019-02")),
        ("%Y-%j", ["2019-031", "2019-032"], ("2019-01", "2019-02")),
        ("%b", ["Mar", "Apr"], ("M03", "M04")),
        ("%b-%y", ["Mar-19", "Apr-19"], ("2019-03", "2019-04")),
        ("FY%y", ["FY19", "FY20"], ("2019", "2020")),
        ("%Y.%m", ["2019.01", "2019.10"], ("2019-01", "2019-10")),
        (None, ["2019.01", "2019.10"], ("2019-01", "2019-10")),
        (None, ["01.2020", "10.2020"], ("2020-01", "2020-10")),
        (None, ["2019.00", "2020.0"], ("2019", "2020")),
    ],
)
def test_a_time_is_the_period_that_its_format_names(write, date_format, times, periods):
    assert periods_of(write, times, date_format) == periods


@pytest.mark.parametrize(
    ("date_format", "time", "problem"),
    [
        ("%d/%m", "05/03", "is not a whole date or period"),
        ("%Y-%d", "2019-05", "is not a whole date or period"),
        ("%Y-%W", "2019-54", "has no week from 0 to 53"),
        ("%Y.%m", "2019.1", "may have lost a last 0"),
    ],
)
def test_a_part_of_a_time_is_never_made_up(write, date_format, time, problem):
    with pytest.raises(sw.InputError, match=f"calls.csv, row 2, column 'when'.*{problem}"):
        periods_of(write, [time], date_format)


def days_from(first, count):
    return [first + timedelta(days=number) for number in range(count)]


def test_weeks_are_numbered_as_python_does():
    for day in days_from(date(1999, 12, 1), 29 * 366):
        assert ISO_WEEKS.holding(day) == day.isocalendar()[:2]
        assert MONDAY_WEEKS.holding(day) == (day.year, int(f"{day:%W}"))
        assert SUNDAY_WEEKS.holding(day) == (day.year, int(f"{day:%U}"))
        for weeks in (ISO_WEEKS, MMWR_WEEKS, MONDAY_WEEKS, SUNDAY_WEEKS):
            first, last = weeks.days(*weeks.holding(day))
            assert first <= day <= last and weeks.holding(first) == weeks.holding(last)


def test_mmwr_weeks_start_on_sunday_and_the_first_has_four_days_in_the_year():
    assert MMWR_WEEKS.days(2014, 53) == (date(2014, 12, 28), date(2015, 1, 3))
    assert MMWR_WEEKS.days(2020, 1) == (date(2019, 12, 29), date(2020, 1, 4))
    assert MMWR_WEEKS.days(2022, 1) == (date(2022, 1, 2), date(2022, 1, 8))


def mmwr_2019(day):
    return f"2019-{(day - date(2018, 12, 30)).days // 7 + 1:02}"


def both_sides(write, week_of, title="year_week", first=date(2019, 1, 1)):
    """Equal records, by date and by week. Each has a type of its own, so that any shift shows."""
    days = days_from(first, 40)
    return [
        write(name, f"region,{title},type\n" + "".join(f"A,{time(day)},t{day:%j}\n" for day in days))
        for name, title, time in (("dates.csv", "date", str), ("weeks.csv", title, week_of))
    ]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("date_format", "week_of"),
    [
        *[(form, lambda day: f"{day:%Y-%W}") for form in ("%Y-%W", "monday-weeks")],
        *[(form, lambda day: f"{day:%Y-%U}") for form in ("%Y-%U", "sunday-weeks")],
        ("weeks", lambda day: f"{day:%G-%V}"),
        ("mmwr-weeks", mmwr_2019),
    ],
)
def test_dates_and_their_weeks_score_one(write, date_format, week_of, step):
    files = both_sides(write, week_of)[::step]
    for since in (None, "2019-W03"):
        data = sw.open(*files, period="week", date_format=date_format, since=since)
        assert data.score().total == data.score().maximum > 0
        assert data.truth.counts.sum() == 40 or since


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("title", "week_of"), [("year_week", mmwr_2019), ("year,week", lambda day: mmwr_2019(day).replace("-", ","))]
)
def test_dates_beside_weeks_of_no_stated_kind_are_a_question(write, title, week_of, step):
    files = both_sides(write, week_of, title)
    with pytest.raises(Question, match=r"weeks\.csv: how are its weeks numbered"):
        sw.score(*files[::step], period="week")
    sw.score(files[1], files[1], period="week")
    sw.score(*both_sides(write, lambda day: f"{day:%G-W%V}")[::step], period="week")


def test_a_bound_cuts_where_the_weeks_do(write):
    _, weeks = both_sides(write, mmwr_2019)
    assert sw.open(weeks, date_format="mmwr-weeks", since="2019-02-03").truth.periods.labels == ("2019-W06",)


@pytest.mark.parametrize(
    ("times", "answers"),
    [
        (["01/02/2021"], [("2021-02",), ("2021-01",)]),
        (["01/02/03"], [("2003-02",), ("2003-01",), ("2001-02",)]),
        (["25/03/21", "01/03/21"], [("2021-03",), ("2001-03", "2025-03")]),
    ],
)
def test_dates_that_read_several_ways_are_a_question(write, times, answers):
    with pytest.raises(Question) as asked:
        periods_of(write, times, None)
    assert [periods_of(write, times, choice.options["date_format"]) for choice in asked.value.choices] == answers


def test_values_settle_short_years(write):
    assert periods_of(write, ["4/1/21", "3/25/21"], None) == ("2021-03", "2021-04")
    assert periods_of(write, ["01/02/03", "99/12/31"], None) == ("1999-12", "2001-02")


def test_titles_that_read_several_ways_are_a_question(write):
    name = write("wide.csv", "region,type,1/2/21,1/3/21\nA,x,1,2\nB,y,3,5\n")
    with pytest.raises(Question, match="%d/%m/%y"):
        sw.open(name)
    assert sw.open(name, date_format="%d/%m/%y").truth.periods.labels == ("2021-02", "2021-03")


def test_a_release_lists_the_weeks_of_its_plan(write):
    dates, _ = both_sides(write, str)
    plan = sw.plan(
        dates, period="week", grains="week", date_format="monday-weeks", epsilon=1, trials=2, workers=1, public=True
    ).plan()
    assert release_periods(plan, "2019-01-01", "2019-01-13")[0].labels == ("2019-W00", "2019-W01")


@pytest.mark.parametrize(("title", "zeros"), [("FromDate", "000"), ("FromDate", ""), ("qzv", "000")])
def test_unix_times_are_found(write, title, zeros):
    rows = "".join(f"A,{seconds}{zeros},x\n" for seconds in (1641378784, 1644793152, 1647322081))
    assert sw.open(write("calls.csv", f"region,{title},type\n{rows}")).truth.periods.labels == (
        "2022-01",
        "2022-02",
        "2022-03",
    )


@pytest.mark.parametrize(("given", "day"), [(None, "2019-01-05"), ("year-first", "2005-01-19")])
def test_a_spreadsheets_own_short_date_needs_no_question(given, day):
    assert DateReader(["date"], given, lambda: None).read(["05-Jan-19"]) == day
