"""A question's answers, as commands."""

import shlex
import tomllib

import pytest

from tests.support import TRUTH
from visualizer.library import opening
from visualizer.publishing.plan_question import PlanQuestion
from visualizer.questions import Choice, Question

CHOICES = [
    Choice({"where": "unit=Per 100"}, "keep the rates"),
    Choice({"region": "driver's", "keep_sums": True}, "by driver"),
]


@pytest.fixture
def answers(cli, write, monkeypatch):
    def ask(*_, **__):
        raise Question("t.csv: which?", CHOICES)

    def offered(typed):
        result = cli(*shlex.split(typed))
        assert result.code == 2 and result.err.startswith("Error: t.csv: which?\n\n--where 'unit=Per 100': keep the")
        return [shlex.split(line)[1:] for line in result.err.splitlines() if line.startswith("  slicewise ")]

    monkeypatch.setattr("visualizer.library.opening.read_dataset", ask)
    write("t.csv", TRUTH)
    return offered


@pytest.mark.parametrize("region", ["--region a", "--region=a"])
def test_a_where_is_added_and_another_option_replaces_its_namesake(answers, region):
    typed = f"score t.csv {region} t.csv --where x=1 --sheet --region"
    kept = ["score", "t.csv", *region.split(), "t.csv", "--sheet", "--region"]
    assert answers(typed) == [
        [*kept, "--where", "x=1", "--where", "unit=Per 100"],
        ["score", "t.csv", "t.csv", "--where", "x=1", "--sheet", "--region", "--region", "driver's", "--keep-sums"],
    ]


def test_the_rules_of_a_config_are_kept(answers, write):
    write("c.toml", 'truth = "t.csv"\nsubmissions = ["t.csv"]\nwhere = ["x=1"]\n')
    first, second = answers("assess --config c.toml")
    assert first == ["assess", "--config", "c.toml", "--where", "x=1", "--where", "unit=Per 100"]
    assert "--where" not in second


def test_options_go_before_a_double_dash(answers):
    assert answers("score -- t.csv t.csv")[0] == ["score", "--where", "unit=Per 100", "--", "t.csv", "t.csv"]


def test_a_release_gives_the_plans_line_or_its_own_option(cli, monkeypatch):
    def ask(*_, **__):
        raise PlanQuestion("t.csv: which?", [CHOICES[0], Choice({"until": "2022-02"}, "stop sooner")], ["x=1"])

    monkeypatch.setattr("visualizer.library.releasing.release_request", ask)
    result = cli("release", "t.csv", "--plan", "p.toml", "--until", "2022-03")
    line, command = result.err.splitlines()[4], result.err.splitlines()[-1]
    assert result.code == 2 and tomllib.loads(line) == {"where": ["x=1", "unit=Per 100"]}
    assert command == "  slicewise release t.csv --plan p.toml --until 2022-02"


def test_a_release_offers_no_line_that_a_plan_would_refuse():
    question = PlanQuestion("t.csv: withheld?", [Choice({"suppressed": "zero"}, "read as 0")])
    assert not question.choices and "correct the data" in str(question)
    assert "correct the data" not in str(PlanQuestion("t.csv: which?", CHOICES[:1]))


def test_python_speaks_of_keywords():
    said = str(Question("t.csv: which?", CHOICES))
    assert "where='unit=Per 100': keep the rates" in said and "keep_sums=True" in said and "--" not in said


def test_a_benchmarks_question_is_answered_with_its_whole_command(answers, monkeypatch):
    monkeypatch.setattr("visualizer.library.benchmarking.read_privatizer", opening.read_dataset)
    assert answers("bench maps t.csv")[0] == ["bench", "maps", "t.csv", "--where", "unit=Per 100"]
