"""Installed from a wheel or from a git URL, Slicewise serves the sample and makes a release from anywhere."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.publishing.town import COMMAND, FILES, folder_bytes, write_town
from tests.support import ROOT, serving, unavailable


def wheel(folder):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A new repository of today's files, since the project's own may lack the latest edits, or be absent."""
    if not shutil.which("git"):
        unavailable("installing from a git URL needs git")
    git = ["git", "--git-dir", folder, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "init", "-q", "--bare"], check=True)
    for words in (["add", "-A"], ["commit", "-q", "--no-verify", "-m", "Today's files"]):
        subprocess.run([*git, "--work-tree", ROOT, *words], cwd=ROOT, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_sample_and_makes_a_release(source, tmp_path, monkeypatch, visit):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    environment = tmp_path / "environment"
    venv.create(environment)
    python, slicewise = environment / "bin" / "python", environment / "bin" / "slicewise"
    # pip, hatchling and the dependencies are borrowed. The editable install's own .pth file is not read this way.
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    install = [python, "-m", "pip", "install", "-q", "--ignore-installed", "--no-compile", *offline]
    subprocess.run([*install, source(tmp_path / "source")], check=True)
    home = subprocess.check_output([python, "-c", "import visualizer; print(visualizer.__file__)"], text=True)
    assert Path(home).is_relative_to(packages)

    with serving(command=[slicewise]) as address:
        tab = visit(address)
        assert len(tab.regions()) == 278
        assert tab.page.locator(".deep-dive").evaluate("(node) => getComputedStyle(node).display") == "grid"
        tab.page.close()

    write_town()
    subprocess.run([slicewise, *COMMAND], check=True)
    assert sorted(folder_bytes("out")) == FILES
