"""Shared information: how much of what is rare in a collection two of its works both hold."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.measure import shared_kernel
from compdist.model.tokens import Floats, Ints, Keys, Mask

Scores = NDArray[np.float32]

# The price of a feature that at most two works hold. Prices are whole numbers, so no sum depends on its order.
FULL_PRICE = 64
# A small class cannot show what is rare. It is read as if this many more works had been handed in, all different.
_UNSEEN_WORKS = 5
# Features with more holders than this, and than this part of the class, are sampled.
_CROWD, _CROWD_PART = 48, 64
# How much the smaller work of a pair sets the scale. At 1, a tiny work would match all that contain it; at 0.5,
# padding a copy would hide it.
_SMALLER_SIDE = 0.875
# Deep views speak alone only where they all but coincide, and the more so the larger the pair.
_COINCIDING, _COINCIDING_POWER = 0.75, 8
_HALF_TELLING = {1: 35, 2: 70, 3: 120}  # by depth: the scale at which coinciding scores one half
_ALL_BUT_ROUNDING = 0.99999
_SIGHTINGS_A_LIST = 8  # a class has more than this many for each distinct list of holders
_MIN_CENSUS_BITS = 16
_FEATURE_MASK = ~np.uint64(shared_kernel.HOLDER_MASK)


def prices(voices: int, most_holders: int) -> Ints:
    """By the number of its holders, what a feature costs: log(works / other holders), and nothing past the limit."""
    works = voices + _UNSEEN_WORKS
    others = np.maximum(np.arange(voices + 1) - 1, 1)
    table: Ints = np.rint(FULL_PRICE * np.log(works / others) / np.log(works)).astype(np.int32)
    table[most_holders + 1 :] = 0
    return table


def median(values: NDArray[np.number]) -> float:
    """The upper one. NumPy's own takes longer to import than a class takes to rank."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def bits_at_full_price(voices: int) -> float:
    return float(np.log2(voices + _UNSEEN_WORKS))


def sightings(features: Keys, works: Ints) -> Keys:
    """Each feature packed above the work that has it, sorted. It takes the place of `features`."""
    features &= _FEATURE_MASK
    features |= works.view(np.uint32)
    features.sort()
    return features


class DocumentFrequency:
    """How many voices hold a feature, looked up by its hash. Now and then two features share one count."""

    def __init__(self, seen: Keys, voices: Ints) -> None:
        distinct = seen[np.append(seen[1:] != seen[:-1], True)[: len(seen)]]
        bits = max(len(distinct).bit_length() + 1, _MIN_CENSUS_BITS)
        self._shift = np.uint64(64 - bits)
        works = distinct.astype(np.int32) & shared_kernel.HOLDER_MASK
        self._in_base = distinct[works == len(voices)] & _FEATURE_MASK
        self._holders = np.zeros(1 << bits, np.int32)
        np.add.at(self._holders, self._slots(distinct), np.append(voices, np.int32(0))[works])

    def holders(self, features: Keys) -> Ints:
        return self._holders.take(self._slots(features))

    def in_base(self, features: Keys) -> Mask:
        if not len(self._in_base):
            return np.zeros(len(features), np.bool_)
        wanted = features & _FEATURE_MASK
        found: Mask = self._in_base.take(self._in_base.searchsorted(wanted), mode="clip") == wanted
        return found

    def _slots(self, features: Keys) -> NDArray[np.int64]:
        return (features >> self._shift).view(np.int64)


class Postings:
    """Which works hold which features of one view, and at what price.

    `voices` is 1 for each work that counts toward how common a feature is. What the work after the last holds is free.
    """

    def __init__(self, seen: Keys, voices: Ints, prices: Ints, repeats: int) -> None:
        works = len(voices)
        self.totals = np.zeros(works, np.int32)
        room = len(seen) * 3 // 2  # a list has at least two holders before its end
        holders = np.empty(room, np.int32)
        written = np.zeros(1 << (len(seen) // _SIGHTINGS_A_LIST).bit_length(), np.int32)
        found, counts = np.empty((2, works + 1), np.int32)
        length = shared_kernel.list_holders(
            seen.data,
            voices.data,
            prices.data,
            repeats,
            max(_CROWD, len(prices) // _CROWD_PART),
            *(array.data for array in (found, counts, self.totals, holders, written)),
        )
        self._holders = holders[:length].copy()
        self._bounds = np.zeros(works + 1, np.int32)
        self._places, self._ends = np.empty((2, np.count_nonzero(self._holders >= 0)), np.int32)
        shared_kernel.order_by_work(self._holders.data, self._bounds.data, self._places.data, self._ends.data)
        self._inverse_sides = _sides(1 / np.maximum(self.totals, 1))

    def parts(self, rows: Ints) -> Scores:
        """What each pair shares, as a part of the two. The pairs are as in `SharedInformation.block`."""
        a, b = rows[:, None], slice(int(rows[0]), None)
        shared = np.zeros((len(rows), len(self.totals) - b.start), np.int32)
        lists = self._holders.data, self._bounds.data, self._ends.data, self._places.data
        shared_kernel.add_shared(*lists, rows.data, b.start, shared.reshape(-1).data)
        smaller, larger = self._inverse_sides
        parts: Scores = shared.astype(np.float32)
        parts *= np.maximum(smaller[a] * larger[b], larger[a] * smaller[b])
        return parts


class Lens(NamedTuple):
    holdings: Postings
    weight: int
    depth: int  # a disguise that blinds one view blinds all that are less deep


class SharedInformation:
    """The part of a pair that both sides hold, averaged over several views.

    A disguise blinds the shallow views. So a pair that all but coincides in the deeper ones scores high without them.
    """

    def __init__(self, lenses: Sequence[Lens]) -> None:
        self._lenses = sorted(lenses, key=lambda lens: -lens.depth)
        self.sizes = _sizes(lenses)
        self._sides = _sides(self.sizes)
        self._deep_sides = {
            depth: _sides(_sizes([lens for lens in lenses if lens.depth >= depth])) for depth in _HALF_TELLING
        }
        # For each work, a bit for each view in which it holds nothing; for each set of bits, the other views' weight.
        self._blanks = np.sum([(lens.holdings.totals == 0) << at for at, lens in enumerate(lenses)], axis=0)
        sets = np.arange(1 << len(lenses))
        self._heard = np.sum([lens.weight * (~sets >> at & 1) for at, lens in enumerate(lenses)], 0, np.float32)

    def block(self, rows: Ints) -> Scores:
        """Each of `rows`, in rising order, against each later work: [rows, works from rows[0] on]."""
        a, b = rows[:, None], slice(int(rows[0]), None)
        sides = np.broadcast_arrays(a, np.arange(len(self.sizes))[b])
        # A mean of roots asks that the views agree: a perfect match in one cannot carry a short pair.
        roots, alone = np.zeros((2, *sides[0].shape), np.float32)
        weight = 0
        for depth, layer in groupby(self._lenses, lambda lens: lens.depth):
            for lens in layer:
                parts = lens.holdings.parts(rows)
                np.sqrt(parts, out=parts)
                parts *= lens.weight
                roots += parts
                weight += lens.weight
            if depth:
                cells = np.unravel_index(np.flatnonzero(roots > _COINCIDING * weight), roots.shape)
                scales = _scales(self._deep_sides[depth], sides[0][cells], sides[1][cells])
                telling = 1 / (1 + np.square(_HALF_TELLING[depth] / np.maximum(scales, 1)))
                alone[cells] = np.maximum(alone[cells], (roots[cells] / weight) ** _COINCIDING_POWER * telling)
        # A view in which neither work holds anything has no say. With no view left, the two do not differ.
        heard = self._heard.take(self._blanks[a] & self._blanks[b])
        means = np.divide(roots, heard, out=np.ones_like(roots), where=heard > 0)
        scores: Scores = np.maximum(np.square(means), alone)
        scores[scores > _ALL_BUT_ROUNDING] = 1
        return scores

    def scales(self, a: Ints, b: Ints) -> Scores:
        """The size of each pair, in features at full price."""
        return _scales(self._sides, a, b)


def _sizes(lenses: Sequence[Lens]) -> Floats:
    """Of each work, in features at full price."""
    weighted = np.sum([lens.holdings.totals * float(lens.weight) for lens in lenses], axis=0)
    sizes: Floats = weighted / (sum(lens.weight for lens in lenses) * FULL_PRICE)
    return sizes


def _scales(sides: tuple[Scores, Scores], a: Ints, b: NDArray[np.integer]) -> Scores:
    smaller, larger = sides
    scales: Scores = np.minimum(smaller[a] * larger[b], larger[a] * smaller[b])
    return scales


def _sides(sizes: Floats) -> tuple[Scores, Scores]:
    """What each size brings to a pair's scale as its smaller side, and as its larger."""
    return (sizes**_SMALLER_SIDE).astype(np.float32), (sizes ** (1 - _SMALLER_SIDE)).astype(np.float32)
