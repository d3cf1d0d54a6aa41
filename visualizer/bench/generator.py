"""Data whose shape, scale and domain size are set separately."""

import math
import re
from functools import reduce

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.mechanisms.workloads import Domain
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.wording import quoted

SHAPES = ("bell", "power-law", "spikes", "steps", "flat")
# Starts the name of a ground truth's shape. Saved results and their seeds hold these names, so it never changes.
OWN_SHAPE = "your "


def parse_domain(text: str) -> Domain:
    match = re.fullmatch(r"(\d{1,9})(?:[x×](\d{1,9}))?", text.strip().lower())
    domain = tuple(int(side) for side in match.groups() if side) if match else (0,)
    if min(domain) < 2 or math.prod(domain) > limits.DOMAIN_CELLS:
        raise InputError(
            "`--domain` takes a size such as 1024 or 64x64, with sides of 2 or more and at most "
            f"{limits.DOMAIN_CELLS:,} cells, not {quoted(text)}."
        )
    return domain


def domain_text(domain: Domain) -> str:
    return "x".join(map(str, domain))


def generated_shape(name: str, dimensions: int) -> Array:
    """A simulated histogram, fine enough to be coarsened to any domain."""
    source = (limits.DOMAIN_CELLS,) if dimensions == 1 else (math.isqrt(limits.DOMAIN_CELLS),) * 2
    places, rng = (np.indices(source) + 0.5) / source[0], np.random.default_rng(16)

    def bump(centre: Array, width: float) -> Array:
        return np.asarray(
            np.exp(-sum((axis - at) ** 2 for axis, at in zip(places, centre, strict=True)) / (2 * width**2))
        )

    if name == "bell":
        return bump(np.full(dimensions, 0.4), 0.12)
    if name == "power-law":
        return np.asarray((places.sum(axis=0) + 0.002 * dimensions**3) ** (-1.2 * dimensions))
    if name == "spikes":
        return np.asarray(sum(bump(rng.random(dimensions), 0.0005 * dimensions**4) / rank for rank in range(1, 13)))
    if name == "steps":
        return np.asarray((rng.random((7,) * dimensions) ** 3)[tuple((places * 7).astype(int))])
    return np.ones(source)


def shapes_of_truth(truth: GroundTruth, dimensions: int) -> dict[str, Array]:
    counts = truth.by_region_and_type()
    shapes = (
        {f"{truth.regions.nouns} by type": counts}
        if dimensions == 2
        else {truth.regions.nouns: counts.sum(axis=1), "record types": counts.sum(axis=0)}
    )
    return {OWN_SHAPE + name: shape for name, shape in shapes.items() if min(shape.shape) > 1 and shape.any()}


def to_domain(name: str, source: Array, domain: Domain) -> Array:
    """The share of the records in each cell. A source cell that lies across two is split in proportion."""
    if source.ndim != len(domain):
        example = "1024" if source.ndim == 1 else "64x64"
        raise InputError(
            f"{name} has shape {domain_text(source.shape)}, which does not fit `--domain {domain_text(domain)}`. "
            f"Give one like {example}."
        )

    def resized(values: Array, side: int) -> Array:
        sums = np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)]).T
        edges = np.arange(side + 1) * len(values) / side
        below = np.minimum(edges.astype(int), len(values) - 1)
        return np.asarray(np.maximum(np.diff(sums[..., below] + (edges - below) * values.T[..., below]), 0))

    shape = reduce(resized, domain, source)
    return np.ascontiguousarray(shape / shape.sum())


def draw_records(shape: Array, scale: int, rng: np.random.Generator) -> Array:
    """Exactly `scale` records with that shape."""
    return rng.multinomial(scale, shape.ravel()).reshape(shape.shape).astype(np.float64)
