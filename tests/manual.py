"""Running the code blocks of a page of the manual, in the working folder."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, serving
from visualizer.cli import main

# The sentence before a block may name the file that it is to be saved as.
BLOCK = re.compile(r"^(?=([^\n]*)\n\n```(bash|python|toml)\n(.*?)^```)", re.MULTILINE | re.DOTALL)


def run_examples(text):
    scripts = []
    for before, language, code in BLOCK.findall(text):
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
        exec(compile(script, "the examples", "exec"), {"__name__": "__main__"})
