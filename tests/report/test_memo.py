"""What the report's first page says, and about which run."""

import html
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH
from visualizer.comparison.result import ComparisonWarning
from visualizer.report.memo import risks

EXACT_AT_10 = "".join(f"10,{row}\n" for row in TRUTH.splitlines()[1:])


@pytest.fixture
def files(write):
    return write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION + EXACT_AT_10), write("data/exact.csv", TRUTH)


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def saved():
    return Path("r.html").read_text("utf-8").partition("<main>")[2].partition("</main>")[0]


def headline():
    """The one that shows before any script has run."""
    (shown,) = re.findall(r'<div class="answer" data-run="\d+">.*?<h1>(.*?)</h1>', saved(), re.DOTALL)
    return words(shown)


@pytest.mark.parametrize(
    ("flags", "submission", "epsilon"), [("", 1, 10), ("--epsilon 1", 1, 1), ("--lead exact", 2, None)]
)
def test_it_leads_with_the_chosen_run(cli, files, flags, submission, epsilon):
    assert cli("report", *files, "-o", "r.html", *flags.split()).code == 0
    assert headline() == sw.assess(files[0], files[submission]).run(epsilon).headline


@pytest.mark.parametrize(
    ("flags", "message"), [("--lead other", "one of: 'noisy' and 'exact'"), ("--epsilon 3", "It has: 1 and 10")]
)
def test_a_run_that_is_not_there(cli, files, flags, message):
    result = cli("report", *files, "-o", "r.html", *flags.split())
    assert result.code and message in result.err and not Path("r.html").exists()


def test_the_challenges_total_adds_up_the_runs(files):
    sw.write_report(*files, output="r.html", lead="noisy", epsilon=1)
    noisy, text = sw.score(*files[:2]).run(1).total, words(saved())
    assert f"This run scores {noisy:.2f} of 4 points. The challenge's total, over all 2 runs of noisy, is " in text
    assert f"is {noisy + 4:.2f} of 8." in text and "runs of exact" not in text
    assert f"noisy 1 and 10 {noisy + 4:.2f} of 8" in text and "exact none 4.00 of 4 1.000" in text


def test_a_doubt_about_privacy_stands_beside_the_headline_of_its_own_run(files):
    sw.write_report(*files, output="r.html", epsilon=1)
    noisy, exact, _ = map(words, re.findall(r'<div class="answer".*?</div>', saved(), re.DOTALL))
    assert "Too good to be private" in exact and "Too good" not in noisy
    assert "The checks found nothing besides the warning above." in saved() and "found nothing." not in saved()


def test_it_says_how_files_were_read_without_their_folders(files):
    sw.write_report(*files, output="r.html")
    assert "exact.csv: wide counts" in words(saved()) and "data/" not in saved()


def test_shared_noise_is_the_first_risk_of_the_runs_that_share_it():
    too_good = ComparisonWarning("too_good", "", "", "a")
    a_b, a_c = (ComparisonWarning("shared_noise", "", "", "a", other, 0.99) for other in "bc")

    def risks_of(title):
        return risks(
            SimpleNamespace(
                run=SimpleNamespace(title=title), warnings=["alert", "its own"], privacy_warnings=["alert"]
            ),
            [too_good, a_b, a_c],
        )

    assert risks_of("a") == risks_of("b") == [a_b, "its own"]
    assert risks_of("c") == [a_c, "its own"] and risks_of("d") == ["its own"]


def test_notices_name_files_without_their_folders(cli, write):
    truth = write("private/truth.csv", "A title\n" + TRUTH)
    cli("report", truth, write("noisy.csv", SUBMISSION), "-o", "r.html")
    assert "Notice: truth.csv: the header is row 2" in words(saved())
    assert "private/" not in saved()
