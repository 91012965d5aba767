"""Licences, declarations, acknowledgements and other set statements, recognised by their headings and formulas."""

from functools import cache

import numpy as np

from compdist.measure.masks import bridged
from compdist.model.prose import DECLARATION, HEADING, LINE, NUMBER, PAUSE, SENTENCE
from compdist.model.tokens import Ints
from compdist.normalize.prose.phrases import FORMULAS, HEADINGS
from compdist.normalize.prose.words import Words, split_words

_LONGEST_SECTION = 400  # words under a heading; a thesis thanks many people
_LONGEST_RUN_IN = 80  # words after a heading that shares its line with them
_LONGEST_SENTENCE = 40  # on each side of a formula
_GAP = 25  # words between two statements that belong to them


def declaration_marks(words: Words) -> Ints:
    """DECLARATION for each word."""
    marks, found = words.marks, np.zeros(len(words), np.bool_)
    for start, end, is_heading in _phrases_in(words):
        if not is_heading:
            before = np.flatnonzero(marks[max(start - _LONGEST_SENTENCE, 0) : start + 1][::-1] & SENTENCE)
            first = start - int(before[0]) if len(before) else start
            found[first : _next(marks, end, SENTENCE, _LONGEST_SENTENCE)] = True
        elif end < len(words) and _opens_line(marks, start):
            if marks[end] & LINE and marks[start] & HEADING:
                found[start : _next(marks, end + 1, HEADING, _LONGEST_SECTION)] = True
            elif marks[end] & PAUSE and words.capitals[end]:
                found[start : _paragraph_end(marks, end)] = True
    return (bridged(found, _GAP) if found.any() else found) * np.int32(DECLARATION)


def _opens_line(marks: Ints, word: int) -> bool:
    """Apart from the number of a section."""
    while word and not marks[word] & LINE and marks[word - 1] & NUMBER:
        word -= 1
    return bool(marks[word] & LINE)


def _next(marks: Ints, start: int, mark: int, most: int) -> int:
    """The first word from `start` on that has this mark, if it is near."""
    ahead = np.flatnonzero(marks[start : start + most] & mark)
    return start + (int(ahead[0]) if len(ahead) else most)


def _paragraph_end(marks: Ints, start: int) -> int:
    ahead = np.flatnonzero(marks[start + 1 : start + _LONGEST_RUN_IN] & (LINE | SENTENCE) == LINE | SENTENCE)
    return start + 1 + int(ahead[0]) if len(ahead) else _next(marks, start + 1, SENTENCE, _LONGEST_RUN_IN)


def _phrases_in(words: Words) -> list[tuple[int, int, bool]]:
    """The start and end of each known phrase, and whether it is a heading."""
    found = []
    opens_line = words.marks & LINE > 0
    opens_line[1:] |= words.marks[:-1] & NUMBER > 0
    # Headings are spelled out in full. Formulas match by stems, and are looked up by their first two.
    for is_heading, symbols, keys in (
        (True, words.hashes, words.hashes * opens_line),
        (False, words.stems, words.stems[:-1] + words.stems[1:]),
    ):
        known, by_key = _known_phrases(is_heading)
        for at in np.flatnonzero(known.take(known.searchsorted(keys), mode="clip") == keys).tolist():
            fitting = (one for one in by_key[int(keys[at])] if symbols[at : at + len(one)].tolist() == one)
            found += [(at, at + len(phrase), is_heading) for phrase in fitting]
    return found


@cache
def _known_phrases(headings: bool) -> tuple[Ints, dict[int, list[list[int]]]]:
    """The sorted keys, and the phrases that have each."""
    words = split_words((HEADINGS if headings else FORMULAS).replace("|", "\n"))
    assert words is not None
    by_key: dict[int, list[list[int]]] = {}
    for phrase in np.split(words.hashes if headings else words.stems, np.flatnonzero(words.marks & LINE)[1:]):
        by_key.setdefault(int(phrase[: 1 if headings else 2].sum(dtype=np.int32)), []).append(phrase.tolist())
    return np.array(sorted(by_key), np.int32), by_key
