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
        packed = ngrams(symbols, length) >> place_bits << place_bits
        packed |= np.arange(len(packed), dtype=np.uint64)
        packed = packed[self.whole[: len(packed)]]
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
        self.count = np.count_nonzero(new) + 1
        # Run by run, each holder and the first place at which it has the run.
        self.first_ids, self.first_holders, self.first_places = ids[first], holders[first], places[first]

    def holders(self, counts: Ints) -> Ints:
        """For each token: the holders of its run, each counted as often as `counts` says for that submission."""
        return self.sums(counts.take(self.first_holders)).take(self.ids)

    def sums(self, firsts: Ints | Mask) -> Ints:
        """For each id: the sum of a value that each of its first places has."""
        return np.bincount(self.first_ids, firsts, self.count).astype(np.int32)

    def covered(self, runs: Mask) -> Mask:
        """The tokens that lie in these runs."""
        started = (runs & self.whole).cumsum(dtype=np.int32)
        started[self.length :] -= started[: -self.length].copy()
        return started > 0

    def span(self, submission: int) -> slice:
        return slice(*self.columns.submissions.searchsorted(np.array([submission, submission + 1], np.int32)).tolist())
