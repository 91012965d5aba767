"""Chains of hits that run in the same order through a text and through one document of a collection.

A row is a word or sentence of the text. Its postings are the words or sentences of the collection that resemble it,
each with a gain. A chain sums the gains of its hits, less a cost for each row and each place that it skips.
"""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.chains_kernel import BLOCK_BITS, BLOCKS_BACK, HIT_BITS, Linker
from compdist.model.tokens import Floats, Ints

_UNIT = 256  # scores are whole numbers of these parts, so that they do not depend on the build
_MOST_A_ROW = 64  # postings in one document; the order of a word that is more frequent tells nothing


class Chain(NamedTuple):
    score: float
    rows: NDArray[np.intp]  # of each hit, rising
    positions: NDArray[np.intp]  # of each hit in its document, rising
    gains: Floats


class _Workspace(threading.local):
    """Each thread has its own."""

    def __init__(self, places: Ints, gains: Ints, owners: Ints, documents: int, costs: tuple[float, float]) -> None:
        self.hits, self.best = np.empty(3 << HIT_BITS, np.int32), np.zeros(documents, np.longlong)
        by_place, by_block = np.zeros(len(owners) << BLOCK_BITS, np.longlong), np.zeros(len(owners), np.longlong)
        row_cost, place_cost = (round(cost * _UNIT) for cost in costs)
        postings = places.data, gains.data, owners.data
        self.linker = Linker(*postings, row_cost, place_cost, by_place.data, by_block.data, self.hits.data)


class Chainer:
    """Finds chains among fixed postings."""

    def __init__(
        self, sizes: NDArray[np.integer], positions: NDArray[np.integer], gains: Floats, costs: tuple[float, float]
    ) -> None:
        """`positions` count through documents of these `sizes`, end to end. `costs` are of a row and of a place."""
        # Places are positions with a gap before each document that no link can span.
        blocks = (sizes >> BLOCK_BITS) + 1 + BLOCKS_BACK
        self._starts: list[int] = (np.append(0, blocks.cumsum()) + BLOCKS_BACK << BLOCK_BITS).tolist()
        shifts = (self._starts[:-1] - (sizes.cumsum() - sizes)).astype(np.int32)
        self._places = positions.astype(np.int32) + shifts.repeat(sizes).take(positions)
        self._gains = (gains * _UNIT).astype(np.int32)
        owners = np.append(np.zeros(BLOCKS_BACK, np.int32), np.arange(len(sizes), dtype=np.int32).repeat(blocks))
        self._work = _Workspace(self._places, self._gains, owners, len(sizes), costs)

    def scores(self, postings: Ints, most: int = 1 << HIT_BITS) -> Floats:
        """Each document's best score. Rows with more than `most` postings are skipped.

        `postings[:, row]` are where a row's postings start and end. Their positions must rise.
        """
        self._work.best.fill(0)
        self._work.linker.link(postings[0].data, postings[1].data, 0, self._starts[-1], most, self._work.best.data)
        return (self._work.best >> HIT_BITS) / _UNIT

    def score(self, postings: Ints, document: int) -> float:
        self._work.best[document] = 0
        low, high = self._starts[document : document + 2]
        self._work.linker.link(postings[0].data, postings[1].data, low, high, _MOST_A_ROW, self._work.best.data)
        return (int(self._work.best[document]) >> HIT_BITS) / _UNIT

    def chain(self, postings: Ints, document: int) -> Chain:
        """The best chain in one document."""
        score = self.score(postings, document)
        hit, hits, path = int(self._work.best[document]) % (1 << HIT_BITS) if score else -1, self._work.hits.data, []
        while hit >= 0:
            path.append(hit)
            hit = hits[3 * hit + 2]
        rows, chosen, _ = self._work.hits.reshape(-1, 3)[path[::-1]].T.astype(np.intp)
        positions = self._places[chosen].astype(np.intp) - self._starts[document]
        return Chain(score, rows, positions, self._gains[chosen] / _UNIT)
