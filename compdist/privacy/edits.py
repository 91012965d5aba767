"""Replacing stretches of text."""

import re
from collections.abc import Callable, Iterable

Edit = tuple[int, int, str]  # a span of text and what stands in its place


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts, done = [], 0
    for start, end, stand_in in edits:
        parts += [text[done:start], stand_in]
        done = end
    return "".join([*parts, text[done:]])


def with_names(sentence: str, names: Iterable[str], rename: Callable[[str], str], mask: Callable[[str], str]) -> str:
    """Each of the `names` in the sentence is renamed, and the words between them are masked."""
    present = sorted((name for name in names if name and name in sentence), key=len, reverse=True)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, present)) or '(?!)'})(?!\w)", sentence)
    return "".join(rename(part) if at % 2 else mask(part) for at, part in enumerate(parts))
