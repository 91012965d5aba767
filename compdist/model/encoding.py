"""Bytes to text, for submissions, rosters and settings alike."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

# Nobody saves text in the code pages of DOS or the old Mac any more, so such a guess is a wrong one.
_OUT_OF_USE = ("macroman", "maclatin2", "maciceland", *(f"cp{page}" for page in (437, 720, 775, 850, 852, 857, 858)))


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, without a byte-order mark, and the name of its encoding if that had to be guessed."""
    found = _decoder()(data, user_encodings=["utf-8"], exclude_encodings=_OUT_OF_USE)
    certain = found.original_encoding in (None, "utf-8", found.detector.sniffed_encoding)
    return found.unicode_markup or "", None if certain else found.original_encoding


@cache
def _decoder() -> "type[UnicodeDammit]":
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4").addHandler(logging.NullHandler())  # or it warns on standard error, even of an empty file
    return UnicodeDammit
