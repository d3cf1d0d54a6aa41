"""The report as the user's memo: their title, paragraph, questions and nouns."""

import re
import shlex
from pathlib import Path

import pytest

import visualizer as sw
from tests.report.test_memo import saved, words

TRUE = "area,kind,count\nA,x,100\nA,y,900\nB,x,40\nB,y,500\n"
NOISY = "epsilon,area,kind,count\n1,A,x,80\n1,A,y,900\n1,B,x,60\n1,B,y,500\n" + "".join(
    f"10,{row}\n" for row in TRUE.splitlines()[1:]
)
COLUMNS = {"region": "area", "type": "kind"}


@pytest.fixture
def report(cli, write):
    files = write("truth.csv", TRUE), write("noisy.csv", NOISY)
    return lambda flags: cli("report", *files, *shlex.split(f"--region area --type kind -o r.html {flags}"))


def answers():
    """For each run, the leading one first."""
    return [words(part) for part in re.split('<div class="questions"', saved().split('<div class="evidence">')[0])[1:]]


def test_each_run_answers_each_question_in_the_users_nouns(report):
    asked = '--question "--types x --cutoff 90" --question "--types x --allocate 1400" --question "--by type"'
    assert report(f"--epsilon 1 --nouns county,race {asked}").code == 0
    noisy, exact = answers()
    assert "x in all 2 counties, against a cutoff of 90" in noisy and "by race" in noisy
    assert (
        "The published data loses 1 (A)" in noisy and "A 100 80 Lost" in noisy and "A 1,000.00 800.00 200.00" in noisy
    )
    assert "puts every county on the right side" in exact and "Lost" not in exact
    assert "A segment is one county" in words(saved()) and "pie chart of races" in words(saved())


def test_python_gives_the_same_answers_and_the_datas_own_nouns(report):
    report('--epsilon 1 --question "--types x --per all"')
    from_the_command = answers()
    sw.write_report(
        "truth.csv", "noisy.csv", output="r.html", epsilon=1, questions=[{"types": "x", "per": "all"}], **COLUMNS
    )
    assert answers() == from_the_command and "The rate is each area's count" in answers()[0]


def test_without_them_nothing_is_added(report):
    report("")
    assert answers() == [] and "own-words" not in saved()


def test_the_users_text_stays_text(report):
    text = "</title><b>R&D {{ 1 }}</b>"
    report(f"--title '{text}' --note '{text}!' --nouns '<u>,<u>' --question '--by type'")
    assert f"{text} {text}!" in words(saved()) and "<u>" not in saved()
    assert text not in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--question '--types x' --question '--types z'", "Question 2: --types: there is no type 'z'"),
        ("--question '--cutoff many'", "'many' is not a valid"),
        ("--question '--allocate -5'", "an amount above 0"),
        ("--question '--by poverty'", "no fact 'poverty'"),
        ("--question '--json'", "A question takes --types"),
        ("--question 'How many?'", "A question takes --types"),
        ('--question "--regions O\'Hare"', "in quotes of its own"),
        ("--nouns a,b,c", "a word for one region"),
    ],
)
def test_bad_input_is_refused(report, flags, says):
    result = report(flags)
    assert result.code and says in " ".join(result.err.split()) and not Path("r.html").exists()


@pytest.mark.parametrize(("questions", "says"), [([{"cutof": 5}], "has 'cutof'"), ({"cutoff": 5}, "takes a list")])
def test_a_bad_question_in_python(write, questions, says):
    with pytest.raises(sw.InputError, match=says):
        sw.write_report(write("t.csv", TRUE), write("n.csv", NOISY), output="r.html", questions=questions, **COLUMNS)


def test_a_type_that_only_one_submission_has(write):
    files = write("t.csv", TRUE), write("more.csv", TRUE + "A,z,7\n"), write("same.csv", TRUE)
    sw.write_report(*files, output="r.html", questions=[{"types": "z"}], **COLUMNS)
    more, same = answers()
    assert "7 records of z where there are none" in more and "only another submission has" in same
