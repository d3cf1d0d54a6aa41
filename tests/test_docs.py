"""The manual's examples run, its links lead somewhere, and its options, defaults and signatures are the code's."""

import doctest
import inspect
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

import visualizer as sw
from tests.manual import BLOCK, run_examples
from tests.support import ROOT
from visualizer.cli import slicewise

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FIRST = DOCS / "data.md"
COMMANDS = dict(slicewise.commands)
COMMANDS |= {f"bench {name}": command for name, command in COMMANDS["bench"].commands.items()}
WITH_EXAMPLES = [page for page in PAGES if page != FIRST and BLOCK.search(page.read_text("utf-8"))]


def examples_in(language, page):
    return "".join(code for _, kind, code in BLOCK.findall(page.read_text("utf-8")) if kind == language)


@pytest.fixture(scope="module")
def worked_example(tmp_path_factory):
    """A folder with the files that the other pages' examples start from."""
    folder = tmp_path_factory.mktemp("town")
    with chdir(folder):
        run_examples(FIRST.read_text("utf-8"))
    (folder / "by_hand.toml").write_text(examples_in("toml", DOCS / "plan.md"))
    return folder


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, worked_example, tmp_path):
    with chdir(shutil.copytree(worked_example, tmp_path / "town")):
        run_examples(page.read_text("utf-8"))
        for name in re.findall(r"(?:-o|--segments|--unfit) (\S+)", examples_in("bash", page)):
            assert Path(name).exists(), name


PUBLIC = [getattr(owner, name) for owner in (sw, sw.Dataset) for name in dir(owner) if not name.startswith("_")]


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)), ids=lambda item: item.__qualname__)
def test_each_public_function_has_an_example_that_runs(function, worked_example, tmp_path):
    with chdir(shutil.copytree(worked_example, tmp_path / "town")):
        names = {"sw": sw, "data": sw.open("calls.csv", "noisy.csv", config="town.toml")}
        examples = doctest.DocTestParser().get_doctest(function.__doc__, names, function.__qualname__, None, 0)
        failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted and not failed


def test_importing_everything_leaves_pythons_open_alone():
    names = {}
    exec("from visualizer import *", names)
    assert "score" in names and "open" not in names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_everything_public_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    options = [option for command in COMMANDS.values() for option in command.params]
    flags = {flag for option in options for flag in option.opts if flag.startswith("--")}
    names = [*flags, *(f"figures.{name}" for name in sw.figures.__all__), *dir(sw)]
    assert [name for name in names if not re.search(re.escape(name) + r"(?![\w-])", manual)] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def bare_signature(function):
    signature = inspect.signature(function)
    parameters = [item.replace(annotation=item.empty) for item in signature.parameters.values() if item.name != "self"]
    return str(inspect.Signature(parameters))


@pytest.mark.parametrize(
    ("prefix", "owner", "names"), [("sw", sw, dir(sw)), ("data", sw.Dataset, dir(sw.Dataset))], ids=["sw", "data"]
)
def test_the_signatures_are_the_codes(prefix, owner, names):
    shown = re.findall(rf"^\| `{prefix}\.(\w+)(\(.*?\))` \|", (DOCS / "python.md").read_text("utf-8"), re.MULTILINE)
    public = {name: getattr(owner, name) for name in names if not name.startswith("_")}
    assert dict(shown) == {name: bare_signature(item) for name, item in public.items() if inspect.isfunction(item)}


def test_the_result_fields_are_the_codes():
    _, *parts = re.split(r"^## (\w+)$", (DOCS / "python-results.md").read_text("utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    classes = {name: item for name in sw.__all__ if inspect.isclass(item := getattr(sw, name))}
    assert sections.keys() == {name for name, item in classes.items() if not issubclass(item, Exception)} - {"Dataset"}
    for title, section in sections.items():
        result = classes[title]
        first_column = "".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
        assert first_column, title
        for name, call, arguments in re.findall(r"`(\w+)(\((.*?)\))?`", first_column):
            assert hasattr(result, name) or name in result.__dataclass_fields__, (title, name)
            assert bool(call) == inspect.isfunction(getattr(result, name, None)), (title, name)
            if arguments:
                assert arguments.split(", ") == list(inspect.signature(getattr(result, name)).parameters)[1:], name


def test_the_defaults_are_the_commands():
    rows = re.findall(
        r"^\| `(--[\w-]+)` \| `([^`]*)` \| (.*) \|$", (DOCS / "commands.md").read_text("utf-8"), re.MULTILINE
    )
    shown = {(command, flag): value for flag, value, commands in rows for command in re.findall("`(.*?)`", commands)}
    assert shown == {
        (name, option.opts[-1]): str(option.default)
        for name, command in COMMANDS.items()
        for option in command.params
        if type(option.default) in (str, int, float) and option.default != ""
    }
