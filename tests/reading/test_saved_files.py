"""A file as people and spreadsheets really save it gives the clean file's counts."""

import gzip
import io
import json
import re
import zipfile
from datetime import date

import pandas as pd
import pytest

import visualizer as sw
from tests.reading.tables import COUNTS, LONG, RECORDS, SHAPES, WIDE, counts_in
from visualizer.reading.tables import text_table


def each_line(change):
    return lambda text: "".join(change(number, line) + "\n" for number, line in enumerate(text.splitlines()))


def zipped(text):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("export/data.csv", text)
        archive.writestr("__MACOSX/export/._data.csv", "junk")
        archive.writestr("readme.pdf", "%PDF")
    return stream.getvalue()


def saved_by(method):
    def save(text):
        stream = io.BytesIO()
        getattr(pd.read_csv(io.StringIO(text)), method)(stream)
        return stream.getvalue()

    return save


SAVES = {
    "clean": lambda text: text,
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";"),
    "pipes": lambda text: text.replace(",", "|"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": each_line(lambda _, line: '"' + line.replace(",", '","') + '"'),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "title": lambda text: "Calls for service, 2019\n\n" + text,
    "footnote": lambda text: text + "\nSource: the city\n",
    "empty rows": each_line(lambda _, line: f"{line}\n\n{',' * line.count(',')}"),
    "trailing separator": each_line(lambda _, line: line + ","),
    "index column": each_line(lambda number, line: f"{number or ''},{line}"),
    "header case": lambda text: re.sub("region|year|month|period|date|type|count", lambda m: m[0].upper(), text),
    "rows reversed": lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
    "columns reversed": each_line(lambda _, line: ",".join(line.split(",")[::-1])),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": zipped,
    "parquet": saved_by("to_parquet"),
    "xlsx": saved_by("to_excel"),
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_way_of_saving(write, shape, save):
    assert counts_in(write("data.csv", SAVES[save](SHAPES[shape]))) == COUNTS


@pytest.mark.parametrize("save", ["clean", "crlf", "cr", "quotes", "empty rows", "utf-16"])
def test_rows_that_span_chunks(write, monkeypatch, save):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 97)
    assert counts_in(write("data.csv", SAVES[save](RECORDS))) == COUNTS


@pytest.mark.parametrize("truth", SHAPES)
@pytest.mark.parametrize("submission", SHAPES)
def test_any_shape_meets_any_other(write, truth, submission):
    assert sw.score(write("a.csv", SHAPES[truth]), write("b.csv", SHAPES[submission])).total == 4


def redated(spelling):
    return re.sub(r"\d{4}-\d\d-\d\d", lambda match: spelling(date.fromisoformat(match[0])), RECORDS)


@pytest.mark.parametrize(
    "form",
    [
        *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%d-%b-%Y", "%d%b%y", '"%B %d, %Y"'),
        *("%Y-%m-%dT23:59:59-05:00", "%m/%d/%Y 11:59:00 PM", "%a %d %b %Y"),
    ],
)
def test_spellings_of_dates(write, form):
    assert counts_in(write("data.csv", redated(lambda day: day.strftime(form)))) == COUNTS


def test_a_spreadsheets_short_dates(write):
    assert counts_in(write("data.csv", redated(lambda day: day.strftime("%d-%b-%y")))) == COUNTS


def test_spreadsheet_serial_dates(write):
    assert counts_in(write("data.csv", redated(lambda day: str((day - date(1899, 12, 30)).days)))) == COUNTS


def test_dates_that_go_either_way_are_never_guessed(write):
    name = write("data.csv", "region,date,type\nA,01/02/2019,x\nA,03/02/2019,y\n")
    with pytest.raises(sw.InputError, match=r"(?s)row 2, column 'date'.*'day-first'.*'month-first'"):
        counts_in(name)
    assert counts_in(name, date_format="%d/%m/%Y") == {("A", "2019-02"): {"x": 1, "y": 1}}


@pytest.mark.parametrize(
    ("separator", "cell"),
    [(",", '"1,234.5"'), (";", "1234,5"), (";", "1.234,5"), (";", "1 234,5"), (",", "1.2345E+03"), (";", "1'234.5")],
)
def test_spellings_of_numbers(write, separator, cell):
    text = "region,type,count\nA,x,CELL\nA,y,2\n".replace(",", separator).replace("CELL", cell)
    assert counts_in(write("data.csv", text)) == {("A", "all"): {"x": 1234.5, "y": 2}}


def test_a_number_that_goes_either_way_is_never_guessed(write):
    name = write("data.csv", "region;type;count\nA;x;1.234\nA;y;2\n")
    with pytest.raises(sw.InputError, match="decimal='comma'"):
        counts_in(name)
    assert counts_in(name, decimal="comma")["A", "all"]["x"] == 1234


def test_totals_are_not_counted_twice(write):
    with_totals = each_line(lambda number, line: f"{line},{99 if number else 'Total'}")(WIDE) + "Total,,,6,4,2,12\n"
    assert counts_in(write("data.csv", with_totals)) == COUNTS


CODEBOOK = {
    "schema": {
        "neighborhood": [{"code": 1, "name": "Old Town"}, {"code": 2, "name": "Baía"}, {"code": 3, "name": "Quiet"}],
        "incident_type": [{"code": code, "name": name} for code, name in enumerate(["Theft", "Noise", "Café fire"])],
        "periods": [{"year": 2019, "month": 1}, {"year": 2019, "month": 2}],
    }
}


@pytest.mark.parametrize("save", ["clean", "byte-order mark", "utf-16", "cp1252", "crlf", "cr"])
def test_every_way_of_saving_the_codebook_and_the_config(write, save):
    write("here/codés.json", SAVES[save](json.dumps(CODEBOOK, indent=1, ensure_ascii=False)))
    config = write("here/config.toml", SAVES[save]('version = 1\ncodebook = "codés.json"\nbias-threshold = 9\n'))
    card = sw.score(write("a.csv", LONG), "a.csv", config=config)
    assert (card.total, card.parameters.bias_threshold) == (6, 9)


def test_a_codebook_with_no_periods_names_the_key(write):
    schema = {key: value for key, value in CODEBOOK["schema"].items() if key != "periods"}
    with pytest.raises(sw.InputError, match=r"codes\.json.*schema\.periods"):
        counts_in(write("a.csv", LONG), codebook=write("codes.json", json.dumps({"schema": schema})))


@pytest.mark.parametrize(
    ("text", "words"), [("version = 2", "Upgrade"), ("regoin = 'a'", "'regoin'"), ("region = a", "line 1")]
)
def test_a_bad_config_is_named(write, text, words):
    with pytest.raises(sw.InputError, match=rf"c\.toml.*{words}"):
        counts_in(write("a.csv", LONG), config=write("c.toml", text + "\n"))
