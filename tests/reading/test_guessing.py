"""Which column is what: the right value where the evidence is clear, and else a refusal whose advice works."""

import pytest

import visualizer as sw
from tests.reading.tables import counts_in
from tests.support import CASES
from visualizer.errors import InputError
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions


def case(number, name):
    return next(CASES.glob(f"{number:02}-*")) / name


def read(path, **options):
    return Loader.read(path, DataOptions(**options))


def advice(error):
    """The first answer to a question."""
    return dict(error.value.choices[0].options)


@pytest.fixture
def write(tmp_path):
    def written(*lines, name="data.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    ("number", "options", "records", "periods"),
    [
        (1, {}, 2000, ("2021-03",)),
        (2, {"type": "Group"}, 816, ("2021-01", "2021-02", "2021-03")),
        (2, {"type": "Group", "period": "quarter"}, 816, ("2021-Q1",)),
        (2, {"type": "Group", "time": "none"}, 816, ("all",)),
        (3, {"type": "Gruppe"}, 284, ("2021-W01", "2021-W02")),
        (3, {}, 284, ("2021-W01", "2021-W02")),
    ],
)
def test_tables_of_counts_are_not_read_as_records(number, options, records, periods):
    loader = read(case(number, "truth.csv"), **options)
    assert (loader.truth.counts.sum(), loader.truth.periods.labels) == (records, periods)
    assert loader.submission(case(number, "zeros.csv")).runs[0].counts.sum() == 0
    noisy = sw.privatize(case(number, "truth.csv"), epsilon=1, max_records=1, seed=1, **options)
    assert (
        loader.submission(noisy).runs[0].counts.tolist() == noisy[list(loader.truth.types.labels)].to_numpy().tolist()
    )


def test_years_under_the_title_time():
    with pytest.raises(InputError, match="suppressed"):
        read(case(3, "euro.csv"), type="Group")
    truth = read(case(3, "euro.csv"), type="Group", suppressed="zero").truth
    assert (truth.periods.labels, truth.regions.labels) == (("2020", "2021"), ("Aland", "Bland"))


def test_months_as_columns_on_either_side(write):
    months = write("region,year,type,Jan,Feb,Total", "N,2021,a,1,2,3", "N,2021,b,3,4,7", name="months.csv")
    long = write("region,period,type,n", "N,2021-01,a,1", "N,2021-02,a,2", "N,2021-01,b,3", "N,2021-02,b,4")
    assert counts_in(months) == counts_in(long)
    for truth, submission in ((months, long), (long, months)):
        assert read(truth).submission(submission).runs[0].counts.tolist() == [[1, 3], [2, 4]]
    assert read(months, since="2021-02").truth.counts.tolist() == [[2, 4]]


def test_a_column_beside_the_months_is_not_dropped(write):
    path = write("region,type,2021-01,2021-02,Mrach", "N,a,1,2,50", "N,b,3,4,60")
    with pytest.raises(InputError, match="'Mrach' may hold counts") as error:
        read(path)
    assert read(path, **advice(error)).truth.counts.tolist() == [[1, 3], [2, 4]]


@pytest.mark.parametrize("side", ["truth.csv", "sub.csv"])
def test_a_count_under_another_name_is_refused_with_advice_that_works(side):
    truth, submission = case(4, "truth.csv"), case(4, "sub.csv")
    options = {"count": "visits"} if side == "sub.csv" else {"submission_count": "len"}
    with pytest.raises(InputError, match=f"{side}.*may hold counts") as error:
        sw.score(truth, submission, **options)
    assert sw.score(truth, submission, **options, **advice(error)).total == pytest.approx(2)


def test_the_guard_stays_on_whatever_else_was_said(write):
    rows = ["N,a,9", "N,b,0", "S,a,4", "S,b,2"]
    counts, records = write("region,type,x 1's", *rows), write("region,type", "N,a", "S,b", name="records.csv")
    with pytest.raises(InputError, match="may hold counts"):
        read(counts, count="visits")
    with pytest.raises(InputError, match="may hold counts") as error:
        read(records, count="none").submission(counts)
    assert read(records, count="none", **advice(error)).submission(counts).runs[0].counts.sum() == 15
    assert read(records, submission_count="none").submission(counts).runs[0].counts.sum() == 4


@pytest.mark.parametrize("detail", ["latitude", "beat_code"])
def test_records_with_a_detail_open_quietly(write, detail):
    truth = read(write(f"region,type,{detail}", "N,a,23", "N,b,7", "S,a,15", "S,b,9")).truth
    assert (truth.counts.sum(), truth.notices) == (4, ())


@pytest.mark.parametrize("title", ["Rate per 1000", "Arrests this month", "age"])
def test_a_few_rows_with_a_number_may_be_counts_or_records(write, title):
    path = write(f"region,type,{title}", "N,a,23", "N,b,7", "S,a,15", "S,b,9")
    with pytest.raises(InputError, match=title):
        read(path)
    assert read(path, count="none").truth.counts.sum() == 4


def test_records_with_addresses_are_records_though_no_two_are_alike(write):
    rows = [f"R{n % 7},2021-{n % 12 + 1:02}-{n % 28 + 1:02},t{n % 5},{n} Elm Street,{n % 3}" for n in range(60)]
    assert read(write("region,date,type,address,units", *rows)).truth.counts.sum() == 60


def test_records_that_repeat_leave_their_numbers_unused(write):
    truth = read(write("region,type,units", *["N,a,2"] * 5, "N,b,1", "S,a,3", "S,a,1")).truth
    assert truth.counts.sum() == 8
    assert [column.role for column in truth.reading.roles] == ["region", "type", "unused"]


@pytest.mark.parametrize("name", ["truth.csv", "east.csv"])
def test_coordinates_are_not_counts(name):
    assert read(case(9, name)).truth.counts.sum() == 8
    assert read(case(9, name), type="setting").truth.counts.sum() == 8


def test_wide_counts_leave_out_what_is_no_count(write):
    path = write("region,fips,lat,lon,Crime rate,x,Rate fraud", "N,101,1.5,2.5,0.4,1,2", "S,102,1.7,2.6,0.3,3,4")
    with pytest.raises(InputError, match=r"'Crime rate' .* is unlike") as error:
        read(path)
    assert read(path, **advice(error)).truth.types.labels == ("x", "Rate fraud")


def test_numbers_that_may_be_years_are_not_dropped(write):
    path = write("region,Aar,type,count", "N,2020,a,1", "N,2021,a,2", "N,2020,b,3", "N,2021,b,4")
    assert read(path).truth.counts.tolist() == [[1, 3], [2, 4]]
    assert read(path, time="none").truth.counts.tolist() == [[3, 7]]


def test_the_choice_between_date_columns_is_told():
    assert any("'START_DATE', not 'REPORT_DAT'" in text for text in read(case(11, "truth.csv")).truth.notices)
    assert not any("START_DATE" in text for text in read(case(11, "truth.csv"), time="REPORT_DAT").truth.notices)


@pytest.mark.parametrize("name", ["one-header.csv", "two-headers.csv"])
def test_a_total_and_a_name_are_not_types(name):
    loader = read(case(7, name))
    assert (loader.truth.counts.sum(), loader.truth.types.labels) == (150, ("T1_002N", "T1_003N"))
    assert loader.truth.regions.names == ("Tract 1", "Tract 2")
    assert loader.submission(case(7, name)).runs[0].counts.sum() == 150
    assert read(case(7, name), columns="T1*").truth.counts.sum() == 300


def test_subtotals_are_not_types(write):
    path = write("region,A,B,C,D,E,F,G", "N,100,30,10,20,70,45,25", "S,61,21,20,1,40,7,33")
    assert read(path).truth.types.labels == ("C", "D", "F", "G")


def test_names_come_from_a_column_only_if_it_pairs_with_the_codes(write):
    rows = ["1,Alder,a,1", "1,Alder,b,2", "2,Birch,a,3", "2,Birch,b,4"]
    assert read(write("fips,Ort,type,n", *rows)).truth.regions.names == ("Alder", "Birch")
    mixed = write("fips,Ort,type,n", *rows, "2,Cedar,c,4")
    assert read(mixed).truth.regions.names == ("1", "2")
    assert read(mixed, region_name="Ort").truth.regions.names == ("Alder", "Birch")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wide.csv", {"suffixes": "_sf,_dp", "columns": "o*,renter"}),
        ("wide.csv", {"suffixes": "_sf,_dp"}),
        ("long.csv", {"count": "sf", "submission_count": "dp", "where": "variable!=total"}),
    ],
)
def test_both_sides_in_one_file(name, options):
    result = sw.score(case(15, name), case(15, name), **options)
    assert result.total == pytest.approx(2.127636, abs=1e-6)
    assert result.truth.regions.names[0] == "Alder County"


@pytest.mark.parametrize("options", [{"suffixes": "_sf,_no"}, {"suffixes": "_sf,_dp", "columns": "owner,rentr"}])
def test_an_ending_or_a_pattern_that_fits_nothing_is_refused(options):
    with pytest.raises(InputError, match="no column"):
        sw.score(case(15, "wide.csv"), case(15, "wide.csv"), **options)


@pytest.mark.parametrize(("everyone", "types"), [("50.3", ("Men", "Women")), ("50.4", ("Everyone", "Men", "Women"))])
def test_a_column_that_sums_weighted_counts_is_no_type(write, everyone, types):
    path = write("region,Everyone,Men,Women", f"North,{everyone},20.1,30.2", "South,0.3,0.1,0.2", "West,12.6,5.7,6.9")
    assert read(path).truth.types.labels == types


@pytest.mark.parametrize(
    ("number", "options", "answer", "shape", "records"),
    [
        (16, {}, None, (10, 2, 5), 3797),
        (17, {"type": "kind", "region": "geo", "suppressed": "zero"}, None, (3, 3, 2), 2448),
        (19, {}, None, (4, 2, 3), 1180),
        (20, {}, {"columns": "furto,incendio"}, (3, 4, 2), 29),
        (23, {}, None, (3, 2, 2), 2540),
        (25, {"header_row": "none"}, None, (3, 1, 3), 5202),
        (26, {"header_row": 7}, None, (3, 2, 2), 2112),
        (27, {}, None, (2, 3, 2), 24),
        (29, {"type": "kind", "region": "geo"}, None, (10, 1300, 2), 52_043_541),
        (30, {}, {"time": "file name"}, (2, 2, 2), 3255),
    ],
)
def test_exports_are_read_or_the_first_answer_reads_them(number, options, answer, shape, records):
    path = next(CASES.glob(f"{number}-*"))
    if answer:
        with pytest.raises(InputError) as error:
            read(path, **options)
        assert advice(error) == answer
    loader = read(path, **options, **(answer or {}))
    truth = loader.truth
    assert (len(truth.regions), len(truth.periods), len(truth.types), truth.counts.sum()) == (*shape, records)
    assert loader.submission(path).runs[0].counts.sum() == records


def test_every_column_has_a_role():
    def roles(number):
        return [(one.role, one.of) for one in read(next(CASES.glob(f"{number}-*"))).layout.roles]

    assert roles(19)[:4] == [("region", ""), ("code", "sted"), ("time", ""), ("count", "")]
    assert [role for role, _ in roles(23)] == ["constant", "constant", "type", "constant", "region", "time", "count"]


def test_a_column_with_most_of_the_records_is_named_with_its_share():
    path = next(CASES.glob("20-*"))
    assert "53% of the records in 'ETAPA'" in read(path, columns="furto,incendio,ETAPA").truth.reading.sentence
    assert "%" not in read(next(CASES.glob("19-*"))).truth.reading.sentence


@pytest.mark.parametrize("titles", ["P1_001N,P1_002N,P1_003N,P2_001N,P2_002N,P2_003N", "A,B,C,D,E,F"])
def test_overlapping_tables_are_not_added_up(write, titles):
    path = write(f"region,{titles}", "N,100,60,40,100,25,75", "S,50,10,40,50,21,29")
    with pytest.raises(InputError, match="several tables") as error:
        read(path)
    assert read(path, **advice(error)).truth.counts.sum() == 150


def test_a_constant_column_is_not_the_region_while_another_could_be(write):
    rows = [f"X,{place},{kind},{n}" for n, (place, kind) in enumerate(zip("AABBCC", "ababab", strict=True))]
    assert read(write("area,county,type,n", *rows)).truth.regions.labels == ("A", "B", "C")
    with pytest.raises(InputError, match="'state' is the same in every row") as error:
        read(write("state,Ort,type,n", *rows))
    assert advice(error) == {"region": "Ort"}


def test_a_table_with_no_type_column_has_one_type(write):
    assert read(write("region,count", "N,3", "S,4")).truth.counts.tolist() == [[3], [4]]
    assert read(write("region,date", "N,2021-01-02", "N,2021-01-02", "S,2021-01-03")).truth.counts.tolist() == [
        [2],
        [1],
    ]


def test_columns_are_named_by_position(write):
    path = write("a,b,c", "N,x,3", "S,x,4", "S,y,5")
    assert read(path, region="#1", type="#2", count="#3").truth.counts.tolist() == [[3, 0], [4, 5]]


def test_short_dates_that_read_two_ways_are_asked_about(write):
    path = write("region,type,1/2/21,1/3/21", "N,a,1,2", "N,b,3,4")
    with pytest.raises(InputError, match="which days") as error:
        read(path)
    assert read(path, **advice(error)).truth.periods.labels == ("2021-01",)


@pytest.mark.parametrize(("titles", "months"), [("Vuosi,Kk", "jan feb mar"), ("Vuosi,month", "1 2 3")])
def test_a_year_and_a_month_are_found_under_unknown_titles(write, titles, months):
    rows = [f"{place},{year},{month},a,7" for place in "NS" for year in (2020, 2021) for month in months.split()]
    path = write(f"region,{titles},type,count", *rows)
    assert read(path).truth.periods.labels == tuple(f"{year}-0{month}" for year in (2020, 2021) for month in "123")
    assert read(path).submission(sw.privatize(path, epsilon=1, max_records=1, seed=0)).runs[0].counts.shape == (12, 1)
