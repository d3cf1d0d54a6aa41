"""The reader's checks stop `score` and `release` alike, and let their honest neighbours through."""

import gzip
import hashlib
import os
from pathlib import Path

import pytest

from tests.publishing.town import COMMAND, records, write_town
from visualizer.checks import CheckError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading import tallying
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.tables import text_table
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.origin import Origin

COLUMNS = {"region": "area", "type": "kind", "count": "none"}


@pytest.fixture(autouse=True)
def town(write):
    write_town()
    records().to_csv("other.csv", index=False)
    Path("parts").mkdir()


@pytest.fixture(params=["score", "release"])
def run(request, cli):
    def command(data, *more):
        if request.param == "release":
            return cli("release", data, *COMMAND[2:], *more)
        return cli("score", data, "other.csv", "--region", "area", "--type", "kind", "--count", "none", *more)

    return command


def stopped(result, check):
    code, _, err = result
    assert code == 2 and f"--accept {check}" in err and not Path("out").exists(), err
    return " ".join(err.split())


def went_on(result):
    code, out, err = result
    assert code == 0, err
    return " ".join((out + err).split())


def total(data, **options):
    return Loader.read(data, DataOptions(**COLUMNS, **options)).truth.totals.sum()


def with_notes(notes, column=4):
    """The records as text. Each note is written as it is, in the row that the spreadsheet would give it."""
    rows = [line.split(",") for line in records().to_csv(index=False).splitlines()]
    for number, row in enumerate(rows, 1):
        row.insert(column, notes.get(number, "notes" if number == 1 else "seen"))
    return "".join(",".join(row) + "\n" for row in rows)


def test_a_folder_with_a_copy_is_stopped_until_that_is_accepted(run):
    for name in ("parts/a.csv", "parts/b.csv"):
        records().to_csv(name, index=False)
    said = stopped(run("parts"), "duplicate")
    assert "b.csv: it has the same rows as" in said and "a.csv" in said
    assert "passed over by --accept duplicate" in went_on(run("parts", "--accept", "duplicate"))


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("b.csv.gz", lambda name: Path(name).write_bytes(gzip.compress(Path("calls.csv").read_bytes()))),
        ("b.csv", lambda name: records().to_csv(name, index=False, lineterminator="\r\n", encoding="utf-8-sig")),
        ("b.csv", lambda name: records().sort_values("date").to_csv(name, index=False, sep=";")),
        ("b.parquet", lambda name: records().to_parquet(name)),
        ("calls.csv", lambda name: None),
    ],
)
def test_a_copy_is_known_however_it_was_saved(name, save):
    save(name)
    with pytest.raises(CheckError, match="named twice" if name == "calls.csv" else "the same rows as calls.csv"):
        total(["calls.csv", name])


def test_parts_with_equal_counts_of_other_people_are_no_copies(run):
    records().to_csv("parts/a.csv", index=False)
    records().assign(caller=lambda frame: "q" + frame.caller).to_csv("parts/b.csv", index=False)
    assert "duplicate" not in went_on(run("parts"))


def test_parts_that_differ_by_their_folders_or_count_for_nothing_are_no_copies(write):
    for year in (2020, 2021):
        write(f"parts/year={year}/a.csv", "area,kind\nMill,Theft\n")
    assert total("parts") == 2
    assert total(["calls.csv", "earlier.csv", "earlier.csv"], since="2021-01") == 1400


def test_a_stray_quote_is_stopped_until_that_is_accepted(run, write):
    write("calls.csv", with_notes({300: '"he said', 500: 'a pipe of 6"'}))
    said = stopped(run("calls.csv"), "quote")
    assert "calls.csv, row 300" in said and "200 more rows" in said
    assert "passed over by --accept quote" in went_on(run("calls.csv", "--accept", "quote"))


@pytest.mark.parametrize("column", [0, 2, 4])
@pytest.mark.parametrize(("opened", "closed"), [(2, 1401), (300, 301), (900, 1300)])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_stray_quote_is_found_wherever_it_stands(write, monkeypatch, column, opened, closed, line_end):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 4096)
    text = with_notes({opened: '"he said', closed: '"quoted"', **({299: '6" pipe'} if opened > 2 else {})}, column)
    with pytest.raises(CheckError, match=f"row {opened}: .* {closed - opened:,} more row"):
        total(write("calls.csv", text.replace("\n", line_end)))


NOTE = '"Called twice.\nRed, white, blue, green, and gold\n\n12 High St, Flat 2, Mill, Kent, UK\nSaid ""no"", left"'


def test_a_quoted_note_of_several_lines_is_read(run, write):
    write("calls.csv", with_notes(dict.fromkeys(range(2, 1400, 7), NOTE)))
    assert "quotation" not in went_on(run("calls.csv"))


@pytest.mark.parametrize("column", [0, 2, 4])
def test_every_row_counts_beside_such_notes(write, column):
    assert total(write("calls.csv", with_notes({5: NOTE, 600: '6" pipe', 900: NOTE}, column))) == 1400


def add_a_record(name="parts/a.csv"):
    with Path(name).open("a") as file:
        file.write("2021-01-15,Mill,Theft,newcomer\n")


def rewrite_with_the_same_size_and_time():
    path = Path("parts/a.csv")
    before = path.stat()
    path.write_text(path.read_text().replace("Mill", "Quay"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def while_reading(monkeypatch):
    """Has something happen once the folder's one part is counted."""
    records().to_csv("parts/a.csv", index=False)

    def arrange(change):
        def counting(table, rules):
            tally = count_table(table, rules)
            if table.name.endswith("a.csv"):
                change()
            return tally

        count_table = tallying.count_table
        monkeypatch.setattr(tallying, "count_table", counting)

    return arrange


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (add_a_record, "a.csv: it changed"),
        (rewrite_with_the_same_size_and_time, "a.csv: it changed"),
        (lambda: add_a_record("parts/b.csv"), "b.csv: it appeared"),
        (lambda: Path("parts/a.csv").unlink(), "a.csv: it was removed"),
    ],
)
def test_data_that_changes_while_it_is_read_is_stopped(run, while_reading, change, said):
    while_reading(change)
    assert said in stopped(run("parts"), "changed")


def test_a_change_can_be_accepted(run, while_reading):
    while_reading(add_a_record)
    assert "passed over by --accept changed" in went_on(run("parts", "--accept", "changed"))


def test_a_file_that_is_not_read_may_change(run, while_reading):
    while_reading(lambda: add_a_record("parts/export.log"))
    assert "--accept changed" not in went_on(run("parts"))


@pytest.mark.parametrize("changed", ["calls.csv", "other.csv"])
def test_a_score_never_gets_the_checksum_of_newer_bytes(cli, monkeypatch, changed):
    def late(data):
        if data == changed:
            add_a_record(changed)
        return checksums(data)

    checksums = Origin.of
    monkeypatch.setattr(Origin, "of", late)
    assert changed in stopped(cli("report", "calls.csv", "other.csv", "--type", "kind", "-o", "r.html"), "changed")
    assert not Path("r.html").exists()
    dataset = open_dataset("calls.csv", ["other.csv"], DataOptions(**COLUMNS, accept="changed"), Parameters())
    origins = {"calls.csv": dataset.origin, "other.csv": dataset.origins["other"]}
    assert [name for name, origin in origins.items() if not origin.checksums] == [changed]


def test_the_checksum_of_a_map_is_that_of_the_map_that_was_read():
    read = hashlib.sha256(Path("map.geojson").read_bytes()).hexdigest()
    dataset = open_dataset("calls.csv", [], DataOptions(**COLUMNS, boundaries="map.geojson"), Parameters())
    Path("map.geojson").write_text("{}")
    assert [origin.checksums for origin in dataset.option_files.values()] == [(("map.geojson", read),)]
