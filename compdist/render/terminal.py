"""Blocks in the terminal. Text goes through `visible` here, and Rich reads no markup in it."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TextIO

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console, detect_legacy_windows
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from compdist.model.words import listed
from compdist.render.blocks import Block, Drawing, Heading, Items, Line, Paragraph, Row, Screen, Table, Tone, Verbatim
from compdist.render.safe import visible, without_log_commands
from compdist.render.views import view_of

_STYLES = {
    Tone.PLAIN: Style(),
    Tone.STRONG: Style(bold=True),
    Tone.QUIET: Style(dim=True),
    Tone.FLAG: Style(bold=True, color="red"),
    Tone.WARNING: Style(bold=True, color="yellow"),
    Tone.FINE: Style(bold=True, color="green"),
    Tone.SHARED: Style(color="yellow"),
    Tone.QUOTED: Style(color="cyan"),
    Tone.PLACE: Style(underline=True),
}
_WIDTH_OF_FILES = 80
_GAP = 2  # between columns
_NARROWEST_COLUMN = 6
_MOST_ROWS_LAID_OUT = 200  # Rich takes a millisecond a row, so later rows are only padded to the same columns


def to_terminal(result: object, screen: TextIO | None) -> bytes:
    """Fit for the screen, or for a file if there is none."""
    with open(os.devnull, "w", encoding="utf-8") as file:
        console = Console(
            file=screen or file,
            width=None if screen and (screen.isatty() or "COLUMNS" in os.environ) else _WIDTH_OF_FILES,
            force_terminal=None if screen else False,
            # The old Windows console takes colours by system call only, and would print the codes.
            color_system=None if os.name == "nt" and detect_legacy_windows() else "auto",
            legacy_windows=False,
            markup=False,
            emoji=False,
            highlight=False,
        )
        console.size = console.size  # or Rich asks the system again at each use
        with console.capture() as capture:
            previous: Block | None = None
            for block in view_of(result).blocks(result):
                if previous and _is_spaced(block) and not isinstance(previous, Heading):
                    console.line()
                _draw(console, block)
                previous = block
    lines = without_log_commands(capture.get()).split("\n")
    return os.linesep.join(line.rstrip(" ") for line in lines).encode(console.encoding, "backslashreplace")


def _is_spaced(block: Block) -> bool:
    return block.spaced if isinstance(block, Paragraph) else not isinstance(block, Items)


def _draw(console: Console, block: Block) -> None:
    match block:
        case Heading(text, name):
            _say(console, f"{name}: {text}" if name else text, Tone.STRONG)
        case Paragraph(text, tone) if text:
            _say(console, text, tone)
        case Items(items):
            for item in items:
                _say(console, ": ".join(filter(None, [item.label, listed(item.names, item.most)])), indent=2)
        case Table():
            _draw_table(console, block)
        case Drawing(draw):
            _print_lines(console, draw(Screen(console.width, console.options.ascii_only)))
        case Verbatim(text):
            _print_lines(console, [visible(text)])


def _say(console: Console, sentence: str, tone: Tone = Tone.PLAIN, indent: int = 0) -> None:
    console.print(Padding.indent(Text(visible(sentence), _STYLES[tone], overflow="fold"), indent))


def _print_lines(console: Console, lines: Iterable[Line]) -> None:
    segments = []
    for is_plain, run in groupby(lines, lambda line: isinstance(line, str)):
        if is_plain:
            segments.append(Segment("".join(f"{line}\n" for line in run)))
        else:
            for line in run:
                assert not isinstance(line, str)
                segments += [*(Segment(text, _STYLES[tone]) for text, tone in line), Segment.line()]
    console.print(Segments(segments), crop=False)


def _draw_table(console: Console, table: Table) -> None:
    """A Rich table cannot hold a sentence between rows, so a new one with the same widths starts after each."""
    by_column = zip(*([column.heading for column in table.columns], *(row.cells for row in table.rows)), strict=True)
    shown = [{cell: visible(cell) for cell in set(cells)} for cells in by_column]
    widths = _widths(table, [max(map(cell_len, cells.values())) for cells in shown], console.width)
    grid = _grid(table, widths, show_header=True)
    for row in table.rows[:_MOST_ROWS_LAID_OUT]:
        grid.add_row(*map(_cell, row.cells, widths), style=_STYLES[row.tone])
        if row.why:
            console.print(grid)
            _say(console, row.why, indent=2)
            grid = _grid(table, widths, show_header=False)
    if grid.rows or grid.show_header:
        console.print(grid)
    if rest := table.rows[_MOST_ROWS_LAID_OUT:]:
        padded = [
            {cell: _padded(text, width, column.numbers) for cell, text in cells.items()}
            for cells, width, column in zip(shown, widths, table.columns, strict=True)
        ]
        _print_lines(console, (line for row in rest for line in _padded_row(row, padded)))


def _cell(text: str, width: int) -> Text:
    """A path that is too wide breaks after a separator."""
    lines = [""]
    for part in re.split(r"(?<=/)", visible(text)):
        if lines[-1] and cell_len(lines[-1] + part) > width:
            lines.append("")
        lines[-1] += part
    return Text("\n".join(lines))


def _grid(table: Table, widths: Sequence[int], show_header: bool) -> rich.table.Table:
    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_header=show_header, show_edge=False, pad_edge=False)
    grid.padding = (0, _GAP - 1, 0, 0)  # the box draws the other space
    for column, width in zip(table.columns, widths, strict=True):
        justify: rich.console.JustifyMethod = "right" if column.numbers else "left"
        grid.add_column(Text(visible(column.heading)), width=width, justify=justify, overflow="fold")
    return grid


def _widths(table: Table, wanted: list[int], room: int) -> list[int]:
    """The widest column of text gives way first. Its cells are then folded, never cut short."""
    widths = [min(width, room) for width in wanted]
    foldable = [at for at, column in enumerate(table.columns) if not column.numbers]
    for _ in range(sum(widths) + _GAP * (len(widths) - 1) - room):
        widest = max(foldable, key=widths.__getitem__)
        widths[widest] -= widths[widest] > _NARROWEST_COLUMN
    return widths


def _padded(text: str, width: int, to_right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if to_right else text + padding


def _padded_row(row: Row, padded: Sequence[dict[str, str]]) -> list[Line]:
    text = (" " * _GAP).join(map(dict.__getitem__, padded, row.cells))
    line: Line = text if row.tone == Tone.PLAIN else [(text, row.tone)]
    return [line, f"  {visible(row.why)}"] if row.why else [line]
