"""What every reader returns, and the two ways of building it: from runs, or by masking markup in place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from compdist.extract.visibility import Hiding, Style
from compdist.model.errors import UnreadableError
from compdist.model.inputs import PROSE, TEXT_LIMIT, Reason, Section

_PARAGRAPH_END = "\n\n"


class HiddenSpan(NamedTuple):
    start: int
    end: int
    how: Hiding


@dataclass(slots=True)
class RawDocument:
    """A document before hidden text and look-alike letters are dealt with. See `Document` for the fields."""

    text: str
    reading: str
    sections: list[Section] = field(default_factory=list)  # none means that all is one section
    places: list[tuple[int, str]] = field(default_factory=list)
    hidden: list[HiddenSpan] = field(default_factory=list)  # in order
    quotations: list[tuple[int, int]] = field(default_factory=list)  # set off as blocks; each starts with two blanks
    notes: list[str] = field(default_factory=list)


def without_pictures(text: str) -> str:
    return re.sub(r"data:[\w/+.-]++;base64,[\w+/=]++", "picture", text)


def with_prose_between(code: Sequence[Section], length: int) -> list[Section]:
    sections, start = list[Section](), 0
    for section in code:
        sections += Section(start, section.start, PROSE), section
        start = section.end
    return [*sections, Section(start, length, PROSE)]


def is_quotation_style(name: str) -> bool:
    """Word and LibreOffice save their own styles under English names, whatever the program's language."""
    return name.lower() in ("quote", "intense quote", "block text", "quotations")


class DocumentBuilder:
    """Puts a document's text together from its runs."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._readings: list[str] = []
        self.hidden: list[HiddenSpan] = []
        self.places: list[tuple[int, str]] = []
        self.sections: list[Section] = []
        self.quotations: list[tuple[int, int]] = []
        self.length = 0

    def add(self, text: str, how: Hiding | None = None, reading: str | None = None) -> None:
        start = self.length
        self.length += len(text)
        if self.length > TEXT_LIMIT:
            raise UnreadableError(Reason.TOO_LARGE)
        self._texts.append(text)
        self._readings.append(text if reading is None else reading)
        if how and text:
            self.hidden.append(HiddenSpan(start, self.length, how))

    def end_paragraph(self, start: int, style: Style) -> None:
        if style.get("quoted") and start:
            self.quotations.append((start - len(_PARAGRAPH_END), self.length))
        self.add(_PARAGRAPH_END)

    def include(self, part: RawDocument) -> None:
        start = self.length
        self.add(part.text, reading=part.reading)
        self.hidden += [HiddenSpan(first + start, end + start, how) for first, end, how in part.hidden]
        self.quotations += [(first + start, end + start) for first, end in part.quotations]

    def place(self, label: str) -> None:
        self.places.append((self.length, label))

    def build(self) -> RawDocument:
        text, reading = "".join(self._texts), "".join(self._readings)
        return RawDocument(text, reading, self.sections, self.places, self.hidden, self.quotations)


class Overlay:
    """A reading of marked-up text in which every offset stays where it is."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._parts: list[str] = []
        self._end = 0

    def put(self, start: int, end: int, filler: str, reading: str = "") -> None:
        """Read this stretch as `reading`, padded with `filler`. One that overlaps an earlier one is ignored."""
        if self._end <= start < end:
            self._parts += self._text[self._end : start], reading[: end - start].ljust(end - start, filler)
            self._end = end

    def reading(self) -> str:
        return "".join(self._parts) + self._text[self._end :]
