"""A document's running prose, sentence by sentence.

Headings, lists, code, quotations and paratext read differently whoever wrote them, so they are set aside.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.model.prose import NUMBER, PARATEXT, QUOTED, quantities
from compdist.model.tokens import Tokens

_STOPS = ".!?…؟۔।॥։።။។"
_CLOSERS = "\"'”’»“«)\\]」』）"
_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(f"[{_STOPS}][{_CLOSERS}]{{0,3}}\\s++|[。！？]++[{_CLOSERS}]{{0,3}}\\s*+")
_ENDS_WITH_STOP = re.compile(f"[{_STOPS}。！？][{_CLOSERS}*_\\[\\d]{{0,6}}$")
_ITEM = re.compile(r"[-*+•·▪◦–]\s|\(?\w{1,2}[.)]\s|\[\d+\]|#+\s")
_FENCE = re.compile(r"```|~~~")
# A long quotation opens each of its paragraphs with a mark, and closes only the last.
_QUOTED_PARAGRAPH = re.compile(r'["“„«「][^"“”«»」]*+.?')
_CELL_EDGE = re.compile(r"\S ?[\t|]")
_INSET = re.compile(r" {4}|\t|\s*>")

_WRAPPED_WIDTHS = range(30, 140)  # editors wrap within these; a longer line is a paragraph
_FULL_LINE = 0.8  # of the usual width, with the next word added; proportional type makes lines uneven
_SHORT_BLOCK = 200  # characters; an item or an unfinished line that is longer is a paragraph in its own right
_WIDEST_CELL = 100  # on average, in a row of a table
_LEAST_LETTER_SHARE = 0.6  # of what is not white space; prose has over 0.9, and code and figures far less
_MOST_QUANTITIES = 0.4  # of the words; with more, it is a protocol or a list of results
_SHORTEST_SENTENCE = 25  # a shorter one, often an abbreviation's doing, joins the next
_LONGEST_SENTENCE = 600  # some scripts have no full stop


class Break(IntEnum):
    """What comes before a sentence."""

    SENTENCE = 0
    LINE = 1
    BLANK_LINE = 2
    EDGE = 3  # of the document


@dataclass(frozen=True, slots=True)
class Sentences:
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    breaks: NDArray[np.intp]  # one more than there are sentences

    def __len__(self) -> int:
        return len(self.starts)


class _Block(NamedTuple):
    """A paragraph, with its wrapped lines joined."""

    start: int
    end: int
    before: Break
    inset: bool  # every line is indented, fenced or marked as quoted


def running_prose(text: str, words: Tokens) -> Sentences:
    blocks = list(_blocks(text))
    apart = {block for block in blocks if block.inset or _QUOTED_PARAGRAPH.fullmatch(text, block.start, block.end)}
    if 2 * sum(block.end - block.start for block in apart) >= len(text):
        apart.clear()  # a text that is indented or quoted throughout sets nothing apart by that
    rows, before = [], Break.EDGE
    for block in blocks:
        before = max(before, block.before)
        if block not in apart and _is_paragraph(text[block.start : block.end]):
            for start, end in _split(text, block.start, block.end):
                rows.append((start, end, before))
                before = Break.SENTENCE
    starts, ends, breaks = np.array(rows, np.intp).reshape(-1, 3).T
    kept = np.flatnonzero(_is_own_prose(text, words, starts, ends))
    if not len(kept):
        return Sentences(kept, kept, np.array([Break.EDGE]))
    strongest = np.maximum.reduceat(breaks[: kept[-1] + 1], np.r_[0, kept[:-1] + 1])
    return Sentences(starts[kept], ends[kept], np.r_[strongest, Break.EDGE])


def _blocks(text: str) -> Iterator[_Block]:
    lines = [(found.start(), found[0].rstrip()) for found in _LINE.finditer(text)]
    width = _wrapping_width([line for _, line in lines])
    block, before, fenced, last_length = None, Break.EDGE, False, 0
    for offset, line in lines:
        content = line.lstrip()
        if not content or _FENCE.match(content):
            fenced ^= bool(content)
            before = Break.BLANK_LINE
            continue
        end, inset = offset + len(line), fenced or bool(_INSET.match(line))
        wrapped = width and last_length + len(content.split(None, 1)[0]) >= _FULL_LINE * width
        if block and before is Break.LINE and wrapped and not (inset and not block.inset):
            block = _Block(block.start, end, block.before, block.inset and inset)
        else:
            if block:
                yield block
            block = _Block(end - len(content), end, before, inset)
        before, last_length = Break.LINE, len(line)
    if block:
        yield block


def _wrapping_width(lines: list[str]) -> float:
    """The usual length of a line, if most of the text is in lines that break off in mid-sentence; otherwise 0."""
    broken = [len(line) for line in lines if len(line) in _WRAPPED_WIDTHS and not _ENDS_WITH_STOP.search(line[-8:])]
    return median(broken) if 2 * sum(broken) > sum(map(len, lines)) else 0


def _is_paragraph(block: str) -> bool:
    if len(_CELL_EDGE.findall(block)) * _WIDEST_CELL > len(block) + _WIDEST_CELL:
        return False
    return len(block) > _SHORT_BLOCK or bool(_ENDS_WITH_STOP.search(block[-8:]) and not _ITEM.match(block))


def _split(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    following = (found.end() for found in _SENTENCE_END.finditer(text, start, end))
    cuts = [at for at in following if at < end - _SHORTEST_SENTENCE and not text[at].islower()]
    for cut in (*cuts, end):
        while cut - start > _LONGEST_SENTENCE:
            half = start + _LONGEST_SENTENCE // 2
            middle = text.rfind(" ", start + _SHORTEST_SENTENCE, half) + 1 or half
            yield start, middle
            start = middle
        if cut - start >= _SHORTEST_SENTENCE or cut == end:
            yield start, start + len(text[start:cut].rstrip())
            start = cut


def _is_own_prose(text: str, words: Tokens, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
    first, last = np.searchsorted(words.starts, starts), np.searchsorted(words.starts, ends)
    letters = np.r_[0, np.cumsum((words.ends - words.starts) * (words.marks & (QUOTED | PARATEXT | NUMBER) == 0))]
    printed = [
        sum(map(len, text[start:end].split())) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    own: NDArray[np.bool_] = letters[last] - letters[first] > _LEAST_LETTER_SHARE * np.array(printed)
    amounts = np.r_[0, np.cumsum(quantities(words.marks))]
    own &= amounts[last] - amounts[first] <= _MOST_QUANTITIES * (last - first)
    return own
