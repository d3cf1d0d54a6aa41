"""Tables in the shapes of real exports, read as a new user would: with no options, and then by pasting answers."""

import re
import shlex
from itertools import pairwise

import pytest

from tests.support import CASES

# Regions, periods, types and records, and the answers that someone who knows the table would give.
RIGHT = {
    "01*/truth.csv": (2, "1 month", 2, 2_000, ""),
    "02*/truth.csv": (2, "3 months", 2, 816, "--region Borough --type Group"),
    "03*/euro.csv": (2, "2 years", 2, 165, "--region GEO --type Group --suppressed zero"),
    "03*/truth.csv": (2, "2 weeks", 2, 284, ""),
    "04*/truth.csv": (2, "1 month", 2, 1_500, "--count visits"),
    "05*/truth.csv": (1, "1 month", 2, 8, "--region none --count none"),
    "06*/totals.txt": (2, "2 years", 2, 188, ""),
    "07*/two-headers.csv": (2, "1 period", 2, 150, ""),
    "08*/truth.csv": (1, "1 month", 2, 43, ""),
    "09*/truth.csv": (3, "1 month", 2, 8, "--region district --type setting --count none"),
    "10*/weeks.csv": (1, "3 weeks", 2, 30, ""),
    "11*/truth.csv": (1, "3 months", 2, 3, "--time START_DATE"),
    "12*/sas.csv": (1, "1 month", 2, 2, ""),
    "13*/truth.csv": (2, "1 month", 2, 60, ""),
    "14*/truth.csv": (10, "1 period", 2, 1_000, ""),
    "15*/long.csv": (3, "1 period", 3, 1_250, "--region code --type variable --count sf --submission-count dp"),
    "16*": (10, "2 months", 5, 3_797, "--date-format %m/%d/%y --region Zone --type Kind"),
    "17*": (3, "3 weeks", 2, 2_448, "--type kind --region geo --suppressed zero"),
    "18*": (2, "2 months", 2, 597, "--running-totals yes"),
    "19*": (4, "2 years", 3, 1_180, ""),
    "20*": (3, "4 months", 2, 29, "--columns furto,incendio"),
    "21*": (2, "2 years", 2, 10_817, ""),
    "22*": (3, "2 years", 2, 2_540, "--where unit=Number"),
    "23*": (3, "2 years", 2, 2_540, ""),
    "24*": (2, "5 months", 2, 476, "--until 2022-02"),
    "25*": (3, "1 period", 3, 5_202, "--header-row none --region #1 --type #2"),
    "26*": (3, "2 years", 2, 2_112, "--header-row 7 --time #1 --region #2"),
    "27*": (2, "3 months", 2, 24, "--time FromDate"),
    "28*": (4, "2 years", 2, 56_779, ""),
    "29*": (10, "1,300 weeks", 2, 52_043_541, "--type kind --region geo"),
    "30*": (2, "2 months", 2, 3_255, "--time 'file name'"),
}
# This table holds both sides, which only its user can know.
GIVEN = {"15*/long.csv": ["--count", "sf", "--submission-count", "dp"]}


def offered(result):
    return [shlex.split(line)[1:] for line in result.err.splitlines() if line.startswith("  slicewise ")]


def options_of(words):
    return {pair for pair in pairwise(words) if pair[0].startswith("--")}


def what_was_read(result):
    regions, periods, types = result.out.splitlines()[1].split(", ")
    records = re.search(r"([\d,]+) records?\.$", result.err.splitlines()[0])[1]
    return int(regions.split()[0]), periods, int(types.split()[0]), int(records.replace(",", ""))


@pytest.mark.parametrize("case", RIGHT)
def test_pasted_answers_give_the_right_totals(cli, case):
    *expected, answers = RIGHT[case]
    (path,) = CASES.glob(case)
    right, result = options_of(shlex.split(answers)), cli("score", path, path, *GIVEN.get(case, []))
    for _ in range(len(right)):
        if not (commands := offered(result)):
            break
        assert result.code == 2
        outcomes = [cli(*command) for command in commands]
        for command, outcome in zip(commands, outcomes, strict=True):
            assert outcome.code == 0 or offered(outcome), f"{shlex.join(command)} is a dead end: {outcome.err}"
        chosen = [outcome for command, outcome in zip(commands, outcomes, strict=True) if options_of(command) <= right]
        assert chosen, f"No answer is right: {result.err}"
        result = chosen[0]
    assert result.code == 0, result.err
    assert what_was_read(result) == tuple(expected)
