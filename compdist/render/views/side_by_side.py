"""Both texts of a pair next to each other in the terminal, passage by passage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as RichText

from compdist.model.inputs import PROSE
from compdist.model.lines import line_starts
from compdist.model.words import count
from compdist.render import summary
from compdist.render.blocks import Line, Screen, Tone
from compdist.render.safe import visible
from compdist.results.pairs import FileText, Pair, Result, Span

_MOST_PASSAGES = 100
# Rows that are kept at each end of a stretch, when it is too long to show whole.
_KEPT_SHARED, _KEPT_BETWEEN, _KEPT_WITHOUT_PASSAGES = 150, 4, 20
_SHARED, _UNCOUNTED, _DISCOUNTED, _PLAIN = ">", '"', "-", " "
_TONES = {_SHARED: Tone.SHARED, _UNCOUNTED: Tone.QUOTED, _DISCOUNTED: Tone.QUIET, _PLAIN: Tone.PLAIN}
_MARGIN = 7  # a line number, a mark and a space
_TAB = 4
_LONGEST_CODE_LINE = 200  # a longer one is minified
_WRAPPER = Console()  # Rich's wrapping wants one; nothing is printed on it


class _Row(NamedTuple):
    text: str
    tone: Tone = Tone.QUIET


def draw(result: Result, screen: Screen) -> Iterator[Line]:
    [pair] = result.pairs
    bar = " | " if screen.ascii_only else " │ "
    width = max((screen.width - len(bar)) // 2, 2 * _MARGIN)

    def columns(left: Sequence[_Row], right: Sequence[_Row]) -> Iterator[Line]:
        for one, other in zip_longest(left, right, fillvalue=_Row("")):
            yield [one, (" " * (width - cell_len(one.text)) + bar, Tone.QUIET), other]

    def say(sentence: str, tone: Tone = Tone.PLAIN) -> list[Line]:
        return [[(row, tone)] for row in _folded(sentence, screen.width)]

    shown = {id(one) for one in sorted(pair.passages, key=lambda one: -one.bits)[:_MOST_PASSAGES]}
    a, b = (_Side(result, pair, side, width) for side in ("a", "b"))
    if not pair.passages:
        yield from say("No shared passage.", Tone.STRONG)
    yield from columns(a.opening(), b.opening())
    for number, passage in enumerate(pair.passages, 1):
        if id(passage) in shown:
            yield ""
            yield from say(
                f"Passage {number} of {len(pair.passages)}. {summary.why_passage(pair, passage, result)}", Tone.STRONG
            )
            mark = _SHARED if summary.counts(passage, result) else _UNCOUNTED
            yield from columns(a.heading(passage.a), b.heading(passage.b))
            yield from columns(a.passage(passage.a, mark), b.passage(passage.b, mark))
            yield from columns(a.after(passage.a), b.after(passage.b))
    yield ""
    yield from say(
        f"{_SHARED} shared   {_UNCOUNTED} quoted, not counted   {_DISCOUNTED} set aside, no evidence", Tone.QUIET
    )
    if len(pair.passages) > len(shown):
        yield from say(f"Showing the {len(shown)} largest of {len(pair.passages):,} passages; --html shows all.")
    elif a.folded or b.folded:
        yield from say("--html shows what is folded away here.")


def _folded(line: str, width: int) -> list[str]:
    if cell_len(line) <= width:
        return [line]
    return [row.plain.rstrip() for row in RichText(line).wrap(_WRAPPER, max(width, 1), overflow="fold")]


class _Side:
    """Cuts one submission into rows. Each stretch of its text is shown after the passage that it follows."""

    def __init__(self, result: Result, pair: Pair, side: str, width: int) -> None:
        self._width = width
        [paths, *_] = [entry.files for entry in result.submissions if entry.id == getattr(pair, side)] or [()]
        self._texts: dict[str, FileText] = {path: result.texts[path] for path in paths if path in result.texts}
        self._lines = {path: line_starts(text.text) for path, text in self._texts.items()}
        self._starts: dict[str, list[int]] = {}
        for span in sorted((getattr(passage, side) for passage in pair.passages), key=lambda span: span.start):
            if span.file in self._texts:
                self._starts.setdefault(span.file, []).append(self._widened(span)[0])
        self.folded = False

    def opening(self) -> list[_Row]:
        """Each file up to its first passage."""
        rows: list[_Row] = []
        for path, text in self._texts.items():
            end = self._starts.get(path, [len(text.text)])[0]
            kept = _KEPT_BETWEEN if self._starts else _KEPT_WITHOUT_PASSAGES
            if stretch := self._stretch(path, 0, end, _PLAIN, kept):
                rows += [*self._wrapped(path), *stretch]
        return rows

    def heading(self, span: Span) -> list[_Row]:
        return [*self._wrapped(span.file), *self._wrapped(summary.lines(span))]

    def passage(self, span: Span, mark: str) -> list[_Row]:
        if span.file not in self._texts:
            return self._wrapped("(the file has changed or gone)")
        return self._stretch(span.file, *self._widened(span), mark, _KEPT_SHARED)

    def after(self, span: Span) -> list[_Row]:
        if span.file not in self._texts:
            return []
        starts = self._starts[span.file]
        following = bisect_right(starts, span.start)
        end = starts[following] if following < len(starts) else len(self._texts[span.file].text)
        return self._stretch(span.file, self._widened(span)[1], end, _PLAIN, _KEPT_BETWEEN)

    def _widened(self, span: Span) -> tuple[int, int]:
        """Code is read by the line, so its passages are shown in whole lines."""
        text, lines = self._texts[span.file], self._lines[span.file]
        following = bisect_left(lines, span.end)
        start = lines[bisect_right(lines, span.start) - 1]
        end = lines[following] if following < len(lines) else len(text.text)
        near = text.language != PROSE and max(span.start - start, end - span.end) <= _LONGEST_CODE_LINE
        return (start, end) if near else (span.start, span.end)

    def _wrapped(self, words: str) -> list[_Row]:
        return [_Row(row, Tone.PLACE) for row in _folded(visible(words), self._width)]

    def _stretch(self, path: str, start: int, end: int, mark: str, kept: int) -> list[_Row]:
        reach = (2 * kept + 2) * self._width  # so that a book is not wrapped only to be folded away
        long = end - start > 2 * reach
        head = list(self._rows(path, start, start + reach if long else end, mark))
        tail = list(self._rows(path, end - reach, end, mark)) if long else head
        if not long and len(head) <= 2 * kept + 1:
            return [row for _, row in head]
        self.folded = True
        head, tail = head[:kept], tail[-kept:]
        between = tail[0][0] - head[-1][0] - 1 if head and tail else 0
        fold = _Row(f"{'...':>{_MARGIN - 2}}{mark} {count(between, 'more line') if between > 0 else 'more text'}")
        return [*(row for _, row in head), fold, *(row for _, row in tail)]

    def _rows(self, path: str, start: int, end: int, mark: str) -> Iterator[tuple[int, _Row]]:
        """With the number of the line that each is from. Blank lines are left out."""
        text, lines = self._texts[path], self._lines[path]
        for number in range(bisect_right(lines, start), bisect_left(lines, end) + 1):
            begin = lines[number - 1]
            first, last = max(begin, start), min(lines[number] if number < len(lines) else end, end)
            whole = text.text[first:last].rstrip().expandtabs(_TAB)
            words = visible(whole.lstrip())
            # Half the indentation still shows the structure, in a column this narrow.
            indent = " " * min((len(whole) - len(whole.lstrip())) // 2, (self._width - _MARGIN) // 3)
            if not words:
                continue
            place = bisect_left(text.places, first, key=lambda place: place[0])
            if place < len(text.places) and text.places[place][0] < last:
                yield number, _Row(f"{'':{_MARGIN}}[{visible(text.places[place][1])}]")
            before = bisect_left(text.discounted, (last, 0))
            shown = _DISCOUNTED if mark == _PLAIN and before and text.discounted[before - 1][1] > first else mark
            for at, row in enumerate(_folded(words, self._width - _MARGIN - len(indent))):
                yield number, _Row(f"{'' if at else number:>{_MARGIN - 2}}{shown} {indent}{row}", _TONES[shown])
