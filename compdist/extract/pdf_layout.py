"""From printed pages back to running text: no headers or page numbers, whole words, and the footnotes last."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from compdist.extract.builder import DocumentBuilder, RawDocument
from compdist.extract.quotations import LEAST_INDENT, is_quotation
from compdist.extract.visibility import Hiding
from compdist.model.inputs import JOINER

LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen and the line end after it

_MARGIN_LINES = 3  # at the top and at the bottom of a page
_RUNNING_SHARE = 0.3  # of the pages; left and right pages differ, and a chapter's first has no header
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page\W*)?(?:\d{1,4}|[ivx]{1,6})(?:\W*(?:of|/)\W*\d{1,4})?\W*")
_NOTE_SIZE = 0.95  # of the body's type, at most
_NOTE_START = re.compile(r"\s*(?:\d{1,3}|[*†‡])")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?= ?[A-Z])")
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_HYPHENS = f"-\u2010{JOINER}{LINE_END_HYPHEN}"
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_SENTENCE_END = re.compile(r"[.:!?。：؟।][\W\d]*$|[)）\]]\s*$|[\u0e00-\u0e7f]\s*$")  # Thai has no full stop
_ITEM = re.compile(r"\s*(?:[^\w\s\"'“‘«„「.…[]|\(?\w{1,3}[.)]\s)")
_SHORT_LINE = 3  # type sizes less than the next line; a line of Chinese that falls so short ends its paragraph
_APART = 1.55  # type sizes between baselines; single spacing is 1.2
_DEEPEST_INDENT = 110  # points; beyond it lies another column
_MARGIN_OF = 3  # lines before a block, since the last may itself be a paragraph's indented first
_ALIGNED = 0.5  # of the type size: the widths of glyphs blur a right margin
_WORD = re.compile(r"\w+(?:-\w+)?")


class Line(NamedTuple):
    text: str
    baseline: float  # points from the foot of the page
    size: float
    start: float  # points from the left of the page to its first character, which in Arabic stands on the right
    end: float  # and to its last
    hidden: Mapping[int, Hiding]  # by offset
    marks: Sequence[tuple[int, int]]  # raised numbers, which refer to notes


Page = Sequence[Line]


def reflow(pages: Sequence[Page], typed: Sequence[Sequence[str]]) -> RawDocument:
    """`typed` holds the form fields and text boxes of each page, which come last."""
    numbers, lines, leading = in_order(pages)
    words = _Words([line.text for line in lines])

    builder, current, offsets = DocumentBuilder(), 0, []
    for at, (number, line) in enumerate(zip(numbers, lines, strict=True)):
        if number != current:
            builder.place(f"page {number}")
            current = number
        offsets.append(builder.length)
        following = lines[at + 1] if at + 1 < len(lines) else None
        text = line.text.rstrip()
        if following and is_hyphenated(line, following):
            _write(builder, line, len(text) - 1)
            builder.add("" if words.is_broken(text[:-1], following.text) else "-")
        else:
            _write(builder, line._replace(text=text.replace(LINE_END_HYPHEN, "-")), len(text))
            builder.add(_between(line, following, leading) if following else "\n")
    offsets.append(builder.length)
    for number, texts in enumerate(typed, 1):
        if texts:
            builder.add("\n")
            builder.place(f"page {number}")
            builder.add("\n\n".join(texts) + "\n")
    document = builder.build()
    for first, after in _indented_blocks(lines):
        start, end = offsets[first], offsets[after]
        end = start + len(document.text[start:end].rstrip())
        if start > 1 and is_quotation(document.reading, start, end):
            document.quotations.append((start - 2, end))
    return document


def in_order(pages: Sequence[Page]) -> tuple[list[int], list[Line], int]:
    """Each line's page, the lines with the footnotes last, and the usual distance between them."""
    sizes = Counter[float]()
    for page in pages:
        for line in page:
            sizes[round(line.size, 1)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    parts = [_body_and_notes(page, body_size) for page in pages]
    placed = [(number, line) for side in (0, 1) for number, part in enumerate(parts, 1) for line in part[side]]
    lines = [line for _, line in placed]
    steps = Counter(round(upper.baseline - lower.baseline) for upper, lower in pairwise(lines))
    leading = max(steps, key=steps.__getitem__, default=0)
    return [number for number, _ in placed], lines, leading


def is_hyphenated(line: Line, following: Line) -> bool:
    text = line.text.rstrip()
    return text[-1] in _HYPHENS and text[-2:-1].isalpha() and following.text[:1].isalpha()


def is_apart(line: Line, following: Line, leading: float) -> bool:
    return line.baseline - following.baseline > _PARAGRAPH_GAP * leading


def _between(line: Line, following: Line, leading: float) -> str:
    if is_apart(line, following, leading) or _starts_block(line, following):
        return "\n\n"
    unspaced = _UNSPACED.match(line.text.rstrip()[-1]) and _UNSPACED.match(following.text)
    return "" if unspaced and line.end > following.end - _SHORT_LINE * line.size else "\n"


def _indent(line: Line, other: Line) -> float:
    """How much further in it starts."""
    return line.start - other.start if line.start <= line.end else other.start - line.start


def _starts_block(line: Line, following: Line) -> bool:
    return _is_margin(line, following) and _ends_paragraph(line, following)


def _ends_paragraph(line: Line, following: Line) -> bool:
    """It ends a sentence and is short, or far above. The first line of a reference or a list item is neither."""
    is_short = abs(line.end - line.start) < abs(following.end - following.start) - line.size
    is_far = line.baseline - following.baseline > _APART * line.size
    return (is_short or is_far) and bool(_SENTENCE_END.search(line.text[-9:]))


def _indented_blocks(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The first line and the one after the last, of each run of lines that all start further in than those before."""
    at = 1
    while at < len(lines):
        margin = next((line for line in lines[max(0, at - _MARGIN_OF) : at][::-1] if _is_margin(line, lines[at])), None)
        after = at + 1
        if margin and _ends_paragraph(lines[at - 1], lines[at]) and not _ITEM.match(lines[at].text):
            # The first line may have an indent of its own, so the others are held to the second.
            while after < len(lines) and _is_margin(margin, lines[after]) and _continues(lines, at, after):
                after += 1
            if after - at > 1:
                yield at, after
        at = after


def _is_margin(line: Line, indented: Line) -> bool:
    return LEAST_INDENT <= _indent(indented, line) <= _DEEPEST_INDENT


def _continues(lines: Sequence[Line], first: int, at: int) -> bool:
    line, above = lines[at], lines[at - 1]
    if at == first + 1:  # a full line, and no item with a hanging indent
        return _indent(line, above) < _ALIGNED * line.size and len(above.text) >= 0.8 * len(line.text)
    step = lines[first].baseline - lines[first + 1].baseline
    return abs(_indent(line, above)) < _ALIGNED * line.size and above.baseline - line.baseline < _PARAGRAPH_GAP * step


def _write(builder: DocumentBuilder, line: Line, length: int) -> None:
    text = reading = line.text[:length]
    for start, end in line.marks:
        reading = (reading[:start] + " " * (end - start) + reading[end:])[:length]
    if not line.hidden:
        builder.add(text, reading=reading)
        return
    start = 0
    for how, run in groupby(map(line.hidden.get, range(length))):
        end = start + len(list(run))
        builder.add(text[start:end], how, reading[start:end])
        start = end


class _Words:
    """The document's own words tell "informa-tion" from "well-known", in any language."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._known: set[str] | None = None

    def is_broken(self, before: str, after: str) -> bool:
        if self._known is None:
            whole = re.sub(rf"(?<!\w)\w++[{_HYPHENS}] *+\n\w*", " ", "\n".join(self._lines).lower())
            self._known = set(_WORD.findall(whole))
        head, tail = re.split(r"\W", before[-50:])[-1].lower(), re.split(r"\W", after[:50])[0].lower()
        if head + tail in self._known:
            return True
        both_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._known
        return not (both_words or f"{head}-{tail}" in self._known or (after[0].isupper() and before[-1].islower()))


def without_margins(pages: Sequence[Page]) -> list[list[Line]]:
    """A running line stands at the same height on many pages, and differs only in its numbers."""
    by_height = [sorted(page, key=lambda line: line.baseline) for page in pages]
    edges = [(*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]) for lines in by_height]
    counts = Counter(key for lines in edges for key in set(map(_running_key, lines)))
    least = max(2, _RUNNING_SHARE * len(pages))
    kept = []
    for page, lines in zip(pages, by_height, strict=True):
        dropped = set()
        for inward in (lines[:_MARGIN_LINES], lines[: -_MARGIN_LINES - 1 : -1]):
            for line in inward:
                outermost = abs(line.baseline - inward[0].baseline) < 1
                if counts[_running_key(line)] >= least or (outermost and _PAGE_NUMBER.fullmatch(line.text[:40])):
                    dropped.add(id(line))
                elif not outermost:
                    break
        kept.append([line for line in page if id(line) not in dropped])
    # Pages that are all alike have no body besides.
    return kept if any(kept) else [list(page) for page in pages]


def _running_key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text.strip()), round(line.baseline / 2)


def _body_and_notes(page: Page, body_size: float) -> tuple[list[Line], list[Line]]:
    """Notes are small print that starts with a mark, and runs to the foot of its page or column."""
    body: list[Line] = []
    notes: list[Line] = []
    runs = [list(run) for _, run in groupby(page, lambda line: line.size < _NOTE_SIZE * body_size)]
    for at, run in enumerate(runs):
        at_foot = at + 1 == len(runs) or runs[at + 1][0].baseline > run[0].baseline + body_size
        marked = any(_NOTE_START.match(line.text) for line in run)
        if run[0].size < _NOTE_SIZE * body_size and at_foot and marked:
            notes += (line._replace(marks=[m.span()]) if (m := _NOTE_NUMBER.match(line.text)) else line for line in run)
        else:
            body += run
    return body, notes
