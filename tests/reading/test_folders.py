"""A folder as one table: which of its files are parts."""

import bz2

import pytest

import visualizer as sw
from tests.reading.tables import COUNTS, LONG, counts_in

HEADER, *ROWS = LONG.splitlines(keepends=True)
REST = (HEADER + "".join(ROWS[3:])).encode()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "calls").mkdir()
    (tmp_path / "calls" / "first.csv").write_bytes((HEADER + "".join(ROWS[:3])).encode())
    return tmp_path / "calls"


def notices(folder):
    return " ".join(sw.score(folder, folder).notices)


@pytest.mark.parametrize("name", ["000000_0", "rest.txt", "rest.001", "rest.csv.bz2"])
def test_parts_by_any_usual_name(folder, name):
    (folder / name).write_bytes(bz2.compress(REST, 1) if name.endswith("bz2") else REST)
    (folder / "_SUCCESS").touch()
    assert counts_in(folder) == COUNTS
    assert "did not read" not in notices(folder)
    assert "no rows" not in notices(folder)


def test_links_are_followed_once_and_a_broken_one_is_an_error(folder, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "rest.csv").write_bytes(REST)
    (folder / "more").symlink_to(tmp_path / "elsewhere")
    (folder / "loop").symlink_to(folder)
    assert counts_in(folder) == COUNTS
    (folder / "lost.csv").symlink_to(tmp_path / "gone.csv")
    with pytest.raises(sw.InputError, match=r"lost\.csv: this is a link to a file that is not there"):
        counts_in(folder)


def test_what_is_passed_over_is_said(folder):
    (folder / "rest.csv").write_bytes(REST)
    (folder / "README").write_text("Calls by month, as exported.\n\nDo not edit.\n")
    (folder / "more.json").write_text("{}")
    assert counts_in(folder) == COUNTS
    assert "did not read 'README' and 'more.json'" in notices(folder)


@pytest.mark.parametrize("text", ["", "\n", HEADER])
def test_an_empty_part_is_said_and_stops_nothing(folder, text):
    (folder / "rest.csv").write_bytes(REST)
    (folder / "empty.csv").write_text(text)
    assert counts_in(folder) == COUNTS
    assert f"there are no rows in {folder / 'empty.csv'}." in notices(folder)
    assert "no rows" not in " ".join(
        sw.score(*[[folder / "first.csv", folder / "rest.csv"]] * 2, where="region=Baía").notices
    )
    for name in ("first.csv", "rest.csv"):
        (folder / name).write_text(text)
    with pytest.raises(sw.InputError, match="none of its files has a row"):
        counts_in(folder)


def test_a_delta_lake_is_refused(folder):
    (folder / "rest.csv").write_bytes(REST)
    (folder / "_delta_log").mkdir()
    for data in (folder, folder / "*.csv", folder.parent):
        with pytest.raises(sw.InputError, match="calls: this is a Delta Lake table"):
            counts_in(data)
