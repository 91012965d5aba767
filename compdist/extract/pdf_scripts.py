"""Repairs to PDFium's text in scripts whose glyphs are not one for each letter. All keep the text's length."""

import re
from collections.abc import Callable
from itertools import groupby

from compdist.model.inputs import JOINER

_RIGHT_TO_LEFT_WORD = re.compile("[\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\ufb50-\ufdff\ufe70-\ufefc]{2,}")
_ALEF_LAM = re.compile("([\u0622\u0623\u0625\u0627])(\u0644)")
_SPACE_IN_INDIC = re.compile("(?<=[\u0900-\u0dff]) (?=[\u0900-\u0dff])")


def repair_scripts(text: str, left_of: Callable[[int], float], is_false_space: Callable[[int], bool]) -> str:
    """`left_of` says where a character's glyph is drawn, and `is_false_space` that the glyphs beside it touch."""

    def in_reading_order(word: re.Match[str]) -> str:
        """PDFium leaves some words in the order of drawing, and turns the two letters of the lam-alef glyph."""
        glyphs = [(left, "".join(text[at] for at in run)) for left, run in groupby(range(*word.span()), left_of)]
        if glyphs[0][0] < glyphs[-1][0]:
            glyphs.reverse()
        return "".join(_ALEF_LAM.sub(r"\2\1", letters) for _, letters in glyphs)

    if text.isascii():
        return text
    text = _RIGHT_TO_LEFT_WORD.sub(in_reading_order, text)
    # It takes the room of a vowel sign for a space.
    return _SPACE_IN_INDIC.sub(lambda space: JOINER if is_false_space(space.start()) else " ", text)
