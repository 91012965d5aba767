"""Two copies of one original can each keep a different part of it. A third submission that both resemble shows that."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code.parameters import CodeParameters
from compdist.measure.shared import Scores
from compdist.model.tokens import Ints


class Support:
    """For a pair that has a close match in common, the weaker of those two matches."""

    def __init__(self, submissions: int, level: float, parameters: CodeParameters) -> None:
        self._parameters = parameters
        self.weakest_link = parameters.ring_link + parameters.ring_link_levels * level
        self._submissions = submissions
        self._hubs, self._others = np.empty((2, 0), np.int32)
        self._links = np.empty(0, np.float32)
        self._pending: list[tuple[Ints, Ints, Scores]] = []
        self._waiting = 0
        self._floors = np.zeros(submissions, np.float32)  # the weakest of each hub's closest, once it has them all

    def link(self, a: Ints, b: Ints, scores: Scores) -> None:
        """Links come in the order of their pairs, so one that only ties with a hub's weakest has lost."""
        for hubs, others in (a, b), (b, a):
            closer = scores > self._floors[hubs]
            self._pending.append((hubs[closer], others[closer], scores[closer]))
            self._waiting += len(self._pending[-1][0])
        if self._waiting > self._parameters.ring_neighbours * self._submissions:
            self._keep_closest()

    def close(self, levels: Callable[[Ints, Ints], Scores]) -> None:
        """All links are in. `levels` gives what is usual for such pairs, which may be above the class's level."""
        self._keep_closest()
        usual = levels(self._hubs, self._others)
        firm = self._links > self._parameters.ring_link + self._parameters.ring_link_levels * usual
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
        near = slice(
            *self._pairs.searchsorted([int(rows[0]) * self._submissions, (int(rows[-1]) + 1) * self._submissions])
        )
        a, b = np.divmod(self._pairs[near], self._submissions)
        inside = np.isin(a, rows)
        cells, scores = (rows.searchsorted(a[inside]), b[inside] - rows[0]), own.copy()
        gain = np.maximum(
            np.minimum(self._support[near][inside], self._parameters.ring_most * own[cells]) - own[cells], 0
        )
        scores[cells] += gain * np.float32(self._parameters.ring_weight)
        return scores

    def _codes(self, a: Ints, b: Ints) -> NDArray[np.int64]:
        return a.astype(np.int64) * self._submissions + b

    def _keep_closest(self) -> NDArray[np.intp]:
        """Sort the links by hub and strength, and return the rank of each at its hub."""
        parts = zip((self._hubs, self._others, self._links), *self._pending, strict=True)
        hubs, others, links = map(np.concatenate, parts)
        order = np.lexsort((others, -links, hubs))
        ranks = np.arange(len(order)) - hubs[order].searchsorted(hubs[order])
        kept = order[ranks < self._parameters.ring_neighbours]
        self._hubs, self._others, self._links, self._pending = hubs[kept], others[kept], links[kept], []
        weakest = order[ranks == self._parameters.ring_neighbours - 1]
        self._floors[hubs[weakest]], self._waiting = links[weakest], 0
        return ranks[ranks < self._parameters.ring_neighbours]
