"""LaTeX, read in place: what would be printed stays, and commands turn blank."""

import re
import unicodedata
from typing import NamedTuple

from compdist.extract.builder import DocumentBuilder, HiddenSpan, Overlay, RawDocument
from compdist.extract.visibility import Hiding, is_white
from compdist.model.inputs import JOINER, PROSE, Section

_OPTION = r"\[[^\][{}\n]*+\]"
_TOKEN = re.compile(
    r"(?P<comment>%[^\r\n]*+(?:\r?\n[ \t]*+(?![\r\n]))?)"
    r"|\\(?P<accent>[`'^\"~=.]|[uvHcdbrk](?![a-zA-Z])) ?(?:\{(?P<braced>\\?[a-zA-Z])\}|(?P<bare>[a-zA-Z]|\\[ij]\b))"
    rf"|\\(?P<edge>begin|end) *+\{{(?P<environment>[\w*]++)\}}(?:{_OPTION})?"
    r"|\\(?P<colouring>textcolor|color) *+(?:\[\w++\])?\{(?P<colour>[^{}]*+)\}"
    rf"|\\(?P<command>[a-zA-Z@]++)\*?(?: *+{_OPTION})*+ *+|\\(?P<symbol>.)|(?P<mark>[{{}}~$&]|``|''|---?)",
    re.DOTALL,
)
_COMBINING = "\u0300\u0301\u0302\u0308\u0303\u0304\u0307\u0306\u030c\u030b\u0327\u0323\u0331\u030a\u0328"
_ACCENTS = dict(zip("`'^\"~=.uvHcdbrk", _COMBINING, strict=True))
_LETTERS = dict(
    zip(["ss", "ae", "AE", "oe", "OE", "aa", "AA", "o", "O", "l", "L", "i", "j"], "ßæÆœŒåÅøØłŁıȷ", strict=True)
)
_PRINTED = _LETTERS | {"LaTeX": "LaTeX", "TeX": "TeX", "ldots": "…", "dots": "…", "textquotesingle": "'", "par": "\n"}
_MARKS = {"``": "“", "''": "”", "--": "–", "---": "—"}
# How many arguments are names and settings, not text.
_SETTINGS = """label ref eqref pageref autoref cref Cref cite citep citet parencite textcite autocite footcite nocite
    includegraphics input include usepackage documentclass bibliography bibliographystyle addbibresource href
    hypertarget hyperlink vspace hspace pagestyle thispagestyle index colorbox hypersetup geometry lstset"""
_ARGUMENTS = dict.fromkeys(_SETTINGS.split(), 1) | {"setlength": 2, "setcounter": 2, "addcontentsline": 3}
_ARGUMENTS |= {"newcommand": 2, "renewcommand": 2, "providecommand": 2, "definecolor": 3, "texorpdfstring": 1}
_INLINE = frozenset(["emph", "textit", "textbf", "textsc", "texttt", "textrm", "textsf", "underline", "mbox", "text"])
_TITLE_PARTS = ("title", "author")
_VERBATIM = ("verbatim", "lstlisting", "minted", "comment")
_WITH_SETTING = ("tabular", "longtable", "thebibliography", "multicols", "minipage")
_QUOTATIONS = ("quote", "quotation", "displayquote")


class _Group(NamedTuple):
    printed: bool = True
    how: Hiding | None = None
    closer: str = ""  # what its closing brace reads as; nothing lets a word go on
    settings: int = 0  # arguments that follow it and are not text
    is_note: bool = False


def read(text: str) -> RawDocument:
    """Footnotes are repeated after the file's text, and read there: every other format has them last."""
    reader, builder = _Reader(text, lifts_notes=True), DocumentBuilder()
    builder.include(reader.read())
    for number, (start, end) in enumerate(reader.notes, 1):
        builder.add("\n\n")
        builder.place(f"footnote {number}")
        builder.include(_Reader(text[start:end], lifts_notes=False).read())
    builder.sections.append(Section(0, builder.length, PROSE))
    return builder.build()


class _Reader:
    def __init__(self, text: str, lifts_notes: bool) -> None:
        self.notes: list[tuple[int, int]] = []
        self._lifts_notes = lifts_notes
        self._text = text
        self._overlay = Overlay(text)
        self._hidden: list[HiddenSpan] = []
        self._groups = [_Group(printed="\\begin{document}" not in text)]
        self._next: _Group | None = None  # what the last command makes of a group that follows at once
        self._quotations: list[tuple[int, int]] = []
        self._at = self._quoted_from = 0
        self._has_shading = bool(re.search(r"\\(?:(?:row|cell|page)color|f?colorbox)\b", text))

    def read(self) -> RawDocument:
        while token := _TOKEN.search(self._text, self._at):
            self._words(token.start())
            self._at = token.end()
            filler, reading = self._meaning(token)
            self._overlay.put(token.start(), self._at, filler, reading if self._groups[-1].printed else "")
        self._words(len(self._text))
        return RawDocument(self._text, self._overlay.reading(), hidden=self._hidden, quotations=self._quotations)

    def _words(self, end: int) -> None:
        if end > self._at:
            self._next = None
            if not self._groups[-1].printed:
                self._overlay.put(self._at, end, " ")
            elif how := self._groups[-1].how:
                self._hidden.append(HiddenSpan(self._at, end, how))

    def _meaning(self, token: re.Match[str]) -> tuple[str, str]:
        """What pads the token, and what it reads as."""
        group, expected, self._next = self._groups[-1], self._next, None
        if token["mark"] == "{":
            self._groups.append(expected or _Group(group.printed, group.how))
            if self._groups[-1].is_note:
                self.notes.append((token.end(), len(self._text)))
            return JOINER, ""
        if token["mark"] == "}":
            if len(self._groups) > 1:
                self._groups.pop()
            if group.is_note:
                self.notes[-1] = self.notes[-1][0], token.start()
            self._next = _Group(False, settings=group.settings - 1) if group.settings else None
            return JOINER, group.closer
        if token["mark"]:
            return " ", _MARKS.get(token["mark"], "")
        if token["accent"]:
            letter = (token["braced"] or token["bare"])[-1]
            return JOINER, unicodedata.normalize("NFC", letter + _ACCENTS[token["accent"]])
        if token["edge"]:
            return " ", self._environment(token)
        if token["colouring"]:
            white = is_white(token["colour"]) or token["colour"].replace(" ", "") in ("1,1,1", "255,255,255")
            how = Hiding.WHITE if white and not self._has_shading else None
            if token["colouring"] == "color":
                self._groups[-1] = group._replace(how=how)
            else:
                self._next = _Group(group.printed, how)
            return JOINER, ""
        if token["command"]:
            return self._command(token["command"], group)
        symbol = token["symbol"] or "-"  # a comment, like a place to hyphenate, leaves no gap
        return (JOINER, "") if symbol in "-/" else (" ", symbol if symbol in "%&$#_" else "")

    def _command(self, name: str, group: _Group) -> tuple[str, str]:
        if name in _ARGUMENTS:
            self._next = _Group(False, settings=_ARGUMENTS[name] - 1)
        elif name in ("phantom", "hphantom"):
            self._next = _Group(group.printed, Hiding.WHITE)
        elif name == "enquote":
            self._next = _Group(group.printed, group.how, "”")
            return JOINER, " “"
        elif name in _INLINE or name in _LETTERS:
            return JOINER, _LETTERS.get(name, "")
        elif name == "footnote" and self._lifts_notes and group.printed and not group.how:
            self._next = _Group(False, is_note=True)
        elif name == "bibitem":
            self._next = _Group(False)
            return " ", "\n\n"
        else:
            self._next = _Group(group.printed or (name in _TITLE_PARTS and len(self._groups) == 1), group.how, " ")
        return " ", _PRINTED.get(name, "")

    def _environment(self, token: re.Match[str]) -> str:
        begins, name = token["edge"] == "begin", token["environment"]
        if name == "document" and len(self._groups) == 1:
            self._groups = [_Group(printed=begins)]
        elif begins and name in _VERBATIM:
            end = self._text.find(f"\\end{{{name}}}", self._at)
            self._at = len(self._text) if end < 0 else end
            return "" if name == "comment" else " " * len(token[0]) + self._text[token.end() : self._at]
        elif begins and name.startswith(_WITH_SETTING):
            self._next = _Group(False)
        elif begins and name in _QUOTATIONS:
            self._quoted_from = token.start()
        elif name in _QUOTATIONS and self._quoted_from:
            self._quotations.append((self._quoted_from, token.start()))
            self._quoted_from = 0
        return "\n"
