"""Shared information: how much of what is rare in a collection two of its submissions both hold."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.measure import shared_kernel
from compdist.model.tokens import Floats, Ints, Keys

Scores = NDArray[np.float32]

# The weight of a feature that at most two submissions hold. Weights are whole numbers, so no sum depends on its order.
FULL_WEIGHT = 64
_ALL_BUT_ROUNDING = 0.99999
_OCCURRENCES_A_LIST = 8  # a class has more than this many for each distinct list of holders


def weights_by_holders(distinct: int, unseen: int, most_holders: int) -> Ints:
    """By the number of its holders, the weight of a feature: log(submissions / other holders), up to the limit."""
    submissions = distinct + unseen
    others = np.maximum(np.arange(distinct + 1) - 1, 1)
    table: Ints = np.rint(FULL_WEIGHT * np.log(submissions / others) / np.log(submissions)).astype(np.int32)
    table[most_holders + 1 :] = 0
    return table


def median(values: NDArray[np.number]) -> float:
    """The upper one. NumPy's own takes longer to import than a class takes to rank."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


class Postings:
    """Which submissions hold which features of one view, and at what weight.

    `seen` is sorted, and has each feature above the submission that holds it. `distinct` is 1 for each submission that
    counts toward how common a feature is. The one after the last is the base, and what it holds weighs nothing.
    Features with more than `crowd` holders are sampled.
    """

    def __init__(
        self, seen: Keys, distinct: Ints, weights: Ints, repeats: int, crowd: int, smaller_side: float
    ) -> None:
        submissions = len(distinct)
        self.totals = np.zeros(submissions, np.int32)
        room = len(seen) * 3 // 2  # a list has at least two holders before its end
        holders = np.empty(room, np.int32)
        written = np.zeros(1 << (len(seen) // _OCCURRENCES_A_LIST).bit_length(), np.int32)
        found, counts = np.empty((2, submissions + 1), np.int32)
        length = shared_kernel.list_holders(
            seen.data,
            distinct.data,
            weights.data,
            repeats,
            crowd,
            *(array.data for array in (found, counts, self.totals, holders, written)),
        )
        self._holders = holders[:length].copy()
        self._bounds = np.zeros(submissions + 1, np.int32)
        # The last holder of a list has no later one to pair with.
        self._places = np.empty(length - 2 * np.count_nonzero(self._holders < 0), np.int32)
        shared_kernel.order_by_submission(self._holders.data, self._bounds.data, self._places.data)
        self._inverse_sides = _sides(1 / np.maximum(self.totals, 1), smaller_side)

    def parts(self, rows: Ints) -> Scores:
        """What each pair shares, as a part of the two. The pairs are as in `SharedInformation.block`."""
        a, b = rows[:, None], slice(int(rows[0]), None)
        shared = np.zeros((len(rows), len(self.totals) - b.start), np.int32)
        lists = self._holders.data, self._bounds.data, self._places.data
        shared_kernel.add_shared(*lists, rows.data, b.start, shared.reshape(-1).data)
        smaller, larger = self._inverse_sides
        parts: Scores = shared.astype(np.float32)
        parts *= np.maximum(smaller[a] * larger[b], larger[a] * smaller[b])
        return parts


class IndexedView(NamedTuple):
    postings: Postings
    weight: int
    depth: int  # a disguise that blinds one view blinds all that are less deep


class DeepRule(NamedTuple):
    """When the deep views count without the shallow ones."""

    agreement: float
    power: float
    sizes: Sequence[float]  # from depth 1 on, the size of a pair whose full agreement scores 0.5


class SharedInformation:
    """The part of a pair that both sides hold, averaged over several views.

    A disguise blinds the shallow views. So a pair that all but coincides in the deeper ones scores high without them.
    """

    def __init__(self, views: Sequence[IndexedView], smaller_side: float, deep: DeepRule) -> None:
        self._deep = deep
        self._views = sorted(views, key=lambda view: -view.depth)
        self.sizes = _sizes(views)
        self._sides = _sides(self.sizes, smaller_side)
        self._deep_sides = {
            depth: _sides(_sizes([view for view in views if view.depth >= depth]), smaller_side)
            for depth in range(1, len(deep.sizes) + 1)
        }
        # A submission has a bit for each view in which it holds nothing. A set of bits gives the other views' weight.
        self._blanks = np.sum([(view.postings.totals == 0) << at for at, view in enumerate(views)], axis=0)
        sets = np.arange(1 << len(views))
        self._present_weight = np.sum([view.weight * (~sets >> at & 1) for at, view in enumerate(views)], 0, np.float32)

    def block(self, rows: Ints) -> Scores:
        """Each of `rows`, in rising order, against each later submission: [rows, submissions from rows[0] on]."""
        a, b = rows[:, None], slice(int(rows[0]), None)
        sides = np.broadcast_arrays(a, np.arange(len(self.sizes))[b])
        # A mean of roots asks that the views agree: a perfect match in one cannot carry a short pair.
        roots, alone = np.zeros((2, *sides[0].shape), np.float32)
        weight = 0
        for depth, layer in groupby(self._views, lambda view: view.depth):
            for view in layer:
                parts = view.postings.parts(rows)
                np.sqrt(parts, out=parts)
                parts *= view.weight
                roots += parts
                weight += view.weight
            if depth:
                cells = np.unravel_index(np.flatnonzero(roots > self._deep.agreement * weight), roots.shape)
                scales = _scales(self._deep_sides[depth], sides[0][cells], sides[1][cells])
                confidence = 1 / (1 + np.square(self._deep.sizes[depth - 1] / np.maximum(scales, 1)))
                alone[cells] = np.maximum(alone[cells], (roots[cells] / weight) ** self._deep.power * confidence)
        # A view in which neither submission holds anything is left out. With no view left, the two do not differ.
        present = self._present_weight.take(self._blanks[a] & self._blanks[b])
        means = np.divide(roots, present, out=np.ones_like(roots), where=present > 0)
        scores: Scores = np.maximum(np.square(means), alone)
        scores[scores > _ALL_BUT_ROUNDING] = 1
        return scores

    def scales(self, a: Ints, b: Ints) -> Scores:
        """The size of each pair, in features at full weight."""
        return _scales(self._sides, a, b)


def _sizes(views: Sequence[IndexedView]) -> Floats:
    """Of each submission, in features at full weight."""
    weighted = np.sum([view.postings.totals * float(view.weight) for view in views], axis=0)
    sizes: Floats = weighted / (sum(view.weight for view in views) * FULL_WEIGHT)
    return sizes


def _scales(sides: tuple[Scores, Scores], a: Ints, b: NDArray[np.integer]) -> Scores:
    smaller, larger = sides
    scales: Scores = np.minimum(smaller[a] * larger[b], larger[a] * smaller[b])
    return scales


def _sides(sizes: Floats, smaller_side: float) -> tuple[Scores, Scores]:
    """What each size brings to a pair's scale as its smaller side, and as its larger."""
    return (sizes**smaller_side).astype(np.float32), (sizes ** (1 - smaller_side)).astype(np.float32)
