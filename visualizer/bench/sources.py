"""Finding the shapes that a benchmark was asked to use."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from visualizer.bench.generator import SHAPES, generated_shape
from visualizer.bench.histogram_file import checked_histogram, read_histogram
from visualizer.errors import InputError
from visualizer.model.arrays import Array

Sources = Sequence[str | os.PathLike[str]] | Mapping[str, object]


def find_shapes(data: Sources, dimensions: int, decimal: str | None = None) -> dict[str, Array]:
    """Named arrays; or files, by their stems; or the names of generated shapes."""
    if isinstance(data, Mapping):
        return {str(name): checked_histogram(str(name), values) for name, values in data.items()}
    shapes = {}
    for path in map(Path, dict.fromkeys(data)):
        if path.stem in shapes:
            raise InputError(f"{path}: another data set is also called {path.stem}. Rename one of them.")
        if str(path) in SHAPES and not path.is_file():
            shapes[path.stem] = generated_shape(path.stem, dimensions)
        elif not path.suffix and not path.exists():
            raise InputError(f"{path}: there is no such file or shape. The generated shapes are {', '.join(SHAPES)}.")
        else:
            shapes[path.stem] = read_histogram(str(path), decimal)
    return shapes
