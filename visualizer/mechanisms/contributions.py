"""Bounding what one person adds to the counts, which every mechanism's noise takes for granted."""

from dataclasses import replace

import numpy as np

from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import GroundTruth, People


def records_held(people: People) -> Array:
    """How many records each person has."""
    held = np.zeros(people.person.max(initial=-1) + 1, np.int32)
    for part in chunks(people.person[:, None]):
        np.add.at(held, people.person[part], np.int32(1))
    return held


def weighted_counts(people: People, weights: Array, cells: int) -> Array:
    """The flattened counts, with each record counted at its person's weight."""
    counts = np.zeros(cells)
    for part in chunks(people.person[:, None]):
        np.add.at(counts, people.cell[part], weights[people.person[part]])
    return counts


def _surplus(person: Array, is_over: Array, max_records: int, rng: np.random.Generator) -> Array:
    records = np.flatnonzero(is_over[person]).astype(np.min_scalar_type(len(person)))
    rng.shuffle(records)
    records = records[np.argsort(person[records], kind="stable")]
    owners = person[records]
    # Each person's records now lie together, so a record is surplus if the one `max_records` before it is theirs too.
    return np.asarray(records[max_records:][owners[max_records:] == owners[:-max_records]])


def cut_down(truth: GroundTruth, max_records: int, rng: np.random.Generator) -> GroundTruth:
    """The truth with at most `max_records` records a person. It is returned as it is if it names no people.

    Whoever has more keeps a random sample. The first records would favour the early periods of a sorted file.
    """
    people = truth.people
    if people is None or not (is_over := records_held(people) > max_records).any():
        return truth
    surplus = _surplus(people.person, is_over, max_records, rng)
    dropped = np.bincount(people.cell[surplus], minlength=truth.counts.size).reshape(truth.counts.shape)
    kept = People(np.delete(people.person, surplus), np.delete(people.cell, surplus))
    return replace(truth, counts=truth.counts - dropped.astype(truth.counts.dtype), people=kept)
