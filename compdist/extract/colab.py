"""What the Colab edition of a notebook adds to it. That is nobody's work, and only some students were given it."""

import re

_COLAB = re.compile(r"\bcolab", re.IGNORECASE)
_SET_UP = re.compile(r"colab|\b(?:my ?|g)?drive\b|\bmount|/content\b|\bruntime\b|\b[gt]pu\b|sys\.path", re.IGNORECASE)
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![ \t\r]*+\n))*+")
_LONGEST_PARAGRAPH = 1_000  # characters; so that the word alone hides no answer
_LONGEST_CELL = 40  # lines
_SET_UP_LINES = 0.25  # of a code cell
_WORDS_PER_MENTION = 30


def without_set_up(reading: str, is_code: bool) -> str:
    """The reading of a cell, with blanks for what only prepares Colab."""
    if not _COLAB.search(reading):
        return reading
    if not is_code:
        return _PARAGRAPH.sub(lambda found: _blank(found[0]) if _is_advice(found[0]) else found[0], reading)
    lines = [line for line in reading.splitlines() if line.strip()]
    mentions = sum(bool(_SET_UP.search(line)) for line in lines)
    return _blank(reading) if len(lines) <= min(_LONGEST_CELL, mentions / _SET_UP_LINES) else reading


def _is_advice(paragraph: str) -> bool:
    mentions = len(_SET_UP.findall(paragraph))
    return len(paragraph) <= _LONGEST_PARAGRAPH and len(paragraph.split()) <= mentions * _WORDS_PER_MENTION


def _blank(text: str) -> str:
    return re.sub(r"\S", " ", text)
