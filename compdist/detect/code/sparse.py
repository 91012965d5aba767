"""Values that only a few pairs have."""

import numpy as np
from numpy.typing import NDArray

from compdist.model.scores import Scores
from compdist.model.tokens import Ints


def concatenated_ranges(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
    lengths = ends - starts
    places: NDArray[np.intp] = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
    return places


class SparsePairs:
    """A symmetric matrix over distinct submissions. A duplicate has the values of its representative."""

    def __init__(self, a: NDArray[np.integer], b: NDArray[np.integer], values: Scores, representatives: Ints) -> None:
        """A pair that is given several times has its highest value."""
        rows, columns, values = np.concatenate([a, b]), np.concatenate([b, a]), np.tile(values, 2)
        order = np.lexsort((values, columns, rows))
        rows, columns, values = rows[order], columns[order], values[order]
        last = np.ones(len(rows), np.bool_)
        last[:-1] = (rows[1:] != rows[:-1]) | (columns[1:] != columns[:-1])
        self._columns, self._values = columns[last], values[last]
        self._starts = rows[last].searchsorted(np.arange(len(representatives) + 1))
        self._representatives = representatives

    def __len__(self) -> int:
        return len(self._values)

    def block(self, rows: Ints) -> Scores:
        """The values of `plan.block(rows)`, with 0 where there is none."""
        own = self._representatives[rows]
        starts, ends = self._starts[own], self._starts[own + 1]
        entries = concatenated_ranges(starts, ends)
        block = np.zeros((len(rows), len(self._representatives)), np.float32)
        block[np.arange(len(rows)).repeat(ends - starts), self._columns[entries]] = self._values[entries]
        return block.take(self._representatives[rows[0] :], axis=1)
