"""Runs of tokens of one length, and who holds each."""

import numpy as np

from compdist.detect.code import runs_kernel
from compdist.detect.code.columns import TokenColumns
from compdist.model.tokens import Floats, Ints, Mask


class RunIndex:
    """Its arrays have an entry for each token, which stands for the run that starts there."""

    def __init__(self, columns: TokenColumns, symbols: Ints, length: int) -> None:
        self.columns, self.length = columns, length
        # Sorting each hash together with its place is several times as fast as argsort.
        packed, place_bits = np.empty(len(symbols), np.uint64), len(symbols).bit_length()
        packed = packed[: runs_kernel.pack_runs(symbols.data, columns.files.data, length, place_bits, packed.data)]
        packed.sort()
        self.ids = np.zeros(len(symbols), np.int32)  # equal runs have one id; 0 is no run
        first = np.zeros(len(symbols), np.uint8)
        starts, holders = np.zeros(len(packed) + 2, np.int32), np.empty(len(packed), np.int32)
        arrays = (array.data for array in (columns.submissions, self.ids, first, starts, holders))
        self.count = runs_kernel.group_runs(packed.data, place_bits, *arrays) + 1
        self.first: Mask = first.view(np.bool_)  # its submission has the run nowhere earlier
        # The holders of each run are `held_by[starts[id] : starts[id + 1]]`.
        self.starts, self.held_by = starts[: self.count + 1], holders[: starts[self.count]]

    @property
    def whole(self) -> Mask:
        return self.ids > 0

    def holders(self, counts: Ints) -> Ints:
        """For each token: the holders of its run, each counted as often as `counts` says for that submission."""
        return self.by_token(self.holders_by_id(counts))

    def holders_by_id(self, counts: Ints) -> Ints:
        sums = np.empty(self.count, np.int32)
        runs_kernel.sum_lists(self.starts.data, self.held_by.data, counts.astype(np.int32).data, sums.data)
        return sums

    def holders_where(self, counted: Mask, counts: Ints) -> Ints:
        """As `holders`, but only those count that first have the run at one of these tokens."""
        sums, tokens = np.zeros(self.count, np.int32), (counted & self.first).view(np.uint8)
        runs_kernel.add_by_id(tokens.data, self.ids.data, self.columns.submissions.data, counts.data, sums.data)
        return self.by_token(sums)

    def held(self, ids: Ints, weights: Floats, submissions: int) -> Floats:
        """For each submission: the weight of those of these runs that it holds."""
        sums = np.zeros(submissions)
        runs_kernel.add_to_holders(ids.copy().data, weights.data, self.starts.data, self.held_by.data, sums.data)
        return sums

    def by_token(self, by_id: Ints) -> Ints:
        values = np.empty_like(self.ids)
        runs_kernel.gather(by_id.data, self.ids.data, values.data)
        return values

    def covered(self, runs: Mask) -> Mask:
        """The tokens that lie in these runs."""
        covered = np.empty(len(runs), np.uint8)
        runs_kernel.cover((runs & self.whole).view(np.uint8).data, self.length, covered.data)
        return covered.view(np.bool_)

    def span(self, submission: int) -> slice:
        return slice(*self.columns.submissions.searchsorted(np.array([submission, submission + 1], np.int32)).tolist())
