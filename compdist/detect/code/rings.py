"""Two copies of one original can each keep a different part of it. A third submission that both resemble shows that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code.sparse import SparsePairs, concatenated_ranges
from compdist.model.scores import Scores
from compdist.model.tokens import Ints, Mask


class Links(NamedTuple):
    """Close matches, each from a hub to another submission."""

    hubs: Ints
    others: Ints
    scores: Scores

    def where(self, kept: Mask | NDArray[np.intp]) -> "Links":
        return Links(self.hubs[kept], self.others[kept], self.scores[kept])

    def ranks(self) -> NDArray[np.intp]:
        """Of each link at its hub, once they are sorted."""
        return np.arange(len(self.hubs)) - self.hubs.searchsorted(self.hubs)


class ClosestLinks:
    """Keeps each hub's closest links as they come in, so that memory does not grow with the pairs of a ring."""

    def __init__(self, tie_breaks: NDArray[np.intp], most: int) -> None:
        self._tie_breaks, self._most = tie_breaks, most
        self._parts = [Links(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
        self._floors = np.zeros(len(tie_breaks), np.float32)  # the weakest of each hub's closest, once it has them all

    def add(self, pairs: Links) -> None:
        for links in pairs, Links(pairs.others, pairs.hubs, pairs.scores):
            self._parts.append(links.where(links.scores >= self._floors[links.hubs]))
        if sum(len(links.hubs) for links in self._parts[1:]) > self._most * len(self._floors):
            self._parts = [self.closest()]

    def closest(self) -> Links:
        """By hub, the strongest first."""
        links = Links(*map(np.concatenate, zip(*self._parts, strict=True)))
        links = links.where(np.lexsort((self._tie_breaks[links.others], -links.scores, links.hubs)))
        weakest = links.where(links.ranks() == self._most - 1)
        self._floors[weakest.hubs] = weakest.scores
        return links.where(links.ranks() < self._most)


def support(links: Links, representatives: Ints) -> SparsePairs:
    """For each pair that has a hub in common, the weaker of its two links."""
    ranks = links.ranks()
    places = np.arange(len(ranks))
    weaker, stronger = places.repeat(ranks), concatenated_ranges(places - ranks, places)
    return SparsePairs(links.others[weaker], links.others[stronger], links.scores[weaker], representatives)
