import pytest

import visualizer as sw
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions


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
        ("%Y-%W", "2019-54", "has no week from 1 to 53"),
        ("%Y.%m", "2019.1", "may have lost a last 0"),
    ],
)
def test_a_part_of_a_time_is_never_made_up(write, date_format, time, problem):
    with pytest.raises(sw.InputError, match=f"calls.csv, row 2, column 'when'.*{problem}"):
        periods_of(write, [time], date_format)
