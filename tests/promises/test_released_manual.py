"""A program that follows a released manual keeps working."""

import re
import shutil
from pathlib import Path

import pytest

from tests.manual import BLOCK, run_examples
from tests.support import ROOT


def pages_of(manual):
    _, *parts = re.split(r"^## (\S+\.md)$", manual.read_text("utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def blocks_of(text):
    return [code for *_, code in BLOCK.findall(text)]


def still_in_the_manual(text):
    """Then tests/test_docs.py runs the same blocks, whatever their page is called today."""
    today = (blocks_of(page.read_text("utf-8")) for page in (ROOT / "docs").glob("*.md"))
    return any(set(blocks_of(text)) <= set(blocks) for blocks in today)


@pytest.mark.parametrize("manual", sorted(Path(__file__).parent.glob("manual-*.md")), ids=lambda path: path.stem)
def test_the_released_examples_run(manual, tmp_path, monkeypatch):
    town = tmp_path / "town"
    town.mkdir()
    monkeypatch.chdir(town)
    pages = pages_of(manual)
    # These two write the files that the other pages start from.
    run_examples(pages.pop("your-data.md"))
    run_examples(pages.pop("plans.md"))
    for name, text in pages.items():
        if not still_in_the_manual(text):
            monkeypatch.chdir(shutil.copytree(town, tmp_path / name))
            run_examples(text)
