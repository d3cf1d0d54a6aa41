"""A GeoDataFrame as the boundaries. Plans and the app name their map by a path, so it is saved as GeoParquet."""

import io
import sys
from typing import Any

from visualizer.errors import InputError
from visualizer.user_folder import user_folder
from visualizer.writing import whole_file


def as_file(boundaries: Any) -> object:
    """The path of a GeoDataFrame's copy, which is named for its content. Anything else comes back as it is."""
    geopandas = sys.modules.get("geopandas")
    if not (geopandas and isinstance(boundaries, geopandas.GeoDataFrame)):
        return boundaries
    if boundaries.active_geometry_name not in boundaries.columns:
        raise InputError("`--boundaries`: the GeoDataFrame has no shapes. Choose their column with set_geometry().")
    import hashlib  # OpenSSL is slow to load, and `score` does without it.

    # Fields serve only as labels, and Parquet would refuse a column of mixed types.
    fields = boundaries.select_dtypes(exclude="geometry").astype("string").rename(columns=str)
    content = io.BytesIO()
    geopandas.GeoDataFrame(fields, geometry=boundaries.geometry.array).to_parquet(content)
    user_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = user_folder() / f"GeoDataFrame-{hashlib.sha256(content.getvalue()).hexdigest()[:16]}.parquet"
    if not path.exists():
        with whole_file(path) as stream:
            stream.write(content.getvalue())
    return path
