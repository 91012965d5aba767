"""PowerPoint (ECMA-376, part 1, clauses 19 and 21): each slide with its diagrams and the speaker's notes."""

from xml.etree.ElementTree import Element

from compdist.extract.builder import DocumentBuilder, RawDocument
from compdist.extract.package import Package, local
from compdist.extract.visibility import TINY_POINTS, WHITE, Style, hiding, parse_colour

_RUNNING = ("sldNum", "dt", "ftr", "hdr")  # placeholders that are the same on every slide
_THEME_COLOURS = {"bg1": WHITE, "lt1": WHITE}  # in most themes


def read(package: Package) -> RawDocument:
    paths = {link.id: link.path for link in package.links(package.main_path) if link.kind == "slide"}
    listed = (value for slide in package.main.iterfind(".//{*}sldId") for value in slide.attrib.values())
    builder = DocumentBuilder()
    for number, path in enumerate(dict.fromkeys(paths[link] for link in listed if link in paths), 1):
        builder.place(f"slide {number}")
        for part in (path, *package.related(path, "diagramData"), *package.related(path, "notesSlide")):
            _walk(builder, package.part(part))
    document = builder.build()
    document.pictures = package.pictures()
    return document


def _walk(builder: DocumentBuilder, parent: Element) -> None:
    for element in parent:
        tag = local(element.tag)
        if tag == "t":
            builder.add(element.text or "", hiding(_style_of(parent)))
        elif tag == "br":
            builder.add("\n")
        elif tag != "Fallback" and not (tag == "sp" and _is_running(element)):
            _walk(builder, element)
            if tag == "p":
                builder.end_paragraph({"listed": True})


def _is_running(shape: Element) -> bool:
    return any(one.get("type") in _RUNNING for one in shape.iterfind("{*}nvSpPr/{*}nvPr/{*}ph"))


def _style_of(run: Element) -> Style:
    """What lies behind it depends on the layout, the master and the theme."""
    style: Style = {"background": None}
    for properties in run.iterfind("{*}rPr"):
        size = properties.get("sz", "")
        style["tiny"] = size.isdecimal() and len(size) < 4 and int(size) <= 100 * TINY_POINTS
        for colour in properties.iterfind("{*}solidFill/*"):
            style["colour"] = _THEME_COLOURS.get(colour.get("val", "")) or parse_colour(colour.get("val"))
    return style
