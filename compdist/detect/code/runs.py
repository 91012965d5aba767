"""Runs of tokens of one length, and who holds each."""

import numpy as np

from compdist.detect.code import runs_kernel
from compdist.detect.code.columns import TokenColumns
from compdist.model.tokens import Ints, Mask


class RunIndex:
    """Its arrays have an entry for each token, which stands for the run that starts there."""

    def __init__(self, columns: TokenColumns, symbols: Ints, length: int) -> None:
        self.columns, self.length = columns, length
        # Sorting each hash together with its place is several times as fast as argsort.
        packed, place_bits = np.empty(len(symbols), np.uint64), len(symbols).bit_length()
        packed = packed[: runs_kernel.pack_runs(symbols.data, columns.files.data, length, place_bits, packed.data)]
        packed.sort()
        self.ids = np.zeros(len(symbols), np.int32)  # equal runs have one id; 0 is no run
        firsts = np.empty((3, len(packed)), np.int32)
        arrays = (array.data for array in (columns.submissions, self.ids, *firsts))
        # Run by run, each holder and the first place at which it has the run.
        firsts = firsts[:, : runs_kernel.group_runs(packed.data, place_bits, *arrays)]
        self.first_ids, self.first_holders, self.first_places = firsts
        self.count = int(self.first_ids[-1:].sum()) + 1
        self.whole: Mask = self.ids > 0

    def holders(self, counts: Ints) -> Ints:
        """For each token: the holders of its run, each counted as often as `counts` says for that submission."""
        return self.sums(counts.take(self.first_holders)).take(self.ids)

    def sums(self, firsts: Ints | Mask) -> Ints:
        """For each id: the sum of a value that each of its first places has."""
        sums = np.zeros(self.count, np.int32)
        runs_kernel.add_by_id(self.first_ids.data, firsts.astype(np.int32, copy=False).data, sums.data)
        return sums

    def covered(self, runs: Mask) -> Mask:
        """The tokens that lie in these runs."""
        covered = np.empty(len(runs), np.uint8)
        runs_kernel.cover((runs & self.whole).view(np.uint8).data, self.length, covered.data)
        return covered.view(np.bool_)

    def span(self, submission: int) -> slice:
        return slice(*self.columns.submissions.searchsorted(np.array([submission, submission + 1], np.int32)).tolist())
