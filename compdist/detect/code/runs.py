"""Runs of tokens of one length, and who holds each."""

import numpy as np

from compdist.detect.code.columns import TokenColumns
from compdist.measure.ngrams import ngrams
from compdist.model.tokens import Ints, Mask


class RunIndex:
    """Its arrays have an entry for each token, which stands for the run that starts there."""

    def __init__(self, columns: TokenColumns, symbols: Ints, length: int) -> None:
        self.columns, self.length = columns, length
        size = len(symbols)
        self.whole: Mask = np.append(columns.within_a_file(length), np.zeros(min(length - 1, size), np.bool_))
        # Sorting each hash together with its place is several times as fast as argsort.
        place_bits = np.uint64(size.bit_length())
        packed = ngrams(np.pad(symbols, (0, length - 1)), length) >> place_bits << place_bits
        packed |= np.arange(size, dtype=np.uint64)
        packed = packed[self.whole]
        packed.sort()
        hashes = packed >> place_bits
        places = (packed - (hashes << place_bits)).astype(np.int32)
        holders = columns.submissions.take(places)
        new, first = np.ones((2, len(places)), np.bool_)
        new[1:] = hashes[1:] != hashes[:-1]
        first[1:] = new[1:] | (holders[1:] != holders[:-1])
        ids = new.cumsum(dtype=np.int32)
        self.ids = np.zeros(size, np.int32)  # equal runs have one id; 0 is no run
        self.ids[places] = ids
        self.count = int(new.sum()) + 1
        # Run by run, the first place at which each holder has it.
        self.first_places: Ints = places[first]
        self.first_ids: Ints = ids[first]

    def holders(self, counts: Ints | Mask) -> Ints:
        """For each token: the sum of `counts` over the holders of its run. `counts` too has an entry for each token."""
        sums = np.bincount(self.first_ids, counts.take(self.first_places), self.count).astype(np.int32)
        return sums.take(self.ids)

    def covered(self, runs: Mask) -> Mask:
        """The tokens that lie in these runs."""
        started = (runs & self.whole).cumsum(dtype=np.int32)
        started[self.length :] -= started[: -self.length].copy()
        return started > 0
