"""A user's own algorithm, named as module:function or given as a function."""

import importlib
import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from visualizer.errors import InputError
from visualizer.mechanisms.own_code import own_sources
from visualizer.mechanisms.time_limit import within_time_limit
from visualizer.model.arrays import Array
from visualizer.wording import quoted

Choice = str | Callable[..., Any]
_LARGEST = 1e100
# For each module that was named: what its files held when it was last imported.
_IMPORTED: dict[str, dict[str, bytes]] = {}


@dataclass(frozen=True)
class Plugin:
    """`function(counts, epsilon)` gives noisy counts of the same shape. It gets the extras that it names."""

    name: str
    function: Callable[..., Any]

    def __call__(self, counts: Array, epsilon: float, **extras: Any) -> Array:
        try:
            wanted = inspect.signature(self.function).parameters
            takes_any = any(item.kind is item.VAR_KEYWORD for item in wanted.values())
            given = {name: value for name, value in extras.items() if takes_any or name in wanted}
            # It gets a copy, and what it prints stays out of the results.
            with redirect_stdout(sys.stderr), within_time_limit():
                result = np.asarray(self.function(counts.astype(np.float64), epsilon, **given))
        except (Exception, SystemExit) as error:
            raise InputError(f"{self.name} failed with {type(error).__name__}: {str(error)[:300]}") from error
        if result.shape != counts.shape or result.dtype.kind not in "iuf":
            raise InputError(
                f"{self.name} returned {result.dtype} of shape {result.shape}. It must return numbers of shape "
                f"{counts.shape}."
            )
        if not (np.abs(result := result.astype(np.float64)) <= _LARGEST).all():
            raise InputError(f"{self.name} returned NaN or a boundless value. It must return finite numbers.")
        return result


def _imported_as_it_is_now(module: str) -> ModuleType:
    """Python imports a module once, but a notebook lives on while the module or its helpers are edited."""
    importlib.invalidate_caches()
    already_imported = list(sys.modules)
    sources = own_sources([module])
    if sources != _IMPORTED.get(module):
        # Python lists a module after those that it imports, so helpers are reloaded first.
        for name in filter(sources.__contains__, already_imported):
            # Compiled files go by size and whole seconds, and so can miss a quick edit.
            with suppress(OSError):
                Path(getattr(sys.modules[name], "__cached__", None) or "").unlink()
            importlib.reload(sys.modules[name])
    found = importlib.import_module(module)
    _IMPORTED[module] = sources
    return found


def _load(name: str) -> Plugin:
    module, _, function = name.rpartition(":")
    # An installed command does not look in the working folder by itself.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            found = getattr(_imported_as_it_is_now(module.removesuffix(".py")), function)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"{quoted(name)} cannot be loaded ({type(error).__name__}: {error}). Give module:function, with the "
            "module installed or in this folder."
        ) from error
    if not callable(found):
        raise InputError(f"{quoted(name)} is not a function. Give module:function.")
    return Plugin(name, found)


def source_files(choices: Sequence[Choice] | None) -> list[str]:
    """The files that hold the plug-ins among some choices: the module that was named, and where the function is."""
    modules: list[object] = []
    for choice in choices or ():
        if callable(choice):
            modules.append(inspect.getmodule(getattr(choice, "func", choice)))
        elif ":" in choice:
            modules.append(inspect.getmodule(_load(choice.strip()).function))
            modules.append(sys.modules.get(choice.strip().rpartition(":")[0].removesuffix(".py")))
    return [file for module in modules if (file := getattr(module, "__file__", None))]


def resolve_choices(choices: Sequence[Choice], built_in: Collection[str], noun: str) -> dict[str, Plugin | None]:
    """Each choice's name, with its plug-in unless it is built in."""
    found: dict[str, Plugin | None] = {}
    for choice in choices:
        if callable(choice):
            name = f"{getattr(choice, '__module__', '')}:{getattr(choice, '__name__', type(choice).__name__)}"
            if name in found:
                raise InputError(f"Two functions are called {name}. Give each its own name.")
            found[name] = Plugin(name, choice)
        elif ":" in choice:
            found[choice.strip()] = _load(choice.strip())
        elif (name := choice.strip().lower().replace("_", "-")) in built_in:
            found[name] = None
        else:
            raise InputError(
                f"There is no {noun} called {quoted(choice)}. Choose from {', '.join(built_in)}, or give "
                "module:function."
            )
    return found
