"""Two copies of one original can each keep a different part of it. A third work that both resemble shows that."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from compdist.measure.shared import Scores
from compdist.model.tokens import Ints

_NEIGHBOURS = 12  # the closest matches of a work, whose pairs it speaks for
_LINK_BASE, _LINK_LEVELS = 0.1, 2  # a match must be well above the usual score to count
_WEIGHT = 0.7
# Support at most doubles a pair's own score. So two honest works do not rise when a third copies from both.
_MOST = 2


class Support:
    """For a pair that has a close match in common, the weaker of those two matches."""

    def __init__(self, works: int, level: float) -> None:
        self.weakest_link = _LINK_BASE + _LINK_LEVELS * level
        self._works = works
        self._hubs, self._others = np.empty((2, 0), np.int32)
        self._links = np.empty(0, np.float32)
        self._pending: list[tuple[Ints, Ints, Scores]] = []
        self._waiting = 0
        self._floors = np.zeros(works, np.float32)  # the weakest of each hub's closest, once it has them all

    def link(self, a: Ints, b: Ints, scores: Scores) -> None:
        """Links come in the order of their pairs, so one that only ties with a hub's weakest has lost."""
        for hubs, others in (a, b), (b, a):
            closer = scores > self._floors[hubs]
            self._pending.append((hubs[closer], others[closer], scores[closer]))
            self._waiting += len(self._pending[-1][0])
        if self._waiting > _NEIGHBOURS * self._works:
            self._keep_closest()

    def close(self, levels: Callable[[Ints, Ints], Scores]) -> None:
        """All links are in. `levels` gives what is usual for such pairs, which may be above the class's level."""
        self._keep_closest()
        firm = self._links > _LINK_BASE + _LINK_LEVELS * levels(self._hubs, self._others)
        self._hubs, self._others, self._links = self._hubs[firm], self._others[firm], self._links[firm]
        ranks = self._keep_closest()
        weaker = np.arange(len(ranks)).repeat(ranks)
        stronger = weaker - 1 - (np.arange(len(weaker)) - (ranks.cumsum() - ranks).repeat(ranks))
        ends = self._others[weaker], self._others[stronger]
        codes = self._codes(np.minimum(*ends), np.maximum(*ends))
        self._pairs, places = np.unique(codes, return_inverse=True)
        self._support = np.zeros(len(self._pairs), np.float32)
        np.maximum.at(self._support, places, self._links[weaker])

    def raised(self, rows: Ints, own: Scores) -> Scores:
        """The scores of a block, with support counted in."""
        near = slice(*self._pairs.searchsorted([int(rows[0]) * self._works, (int(rows[-1]) + 1) * self._works]))
        a, b = np.divmod(self._pairs[near], self._works)
        inside = np.isin(a, rows)
        cells, scores = (rows.searchsorted(a[inside]), b[inside] - rows[0]), own.copy()
        gain = np.maximum(np.minimum(self._support[near][inside], _MOST * own[cells]) - own[cells], 0)
        scores[cells] += gain * np.float32(_WEIGHT)
        return scores

    def _codes(self, a: Ints, b: Ints) -> NDArray[np.int64]:
        return a.astype(np.int64) * self._works + b

    def _keep_closest(self) -> NDArray[np.intp]:
        """Sort the links by hub and strength, and return the rank of each at its hub."""
        parts = zip((self._hubs, self._others, self._links), *self._pending, strict=True)
        hubs, others, links = map(np.concatenate, parts)
        order = np.lexsort((others, -links, hubs))
        ranks = np.arange(len(order)) - hubs[order].searchsorted(hubs[order])
        kept = order[ranks < _NEIGHBOURS]
        self._hubs, self._others, self._links, self._pending = hubs[kept], others[kept], links[kept], []
        weakest = order[ranks == _NEIGHBOURS - 1]
        self._floors[hubs[weakest]], self._waiting = links[weakest], 0
        return ranks[ranks < _NEIGHBOURS]
