"""The sections that the user names to be left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compdist.model.inputs import JOINER, Document
from compdist.model.prose import HEADING, LINE
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Mask, Tokens

_LINE = re.compile(r"[^\r\n]*")
_NUMBERED = re.compile(r"(?i)\s*(#*)\s*(?:chapter\s+)?(?:(\d{1,2}(?:\.\d{1,2})*)|([IVX]+)(?=\.))?[.):]?\s*(.*)")
# Where headings have neither numbers nor marks, only their words show which are the main ones.
_MAIN_HEADING = re.compile(
    r"(abstract|introduction|background|(materials? and )?method(s|ology)|results?( and discussion)?|discussion"
    r"|conclusions?|references|bibliography|appendix.*)"
)
_LOWEST = 9


class _Heading(NamedTuple):
    token: int
    title: str
    level: int


def in_sections(submission: TokenizedSubmission, titles: Sequence[str]) -> Mask:
    """The words from each heading with one of these titles to the next heading that is not beneath it."""
    text, wanted = submission.streams.prose, {_folded(title) for title in titles}
    inside = np.zeros(len(text), np.bool_)
    for file, (start, end) in zip(submission.files, pairwise([*text.cuts, len(text)]), strict=False):
        level = None
        for heading in _headings(file.document, Tokens(text.table[:, start:end])):
            if level is not None and heading.level <= level:
                level, inside[start + heading.token : end] = None, False
            if level is None and heading.title in wanted:
                level, inside[start + heading.token : end] = heading.level, True
    return inside


def _headings(document: Document, words: Tokens) -> Iterator[_Heading]:
    for token in np.flatnonzero(words.marks & (HEADING | LINE) == HEADING | LINE).tolist():
        start = int(words.starts[token])
        line_start = max(document.text.rfind(mark, max(start - _LOWEST, 0), start) for mark in "\r\n") + 1
        line = _LINE.match(document.text, max(line_start, start - _LOWEST))
        parts = _NUMBERED.match(line[0]) if line else None
        assert parts
        hashes, number, roman, title = parts.groups("")
        if hashes or number:
            level = len(hashes) or number.count(".") + 1
        else:
            level = 1 if roman or _MAIN_HEADING.fullmatch(_folded(title)) else _LOWEST
        yield _Heading(token, _folded(title), level)


def _folded(title: str) -> str:
    return " ".join(re.findall(r"\w+", title.replace(JOINER, "").replace("&", " and ").casefold()))
