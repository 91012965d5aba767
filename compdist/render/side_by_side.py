"""One pair in the terminal: its measures, then both texts next to each other, passage by passage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments

from compdist.model.inputs import PROSE
from compdist.render import summary, terminal
from compdist.render.safe import visible
from compdist.render.sections import measures
from compdist.render.terminal import FLAG, QUIET, say
from compdist.render.words import count, line_starts
from compdist.results.pairs import FileText, Pair, Result, Span

_MOST_PASSAGES = 100
# Rows that are kept at each end of a stretch, when it is too long to show whole.
_KEPT_SHARED, _KEPT_BETWEEN, _KEPT_WITHOUT_PASSAGES = 150, 4, 20
_SHARED, _UNCOUNTED, _DISCOUNTED, _PLAIN = ">", '"', "-", " "
_STYLES = {_SHARED: "yellow", _UNCOUNTED: "cyan", _DISCOUNTED: QUIET, _PLAIN: ""}
_MARGIN = 7  # a line number, a mark and a space
_TAB = 4
_LONGEST_CODE_LINE = 200  # a longer one is minified


class _Row(NamedTuple):
    text: str
    style: str = QUIET


def draw(result: Result, console: Console) -> None:
    [pair] = result.pairs
    names = measures(result)
    numbers = [f"{getattr(pair, name):.2f}" for name in names]
    say(console, f"a  {pair.a}", "bold")
    say(console, f"b  {pair.b}", "bold")
    console.print()
    header = [*(f">{name}" for name in names), "verdict"]
    terminal.table(console, header, [[*numbers, summary.verdict(pair)]], [FLAG if pair.flagged else ""])
    say(console, summary.why(pair, "a", "b"))

    shown = {id(one) for one in sorted(pair.passages, key=lambda one: -one.bits)[:_MOST_PASSAGES]}
    a, b = (_Side(result, pair, side, console) for side in ("a", "b"))
    console.print()
    if not pair.passages:
        say(console, "No shared passage.", "bold")
    _print_columns(console, a.opening(), b.opening())
    for number, passage in enumerate(pair.passages, 1):
        if id(passage) in shown:
            console.print()
            say(console, f"Passage {number} of {len(pair.passages)}. {summary.why_passage(passage, result)}", "bold")
            mark = _SHARED if summary.counts(passage, result) else _UNCOUNTED
            _print_columns(console, a.heading(passage.a), b.heading(passage.b))
            _print_columns(console, a.passage(passage.a, mark), b.passage(passage.b, mark))
            _print_columns(console, a.after(passage.a), b.after(passage.b))
    console.print()
    say(
        console, f"{_SHARED} shared   {_UNCOUNTED} quoted, not counted   {_DISCOUNTED} starter text, no evidence", QUIET
    )
    if len(pair.passages) > len(shown):
        say(console, f"Showing the {len(shown)} largest of {len(pair.passages):,} passages; --html shows all.")
    elif a.folded or b.folded:
        say(console, "--html shows what is folded away here.")


def _print_columns(console: Console, left: Sequence[_Row], right: Sequence[_Row]) -> None:
    width, style = _column_width(console), console.get_style
    bar = Segment(" | " if console.options.ascii_only else " │ ", style(QUIET))
    segments = []
    for a, b in zip_longest(left, right, fillvalue=_Row("")):
        padding = Segment(" " * (width - cell_len(a.text)))
        segments += [Segment(a.text, style(a.style or "none")), padding, bar]
        segments += [Segment(b.text, style(b.style or "none")), Segment.line()]
    console.print(Segments(segments), crop=False)


def _column_width(console: Console) -> int:
    return max((console.width - len(" | ")) // 2, 2 * _MARGIN)


class _Side:
    """Cuts one submission into rows. Each stretch of its text is shown after the passage that it follows."""

    def __init__(self, result: Result, pair: Pair, side: str, console: Console) -> None:
        self._console, self._width = console, _column_width(console)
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
        return [_Row(row, "underline") for row in terminal.folded(self._console, visible(words), self._width)]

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
            for at, row in enumerate(terminal.folded(self._console, words, self._width - _MARGIN - len(indent))):
                yield number, _Row(f"{'' if at else number:>{_MARGIN - 2}}{shown} {indent}{row}", _STYLES[shown])
