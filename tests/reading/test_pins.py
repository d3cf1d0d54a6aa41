"""Under a plan, one record does not change how the others are read."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import COMMAND, SPAN, records, write_plan, write_town
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.reading.counts.aligning import build_truth
from visualizer.reading.counts.counting import CountingRules
from visualizer.reading.loader import Loader
from visualizer.reading.options import WRITING_OPTIONS, DataOptions
from visualizer.reading.plans.file import plan_text
from visualizer.reading.plans.pins import planned_reading
from visualizer.reading.tallying import tally_of

COLUMNS = {"region": "area", "time": "date", "type": "kind", "count": "none"}
TITLE = "Calls in a simulated town\n\n"


def reading_of(loader):
    return planned_reading(loader.options, loader.layout)


@pytest.fixture(autouse=True)
def town(write):
    write_town()


def planned_counts(data, options):
    tally = tally_of(data, CountingRules(options, planned=True))
    labels = (tally.regions, tally.periods, tally.types)
    cells = zip(*np.nonzero(tally.counts[0]), strict=True)
    return {
        tuple(axis[at] for axis, at in zip(labels, cell, strict=True)): float(tally.counts[0][cell]) for cell in cells
    }


def pins_of(data, **options):
    given = reading_of(Loader.read(data, DataOptions(**COLUMNS | options))).given()
    return tuple(given.get(name) for name in WRITING_OPTIONS)


def save_european():
    frame = records().assign(date=lambda frame: pd.to_datetime(frame.date).dt.strftime("%d.%m.%Y"))
    Path("calls.csv").write_bytes((TITLE + frame.replace("Park", "Pré").to_csv(index=False, sep=";")).encode("cp1252"))


def save_plan(data):
    loader = Loader.read(data, DataOptions(**COLUMNS))
    plan = draft_plan(loader, Grouping(), mechanism="laplace", epsilon=1e6, max_records=7)
    Path("plan.toml").write_text(plan_text(replace(plan, planned_on=()), "."), encoding="utf-8")


def test_the_planner_pins_what_applies_to_each_kind_of_file():
    assert pins_of("calls.csv") == ("utf-8", "comma", 1, "iso", "point")
    save_european()
    assert pins_of("calls.csv") == ("cp1252", "semicolon", 3, "day-first", "comma")
    records().to_excel("calls.xlsx", index=False, startrow=1)
    assert pins_of("calls.xlsx") == (None, None, 2, "iso", "point")
    assert pins_of(records()) == (None, None, None, "iso", "point")


def test_a_part_in_plain_ascii_does_not_hide_the_encoding_of_another():
    records().replace("Park", "Pré").to_csv("more.csv", index=False, encoding="cp1252")
    assert pins_of(["calls.csv", "more.csv"])[0] == "cp1252"


@pytest.mark.parametrize(
    ("seen", "pin", "later", "period"),
    [
        (["13/01/2020"], "day-first", "1.2.2021 10:30", "2021-02"),
        (["01/13/2020"], "month-first", "01/02/2021", "2021-01"),
        (["2020-01-13"], "iso", "2021-02-01T10:30:00", "2021-02"),
        (["2010-01", "2010-02"], "iso", "2010-11", "2010-11"),
        (["2014-15", "2015-16"], "fiscal-years", "2010-11", "2010/11"),
        (["2020 (1)", "2020 (2)"], "%Y (%m)", "2021 (3)", "2021-03"),
        (["before", "after"], "labels", "2021-02-01", "2021-02-01"),
    ],
)
def test_later_dates_are_read_as_those_in_planning_were(write, seen, pin, later, period):
    def table(times):
        return write("t.csv", "date,area,kind\n" + "".join(f"{time},Mill,Theft\n" for time in times))

    reading = reading_of(Loader.read(table(seen), DataOptions(**COLUMNS)))
    assert reading.date_format == pin
    assert planned_counts(table([later]), reading) == {("Mill", period, "Theft"): 1}


ODD_RECORDS = [
    "2021-01-15,Pré,Theft,1".encode("cp1252"),
    "2021-01-15,Pré,Theft,1".encode(),
    "2021-01-15,Москва,Theft,1".encode("cp1251"),
    "2021-01-15,Mill,Theft,1".encode("utf-16"),
    b"13/01/2021,Mill,Theft,1",
    b"01/13/2021,Mill,Theft,1",
    b"2010-12,Mill,Theft,1",
    b"2021 (1),Mill,Theft,1",
    b"wave 2,Mill,Theft,1",
    b'2021-01-15,Mill,Theft,"1,0"',
    b"2021-01-15,Mill,Theft,1.0",
    b"2021-01-15;Mill;Theft;1;;;;;",
    b"date,area,kind,n",
    b"date,region,type,count",
    b"#date,#adm1,#kind,#n",
    b'2021-01-15,"Mill,Theft,1',
    b"Source: a simulated town.",
]
# Each is in doubt without its pin, so that an odd record would settle it: a row, its encoding, and the pins.
DOUBTFUL = [
    ("2021-01-15,Pré,Theft,1", "cp1252", {"encoding": "cp1252"}),
    ("2021-01-15,PrÃ©,Theft,1", "cp1252", {"encoding": "cp1252"}),
    ("2021-01-15,Pré,Theft,1", "utf-8", {}),
    ("01/02/2021,Mill,Theft,1", "utf-8", {"date_format": "day-first"}),
    ("01/02/2021,Mill,Theft,1", "utf-8", {}),
    ("2010-11,Mill,Theft,1", "utf-8", {"date_format": "fiscal-years", "period": "year"}),
    ("2010-11,Mill,Theft,1", "utf-8", {}),
    ("2021-01-15,Mill,Theft,1.000", "utf-8", {"decimal": "comma"}),
    ("2021-01-15,Mill,Theft,1.000", "utf-8", {}),
    ('2021-01-15,"Mill",Theft,1', "utf-8", {}),
]


@pytest.mark.parametrize(("row", "encoding", "pins"), DOUBTFUL)
def test_one_odd_record_is_refused_or_moves_only_its_own_count(write, row, encoding, pins):
    options = DataOptions(**COLUMNS | {"count": "n", "period": "month"} | pins)
    rows = [row.replace("Theft", kind).encode(encoding) for kind in ("Fire", "Flood", "Noise", "Riot")]

    def read(lines):
        try:
            return planned_counts(write("t.csv", b"\n".join([b"date,area,kind,n", *lines, b""])), options)
        except sw.InputError:
            return None

    neighbours = [read([*rows[:at], odd, *rows[at:]]) for odd in ODD_RECORDS for at in (0, 2, 4)]
    # Where the rows alone are refused, a record that makes them readable must not choose between readings.
    others = {
        frozenset(item for item in counts.items() if item[0][2] in ("Fire", "Flood", "Noise", "Riot"))
        for counts in (read(rows), *neighbours)
        if counts
    }
    assert len(others) == (0 if row.startswith("01/02") and not pins else 1)
    assert all(len(counts) in (4, 5) for counts in neighbours if counts)


def test_one_record_does_not_make_notes_of_those_below_it(write):
    options = DataOptions(region="none", time="none", type="kind", count="none")
    counts = planned_counts(write("t.csv", "kind,notes\nFire,x\nA long and odd type.,\nTheft,\nTheft,"), options)
    assert counts["all", "all", "Theft"] == 2


def test_a_plan_names_the_types_of_wide_counts_if_values_left_a_column_out(write):
    wide = "area,date,Theft,Noise,Both\nMill,2021-01,30,20,50\nQuay,2021-01,41,12,53\n"
    reading = reading_of(Loader.read(write("t.csv", wide), DataOptions(region="area")))
    assert reading.columns == ("Theft", "Noise")
    counts = planned_counts(write("t.csv", wide + "Park,2021-01,20,0,0\n"), reading)
    assert {kind for *_, kind in counts} == {"Theft", "Noise"}
    assert not reading_of(Loader.read("t.csv", DataOptions(region="area"))).columns


def test_a_plan_without_pins_is_told_each_line_that_it_needs(cli):
    save_european()
    lines = ['person = "caller"']
    for needed in (
        ['separator = "semicolon"', 'header_row = "3"'],
        ['encoding = "cp1252"'],
        ['date_format = "day-first"'],
    ):
        write_plan((lines[0], "\n".join(lines)), ('"Park"', '"Pré"'))
        code, _, err = cli(*COMMAND)
        assert code == 2 and all(line in err for line in needed), err
        lines += needed
    write_plan((lines[0], "\n".join(lines)), ('"Park"', '"Pré"'))
    assert cli(*COMMAND)[0] == 0


def test_pins_are_not_held_against_a_release_or_another_submission(cli):
    save_european()
    save_plan("calls.csv")
    assert cli(*COMMAND)[0] == 0
    counts = records().replace("Park", "Pré").assign(date=lambda frame: frame.date.str[:7])
    counts = counts.value_counts(["date", "area", "kind"]).astype(float).reset_index()
    counts.to_csv("other.csv", index=False)
    for submission in ("out/counts.csv", "other.csv", "calls.csv"):
        assert sw.score("calls.csv", submission, plan="plan.toml", **SPAN).mean == pytest.approx(1)


@pytest.mark.parametrize("form", ["frame", "calls.parquet", "calls.xlsx"])
def test_a_plan_made_on_text_releases_other_forms(form):
    save_plan("calls.csv")
    data = records().assign(date=lambda frame: pd.to_datetime(frame.date))
    if form != "frame":
        (data.to_parquet if form.endswith("parquet") else data.to_excel)(form, index=False)
    sw.release(data if form == "frame" else form, plan="plan.toml", output="out", **SPAN)
    assert pd.read_csv("out/counts.csv")["count"].sum() == (records().date < "2021-07").sum()


def test_given_options_win_over_what_the_file_suggests(write):
    name = write("t.csv", "date,area,kind\nwhen~where~what\n2021-01-15~Mill, Kent~Theft, petty\n")
    options = {"region": "where", "time": "when", "type": "what", "separator": "~", "header_row": "2"}
    assert Loader.read(name, DataOptions(**options)).truth.types.labels == ("Theft, petty",)
    with pytest.raises(sw.InputError, match="row 9 has no names"):
        Loader.read(name, DataOptions(header_row=9))
    with pytest.raises(sw.InputError, match=r"not cp1252 text.*encoding='utf-8'"):
        Loader.read(write("t.csv", "area,kind\nPré,Theft\n"), DataOptions(encoding="cp1252"))


def test_a_submission_may_be_written_otherwise_than_the_options_say():
    save_european()
    records().replace("Park", "Pré").to_csv("other.csv", index=False)
    given = {"encoding": "cp1252", "separator": ";", "header_row": 3}
    assert sw.score("calls.csv", "other.csv", **COLUMNS, **given).mean == pytest.approx(1)


@pytest.mark.parametrize("bad", [{"separator": "ab"}, {"separator": '"'}, {"header_row": 0}, {"header_row": True}])
def test_a_separator_or_header_row_that_cannot_be_is_refused(bad):
    with pytest.raises(sw.InputError, match=f"{next(iter(bad))}.* must be"):
        DataOptions(**bad)


def test_case_and_spaces_do_not_make_another_person(write):
    name = write(
        "t.csv", "date,area,kind,who\n" + "".join(f"2021-01-15,Mill,Theft,{who}\n" for who in ("p1", "P1", " p1", "p2"))
    )
    tally = tally_of(name, CountingRules(DataOptions(**COLUMNS, person="who"), planned=True))
    assert build_truth(tally, None).people.person.tolist() == [0, 0, 0, 1]
    assert tally.people.busiest == ("p1", 3, 4)
