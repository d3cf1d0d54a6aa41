"""Who leads a benchmark, and whether the trials can tell it from the others."""

from dataclasses import dataclass, replace

import numpy as np

from visualizer.bench.grid import Row
from visualizer.bench.results import LEVEL, Results


@dataclass(frozen=True)
class Standing:
    """`compared` has the contenders that never failed, in the settings that all of those ran.

    `leaders` has the one with the least regret, then those that cannot be told from it.
    """

    compared: Results
    leaders: list[str]

    @property
    def outcome(self) -> str:
        """One of "nothing", "alone", "winner", "all_tie" and "some_tie"."""
        contenders = len(self.compared.regret)
        if contenders < 2:
            return "alone" if contenders else "nothing"
        if len(self.leaders) == 1:
            return "winner"
        return "all_tie" if len(self.leaders) == contenders else "some_tie"


def standing(results: Results) -> Standing:
    key = results.contender
    names = results.regret.keys() - results.failed
    by_setting = [{row[key]: row for row in rows if row[key] in names} for rows in results.settings.values()]
    # An interrupted or widened run leaves settings that only some have reached.
    shared = [rows for rows in by_setting if rows.keys() == names]
    compared = replace(results, measured=[row for rows in shared for row in rows.values()], failures=[])
    ranked = list(compared.regret)
    tied = [
        name
        for name in ranked[1:]
        if _regrets_p(results, [(rows[ranked[0]], rows[name]) for rows in shared]) >= LEVEL / (len(ranked) - 1)
    ]
    return Standing(compared, ranked[:1] + tied)


def _regrets_p(results: Results, pairs: list[tuple[Row, Row]]) -> float:
    """Welch's test on the sum of two contenders' log loss ratios, which is what sets their regrets apart.

    One test over all settings, since among many settings some would differ by chance.
    """
    from scipy import stats

    gap, samples = 0.0, []
    for pair in pairs:
        one, other = map(results.mean_loss, pair)
        # Dividing by the logarithmic mean turns a difference of losses into their log ratio.
        unit = one if np.isclose(one, other, atol=0) else (one - other) / np.log(one / other)
        gap += (one - other) / unit
        samples += [np.divide(results.losses(row), unit).tolist() for row in pair]
    variances = np.array([np.var(sample, ddof=1) / len(sample) for sample in samples])
    if not variances.any():
        return float(gap == 0)
    # Welch and Satterthwaite's degrees of freedom. SciPy's own test takes only two samples.
    freedom = 1 / np.sum((variances / variances.sum()) ** 2 / [len(sample) - 1 for sample in samples])
    return float(2 * stats.t.sf(abs(gap) / np.sqrt(variances.sum()), freedom))
