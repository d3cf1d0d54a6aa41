"""The manual's examples run, its links lead somewhere, and it names every option and figure."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import visualizer as sw
from tests.support import ROOT, serving
from visualizer.cli import slicewise

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The sentence before a block may name the file that it is to be saved as.
BLOCK = re.compile(r"^(?=([^\n]*)\n\n```(bash|python|toml)\n(.*?)^```)", re.MULTILINE | re.DOTALL)


def run_examples(page, cli):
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
                    assert cli(*words).code == 0, words
    if scripts:
        subprocess.run([sys.executable, "-c", "\n".join(scripts)], check=True)


def test_the_examples_run(cli, write):
    first = ROOT / "docs" / "your-data.md"
    for page in dict.fromkeys([first, *PAGES]):
        run_examples(page, cli)
    assert {"noisy.csv", "verdicts.csv", "report.html", "results.json", "cutoff.csv", "ranges.json"} <= {
        path.name for path in Path().iterdir()
    }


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
    commands = [*slicewise.commands.values(), *slicewise.commands["bench"].commands.values()]
    flags = {flag for command in commands for option in command.params for flag in option.opts if flag.startswith("--")}
    names = [*flags, *(f"figures.{name}" for name in sw.figures.__all__), *sw.__all__]
    assert [name for name in names if not re.search(re.escape(name) + r"(?![\w-])", manual)] == []
