"""What a user's program can lean on, described as lines of text.

`python -m tests.promises.surface > tests/promises/surface-COMMIT.txt` records a release. That file is never
edited: later versions may add lines to the description, and must keep every recorded one.
"""

import contextlib
import inspect
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import visualizer as sw
from visualizer import cli

EXAMPLE = Path(__file__).parents[2] / "docs" / "make_example.py"
TOWN = {"region": "District", "time": "Received", "type": "Reason"}
TOWN_FLAGS = "--region District --time Received --type Reason"
JSON_COMMANDS = {
    "score": f"score calls.csv noisy.csv {TOWN_FLAGS} --json",
    "score --json-report": f"score calls.csv noisy.csv {TOWN_FLAGS} --json-report",
    "assess": f"assess calls.csv noisy.csv {TOWN_FLAGS} --boundaries districts.geojson --json",
    "compare": f"compare calls.csv noisy.csv {TOWN_FLAGS} --json",
    "tune": f"tune calls.csv noisy.csv {TOWN_FLAGS} --json",
    "bench maps": f"bench maps calls.csv {TOWN_FLAGS} --mechanisms laplace --trials 2 --workers 1 --json",
    "bench ranges": "bench ranges --data bell --algorithms h --domain 8 --trials 2 --workers 1 --json",
}


def make_town():
    """Writes the manual's example into the working folder."""
    subprocess.run([sys.executable, EXAMPLE], check=True)
    printed_by(f"privatize calls.csv {TOWN_FLAGS} --seed 1 -o noisy.csv")


def printed_by(command):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        cli.main(command.split())
    return out.getvalue()


def command_lines(command=cli.slicewise, name="slicewise"):
    arguments = [item for item in command.params if isinstance(item, click.Argument)]
    for place, argument in enumerate(arguments):
        yield f"{name}: argument {place + 1} takes {'any number' if argument.nargs < 0 else 'one'}"
    for option in command.params:
        if isinstance(option, click.Option):
            takes = "is a switch" if option.is_flag else "may be repeated" if option.multiple else "takes a value"
            for flag in option.opts:
                yield f"{name}: {flag} {takes}{'' if option.required else ', and is optional'}"
                if type(option.default) in (int, float, str):
                    yield f"{name}: {flag} defaults to {option.default}"
    for word, child in getattr(command, "commands", {}).items():
        yield from command_lines(child, f"{name} {word}")


def key_paths(content, path):
    if isinstance(content, dict):
        for key, value in content.items():
            yield f"{path}.{key}"
            yield from key_paths(value, f"{path}.{key}")
    elif isinstance(content, list | tuple):
        for item in content:
            yield from key_paths(item, f"{path}[]")


def json_lines():
    for name, command in JSON_COMMANDS.items():
        yield from key_paths(json.loads(printed_by(command)), f"JSON of {name}: ")


def signature_lines():
    public = {name: getattr(sw, name) for name in sw.__all__}
    public |= {f"figures.{name}": getattr(sw.figures, name) for name in sw.figures.__all__}
    for name, item in public.items():
        yield f"{name} is public"
        if not (inspect.isfunction(item) or item is sw.Parameters):
            continue
        for place, argument in enumerate(inspect.signature(item).parameters.values()):
            if argument.kind in (argument.POSITIONAL_OR_KEYWORD, argument.VAR_POSITIONAL):
                yield f"{name}: argument {place + 1} is {argument.name}"
            if argument.kind in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
                yield f"{name}: takes {argument.name}="
            if argument.kind is argument.VAR_KEYWORD:
                yield f"{name}: takes further keywords"
            if isinstance(argument.default, int | float | str | tuple | None):
                yield f"{name}: {argument.name} defaults to {argument.default!r}"


def field_lines(item, path, seen):
    """Every public name that can be reached from a result, by the shortest way to its class."""
    queue = [(item, path)]
    while queue:
        item, path = queue.pop(0)
        if type(item) in (list, tuple) and item:
            queue.append((item[0], f"{path}[0]"))
        elif type(item).__module__.startswith("visualizer") and type(item) not in seen:
            seen.add(type(item))
            for name in dir(item):
                if not name.startswith("_") and not (isinstance(item, tuple) and name in dir(tuple)):
                    yield f"{path}.{name}"
                    queue.append((getattr(item, name), f"{path}.{name}"))


def results():
    card = sw.score("calls.csv", "noisy.csv", **TOWN)
    comparison = sw.compare("calls.csv", "noisy.csv", **TOWN)
    return {
        "score": card,
        "score_counts": sw.score_counts([1, 2], [2, 1]),
        "assess": sw.assess("calls.csv", "noisy.csv", boundaries="districts.geojson", **TOWN),
        "compare": comparison,
        "pair": comparison.pair(),
        "tune": sw.tune("calls.csv", "noisy.csv", **TOWN),
        "load_map": sw.load_map(card, "districts.geojson"),
        "bench_maps": sw.bench_maps("calls.csv", "laplace", trials=2, workers=1, **TOWN),
    }


def column_lines(found):
    for name in ("score", "assess", "bench_maps"):
        yield from (f"columns of {name}: {column}" for column in found[name].to_frame().columns)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        make_town()
        found, seen = results(), set()
        fields = [line for name, item in found.items() for line in field_lines(item, f"field {name}", seen)]
        lines = [*command_lines(), *json_lines(), *signature_lines(), *column_lines(found), *fields]
    print("\n".join(dict.fromkeys(lines)))
