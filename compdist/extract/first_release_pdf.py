"""The text of a PDF as release 0.1.0 showed it: line by line, with broken words, in PDFium's order."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdist.extract.builder import DocumentBuilder, RawDocument
from compdist.extract.pdf_layout import LINE_END_HYPHEN, in_order, is_apart, is_hyphenated, without_margins
from compdist.extract.pdf_page import Page, address
from compdist.extract.visibility import Hiding
from compdist.model.inputs import JOINER

_RIGHT_TO_LEFT_WORD = re.compile("[\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\ufb50-\ufdff\ufe70-\ufefc]{2,}")
_ALEF_LAM = re.compile("([\u0622\u0623\u0625\u0627])(\u0644)")
_SPACE_IN_INDIC = re.compile("(?<=[\u0900-\u0dff]) (?=[\u0900-\u0dff])")
_TOUCHING = 0.08  # of the type size
_GLYPHS_IN_A_SYLLABLE = 6


def read(data: bytes) -> RawDocument:
    pages = []
    with closing(pdfium.PdfDocument(data)) as pdf:
        for number in range(len(pdf)):
            with closing(pdf[number]) as handle, closing(handle.get_textpage()) as characters:
                pages.append(_Page(handle.raw, characters.raw).lines())
    numbers, lines, leading = in_order(without_margins(pages))
    builder = DocumentBuilder()
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=True)):
        if not at or numbers[at] != numbers[at - 1]:
            builder.place(f"page {numbers[at]}")
        if following and is_hyphenated(line, following):
            builder.add(f"{line.text.rstrip()[:-1]}-\n")
        else:
            builder.add(line.text.rstrip().replace(LINE_END_HYPHEN, "-"))
            builder.add("\n\n" if following and is_apart(line, following, leading) else "\n")
    return builder.build()


class _Page(Page):
    def _line_texts(self) -> Iterator[tuple[str, Sequence[int]]]:
        text = _RIGHT_TO_LEFT_WORD.sub(self._in_reading_order, self.text)
        text = _SPACE_IN_INDIC.sub(lambda space: JOINER if self._is_false_space(space.start()) else " ", text)
        return ((text[start:end], range(start, end)) for start, end in self._line_spans())

    def _hidden_objects(self) -> dict[int, Hiding]:
        return {one: how for one, how in super()._hidden_objects().items() if how is not Hiding.UNSURE}

    def _in_reading_order(self, word: re.Match[str]) -> str:
        runs = groupby(range(*word.span()), lambda at: self._origin(at)[0])
        glyphs = [(left, "".join(self.text[at] for at in run)) for left, run in runs]
        if glyphs[0][0] < glyphs[-1][0]:
            glyphs.reverse()
        return "".join(_ALEF_LAM.sub(r"\2\1", letters) for _, letters in glyphs)

    def _is_false_space(self, index: int) -> bool:
        """PDFium takes the room of a vowel sign for a space."""
        if raw.FPDFText_IsGenerated(self._characters, index) != 1:
            return False
        beside = (raw.FPDFText_GetTextObject(self._characters, index + step) for step in (-1, 1))
        before, after = (self._order.get(address(one), 0) for one in beside)
        if not 0 < after - before <= _GLYPHS_IN_A_SYLLABLE:
            return False
        *earlier, later = (self._box(one) for one, _, _ in self._objects[before : after + 1])
        right = max(right for left, _, right, _ in earlier if right > left or left == earlier[0][0])
        return earlier[0][0] <= later[0] < right + _TOUCHING * self._size(index + 1)

    @cached_property
    def _order(self) -> dict[int, int]:
        return {address(one): at for at, (one, _, _) in enumerate(self._objects)}
