"""Rich Text Format (specification 1.9.1): the body, then the notes. Headers and comments are left out.

The libraries for it drop footnotes and cannot tell hidden text.
"""

import codecs
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from compdist.extract.builder import DocumentBuilder, RawDocument
from compdist.extract.visibility import TINY_POINTS, Hiding, hiding, is_pale
from compdist.model.errors import UnreadableError
from compdist.model.inputs import JOINER, Reason

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<text>(?:[^\\{}\r\n]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|[\r\n]++|\\",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")
_CHARACTERS = {
    **dict.fromkeys(("par", "sect", "page", "row", "\n", "\r"), "\n\n"),
    **dict.fromkeys(("tab", "cell", "nestcell"), "\t"),
    **dict.fromkeys(("emspace", "enspace", "qmspace", "~"), " "),
    **dict(zip(("line", "emdash", "endash", "bullet", "-", "_"), f"\n—–•{JOINER}-", strict=True)),
    **dict(zip(("lquote", "rquote", "ldblquote", "rdblquote"), "‘’“”", strict=True)),
}
_NOT_TEXT = """fonttbl colortbl stylesheet info pict objdata header headerl headerr headerf footer footerl footerr
    footerf fldinst listtext pntext annotation nonshppict shprslt sp xe tc"""
_NOT_TEXT_WORDS = frozenset(_NOT_TEXT.split())
_SHADINGS = ("cb", "highlight", "chcbpat", "cbpat")
_MAC_ROMAN = 10000
# The code pages of a font's \fcharset.
_CHARSETS = {77: _MAC_ROMAN, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_CHARSETS |= {178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_DEPTH = 1_000  # of groups; Word nests about twenty

_Run = tuple[str, Hiding | None]


@dataclass(slots=True)
class _Group:
    runs: list[_Run] | None  # where its text goes, if it is text
    style: dict[str, bool] = field(default_factory=dict)
    font: int = 0
    fallback: int = 1  # characters that follow each \u, for programs that know no Unicode
    deleted: bool = False


def read(data: bytes) -> RawDocument:
    return _Reader(data).read()


@lru_cache
def _encoding(page: int) -> str:
    try:
        return codecs.lookup("mac-roman" if page == _MAC_ROMAN else f"cp{page}").name
    except LookupError:
        return "cp1252"


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._body: list[_Run] = []
        self._notes: list[_Run] = []
        self._group = _Group(self._body)
        self._page = 1252
        self._font_pages: dict[int, int] = {}
        self._to_skip = 0
        self._shaded_cells = False
        table = re.search(rb"\{\\colortbl([^}]*)", data)
        colours = (
            (re.findall(rb"\\(?:red|green|blue)(\d{1,3})", entry) for entry in table[1].split(b";")) if table else ()
        )
        self._pale = {number: is_pale(*map(int, colour)) for number, colour in enumerate(colours) if colour}

    def read(self) -> RawDocument:
        outer: list[_Group] = []
        optional, at = False, 0
        while token := _TOKEN.match(self._data, at):
            at = token.end()
            if token["brace"] == b"{":
                outer.append(self._group)
                self._group = replace(self._group, style=dict(self._group.style))
                if len(outer) > _DEPTH:
                    raise UnreadableError(Reason.TOO_DEEP)
            elif token["brace"]:
                if len(outer) < 2:
                    break
                self._group, self._to_skip = outer.pop(), 0
            elif token["word"] == b"bin":
                at += max(0, int(token["number"] or 0))
            elif token["symbol"] == b"*":
                optional = True
            elif word := token["word"] or token["symbol"]:
                self._control(word.decode("latin-1"), int(token["number"] or 1), optional)
                optional = False
            elif token["text"] and self._group.runs is not None:
                self._text(token["text"])
        builder = DocumentBuilder()
        for text, how in self._body + self._notes:
            builder.add(text, how)
        return builder.build()

    def _control(self, word: str, number: int, optional: bool) -> None:
        group = self._group
        if word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u":
            self._unit(number & 0xFFFF)
        elif word in ("footnote", "shptxt"):
            group.runs = self._notes if group.runs is not None or word == "shptxt" else None
            group.style = {"shaded": word == "shptxt"}
            self._add("\n\n")
        elif word in _NOT_TEXT_WORDS or optional:
            group.runs = None
        elif word == "f":
            group.font = number
        elif word == "fcharset" and number in _CHARSETS:
            self._font_pages[group.font] = _CHARSETS[number]
        elif word == "ansicpg":
            self._page = number
        elif word == "uc":
            group.fallback = max(0, number)
        elif word == "deleted":
            group.deleted = bool(number)
        else:
            self._format(word, number)

    def _format(self, word: str, number: int) -> None:
        style = self._group.style
        if word == "plain":
            self._group.style, self._group.deleted = {"shaded": style.get("shaded", False)}, False
        elif word == "pard":
            style["shaded"] = False
        elif word == "v":
            style["hidden"] = bool(number)
        elif word == "cf":
            style["white"] = self._pale.get(number, False)
        elif word == "fs":
            style["tiny"] = number <= 2 * TINY_POINTS
        elif word == "clcbpat":
            self._shaded_cells |= not self._pale.get(number, True)
        elif (word in _SHADINGS and not self._pale.get(number, True)) or (word == "intbl" and self._shaded_cells):
            style["shaded"] = True

    def _text(self, escaped: bytes) -> None:
        data = _ESCAPE.sub(lambda found: found[2] or bytes.fromhex(found[1].decode()), escaped)
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        page = self._font_pages.get(self._group.font, self._page)
        self._add(data.decode(_encoding(page), "replace"))

    def _unit(self, unit: int) -> None:
        """A unit of UTF-16."""
        runs = self._group.runs
        pair = runs.pop()[0] if runs and "\ud800" <= runs[-1][0] <= "\udbff" and len(runs[-1][0]) == 1 else ""
        text = pair + chr(unit)
        self._add(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if pair else text)
        self._to_skip = self._group.fallback

    def _add(self, text: str) -> None:
        if text and self._group.runs is not None and not self._group.deleted:
            self._group.runs.append((text, hiding(self._group.style)))
