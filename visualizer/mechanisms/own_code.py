"""A user's own code, as opposed to installed libraries: where it lies, and a hash of all that a function uses."""

import dis
import hashlib
import io
import pickle
import secrets
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parents[1]),
)


def _own_file(module: str) -> Path | None:
    """None for a library's module, and for a script or a notebook, whose functions are only taken from memory."""
    # Looking for a submodule imports its package, which is slow for a library.
    package = module.partition(".")[0]
    with suppress(ImportError, ValueError):
        if package != "__main__" and (top := find_spec(package)):
            place = Path(top.origin or next(iter(top.submodule_search_locations or ()), ""))
            if not any(map(place.is_relative_to, _LIBRARIES)) and (spec := find_spec(module)):
                return Path(spec.origin) if spec.origin and spec.origin.endswith(".py") else None
    return None


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _imports(code: CodeType, package: str | None) -> Iterator[str]:
    """The names that the code's import statements could mean as modules."""
    for part in _with_inner(code):
        steps = [step for step in dis.get_instructions(part) if step.opname != "EXTENDED_ARG"]
        for level, members, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                with suppress(ImportError):
                    name = resolve_name("." * level.argval + step.argval, package)
                    yield from (name, *(f"{name}.{member}" for member in members.argval or ()))


def own_sources(modules: Iterable[str]) -> dict[str, bytes]:
    """What is now in the files of these modules and of all that they import, as far as they are the user's own."""
    sources, waiting, seen = {}, set(modules), set()
    while waiting:
        seen.add(name := waiting.pop())
        if (file := _own_file(name)) and file.is_file():
            sources[name], parent = file.read_bytes(), name.rpartition(".")[0]
            with suppress(SyntaxError):
                code = compile(sources[name], file, "exec")
                waiting |= {parent, *_imports(code, name if file.stem == "__init__" else parent)} - seen
    return sources


class _Describer(pickle.Pickler):
    """Writes out the user's own functions, classes and modules, of which pickle gives only the names.

    The result is for hashing, and cannot be loaded. `modules` collects where those things came from.
    """

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, 4)
        self.modules: set[str] = set()

    def persistent_id(self, value: Any) -> bytes | None:
        """The order of a set, and which equal strings are one object, differ from process to process."""
        if type(value) in (set, frozenset):
            return repr(sorted(map(repr, value))).encode()
        return repr(value).encode() if type(value) is str else None

    def reducer_override(self, value: Any) -> Any:
        if value is str:
            return NotImplemented
        if isinstance(value, FunctionType | type | ModuleType):
            home = value.__name__ if isinstance(value, ModuleType) else str(value.__module__)
            name = getattr(value, "__qualname__", "") if not isinstance(value, ModuleType) else ""
            self.modules.add(home)
            is_own = home == "__main__" or home not in sys.modules or _own_file(home)
            return str, (f"{home}:{name}",), self._contents(value) if is_own else _captured(value)
        if isinstance(value, CodeType):
            return str, (), (value.co_code, value.co_exceptiontable, value.co_consts, value.co_names, value.co_varnames)
        # An unseeded generator is another one in every process, and yet the algorithm is the same.
        if isinstance(value, np.random.Generator | np.random.RandomState):
            return str, ()
        # Pickle gives a cached or compiled function by its name too, and refuses methods' descriptors.
        if isinstance(value, property | cached_property | classmethod | staticmethod) or (
            callable(value) and hasattr(value, "__wrapped__")
        ):
            return str, (), [getattr(value, key, None) for key in ("__wrapped__", "fget", "func")]
        try:
            return value.__reduce_ex__(4) if not callable(value) or hasattr(value, "__dict__") else NotImplemented
        except TypeError:
            # A lock or an open file holds no setting.
            return str, (type(value).__name__,)

    def _contents(self, value: FunctionType | type | ModuleType) -> object:
        if isinstance(value, FunctionType):
            code, scope = value.__code__, value.__globals__
            self.modules.update(_imports(code, scope.get("__package__")))
            used = {name: scope[name] for part in _with_inner(code) for name in part.co_names if name in scope}
            return code, used, vars(value), _captured(value)
        members = {name: item for name, item in vars(value).items() if not name.startswith("__") or callable(item)}
        return members, getattr(value, "__bases__", ())


def _captured(value: object) -> object:
    """A function's defaults and closure. Even a library's function may hold the user's values there."""
    if not isinstance(value, FunctionType):
        return None
    return value.__defaults__, value.__kwdefaults__, [cell.cell_contents for cell in value.__closure__ or ()]


def code_hash(function: object) -> str:
    """Changes with the function, and with the helpers, globals, closures and defaults that it uses.

    A worker may get these from memory or import them from their files, so both are hashed.
    """
    describer = _Describer(stream := io.BytesIO())
    try:
        describer.dump(function)
    except Exception:
        # What cannot be examined is never taken to be unchanged.
        return secrets.token_hex(32)
    return hashlib.sha256(stream.getvalue() + repr(sorted(own_sources(describer.modules).items())).encode()).hexdigest()
