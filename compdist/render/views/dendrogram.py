"""A tree in characters, with a line for each leaf."""

from collections.abc import Sequence

from compdist.results.matrix import Merge

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_LINES = " ───│┘└┴│┐┌┬│┤├┼"  # by the sum of the directions in which a line leaves the cell
_ASCII_LINES = " ---|+`+|+++|+++"


def branches(
    merges: Sequence[Merge], order: Sequence[int], width: int, ascii_only: bool
) -> list[tuple[str, float | None]]:
    """For each leaf in `order`, its line of the drawing, and the distance at which it joins the lines above."""
    row = {leaf: at for at, leaf in enumerate(order)}
    for node, merge in enumerate(merges, len(order)):
        row[node] = row[merge.left]
    column = _columns(merges, len(order), width)
    cells = [[0] * width for _ in order]
    joins: list[float | None] = [None] * len(order)
    for node, merge in enumerate(merges, len(order)):
        joins[row[merge.right]] = merge.distance
        for at in range(row[merge.left], row[merge.right]):
            cells[at][column[node]] |= _DOWN
            cells[at + 1][column[node]] |= _UP
        for child in (merge.left, merge.right):
            for at in range(column[node], column[child]):
                cells[row[child]][at] |= _RIGHT
                cells[row[child]][at + 1] |= _LEFT
    lines = _ASCII_LINES if ascii_only else _LINES
    return [("".join(lines[cell] for cell in line), join) for line, join in zip(cells, joins, strict=True)]


def _columns(merges: Sequence[Merge], leaves: int, width: int) -> dict[int, int]:
    """By distance from the root, but right of the parent while there is room, so that close merges stay apart."""
    last = width - 1
    column = dict.fromkeys(range(leaves), last) | {leaves + len(merges) - 1: 0}
    highest = merges[-1].distance or 1
    for node in reversed(range(leaves, leaves + len(merges))):
        merge = merges[node - leaves]
        for child in (merge.left, merge.right):
            if child >= leaves:
                to_scale = round(last * (1 - merges[child - leaves].distance / highest))
                column[child] = min(max(to_scale, column[node] + 1), last - 1)
    return column
