"""The built wheel carries the map and the styles, and serves them from anywhere."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support import ROOT, serving


def test_an_installed_wheel_serves_the_sample(tmp_path, visit):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    environment = tmp_path / "environment"
    venv.create(environment)
    python = environment / "bin" / "python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", "--no-index"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. The editable install's own .pth file is not read this way.
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    home = subprocess.check_output(
        [python, "-c", "import visualizer; print(visualizer.__file__)"], cwd=tmp_path, text=True
    )
    assert Path(home).is_relative_to(packages)
    with serving(command=[environment / "bin" / "slicewise"], cwd=tmp_path) as address:
        tab = visit(address)
        assert len(tab.regions()) == 278
        assert tab.page.locator(".deep-dive").evaluate("(node) => getComputedStyle(node).display") == "grid"
