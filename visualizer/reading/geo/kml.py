"""KML. GDAL reads the placemarks, once they are gathered from their folders into one layer."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import pyogrio

from visualizer.errors import InputError
from visualizer.reading.geo.gdal import private_copy, read_layer
from visualizer.reading.geo.layers import FORMATS, Layer, chosen_layer

# GDAL would put '_' for the spaces and accents in a field's title.
pyogrio.set_gdal_config_options({"LIBKML_LAUNDER_FIELD_NAMES": False})
# GDAL adds these fields to every layer. They say how a shape is drawn, and not which it is.
_DRAWING_FIELDS = ("altitudeMode", "tessellate", "extrude", "visibility")


def read_kml(text: str, name: str, wanted: str | None) -> Layer:
    """All placemarks, or those in every folder that is called `wanted`."""
    if re.search(r"<!(DOCTYPE|ENTITY)|<(\w+:)?NetworkLink\b", text) or not re.search(r"<(\w+:)?kml\b", text[:5000]):
        raise InputError(f"{name}: this is not plain KML, and may point at other files. {FORMATS}")
    root = fromstring(text)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    folders = [root]
    if wanted:
        titles = {folder: folder.findtext("name", "").strip() for folder in root.iter("Folder")}
        chosen = chosen_layer(name, list(dict.fromkeys(titles.values())), wanted)
        folders = [folder for folder, title in titles.items() if title == chosen]
    places = dict.fromkeys(place for folder in folders for place in folder.iter("Placemark"))
    if not places:
        raise InputError(f"{name}: it has no placemarks. Give a file of the regions' outlines.")
    body = b"".join(tostring(_plain_placemark(place)) for place in places)
    # The blanks keep the file's own text out of the first bytes, by which GDAL picks a driver.
    with private_copy({".kml": b"<kml><Document>" + b" " * 8192 + body + b"</Document></kml>"}) as path:
        layer = read_layer(path, name)
    fields = {"name" if title == "Name" else title: values for title, values in layer.fields.items()}
    return replace(layer, fields={title: values for title, values in fields.items() if title not in _DRAWING_FIELDS})


def _plain_placemark(place: Element) -> Element:
    """Just the name, the polygons and the fields. GDAL would skip fields whose schema is not in the file."""
    plain = Element("Placemark")
    SubElement(plain, "name").text = place.findtext("name")
    data = SubElement(plain, "ExtendedData")
    data.extend(place.findall(".//Data"))
    for field in place.iter("SimpleData"):
        SubElement(SubElement(data, "Data", field.attrib), "value").text = field.text
    SubElement(plain, "MultiGeometry").extend(place.findall(".//Polygon"))
    return plain
