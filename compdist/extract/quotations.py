"""Block quotations: those that only an indent sets off, and how all of them are passed on to the tokeniser."""

import re
from collections import Counter
from itertools import groupby

from compdist.extract.builder import Overlay, RawDocument

LEAST_INDENT = 10  # points beyond the text around it
_LEAST_LENGTH = 80  # characters
_NEAR = 200  # characters before a block in which its citation may stand
_YEAR = r"(?:1[3-9]|20)\d\d|[\u0661\u06f1]\d{3}|25\d\d"  # also in Arabic digits, and of the Buddhist era
_CITATION = (
    rf"[(（][^()（）]{{0,80}}?(?<!\d)(?:{_YEAR})(?!\d)[^()（）]{{0,40}}[)）]|\[\d[\d,;\s–-]{{0,20}}[^\][]{{0,12}}\]"
)
_INTRODUCED = re.compile(rf"(?:[:：]|(?:{_CITATION})[^.!?。]*+[.。]?)\W*$")
# In MLA style the brackets after a block hold only a name and a page.
_CLOSED = re.compile(rf"(?:{_CITATION}|[.!?。]\s*+[(（][^()（）]{{0,40}}\d[)）])\W*$")


def is_quotation(reading: str, start: int, end: int) -> bool:
    """Whether an indented block is announced by a colon, or has a citation just before it or at its end."""
    return end - start >= _LEAST_LENGTH and bool(
        _INTRODUCED.search(reading, max(0, start - _NEAR), start) or _CLOSED.search(reading, end - _LEAST_LENGTH, end)
    )


def with_quotations_marked(document: RawDocument) -> str:
    """The reading with each block quotation as plain text has it: on one line that starts with ">"."""
    overlay = Overlay(document.reading)
    for start, end in sorted([*document.quotations, *_indented(document)], key=lambda span: (span[0], -span[1])):
        overlay.put(start, end, " ", "\n>" + re.sub("[\r\n]", " ", document.reading[start + 2 : end]))
    return overlay.reading()


def _indented(document: RawDocument) -> list[tuple[int, int]]:
    lengths = Counter[float]()
    for start, end, indent in document.paragraphs:
        lengths[indent] += end - start
    # A short answer may quote more than it says, so the margin is the least indent with a fair share of the text.
    margin = min((indent for indent, length in lengths.items() if 5 * length >= lengths.total()), default=0)
    runs = groupby(document.paragraphs, lambda paragraph: paragraph.indent >= margin + LEAST_INDENT)
    blocks = [list(run) for indented, run in runs if indented]
    return [
        (start - 2, end)
        for block in blocks
        if block[0].start and is_quotation(document.reading, block[0].start, block[-1].end)
        for start, end, _ in block
    ]
