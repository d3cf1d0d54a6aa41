"""One small data set in each of the three shapes, and its counts."""

import visualizer as sw
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.formats import open_table
from visualizer.reading.tables.locations import sources_of

COUNTS = {
    ("Old Town", "2019-01"): {"Theft": 3, "Noise": 2},
    ("Old Town", "2019-02"): {"Theft": 1, "Café fire": 2},
    ("Baía", "2019-01"): {"Noise": 1},
    ("Baía", "2019-02"): {"Theft": 2, "Noise": 1},
}
TYPES = ["Theft", "Noise", "Café fire"]

WIDE = f"region,year,month,{','.join(TYPES)}\n" + "".join(
    f"{region},2019,{period[-1]},{','.join(str(row.get(kind, 0)) for kind in TYPES)}\n"
    for (region, period), row in COUNTS.items()
)
LONG = "region,period,type,count\n" + "".join(
    f"{region},{period},{kind},{count}\n" for (region, period), row in COUNTS.items() for kind, count in row.items()
)
RECORDS = "region,date,type\n" + "".join(
    f"{region},{period}-{14 + day},{kind}\n"
    for (region, period), row in COUNTS.items()
    for kind, count in row.items()
    for day in range(count)
)
SHAPES = {"wide": WIDE, "long": LONG, "records": RECORDS}


def counts_in(data, **options):
    """What was read from a ground truth, in the form of COUNTS."""
    truth = sw.score(data, data, **options).truth
    return {
        truth.segment_labels(segment): {kind: n for kind, n in zip(truth.types.labels, row, strict=True) if n}
        for segment, row in enumerate(truth.counts.tolist())
    }


def table_at(path, **options):
    return open_table(sources_of(path)[0], DataOptions(**options))


def rows_in(table):
    """Every row of an opened table, as text."""
    columns = range(len(table.header))
    return [
        [batch.labels[column].texts[batch.labels[column].codes[row]] for column in columns]
        for batch in table.batches(columns)
        for row in range(len(batch.rows))
    ]
