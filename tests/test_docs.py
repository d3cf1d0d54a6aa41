"""The manual's examples run, its links lead somewhere, and its options, defaults and signatures are the code's."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest

import visualizer as sw
from tests.support import ROOT, serving
from visualizer.cli import main, slicewise

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FIRST = DOCS / "your-data.md"
COMMANDS = dict(slicewise.commands)
COMMANDS |= {f"bench {name}": command for name, command in COMMANDS["bench"].commands.items()}
# The sentence before a block may name the file that it is to be saved as.
BLOCK = re.compile(r"^(?=([^\n]*)\n\n```(bash|python|toml)\n(.*?)^```)", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if page != FIRST and BLOCK.search(page.read_text("utf-8"))]


def examples_in(language, page):
    return "".join(code for _, kind, code in BLOCK.findall(page.read_text("utf-8")) if kind == language)


def run_examples(page):
    scripts = []
    for before, language, code in BLOCK.findall(page.read_text("utf-8")):
        if named := re.search(r"(?:this one|This is) `(\w+\.\w+)`", before):
            Path(named[1]).write_text(code)
        elif language == "python":
            scripts.append(code)
        else:
            for program, *words in map(shlex.split, code.splitlines()):
                if program == "python":
                    subprocess.run([sys.executable, ROOT / words[0]], check=True)
                elif words[0] == "serve":
                    with serving(*words[1:]):
                        pass
                else:
                    with pytest.raises(SystemExit) as stop:
                        main(words)
                    assert stop.value.code == 0, words
    script = "\n".join(scripts)
    if "visualizer.app" in script:
        # An example page registers its panels, which must not reach the other tests.
        subprocess.run([sys.executable, "-c", script], check=True)
    else:
        exec(compile(script, f"the examples of {page.name}", "exec"), {"__name__": "__main__"})


@pytest.fixture(scope="module")
def worked_example(tmp_path_factory):
    """A folder with the files that the other pages' examples start from."""
    folder = tmp_path_factory.mktemp("town")
    with chdir(folder):
        run_examples(FIRST)
        run_examples(DOCS / "plans.md")
    return folder


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, worked_example, tmp_path):
    with chdir(shutil.copytree(worked_example, tmp_path / "town")):
        run_examples(page)
        for name in re.findall(r"(?:-o|--segments|--unfit) (\S+)", examples_in("bash", page)):
            assert Path(name).exists(), name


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
    names = [*flags, *(f"figures.{name}" for name in sw.figures.__all__), *sw.__all__]
    assert [name for name in names if not re.search(re.escape(name) + r"(?![\w-])", manual)] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def bare_signature(function):
    signature = inspect.signature(function)
    parameters = [item.replace(annotation=item.empty) for item in signature.parameters.values() if item.name != "self"]
    return str(inspect.Signature(parameters))


@pytest.mark.parametrize(
    ("prefix", "owner", "names"), [("sw", sw, sw.__all__), ("data", sw.Dataset, dir(sw.Dataset))], ids=["sw", "data"]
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
