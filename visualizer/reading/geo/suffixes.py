"""How boundary files are named."""

# In order of preference, where a folder or an archive holds several kinds.
SHAPE_SUFFIXES = (".shp", ".geojson", ".topojson", ".json", ".gpkg", ".kml", ".parquet")
NEEDED_PARTS = (".shp", ".shx", ".dbf")
READ_PARTS = (*NEEDED_PARTS, ".prj", ".cpg")
# With the indexes that a GIS leaves beside a shapefile.
SHAPEFILE_PARTS = (*READ_PARTS, ".sbn", ".sbx", ".qix")
