"""Every command says what it read."""

import json

import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH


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
    assert list(read[0]) == ["file", "shape", "region", "time", "type", "count", "rows", "records"]
    assert getattr(sw, command)(*names).to_dict()["read"] == read


@pytest.mark.parametrize("command", ["score", "assess"])
def test_a_config_with_several_submissions_says_which_was_scored(cli, write, command):
    write("study.toml", 'truth = "truth.csv"\nsubmissions = ["a.csv", "b.csv"]\n')
    assert "2 submissions, and only the first is scored: a.csv." in cli(command, "--config", "study.toml").err
    assert "only the first" not in cli(command, "truth.csv", "b.csv", "--config", "study.toml").err


def test_any_other_file_is_not_scored_against_itself(cli):
    assert "and a submission" in cli("score", "truth.csv").err
    with pytest.raises(sw.InputError, match="Give a submission"):
        sw.score("truth.csv")


def test_help_has_topics(cli):
    own, shared = cli("score", "--help").out.split("What the columns mean:")
    assert "--fail-under" in own
    assert "--where" in shared.split("Which rows and periods:")[1].split("The map")[0]
