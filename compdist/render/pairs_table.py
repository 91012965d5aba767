"""`scan`, `check` and `compare` in the terminal."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter

from rich.cells import cell_len
from rich.console import Console

from compdist.model.verdicts import Verdict
from compdist.render import summary, terminal
from compdist.render.safe import visible
from compdist.render.sections import Section, measures, sections
from compdist.render.terminal import FINE, FLAG, QUIET, WARNING, Line, say
from compdist.render.words import listed
from compdist.results.pairs import Pair, Result

_NAMES_A_NOTE = 10
_SCREENFUL = 30  # rows; after more, the verdict has scrolled away and is said again
_GAP = "  "


def draw(result: Result, console: Console) -> None:
    dry_run = result.settings.dry_run
    say(console, summary.opening(result))
    _draw_verdict(result, console)
    terminal.draw_notices(console, result.notices)
    console.print()
    if dry_run:
        terminal.table(console, ("submission", "file", "read as"), _files(result))
    else:
        _draw_pairs(result, console)
    if notes := summary.notes(result):
        console.print()
        say(console, "Notes", "bold")
        for note, ids in notes.items():
            say(console, f"{note}: {listed(ids, None if dry_run else _NAMES_A_NOTE)}", indent=2)
    terminal.draw_skipped(console, result.skipped, in_full=dry_run)
    if len(result.submissions if dry_run else result.pairs) > _SCREENFUL:
        console.print()
        _draw_verdict(result, console)


def _draw_verdict(result: Result, console: Console) -> None:
    say(console, summary.headline(result), FLAG if result.failed else FINE)
    if result.uncompared:
        say(console, summary.uncompared(result.uncompared), WARNING)


def _files(result: Result) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = []
    for entry in result.submissions:
        who = entry.id + (" (earlier)" if entry.earlier and result.command == "scan" else "")
        for path, language in zip(entry.files, entry.languages, strict=False):
            rows.append((who, path, language))
            who = ""
    return rows


def _draw_pairs(result: Result, console: Console) -> None:
    if result.command == "compare" and len(result.pairs) == 1 and result.texts:
        from compdist.render import side_by_side

        side_by_side.draw(result, console)
    elif result.pairs:
        parts = sections(result)
        terminal.print_lines(console, _Listing(result, parts, console).lines())
    console.print()
    say(console, summary.legend(result), QUIET)
    if cut := summary.cut(result):
        say(console, cut)
    if result.total_flagged:
        say(console, summary.CAVEAT, QUIET)


class _Listing:
    """A table with sentences between its rows, which Rich's own cannot hold."""

    def __init__(self, result: Result, parts: Sequence[Section], console: Console) -> None:
        self._parts, self._console = parts, console
        self._by_suspect = result.command == "check"
        self._sides = ("b",) if self._by_suspect else ("a", "b")
        self._measures = measures(result)
        self._numbers = _GAP.join(f"{{:{max(len(name), 4)}.2f}}" for name in self._measures).format
        self._values = attrgetter(*self._measures)
        pairs = [pair for part in parts for pair in part.pairs]
        self._verdict_width = max(map(len, {"verdict", *map(summary.verdict, pairs)}))
        self._tail = _GAP.join([*(f"{name:>4}" for name in self._measures), "verdict"])
        room = console.width - len(self._tail) + len("verdict") - self._verdict_width - len(_GAP) * len(self._sides)
        self._widths = _share_out(room, [{getattr(pair, side) for pair in pairs} | {"source"} for side in self._sides])
        self._cell = cache(self._padded)

    def lines(self) -> Iterator[Line]:
        first_with_rows = next(part for part in self._parts if part.pairs)
        for at, part in enumerate(self._parts):
            if at:
                yield "", ""
            if self._by_suspect:
                yield from self._wrapped(f"{part.names[0]}: {part.title}", "bold")
            elif part.title:
                title = f"{part.title}: {listed(part.names)}" if part.names else part.title
                if self._fits(title):
                    yield visible(title), "bold"
                else:
                    yield from (*self._wrapped(part.title, "bold"), *self._wrapped(listed(part.names), "", indent=2))
            if part is first_with_rows or self._by_suspect:
                yield from self._header()
            for pair in part.pairs:
                yield from self._row(pair)
            if part.rest:
                yield from self._wrapped(part.rest, "", indent=2)

    def _header(self) -> Iterator[Line]:
        headings = ("source",) if self._by_suspect else self._sides
        header = "".join(map(self._cell, headings, self._widths)) + self._tail
        yield header, "bold"
        width = min(len(header) - len("verdict") + self._verdict_width, self._console.width)
        yield terminal.rule(self._console, width), QUIET

    def _row(self, pair: Pair) -> Iterator[Line]:
        style = FLAG if pair.flagged and not pair.allowed else ""
        names = (pair.b,) if self._by_suspect else (pair.a, pair.b)
        cells = list(map(self._cell, names, self._widths))
        if not all(cells):  # a name is never cut short, so long ones go above each other
            both = sum(self._widths) + len(_GAP) * (len(names) - 1)
            labels = names if self._by_suspect else (f"a: {pair.a}", f"b: {pair.b}")
            last = self._cell(labels[-1], both)
            for label in labels[:-1] if last else labels:
                yield from self._wrapped(label, style)
            cells = [last or " " * both + _GAP]
        yield f"{''.join(cells)}{self._numbers(*self._values(pair))}{_GAP}{summary.verdict(pair)}", style
        if pair.flagged or pair.verdict == Verdict.OWN_WORK:
            sides = ("the suspect", "the source") if self._by_suspect else ("a", "b")
            named = f"  {visible(summary.why(pair))}"
            yield from self._wrapped(summary.why(pair, *(() if self._fits(named) else sides)), "", indent=2)

    def _fits(self, line: str) -> bool:
        return cell_len(line) <= self._console.width

    def _wrapped(self, sentence: str, style: str, indent: int = 0) -> list[Line]:
        return terminal.wrapped(self._console, sentence, style, indent)

    @staticmethod
    def _padded(name: str, width: int) -> str:
        """Empty if the name does not fit."""
        name = visible(name)
        spare = width - cell_len(name)
        return name + " " * spare + _GAP if spare >= 0 else ""


def _share_out(room: int, columns: Sequence[set[str]]) -> list[int]:
    """Each column's width: that of its widest name if all fit, and otherwise the wider gives way first."""
    wanted = [max(cell_len(visible(name)) for name in names) for names in columns]
    fair = max(room // len(columns), len("source"))
    spare = sum(max(fair - width, 0) for width in wanted)
    return [min(width, fair + spare) for width in wanted]
