"""A small decision tree whose leaves name the algorithm with the least regret."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from visualizer.model.arrays import Array

Tree = str | dict[str, Any]
_DEPTH, _LEAST_CASES = 6, 20
# A question stays only if it saves this much summed log error. Less is as likely to be luck.
_LEAST_GAIN = 3.0


def _questions(features: Mapping[str, Array]) -> list[tuple[str, float]]:
    """Limits are rounded to two digits, since people read them."""
    return [
        (name, limit)
        for name, values in features.items()
        for limit in sorted({float(f"{value:.2g}") for value in np.quantile(values, np.linspace(0, 1, 25))})
        if _LEAST_CASES <= (values <= limit).sum() <= len(values) - _LEAST_CASES
    ]


def _best_after_one_question(answers: Array, losses: Array) -> float:
    below, whole = answers @ losses, losses.sum(axis=0)
    return float((below.min(axis=1) + (whole - below).min(axis=1)).min())


def grow(features: Mapping[str, Array], losses: Array, names: Sequence[str], depth: int = _DEPTH) -> tuple[Tree, float]:
    """The tree, and its summed loss with a price for each question. `losses[case, algorithm]` are log errors.

    Each question is judged with the best that could follow it, since one alone often changes no choice.
    """
    leaf = names[int(losses.sum(axis=0).argmin())], float(losses.sum(axis=0).min())
    if not depth or not (questions := _questions(features)):
        return leaf
    answers = np.array([features[name] <= limit for name, limit in questions])

    def promise(index: int) -> float:
        sides = answers[index], ~answers[index]
        ahead = sum(_best_after_one_question(answers[:, side], losses[side]) for side in sides)
        return ahead + _best_after_one_question(answers[index : index + 1], losses)

    best = min(range(len(questions)), key=promise)
    (low, low_loss), (high, high_loss) = (
        grow({name: values[side] for name, values in features.items()}, losses[side], names, depth - 1)
        for side in (answers[best], ~answers[best])
    )
    if (loss := low_loss + high_loss + _LEAST_GAIN) >= leaf[1]:
        return leaf
    return {"feature": questions[best][0], "limit": questions[best][1], "at_most": low, "above": high}, loss
