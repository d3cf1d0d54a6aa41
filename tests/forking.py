"""Processes that are forked from one which has done the imports. A new Python takes a second or more over those."""

import multiprocessing
import os
import sys
from contextlib import contextmanager, redirect_stdout

from loky.backend.context import set_start_method

from visualizer.cli import main

FORKS = multiprocessing.get_context("forkserver")
IMPORTED = ["visualizer.app.server", "visualizer.cli.serve", "visualizer.library.serving", "geopandas", "scipy.special"]


def fork_from_now_on():
    """Each pool of workers still gets processes of its own. A command in another process starts them as usual."""
    FORKS.set_forkserver_preload(IMPORTED)
    set_start_method("forkserver", force=True)


def _run(words, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["slicewise", *words]
    with open(output.fileno(), "w", closefd=False) as stream, redirect_stdout(stream):
        main()


@contextmanager
def forked_command(words, cwd=None):
    """Runs `slicewise` until the block ends, and gives its standard output."""
    reader, writer = FORKS.Pipe(duplex=False)
    process = FORKS.Process(target=_run, args=(words, cwd or os.curdir, dict(os.environ), writer))
    with reader, open(reader.fileno(), closefd=False) as output:
        with writer:
            process.start()
        try:
            yield output
        finally:
            process.terminate()
            process.join()
