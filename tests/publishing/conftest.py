from pathlib import Path

import pytest

from tests.publishing.town import COMMAND
from visualizer.publishing import releasing


@pytest.fixture
def refused(cli, monkeypatch):
    """Runs the command, which must stop before any noise and change nothing, and gives its message."""

    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def run(*command):
        before = everything()
        with monkeypatch.context() as patch:
            patch.setattr(releasing, "measure", lambda _: pytest.fail("noise was drawn"))
            result = cli(*command or COMMAND)
        assert (result.code, result.out, everything()) == (2, "", before)
        return result.err

    return run
