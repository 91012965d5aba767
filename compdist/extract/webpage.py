"""HTML, read in place: offsets and lines are those of the file."""

import html
import re
from html.parser import HTMLParser

from compdist.extract.builder import HiddenSpan, Overlay, RawDocument, with_prose_between
from compdist.extract.visibility import TINY_POINTS, Style, hiding, is_shading, is_white
from compdist.model.inputs import JOINER, Section

_INLINE = "a abbr b bdi bdo big cite code del em font i ins kbd mark q s samp small span strong sub sup tt u var wbr"
_INLINE_TAGS = frozenset(_INLINE.split())
_VOID = frozenset(["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"])
_NOT_TEXT = frozenset(["script", "style", "title", "template", "annotation"])
_OPEN_ELEMENTS = 500  # as browsers limit them
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});?")
_NOTE_MARK = re.compile(r"\s*\[?\d{1,3}\]?\s*")
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+([^;!]*+)")
_LENGTH = re.compile(r"([0-9]*\.?[0-9]+)(px|pt|)")


def read(text: str) -> RawDocument:
    reader = _Reader(text)
    reader.feed(text)
    reader.close()
    reader.begin(None)
    sections = with_prose_between(reader.scripts, len(text))
    return RawDocument(text, reader.overlay.reading(), sections, hidden=reader.hidden, quotations=reader.quotations)


def _read_references(overlay: Overlay, text: str, start: int, end: int) -> None:
    for found in _REFERENCE.finditer(text, start, end):
        if (meaning := html.unescape(found[0])) != found[0]:
            overlay.put(*found.span(), JOINER, meaning)


def _style_of(declarations: str) -> Style:
    style = {}
    for name, value in _DECLARATION.findall(declarations.lower()):
        value = value.strip()
        length = _LENGTH.fullmatch(value[:20])
        if name == "color":
            style["white"] = is_white(value)
        elif name.startswith("background") and is_shading(value):
            style["shaded"] = True
        elif name == "font-size":
            style["tiny"] = bool(length and float(length[1]) <= TINY_POINTS)
        elif (name, value) in (("display", "none"), ("visibility", "hidden"), ("opacity", "0")):
            style["hidden"] = True
    return style


class _Reader(HTMLParser):
    """The parser tells only where things begin, so each is finished when the next begins."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.overlay = Overlay(text)
        self.hidden: list[HiddenSpan] = []
        self.quotations: list[tuple[int, int]] = []
        self._quoted_from = 0
        self.scripts: list[Section] = []
        self._text = text
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._open: list[tuple[str, Style]] = [("", {})]
        self._rules: dict[str, Style] = {}  # by simple selector: "p", ".note", "#top"
        self._start, self._filler, self._reading = 0, "", ""
        # A style sheet that cannot be seen may put any colour behind white text.
        if re.search(r"<link\b[^<>]*stylesheet", text, re.IGNORECASE):
            self._open[0] = ("", {"shaded": True})
        self._within = self._open[0]

    def begin(self, filler: str | None, reading: str = "") -> None:
        """Markup that reads as `filler` begins here; or text, if that is empty; or the end, if it is None."""
        line, column = self.getpos()
        start, end = self._start, len(self._text) if filler is None else self._lines[line - 1] + column
        tag, style = self._within
        if self._filler:
            self.overlay.put(start, end, self._filler, self._reading)
        elif style.get("script") and self._text[start:end].strip():
            self.scripts.append(Section(start, end, "javascript"))
        elif style.get("markup") or (style.get("raised") and _NOTE_MARK.fullmatch(self._text, start, end)):
            self.overlay.put(start, end, " ")
            if tag == "style":
                self._read_rules(self._text[start:end])
        else:
            _read_references(self.overlay, self._text, start, end)
            if how := hiding(style):
                self.hidden.append(HiddenSpan(start, end, how))
        self._start, self._filler, self._reading, self._within = end, filler or "", reading, self._open[-1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin_tag(tag, "“")
        if tag == "blockquote":
            self._quoted_from = self._start
        if tag in ("p", "li") and self._open[-1][0] == tag:  # their end tags are optional
            self._open.pop()
        if tag in _VOID or len(self._open) > _OPEN_ELEMENTS:
            return
        self._open.append((tag, self._style(tag, {name: value or "" for name, value in attrs})))

    def _style(self, tag: str, values: dict[str, str]) -> Style:
        """Adds three keys: "script", "markup" for what is not text, and "raised" where a note's mark may be."""
        style = dict(self._open[-1][1])
        for selector in (tag, *(f".{name}" for name in values.get("class", "").split()), f"#{values.get('id')}"):
            style |= self._rules.get(selector, {})
        for name, meaning in (("color", "color:"), ("bgcolor", "background:"), ("style", "")):
            if name in values:
                style |= _style_of(meaning + values[name])
        if "hidden" in values:
            style["hidden"] = True
        if tag == "sup" or (tag == "a" and "footnote" in values.get("class", "") + values.get("href", "")):
            style["raised"] = True
        if tag in _NOT_TEXT:
            style["markup"] = True
        style["script"] = tag == "script" and values.get("type", "module").endswith(("module", "javascript"))
        return style

    def handle_endtag(self, tag: str) -> None:
        self._begin_tag(tag, "”")
        if tag == "blockquote" and self._quoted_from:
            self.quotations.append((self._quoted_from, self._start))
            self._quoted_from = 0
        tags = [name for name, _ in self._open]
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

    def _read_rules(self, sheet: str) -> None:
        for rule in sheet.split("}"):
            selectors, _, declarations = rule.rpartition("{")
            style = _style_of(declarations)
            for selector in selectors.split(",") if style and "@" not in selectors else ():
                simple = re.fullmatch(r"\w*?([.#][\w-]+|\w+)", selector.strip()[:100])
                if simple and (simple[0] == simple[1] or simple[1][0] in ".#"):
                    key = simple[1] if simple[1][0] in ".#" else simple[0]
                    self._rules[key] = {**self._rules.get(key, {}), **style}
                elif style.get("shaded"):  # it may apply anywhere
                    self._open[:] = [(tag, {**outer, "shaded": True}) for tag, outer in self._open]
