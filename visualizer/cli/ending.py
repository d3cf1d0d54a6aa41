"""How a command ends. Pipelines act on exit code 1, so only --fail-under and --fail-if-worse may give it."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from visualizer.cli.terminal import say
from visualizer.errors import InputError

LOW_SCORE = 1
REFUSED = 2
CRASHED = 3
# As a shell reports a program that a signal ended: 128 and the signal's number.
_SIGNALLED = 128
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Stopped(BaseException):
    """Not SystemExit, which is caught where a plug-in might raise it."""

    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Leave through every `finally` when asked to stop, so that drafts are deleted and workers ended."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        numbers = []

    def stop(number: int, _frame: object) -> None:
        for each in numbers:  # A second signal must not cut the tidying short.
            signal.signal(each, signal.SIG_IGN)
        raise _Stopped(number)

    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turn whatever goes wrong into its message and its exit code."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except InputError as error:
        end(REFUSED, f"Error: {error.with_flags}")
    except MemoryError:
        advice = "Choose a longer --period, a coarser --region or fewer types."
        end(REFUSED, f"Error: the data does not fit in memory. {advice}")
    except KeyboardInterrupt:
        end(INTERRUPTED, "\nStopped.")
    except _Stopped as stopped:
        end(_SIGNALLED + stopped.number, "Stopped.")
    except BrokenPipeError:
        end(PIPE_CLOSED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        end(REFUSED, f"Error: {place}{error.strerror or error}. Check the disk, and where the output goes.")
    except Exception:
        end(CRASHED, f"{traceback.format_exc()}Error: this is a fault in Slicewise. Please report the lines above.")


def end(code: int, message: str = "") -> NoReturn:
    if message:
        with suppress(OSError):
            say(message)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Python would try again as it leaves, complain, and change the exit code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
