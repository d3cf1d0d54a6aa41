"""Boundaries in KML."""

import re
from typing import Any
from xml.etree import ElementTree

import pyproj
import shapely

from visualizer.errors import InputError
from visualizer.reading.geo.layers import FORMATS, Layer, chosen_layer


def from_kml(text: str, name: str, wanted: str | None) -> Layer:
    """Read the placemarks alone: GDAL's KML drivers cannot be told to leave links be."""
    if re.search(r"<!(DOCTYPE|ENTITY)|<(\w+:)?NetworkLink\b", text) or not re.search(r"<(\w+:)?kml\b", text[:5000]):
        raise InputError(f"{name}: this is not plain KML, and may point at other files. {FORMATS}")

    def ring(element: ElementTree.Element) -> list[list[float]]:
        points = re.sub(r"\s*,\s*", ",", element.text or "").split()
        return [[float(number) for number in point.split(",")[:2]] for point in points]

    root = ElementTree.fromstring(text)
    if wanted:
        folders = {folder.findtext("{*}name", "").strip(): folder for folder in root.iterfind(".//{*}Folder")}
        root = folders[chosen_layer(name, list(folders), wanted)]
    rows, shapes = [], []
    for place in root.iterfind(".//{*}Placemark"):
        row: dict[str, Any] = {"name": place.findtext("{*}name")}
        row |= {str(item.get("name")): item.text for item in place.iterfind(".//{*}SimpleData")}
        row |= {str(item.get("name")): item.findtext("{*}value") for item in place.iterfind(".//{*}Data")}
        polygons = [
            shapely.Polygon(
                ring(outer), [ring(inner) for inner in polygon.iterfind("{*}innerBoundaryIs//{*}coordinates")]
            )
            for polygon in place.iterfind(".//{*}Polygon")
            for outer in polygon.iterfind("{*}outerBoundaryIs//{*}coordinates")
        ]
        rows.append(row)
        shapes.append(shapely.MultiPolygon(polygons))
    if not rows:
        raise InputError(f"{name}: it has no placemarks. Give a file of the regions' outlines.")
    return Layer.of(shapes, rows, pyproj.CRS(4326))
