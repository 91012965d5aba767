"""`matrix`: a heat map or a tree."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from compdist.model.tokens import Floats
from compdist.model.words import count
from compdist.render import unread
from compdist.render.blocks import (
    Block,
    Drawing,
    Paragraph,
    Row,
    Screen,
    Table,
    Tone,
    Verbatim,
    name_columns,
    notices,
    number_columns,
    skipped,
)
from compdist.render.safe import visible
from compdist.render.views.dendrogram import branches
from compdist.results.matrix import MatrixResult

_SHADES, _ASCII_SHADES = "█▓▒░·", "#*+-."
# The share of all pairs that is at least as near as each shade. Most distances crowd near 1, so even steps show little.
_SHADE_SHARES = (0.03, 0.1, 0.25, 0.5)
_NUMBER_WIDTH = len(" █0.00")
_NEAREST_PAIRS = 5
_LEAST_TREE_WIDTH = 10


def blocks(result: MatrixResult) -> Iterator[Block]:
    yield Paragraph(_summary(result), Tone.STRONG)
    yield from unread.blocks(result.unread)
    yield Drawing(partial(_heat_map if result.newick is None else _tree, result), partial(_all_distances, result))
    if result.newick is None:
        yield Table(
            [*name_columns("Nearest pairs", ""), *number_columns("Distance")], nearest_pairs(result, _NEAREST_PAIRS)
        )
    else:
        yield Verbatim(result.newick)
    yield from (*notices(result.notices), *skipped(result.skipped))


def rows(result: MatrixResult) -> Iterator[Sequence[object]]:
    yield ("id", *result.ids)
    for name, distances in zip(result.ids, result.distances, strict=True):
        yield (name, *distances.tolist())


def _all_distances(result: MatrixResult) -> list[Block]:
    distances = zip(result.ids, result.distances, strict=True)
    listing = [Row([name, *map("{:.3f}".format, row.tolist())]) for name, row in distances]
    return [Table([*name_columns(""), *number_columns(*result.ids)], listing)]


def _summary(result: MatrixResult) -> str:
    measure = str(result.settings.measure).upper()
    using = f" under {result.settings.compressor}" if measure in ("NCD", "CDM") else ""
    what = "bytes" if result.settings.raw else "tokens"
    return f"{measure}{using} between the {what} of {count(len(result.ids), 'file')}."


def _tree(result: MatrixResult, screen: Screen) -> list[str]:
    names = [visible(result.ids[leaf]) for leaf in result.order]
    heading = "Joins at"
    room = max(_LEAST_TREE_WIDTH, screen.width - len(heading) - max(map(len, names)) - 3)
    lines = branches(result.linkage, result.order, room, screen.ascii_only)
    joins = ("" if join is None else f"{join:.3f}" for _, join in lines)
    drawn = zip(joins, lines, names, strict=True)
    return [heading, *(f"{join:>{len(heading)}} {line} {name}" for join, (line, _), name in drawn)]


def _heat_map(result: MatrixResult, screen: Screen) -> list[str]:
    """With the numbers if they fit. If not even the shades do, neighbouring files share a cell."""
    from rich.cells import cell_len

    files = len(result.ids)
    labels = _labels(result.ids, max(3, screen.width // 3))
    margin = cell_len(labels[0])
    room = max(1, screen.width - margin - 1)
    span = -(-files // room)
    cells = _nearest_in_blocks(result.distances, span)
    between = cells[np.isfinite(cells)]
    bounds = np.quantile(between, _SHADE_SHARES, method="lower")
    shades = _ASCII_SHADES if screen.ascii_only else _SHADES
    numbered = files * _NUMBER_WIDTH <= room
    cell_width = _NUMBER_WIDTH if numbered else min(2, room // len(cells))

    def shown(distance: float) -> str:
        if distance == np.inf:
            return " " * cell_width
        shade = shades[np.searchsorted(bounds, distance)]
        return f" {shade}{distance:4.2f}" if numbered else shade * cell_width

    lines = [" " * margin + " " + _ruler(files, span, cell_width, numbered)]
    lines += [f"{label} {''.join(map(shown, row))}" for label, row in zip(labels[::span], cells.tolist(), strict=True)]
    used = {float(bound): shades[np.searchsorted(bounds, bound)] for bound in (*bounds, between.max())}
    lines += ["", "Up to:  " + "  ".join(f"{shade} {bound:.3f}" for bound, shade in used.items())]
    if span > 1:
        lines.append(f"A cell is the nearest pair of {span} by {span} files; --format csv gives all distances.")
    return lines


def _labels(ids: Sequence[str], most: int) -> list[str]:
    """Numbered, and all as wide. A long name loses its start, since files differ most at the end."""
    from rich.cells import cell_len, set_cell_size

    names = [visible(name) for name in ids]
    names = [name if len(name) <= most else f"..{name[2 - most :]}" for name in names]
    widest, digits = min(max(map(cell_len, names)), most), len(str(len(names)))
    return [f"{number:>{digits}} {set_cell_size(name, widest)}" for number, name in enumerate(names, 1)]


def _ruler(files: int, span: int, cell_width: int, numbered: bool) -> str:
    if numbered:
        return "".join(f"{number:>{cell_width}}" for number in range(1, files + 1))
    every = 10 // cell_width
    marks = "".join(f"{number:<{every * cell_width}}" for number in range(1, files + 1, every * span))
    return marks if len(marks.rstrip()) <= -(-files // span) * cell_width else marks[: -every * cell_width]


def _nearest_in_blocks(distances: Floats, span: int) -> Floats:
    """A file's distance from itself does not count, and stands as infinity."""
    starts = np.arange(0, len(distances), span)
    cells = np.empty((len(starts), len(starts)))
    for row, start in enumerate(starts):
        block = distances[start : start + span].copy()
        np.fill_diagonal(block[:, start:], np.inf)
        cells[row] = np.minimum.reduceat(block.min(axis=0), starts)
    return cells


def nearest_pairs(result: MatrixResult, most: int) -> list[Row]:
    nearest: list[tuple[float, int, int]] = []
    for a, row in enumerate(result.distances):
        later = a + 1 + np.argsort(row[a + 1 :], stable=True)[:most]
        nearest += [(row[b], a, b) for b in later.tolist()]
    return [Row((result.ids[a], result.ids[b], f"{far:.3f}")) for far, a, b in sorted(nearest)[:most]]
