"""A program written against a release keeps working."""

import contextlib
import re
from pathlib import Path

import pytest

from tests.promises import surface

RECORDED = [line for path in Path(__file__).parent.glob("surface-*.txt") for line in path.read_text().splitlines()]


def recorded(pattern):
    lines = [line for line in RECORDED if re.match(pattern, line)]
    assert lines
    return lines


def lost(pattern, now):
    return sorted(set(recorded(pattern)) - set(now))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("town")):
        surface.make_town()
        yield surface.results()


def test_commands_and_flags():
    assert lost("slicewise", surface.command_lines()) == []


def test_json_keys(results):
    assert lost("JSON of", surface.json_lines()) == []


def test_functions_and_their_arguments():
    assert lost("(?!slicewise|JSON of|columns of|field )", surface.signature_lines()) == []


def test_columns(results):
    assert lost("columns of", surface.column_lines(results)) == []


def test_the_fields_of_results(results):
    def reachable(path):
        start, *steps = re.findall(r"\w+", path)
        item = results[start]
        for step in steps:
            item = item[0] if step == "0" else getattr(item, step, unreachable)
            if item is unreachable:
                return False
        return True

    unreachable = object()
    assert [line for line in recorded("field ") if not reachable(line.removeprefix("field "))] == []
