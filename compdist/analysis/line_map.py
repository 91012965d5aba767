"""From offsets in a document to its lines, pages and cells."""

from bisect import bisect_right
from functools import cached_property

from compdist.model.inputs import Document
from compdist.model.lines import line_starts
from compdist.results.pairs import Span


class LineMap:
    def __init__(self, path: str, document: Document) -> None:
        self._path = path
        self._document = document

    def span(self, start: int, end: int) -> Span:
        lines, places = self._line_starts, self._document.places
        begun = bisect_right(places, start, key=lambda place: place[0])
        place = places[begun - 1][1] if begun else None
        return Span(self._path, start, end, bisect_right(lines, start), bisect_right(lines, max(end - 1, start)), place)

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self._document.text)
