"""Text that is not UTF-8 is read rightly, in a table and in the files that go with it."""

import json

import pytest

import visualizer as sw
from tests.reading.tables import counts_in
from visualizer.reading.config import read_toml
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.tables import text_table


@pytest.mark.parametrize(
    ("place", "encoding"),
    [
        ("Łódź", "cp1250"),
        ("München", "cp1252"),
        ("Doña Ana", "cp1252"),
        ("O’Hare", "cp1252"),
        ("Tromsø", "cp1252"),
        ("Москва", "cp1251"),
        ("Łódź", "utf-16-le"),
    ],
)
@pytest.mark.parametrize("rows_above", [0, 30_000])
def test_a_guess_is_right_and_is_said(write, monkeypatch, place, encoding, rows_above):
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 2**18)
    name = write("t.csv", ("region,type\n" + "Mill,Theft\n" * rows_above + f"{place},Theft\n").encode(encoding))
    card = sw.score(name, name)
    assert place in card.truth.regions.labels
    assert any(f"t.csv: not UTF-8, so read as {encoding}." in notice for notice in card.notices)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_nothing_is_said_where_nothing_was_guessed(write, encoding):
    name = write("t.csv", "region,type\nŁódź,Theft\n".encode(encoding))
    assert not any("UTF-8" in notice for notice in sw.score(name, name).notices)


def test_a_table_in_two_encodings_is_refused(write):
    row = "München,Theft\n"
    with pytest.raises(sw.InputError, match="only some of its lines are UTF-8"):
        counts_in(write("t.csv", b"region,type\n" + row.encode() + row.encode("cp1252") * 9))


@pytest.mark.parametrize("saved_as", ["mac-roman", "utf-8"])
def test_the_given_encoding_holds_for_other_files_unless_they_are_utf8(write, saved_as):
    table = write("t.csv", "region,year,type\n1,2019,Theft\n")
    labels = write("labels.csv", "region,name\n1,Pré\n".encode(saved_as))
    schema = {"region": [{"code": 1, "name": "Pré"}], "type": [{"code": "Theft"}], "periods": [{"year": 2019}]}
    codebook = write("codes.json", json.dumps({"schema": schema}, ensure_ascii=False).encode(saved_as))
    for given in ({"labels": labels}, {"codebook": codebook}):
        assert sw.score(table, table, encoding="mac-roman", **given).truth.regions.names == ("Pré",)
    assert read_aliases(write("a.csv", 'Pré, "Pré, Le"\n'.encode(saved_as)), "mac-roman") == {"Pré": "Pré, Le"}


def test_a_guess_for_labels_is_said(write):
    table = write("t.csv", "region,type\n1,Theft\n")
    card = sw.score(table, table, labels=write("labels.csv", "region,name\n1,Łódź\n".encode("cp1250")))
    assert card.truth.regions.names == ("Łódź",)
    assert any("labels.csv: not UTF-8, so read as cp1250." in notice for notice in card.notices)


def test_a_plan_or_ledger_is_never_guessed(write):
    with pytest.raises(sw.InputError, match="Save it as UTF-8"):
        read_toml(write("plan.toml", 'name = "München"\n'.encode("cp1252")))
