"""Every command says what it read."""

import json

import pytest

import visualizer as sw
from tests.support import CASES, SUBMISSION, TRUTH

BOTH = CASES / "15-both-in-one-file"


@pytest.fixture(autouse=True)
def files(write):
    write("truth.csv", TRUTH)
    write("a.csv", SUBMISSION)
    write("b.csv", TRUTH)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("score truth.csv a.csv", "truth a"),
        ("report truth.csv a.csv b.csv -o report.html", "truth a b"),
        ("privatize truth.csv -o out.csv", "truth"),
        ("privatize truth.csv -o out.csv --public-data b.csv", "truth b"),
        ("bench maps truth.csv --mechanisms laplace --trials 2 --epsilon 1 --workers 1", "truth"),
    ],
)
def test_one_line_a_file(cli, line, read):
    said = [text for text in cli(*line.split()).err.splitlines() if text.startswith("Read ")]
    assert [text.split(":")[0] for text in said] == [f"Read {name}.csv" for name in read.split()]
    assert said[0].endswith("4 rows, 1,735 records.")


@pytest.mark.parametrize("command", ["score", "assess", "compare", "tune"])
def test_json_has_the_files_in_the_order_given(cli, command):
    names = ["truth.csv", "a.csv", "b.csv"][: 2 if command in ("score", "assess") else 3]
    read = json.loads(cli(command, *names, "--json").out)["read"]
    assert [(item["file"], item["records"]) for item in read] == list(zip(names, [1735, 2351, 1735], strict=False))
    assert list(read[0]) == ["file", "shape", "region", "time", "type", "count", "rows", "records", "roles", "largest"]
    assert getattr(sw, command)(*names).to_dict()["read"] == read


@pytest.mark.parametrize("command", ["score", "assess"])
def test_a_config_with_several_submissions_says_which_was_scored(cli, write, command):
    write("study.toml", 'truth = "truth.csv"\nsubmissions = ["a.csv", "b.csv"]\n')
    assert "2 submissions, and only the first is scored: a.csv." in cli(command, "--config", "study.toml").err
    assert "only the first" not in cli(command, "truth.csv", "b.csv", "--config", "study.toml").err


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wide.csv", {"suffixes": "_sf,_dp", "columns": "o*,renter"}),
        ("long.csv", {"count": "sf", "submission_count": "dp", "where": "variable!=total"}),
    ],
)
def test_a_file_with_both_sides_is_named_once_or_twice(cli, name, options, times):
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    result = cli("score", *[BOTH / name] * times, *flags, "--json")
    assert result.code == 0, result.err
    assert json.loads(result.out)["score"] == pytest.approx(2.127636, abs=1e-6)
    assert sw.score(*[BOTH / name] * times, **options).total == pytest.approx(2.127636, abs=1e-6)


def test_any_other_file_is_not_scored_against_itself(cli):
    assert "and a submission" in cli("score", "truth.csv").err
    with pytest.raises(sw.InputError, match="Give a submission"):
        sw.score("truth.csv")


def test_help_has_topics(cli):
    own, shared = cli("score", "--help").out.split("What the columns mean:")
    assert "Score a submission" in own
    assert "--fail-under" in own
    assert "--where" in shared.split("Which rows and periods:")[1].split("The map")[0]
