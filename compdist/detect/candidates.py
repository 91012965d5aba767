"""Which documents are worth aligning, going by their fingerprints."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from compdist.detect import candidates_kernel
from compdist.model.tokens import Floats, Ints, Keys, Mask

SHORTLIST = 50

# A copied passage is a burst of rare fingerprints from one document. Chance matches come too slowly to add up,
# since this many bits are lost at every fingerprint of the suspect.
_DECAY = 0.7
_SMALLEST = 0.25  # of the mean size; a still smaller document gains no more by being small
_UNSEEN_DOCUMENTS = 30  # a fingerprint that only two works of a small class hold is rarer than that class can show
_LEAST_BITS = 1.0
_FEW_HOLDERS, _RARE_PART = 12, 4  # a quarter of a shortlist is chosen by the fingerprints with no more holders


def shortlist(
    starts: NDArray[np.integer],
    holders: NDArray[np.integer],
    sizes: NDArray[np.integer],
    *,
    in_order: bool,
    count: int = SHORTLIST,
) -> NDArray[np.intp]:
    """The most promising documents.

    `holders[starts[i] : starts[i + 1]]` are the documents that hold the suspect's i-th fingerprint, and `sizes`
    counts each document's fingerprints. `in_order` says that the suspect's fingerprints come in reading order.
    """
    counts = np.diff(starts)
    weights = np.log2(1 + np.count_nonzero(sizes) / np.maximum(counts, 1))
    if not in_order:
        return _best(np.bincount(holders, np.repeat(weights, counts), len(sizes)).astype(np.float64), count)
    bounds, holders, penalties = (
        starts.astype(np.int32),
        np.ascontiguousarray(holders, np.int32),
        _size_penalties(sizes),
    )
    best = _best(_peaks(bounds[:-1], bounds[1:], holders, weights, penalties), count)
    # The many holders of a long notice must not crowd out the only source of a sentence.
    afters = np.where(counts <= _FEW_HOLDERS, bounds[1:], 0)
    rare = _best(_peaks(bounds[:-1], afters, holders, weights, penalties), count // _RARE_PART)
    return np.concatenate([rare, best[~np.isin(best, rare)][: count - len(rare)]])


def _best(bits: Floats, count: int) -> NDArray[np.intp]:
    found = np.flatnonzero(bits)
    return found[np.argsort(-bits[found], kind="stable")[:count]]


def bursts(prints: Sequence[NDArray[np.uint32]], subjects: int, independent: Mask) -> Iterator[Floats]:
    """For each of the first `subjects` works, the bits of its best burst of fingerprints from each later work.

    Each work's `prints` are distinct and in reading order. Only `independent` works count as holders.
    """
    sizes = np.array([len(own) for own in prints])
    places, new = repeats(np.concatenate(prints).astype(np.uint64) << np.uint64(32))
    holders = np.repeat(np.arange(len(prints), dtype=np.int32), sizes).take(places)
    starts = new.nonzero()[0]
    counts = np.diff(starts, append=len(places))
    frequencies = np.add.reduceat(independent.take(holders), starts, dtype=np.int32)
    bits = np.log2((independent.sum() + _UNSEEN_DOCUMENTS) / np.maximum(frequencies - 1, 1))

    (firsts, afters), weights = np.zeros((2, sizes.sum()), np.int32), np.zeros(sizes.sum())
    firsts[places] = np.arange(1, len(places) + 1)
    afters[places] = np.repeat(np.where(bits >= _LEAST_BITS, starts + counts, 0), counts)
    weights[places] = np.repeat(bits, counts)
    penalties, bounds = _size_penalties(sizes), np.append(0, sizes.cumsum())
    for work in range(subjects):
        own = slice(bounds[work], bounds[work + 1])
        yield _peaks(firsts[own], afters[own], holders, weights[own], penalties)


def repeats(hashes: Keys) -> tuple[NDArray[np.intp], Mask]:
    """The places of the hashes that occur more than once, grouped by hash and rising; and which open a group.

    The low bits of each hash give way to its place, so that one plain sort does it.
    """
    place_bits = len(hashes).bit_length()
    packed = hashes >> place_bits << place_bits
    packed |= np.arange(len(packed), dtype=np.uint64)
    packed.sort()
    again = np.zeros(len(packed) + 1, np.bool_)
    again[1:-1] = (packed[1:] ^ packed[:-1]) >> place_bits == 0
    repeated = again[:-1] | again[1:]
    return (packed[repeated] & (1 << place_bits) - 1).astype(np.intp), ~again[:-1][repeated]


def _size_penalties(sizes: NDArray[np.integer]) -> Floats:
    """A document twice as large holds any fingerprint twice as often, so a match in it is worth one bit less."""
    mean = max(int(sizes.sum()), 1) / max(int(np.count_nonzero(sizes)), 1)
    penalties: Floats = np.log2(np.maximum(sizes / mean, _SMALLEST))
    return penalties


def _peaks(firsts: Ints, afters: Ints, holders: Ints, weights: Floats, penalties: Floats) -> Floats:
    scores, best = np.zeros(len(penalties)), np.zeros(len(penalties))
    matches = firsts.data, afters.data, holders.data, weights.data, penalties.data
    candidates_kernel.peaks(*matches, _DECAY, scores.data, best.data)
    return best
