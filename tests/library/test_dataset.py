import inspect
from dataclasses import fields
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.errors import as_keyword, respelled, with_value
from visualizer.library import keywords
from visualizer.reading.options import DataOptions


@pytest.fixture
def files(write):
    return write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)


def test_everything_works_once_the_files_are_gone(files):
    card, verdicts = sw.score(*files), sw.assess(*files).to_dict()
    data = sw.open(*files, {"<b>copy</b>": pd.read_csv(files[0])})
    for name in files:
        Path(name).unlink()
    assert data.names == ("noisy", "<b>copy</b>") and "&lt;b&gt;copy" in data._repr_html_()
    assert data.score("noisy").total == card.total and data.assess("noisy").to_dict() == verdicts
    assert [run.name for run in data.compare().runs] == ["<b>copy</b>", "noisy"]
    assert data.tune("noisy").robustness.runs == ["noisy at ε 1"]
    assert data.score("noisy", bias_penalty=0).total == pytest.approx(card.total + 0.25)
    data.write_report("report.html")
    assert "truth.csv" in Path("report.html").read_text("utf-8")


def test_a_submission_must_be_named_among_several(files):
    data = sw.open(files[0], {"a": files[1], "b": files[1]})
    with pytest.raises(sw.InputError, match=r"Name a submission\. There are 'a' and 'b'"):
        data.score()
    with pytest.raises(sw.InputError, match="no submission 'c'"):
        data.compare("a", "c")
    with pytest.raises(sw.InputError, match="'noisy' cannot name"):
        sw.open(*files, {"noisy": files[1]})


@pytest.mark.parametrize(
    "call",
    [
        lambda files: sw.score(*files, trust=0.5),
        lambda files: sw.compare(*files, files[0], trust=0.5),
        lambda files: sw.tune(*files, max_records=3),
        lambda files: sw.privatize(files[0], frequency_threshold=0.1),
        lambda files: sw.open(*files).score(region="neighborhood"),
        lambda files: sw.open(*files, seed=3),
    ],
)
def test_an_ignored_keyword_draws_a_warning_at_the_call(files, call):
    with pytest.warns(sw.IgnoredKeywordWarning, match=r"\w+\(\) ignores \w+=") as caught:
        call(files)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_unknown_keyword_is_refused(files):
    with pytest.raises(sw.InputError, match="'regoin' is not an option"):
        sw.open(*files, regoin="x")


def test_every_option_has_a_typed_keyword():
    assert {"config", *(item.name for item in fields(DataOptions))} == keywords.DATA
    assert {item.name for item in fields(sw.Parameters)} == keywords.METRIC
    assert {item.name for item in fields(AssessmentSettings)} == {*keywords.JUDGING, "max_records_stated"}


AWKWARD = "Caller's `age`, in years"


@pytest.mark.parametrize(
    ("message", "spoken"),
    [
        ("Give `--count visits`, or `--count none` if so.", "Give count='visits', or count='none' if so."),
        ("Give `--date-format %d/%m/%Y`.", "Give date_format='%d/%m/%Y'."),
        ("Check `--region`, `--time` and `--crs`.", "Check `region`, `time` and `crs`."),
        ("`--layer` chooses another, as `--time` the year.", "`layer` chooses another, as `time` the year."),
        ("Give `--clip-negatives` to raise them.", "Give clip_negatives=True to raise them."),
        (f"Give {with_value('--type', AWKWARD)}.", f"Give type={AWKWARD!r}."),
        ("a--b.csv: 'x `--y`' is odd (`--type`).", "a--b.csv: 'x `--y`' is odd (`type`)."),
        ("Run slicewise plan --every month.", "Run slicewise plan --every month."),
    ],
)
def test_flags_become_keywords(message, spoken):
    assert respelled(message, as_keyword) == spoken


def test_python_hears_of_keywords_and_the_shell_of_flags(files, write, cli):
    negative = write("negative.csv", SUBMISSION.replace(",40,", ",-40,"))
    with pytest.raises(sw.InputError, match="clip_negatives=True"):
        sw.score(files[0], negative)
    with pytest.raises(sw.InputError, match=r"^`frequency_threshold` must"):
        sw.Parameters(frequency_threshold=2)
    assert "--clip-negatives" in cli("score", files[0], negative).err


def test_public_functions_document_their_arguments_results_and_errors():
    methods = (item for name, item in vars(sw.Dataset).items() if not name.startswith("_"))
    for function in filter(inspect.isfunction, [*(getattr(sw, name) for name in dir(sw)), *methods]):
        signature = inspect.signature(function)
        wanted = [f"{name}:" for name in signature.parameters if name != "self"]
        wanted += ["Raises:"] if signature.return_annotation is None else ["Returns:", "Raises:"]
        assert [part for part in wanted if part not in function.__doc__] == [], function.__name__
