"""Finding the rows of a counts file that stand twice."""

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.tally import Vocabulary, segment_text
from visualizer.reading.tables.table import Cells
from visualizer.wording import counted, examples, listed


class Repeats:
    """Remembers each row's key, with its time as written: two days of one month are no repeat."""

    def __init__(self, name: str, layout: Layout) -> None:
        self.moments = Vocabulary()
        self._name, self._layout = name, layout
        self._rows: list[Array | range] = []
        self._keys: list[list[Array]] = []

    def add(self, rows: Array, places: list[Array], moments: Cells) -> None:
        keys = [*places, self.moments.add(moments.texts)[moments.codes]]
        self._keys.append([key.astype(np.min_scalar_type(key.max())) for key in keys])
        self._rows.append(range(rows[0], rows[-1] + 1) if rows[-1] - rows[0] + 1 == len(rows) else rows)

    def present(self, shape: tuple[int, ...]) -> Array:
        present = np.zeros(shape, dtype=bool)
        for keys in self._keys:
            present[tuple(keys[:3])] = True
        return present

    def check(self, epsilons: list[float | None], regions: list[str], types: list[str]) -> list[str]:
        """Refuse repeats, unless a column that is not used may tell the rows apart: then give a notice."""
        if not self._keys or self._layout.point or self._layout.bins:
            return []
        sizes = (len(epsilons), len(regions), len(self.moments), len(types))

        def numbered() -> Array:
            kind = np.min_scalar_type(int(np.prod(sizes, dtype=object)))
            parts = [(keys[0], keys[1], keys[-1], keys[3] if len(keys) > 4 else 0) for keys in self._keys]
            return np.concatenate([np.ravel_multi_index(part, sizes).astype(kind) for part in parts])

        ordered = numbered()
        ordered.sort()
        repeated = ordered[1:][ordered[1:] == ordered[:-1]]
        if not len(repeated):
            return []
        if self._layout.unused:
            unused = examples(self._layout.titles(*self._layout.unused))
            return [f"{self._name}: added up rows that share a region, time and type, whatever their {unused}."]
        repeated = np.unique(repeated)
        keys, rows = numbered(), np.concatenate([np.asarray(part) for part in self._rows])
        moments, places = list(self.moments), []
        for key in repeated[:3].tolist():
            run, region, moment, kind = np.unravel_index(key, sizes)
            what = segment_text(epsilons[run], regions[region], moments[moment])
            what += "" if self._layout.wide else f" type {types[kind]!r}"
            twice = rows[keys == key]
            places.append(f"{what} in rows {listed([str(row) for row in twice[:3]], total=len(twice))}")
        records = ", or name the type column with `--type` if each row is one record" if self._layout.wide else ""
        raise InputError(
            f"{self._name}: {counted(len(repeated), 'segment' if self._layout.wide else 'count')} repeated: "
            f"{listed(places, 3, total=len(repeated))}. Keep one row for each{records}."
        )
