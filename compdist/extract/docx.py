"""Word documents (ECMA-376, part 1, clause 17): the body, then the notes. Headers and comments are left out."""

from xml.etree.ElementTree import Element

from compdist.extract.builder import DocumentBuilder, RawDocument, is_quotation_style
from compdist.extract.package import Package, attributes, local
from compdist.extract.visibility import TINY_POINTS, Style, hiding, is_shading, is_white
from compdist.model.inputs import JOINER

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": JOINER}
# Deleted text, field codes, the second copy of a text box for old programs, ruby, and settings.
_NOT_TEXT = {"del", "moveFrom", "instrText", "Fallback", "rt", "sectPr", "sdtPr"}
_PROPERTIES = {"pPr", "rPr", "tblPr", "tcPr"}
_OFF = ("0", "false", "off")
_PLAIN_TABLES = ("TableGrid", "TableNormal", "Table", None)
_SHADED: Style = {"shaded": True}
_STYLE_DEPTH = 20  # styles may be based on each other in a circle


def read(package: Package) -> RawDocument:
    document, parts = package.main, package.related(package.main_path)

    def part(kind: str) -> Element:
        return package.part(parts.get(kind, f"word/{kind}.xml"))

    reader = _Reader(part("styles"))
    shaded = any(local(child.tag) == "background" and is_shading(attributes(child).get("color")) for child in document)
    for root in (document, part("footnotes"), part("endnotes")):
        reader.walk(root, _SHADED if shaded else {})
    return reader.builder.build()


def _value(element: Element) -> str | None:
    return element.get(element.tag.rpartition("}")[0] + "}val")


class _Reader:
    def __init__(self, styles: Element) -> None:
        self.builder = DocumentBuilder()
        self._definitions = {attributes(style).get("styleId"): style for style in styles if local(style.tag) == "style"}
        self._styles: dict[str | None, Style] = {}
        self._boxes: list[Element] = []

    def walk(self, parent: Element, style: Style) -> Style:
        """Returns the parent's own style: its properties are its first child."""
        for element in parent:
            tag = local(element.tag)
            if tag == "t":
                self.builder.add(element.text or "", hiding(style) if style else None)
            elif tag in _PROPERTIES:
                style = {**style, **self._style_of(element)}
            elif tag in _CHARACTERS:
                self.builder.add(_CHARACTERS[tag])
            elif tag == "txbxContent":
                self._boxes.append(element)
            elif tag == "p":
                self._paragraph(element, style)
            elif tag not in _NOT_TEXT:
                self.walk(element, style)
        return style

    def _paragraph(self, paragraph: Element, style: Style) -> None:
        """A text box is anchored in mid-sentence, and is read after it. Its fill is not looked up."""
        start = self.builder.length
        self.builder.end_paragraph(start, self.walk(paragraph, style))
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            self.walk(box, _SHADED)

    def _style_of(self, properties: Element, depth: int = 0) -> Style:
        style: dict[str, bool] = {}
        for element in properties:
            tag = local(element.tag)
            if tag in ("pStyle", "rStyle", "basedOn"):
                style = {**self._named_style(_value(element), depth + 1), **style}
            elif tag in ("rPr", "pPr") and local(properties.tag) == "style":
                style |= self._style_of(element, depth)
            elif tag == "name":
                style["quoted"] = is_quotation_style(_value(element) or "")
            elif tag == "vanish":
                style["hidden"] = _value(element) not in _OFF
            elif tag == "color":
                style["white"] = is_white(_value(element) or "")
            elif tag == "sz":
                half_points = _value(element) or ""
                style["tiny"] = len(half_points) == 1 and half_points <= str(int(2 * TINY_POINTS))
            elif (
                (tag == "shd" and is_shading(attributes(element).get("fill")))
                or (tag == "highlight" and is_shading(_value(element)))
                or (tag == "tblStyle" and _value(element) not in _PLAIN_TABLES)  # its head may be white on a colour
            ):
                style["shaded"] = True
        return style

    def _named_style(self, name: str | None, depth: int) -> Style:
        if name not in self._styles:
            definition = self._definitions.get(name)
            self._styles[name] = {} if definition is None or depth > _STYLE_DEPTH else self._style_of(definition, depth)
        return self._styles[name]
