"""Size limits. Each is checked before the memory that it guards is allocated."""

from visualizer.errors import InputError

CELLS = 240_000_000
FRACTIONAL_CELLS = 80_000_000
SEGMENTS = 5_000_000
TYPES = 20_000
COUNT = 2**53
LINE_BYTES = 16 * 2**20
UPLOAD_BYTES = 2**30
HELD_UPLOAD_BYTES = 4 * 2**30
UNPACKED_BYTES = 8 * 2**30
WORK_FILES = 20_000
# Workbooks, boundaries and settings are held in memory whole, unlike streamed tables.
WHOLE_FILE_BYTES = 256 * 2**20
SETTINGS_BYTES = 16 * 2**20
DRAWN_REGIONS = 120_000
# Plotly, which draws the maps of notebooks, makes an element of each region.
NOTEBOOK_REGIONS = 5_000
READ_VERTICES = 10_000_000
DRAWN_VERTICES = 3_000_000
NOTEBOOK_VERTICES = 300_000
# Every mechanism but the baseline holds several copies of the counts as 8-byte numbers.
MODELLED_CELLS = 20_000_000
DOMAIN_CELLS = 2**18
TRIALS = 10_000
GRID_SETTINGS = 20_000
GRID_RUNS = 1_000_000
GRID_CELLS = 20_000_000_000
# How long a benchmark waits for one call of a plug-in, unless it is told otherwise.
PLUGIN_SECONDS = 300
SEARCH_OPTIONS = 5_000
SEARCH_RUNS = 100_000
SEARCH_CELLS = 10_000_000_000


def check_cells(name: str, shape: tuple[int, ...], *, fractional: bool = False) -> None:
    """Refuse counts of shape (runs, regions, periods, types) that would not fit."""
    runs, regions, periods, types = shape
    limit = FRACTIONAL_CELLS if fractional else CELLS
    segments = runs * regions * periods
    if segments * types <= limit and segments <= SEGMENTS:
        return
    fitting = min(limit // max(types, 1), SEGMENTS) // (runs * regions)
    advice = f"At most {fitting:,} periods would fit: choose" if fitting else "Choose"
    raise InputError(
        f"{name}: at least {regions:,} regions × {periods:,} periods × {types:,} types × {runs:,} runs is "
        f"past the limit of {limit:,} {'fractional ' if fractional else ''}cells in {SEGMENTS:,} segments. "
        f"{advice} a longer `--period`, a coarser `--region` or fewer types (`--type`, `--bin`)."
    )


def size_text(size: float) -> str:
    for unit, step in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if size >= step:
            return f"{size / step:.3g} {unit}"
    return f"{size:.0f} bytes"
