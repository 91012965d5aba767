"""The lines of a PDF, as PDFium reads them. It is not thread-safe and may crash, so this runs in a worker."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdist.extract.builder import RawDocument
from compdist.extract.pdf_layout import LINE_END_HYPHEN, Line, reflow
from compdist.extract.pdf_scripts import repair_scripts
from compdist.extract.visibility import TINY_POINTS, Hiding, is_pale
from compdist.model.errors import UnreadableError
from compdist.model.inputs import JOINER, TEXT_LIMIT, Reason

_PAGES = 20_000
_FORM_DEPTH = 15
_LINE = re.compile(f"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_NUMBER_AFTER_WORD = re.compile(r"(?<=[^\s\d]) ?(\d{1,3})(?![^\s.,;:)])|^(\d{1,3})(?!\d)")
_SURROGATES = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_RAISED = 0.2  # of the type size, above the baseline
_TOUCHING = 0.08  # of the type size; a space is about three times as wide
_GLYPHS_IN_A_SYLLABLE = 6
_UNDRAWN = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
_LEAST_LETTERS = 0.3  # of the characters; fewer come from fonts that do not say what their glyphs are
_LETTERS_ON_A_SCAN = 40  # a page, such as a scanner's stamp and a page number

_Object = tuple[Any, int, bool]  # its handle, its kind, and whether it lies in a form
_Box = tuple[float, float, float, float]  # left, bottom, right, top


def read(data: bytes) -> RawDocument:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError(Reason.ENCRYPTED if locked else Reason.CORRUPT_DOCUMENT) from None
    pages, length, scans = [], 0, 0
    with closing(pdf):
        if len(pdf) > _PAGES:
            raise UnreadableError(Reason.TOO_LARGE)
        for number in range(len(pdf)):
            with closing(pdf[number]) as handle, closing(handle.get_textpage()) as characters:
                page = _Page(handle.raw, characters.raw)
                pages.append(page.lines())
            length += len(page.text)
            scans += page.has_picture and len(page.text) < _LETTERS_ON_A_SCAN
            if length > TEXT_LIMIT:
                raise UnreadableError(Reason.TOO_LARGE)
    document = reflow(pages)
    letters = len(document.text) - len(re.sub(r"\w+", "", document.text))
    if scans == len(pages) or letters <= _LEAST_LETTERS * len("".join(document.text.split())):
        raise UnreadableError(Reason.NO_TEXT_LAYER)
    if 2 * scans >= len(pages):
        document.notes.append(f"{scans} of {len(pages)} pages are pictures with no text, and were not compared")
    return document


class _Page:
    def __init__(self, page: Any, characters: Any) -> None:
        self._characters = characters
        self._objects = list(_objects(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, 0))
        self._matrix = raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in "rgba"]
        self._edges = [ctypes.c_float() for _ in "lbrt"]
        self.has_picture = False
        self.text = repair_scripts(self._text(), lambda at: self._origin(at)[0], self._is_false_space)

    def _text(self) -> str:
        """One character for each of PDFium's, so that an offset is also its index."""
        count = raw.FPDFText_CountChars(self._characters)
        if count <= 0:
            return ""
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._characters, 0, count, buffer)
        text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "replace")
        if len(text) != count:  # the text leaves out control characters, and PDFium counts some characters twice
            codes = (raw.FPDFText_GetUnicode(self._characters, index) for index in range(count))
            text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
            text = _SURROGATES.sub(
                lambda pair: pair[0].encode("utf-16", "surrogatepass").decode("utf-16") + JOINER, text
            )
        return text.replace("\x02", LINE_END_HYPHEN)

    def lines(self) -> list[Line]:
        hidden_objects = self._hidden_objects()
        lines = []
        for found in _LINE.finditer(self.text):
            text, start = found[0], found.start()
            if text.isspace():
                continue
            hidden = {}
            if hidden_objects:
                objects = (raw.FPDFText_GetTextObject(self._characters, at) for at in range(*found.span()))
                hidden = {at: how for at, one in enumerate(objects) if (how := hidden_objects.get(_address(one)))}
            middle = len(text) // 2
            shown = next((at for at in range(middle, len(text)) if text[at] != " " and at not in hidden), 0)
            size, baseline = self._size(start + shown), self._origin(start + shown)[1]
            marks = [
                number.span(number.lastindex or 0)
                for number in _NUMBER_AFTER_WORD.finditer(text)
                if self._origin(start + number.end() - 1)[1] - baseline > _RAISED * size
            ]
            lines.append(Line(text, baseline, size, hidden, marks))
        return lines

    def _size(self, index: int) -> float:
        """The nominal size is often 1, and scaled by the matrix."""
        raw.FPDFText_GetMatrix(self._characters, index, self._matrix)
        return abs(float(raw.FPDFText_GetFontSize(self._characters, index))) * math.hypot(
            self._matrix.c, self._matrix.d
        )

    def _origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._characters, index, self._x, self._y)
        return self._x.value, self._y.value

    def _is_false_space(self, index: int) -> bool:
        """A vowel sign may be an object of its own, which no character belongs to."""
        if raw.FPDFText_IsGenerated(self._characters, index) != 1:
            return False
        beside = (raw.FPDFText_GetTextObject(self._characters, index + step) for step in (-1, 1))
        before, after = (self._order.get(_address(one), 0) for one in beside)
        if not 0 < after - before <= _GLYPHS_IN_A_SYLLABLE:
            return False
        *earlier, later = (self._box(one) for one, _, _ in self._objects[before : after + 1])
        right = max(right for left, _, right, _ in earlier if right > left or left == earlier[0][0])
        return earlier[0][0] <= later[0] < right + _TOUCHING * self._size(index + 1)

    @cached_property
    def _order(self) -> dict[int, int]:
        return {_address(one): at for at, (one, _, _) in enumerate(self._objects)}

    def _hidden_objects(self) -> dict[int, Hiding]:
        tiny: dict[float, list[Any]] = {}
        blank, shapes = [], []
        size = ctypes.c_float()
        for one, kind, in_form in self._objects:
            if kind != raw.FPDF_PAGEOBJ_TEXT:
                self.has_picture |= kind == raw.FPDF_PAGEOBJ_IMAGE
                shapes.append((one, kind, in_form))
                continue
            raw.FPDFTextObj_GetFontSize(one, size)
            raw.FPDFPageObj_GetMatrix(one, self._matrix)
            points = abs(size.value) * math.hypot(self._matrix.c, self._matrix.d)
            mode = raw.FPDFTextObj_GetTextRenderMode(one)
            if points <= TINY_POINTS and not in_form:  # a form is often a chart, shrunk with its labels
                tiny.setdefault(points, []).append(one)
            elif mode in _UNDRAWN or (mode not in _OUTLINED and self._is_pale(one)):
                blank.append((one, in_form))
        hidden_objects = (
            {_address(one): Hiding.WHITE for one in self._without_background(blank, shapes)} if blank else {}
        )
        for same_size in tiny.values():  # a bitmap font may have any nominal size
            if all(min(box[2] - box[0], box[3] - box[1]) <= 2 * TINY_POINTS for box in map(self._box, same_size)):
                hidden_objects |= dict.fromkeys(map(_address, same_size), Hiding.ABSENT)
        return hidden_objects

    def _without_background(self, blank: list[tuple[Any, bool]], shapes: list[_Object]) -> Iterator[Any]:
        """White or undrawn text over a picture or a colour is a heading, or the text behind a scan."""
        backgrounds = [
            (self._box(one), in_form)
            for one, kind, in_form in shapes
            if kind != raw.FPDF_PAGEOBJ_PATH or (_is_filled(one) and not self._is_pale(one))
        ]
        for one, in_form in blank:
            left, bottom, right, top = self._box(one)
            x, y = (left + right) / 2, (bottom + top) / 2
            # A form has coordinates of its own, so text or a shape in one is assumed to overlap.
            if not any(
                in_form or inner or (box[0] <= x <= box[2] and box[1] <= y <= box[3]) for box, inner in backgrounds
            ):
                yield one

    def _is_pale(self, one: Any) -> bool:
        red, green, blue, alpha = self._colour
        known = raw.FPDFPageObj_GetFillColor(one, red, green, blue, alpha)
        return bool(known) and (not alpha.value or (red.value > 0 and is_pale(red.value, green.value, blue.value)))

    def _box(self, one: Any) -> _Box:
        left, bottom, right, top = self._edges
        raw.FPDFPageObj_GetBounds(one, left, bottom, right, top)
        return left.value, bottom.value, right.value, top.value


def _objects(parent: Any, count: Any, get: Any, depth: int) -> Iterator[_Object]:
    for index in range(count(parent)):
        one = get(parent, index)
        kind = raw.FPDFPageObj_GetType(one)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield one, kind, depth > 0
        elif depth < _FORM_DEPTH:
            yield from _objects(one, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, depth + 1)


def _is_filled(one: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    return bool(raw.FPDFPath_GetDrawMode(one, fill, stroke)) and fill.value != raw.FPDF_FILLMODE_NONE


def _address(one: Any) -> int:
    return ctypes.addressof(one.contents) if one else 0
