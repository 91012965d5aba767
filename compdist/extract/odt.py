"""OpenDocument text (OASIS ODF 1.3, part 3): the body, then the notes. Headers and comments are left out."""

import re
from itertools import chain
from xml.etree.ElementTree import Element

from compdist.extract.builder import DocumentBuilder, RawDocument, is_quotation_style
from compdist.extract.package import Package, attributes, local
from compdist.extract.visibility import TINY_POINTS, Style, hiding, is_shading, is_white
from compdist.model.errors import UnreadableError
from compdist.model.inputs import Reason

_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_NOT_TEXT = {"tracked-changes", "annotation", "note-citation", "binary-data", "title", "desc", "forms", "ruby-text"}
_MOST_SPACES = 200  # in a row; the count is an attribute, and could be billions
_STYLE_DEPTH = 20  # styles may be based on each other in a circle
_SIZE = re.compile(r"([0-9]+(?:\.[0-9]+)?)pt")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def read(package: Package) -> RawDocument:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise UnreadableError(Reason.ENCRYPTED)
    content = package.part("content.xml")
    reader = _Reader(content, package.part("styles.xml"))
    for body in content:
        if local(body.tag) == "body":
            reader.walk(body, reader.page, False)
    for note in reader.notes:  # the list grows if a note has notes
        reader.walk(note, reader.page, False)
    return reader.builder.build()


class _Reader:
    def __init__(self, content: Element, styles: Element) -> None:
        self.builder = DocumentBuilder()
        self.notes: list[Element] = []
        self._frames: list[Element] = []
        self._styles: dict[str | None, Style] = {}
        groups = [group for group in chain(styles, content) if local(group.tag).endswith("styles")]
        self._definitions = {attributes(style).get("name"): style for group in groups for style in group}
        pages = (style for style in self._definitions.values() if local(style.tag) == "page-layout")
        self.page: Style = {"shaded": any(_own_style(page).get("shaded") for page in pages)}

    def walk(self, parent: Element, style: Style, in_paragraph: bool) -> None:
        if in_paragraph:
            self._add(parent.text, style)
        for element in parent:
            tag = local(element.tag)
            if tag in _CHARACTERS:
                self.builder.add(_CHARACTERS[tag])
            elif tag == "s":
                count = attributes(element).get("c", "1")[:9]
                self.builder.add(" " * min(int(count) if count.isdecimal() else 1, _MOST_SPACES))
            elif tag == "note":
                self.notes.append(element)
            elif tag in ("frame", "custom-shape") and in_paragraph:
                self._frames.append(element)
            elif tag not in _NOT_TEXT or (tag == "title" and ":text:" in element.tag):
                self._enter(element, tag in ("p", "h"), style, in_paragraph)
            if in_paragraph:
                self._add(element.tail, style)

    def _enter(self, element: Element, is_paragraph: bool, style: Style, in_paragraph: bool) -> None:
        own = attributes(element)
        style = {**style, **self._named_style(own.get("style-name"), 0)}
        if own.get("display") == "none":
            style = {**style, "hidden": True}
        start = self.builder.length
        self.walk(element, style, in_paragraph or is_paragraph)
        if is_paragraph:  # a frame is anchored in mid-sentence, and is read after it; its fill is not looked up
            self.builder.end_paragraph(start, style)
            frames, self._frames = self._frames, []
            for frame in frames:
                self.walk(frame, {"shaded": True}, False)

    def _add(self, text: str | None, style: Style) -> None:
        if text:
            self.builder.add(_WHITE_SPACE.sub(" ", text), hiding(style))

    def _named_style(self, name: str | None, depth: int) -> Style:
        if name not in self._styles:
            definition = self._definitions.get(name)
            if name is None or definition is None or depth > _STYLE_DEPTH:
                return {}
            self._styles[name] = {
                **self._named_style(attributes(definition).get("parent-style-name"), depth + 1),
                **_own_style(definition),
            }
        return self._styles[name]


def _own_style(definition: Element) -> Style:
    style = {"quoted": True} if is_quotation_style(attributes(definition).get("name", "")) else {}
    for properties in definition:
        values = attributes(properties)
        if is_shading(values.get("background-color")) or (
            values.get("fill") == "solid" and is_shading(values.get("fill-color"))
        ):
            style["shaded"] = True
        if local(properties.tag) == "text-properties":
            if "color" in values:
                style["white"] = is_white(values["color"])
            if "display" in values:
                style["hidden"] = values["display"] == "none"
            if size := _SIZE.fullmatch(values.get("font-size", "")):
                style["tiny"] = float(size[1]) <= TINY_POINTS
    return style
