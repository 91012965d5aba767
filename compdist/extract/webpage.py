"""HTML, read in place: offsets and lines are those of the file."""

import html
import re
from base64 import b64decode
from functools import partial
from html.parser import HTMLParser
from typing import NamedTuple

from compdist.extract.builder import HiddenSpan, Overlay, RawDocument
from compdist.extract.css import StyleSheet, style_of
from compdist.extract.pictures import picture_in
from compdist.extract.visibility import Style, hiding
from compdist.model.inputs import JOINER

_INLINE = "a abbr b bdi bdo big cite code del em font i ins kbd mark q s samp small span strong sub sup tt u var wbr"
_INLINE_TAGS = frozenset(_INLINE.split())
_VOID = frozenset(["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"])
_NOT_TEXT = frozenset(["script", "style", "title", "template", "annotation"])
# What the cells of an exported notebook printed. As in the notebook itself, it is not the student's text.
_CELL_OUTPUTS = frozenset([".output_subarea", ".jp-OutputArea-output", ".cell-output"])
_OPEN_ELEMENTS = 500  # as browsers limit them
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});?")
_NOTE_MARK = re.compile(r"\s*\[?\d{1,3}\]?\s*")
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>((?:[^<]++|<(?!/?style))*+)", re.IGNORECASE)
_EMBEDDED_PICTURE = re.compile(r"data:image/\w++;base64,([\w+/=]{2000,}+)")


def read(text: str) -> RawDocument:
    reader = _Reader(text)
    # No tag starts after the last ">", and the parser would search the rest of the text for each "<" there.
    tags, closer, rest = text.rpartition(">")
    reader.feed(tags + closer + rest.replace("<", " "))
    reader.close()
    reader.begin(None)
    document = RawDocument(text, reader.overlay.reading(), hidden=reader.hidden, quotations=reader.quotations)
    document.pictures = [picture_in(partial(b64decode, data)) for data in _EMBEDDED_PICTURE.findall(text)]
    return document


class _Element(NamedTuple):
    tag: str
    style: Style
    is_markup: bool = False  # its content is not text
    is_raised: bool = False  # a note's mark may be in it


def _read_references(overlay: Overlay, text: str, start: int, end: int) -> None:
    for found in _REFERENCE.finditer(text, start, end):
        if (meaning := html.unescape(found[0])) != found[0]:
            overlay.put(*found.span(), JOINER, meaning)


class _Reader(HTMLParser):
    """The parser tells only where things begin, so each is finished when the next begins."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.overlay = Overlay(text)
        self.hidden: list[HiddenSpan] = []
        self.quotations: list[tuple[int, int]] = []
        self._quoted_from = 0
        self._text = text
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._sheet = StyleSheet()
        for sheet in _STYLE_SHEET.findall(text):
            self._sheet.read(sheet)
        page = self._sheet.style(["html", "body"])
        if re.search(r"<link\b[^<>]*stylesheet|@import", text, re.IGNORECASE):  # a style sheet that cannot be seen
            page |= {"background": None, "changeable": True}
        if re.search(r"<script\b|<[^<>]*\son\w+=", text, re.IGNORECASE):
            page["changeable"] = True
        self._open = [_Element("", page)]
        self._start, self._filler, self._reading, self._within = 0, "", "", self._open[0]

    def begin(self, filler: str | None, reading: str = "") -> None:
        """Markup that reads as `filler` begins here; or text, if that is empty; or the end, if it is None."""
        line, column = self.getpos()
        start, end = self._start, len(self._text) if filler is None else self._lines[line - 1] + column
        element = self._within
        if self._filler:
            self.overlay.put(start, end, self._filler, self._reading)
        elif element.is_markup or (element.is_raised and _NOTE_MARK.fullmatch(self._text, start, end)):
            self.overlay.put(start, end, " ")
        else:
            _read_references(self.overlay, self._text, start, end)
            if how := hiding(element.style):
                self.hidden.append(HiddenSpan(start, end, how))
        self._start, self._filler, self._reading, self._within = end, filler or "", reading, self._open[-1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin_tag(tag, "“")
        if tag == "blockquote":
            self._quoted_from = self._start
        if tag in ("p", "li") and self._open[-1].tag == tag:  # their end tags are optional
            self._open.pop()
        if tag in _VOID or len(self._open) > _OPEN_ELEMENTS:
            return
        self._open.append(self._element(tag, {name: value or "" for name, value in attrs}))

    def _element(self, tag: str, values: dict[str, str]) -> _Element:
        parent = self._open[-1]
        names = [tag, *(f".{name}" for name in values.get("class", "").split()), f"#{values.get('id')}"]
        style = parent.style | self._sheet.style(names)
        for name, meaning in (("color", "color:"), ("bgcolor", "background:"), ("style", "")):
            if name in values:
                style |= style_of(meaning + values[name])
        if "hidden" in values:
            style["hidden"] = True
        is_note_link = tag == "a" and "footnote" in values.get("class", "") + values.get("href", "")
        return _Element(
            tag,
            style,
            is_markup=parent.is_markup or tag in _NOT_TEXT or not _CELL_OUTPUTS.isdisjoint(names),
            is_raised=parent.is_raised or tag == "sup" or is_note_link,
        )

    def handle_endtag(self, tag: str) -> None:
        self._begin_tag(tag, "”")
        if tag == "blockquote" and self._quoted_from:
            self.quotations.append((self._quoted_from, self._start))
            self._quoted_from = 0
        tags = [element.tag for element in self._open]
        if tag in tags[1:]:
            del self._open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin_tag(tag, "")

    def handle_data(self, data: str) -> None:
        self.begin("")

    def handle_comment(self, data: str) -> None:
        self.begin(JOINER)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers take "<![" for a comment. Python before 3.13 fails on one that it does not know."""
        return self.parse_bogus_comment(i, report)

    def _begin_tag(self, tag: str, quote: str) -> None:
        if tag in _INLINE_TAGS:
            self.begin(JOINER, quote if tag == "q" else "")
        else:
            self.begin(" ", "" if tag == "td" else "\n")
