"""Passage evidence: the best stretch that two submissions share, weighted by how few others hold it.

Along one submission, a run that the other holds gains by its rarity, and one that the other lacks costs. The best
running sum, the smaller of both directions, does not depend on how large the rest of either submission is.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code import evidence_kernel
from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.parameters import CodeParameters, PassageRule
from compdist.detect.code.runs import RunIndex
from compdist.detect.code.sparse import SparsePairs, concatenated_ranges
from compdist.detect.protocol import ParallelMap
from compdist.model.scores import Match
from compdist.model.symbols import Symbol
from compdist.model.tokens import Ints, Mask

_UNIT = 64  # to a bit; whole numbers, so that no sum depends on its order
_END_OF_FILE = -(1 << 24)
_SECONDS_PER_TOKEN = 1e-7  # roughly; it only decides how work is shared out
_SAMPLED_RUNS = 48  # of a passage, to find who else holds it


class PassageEvidence:
    def __init__(
        self,
        runs: RunIndex,
        counted: Mask,
        collection: CodeCollection,
        rule: PassageRule,
        places: Ints | None = None,
        stream: str | None = None,
    ) -> None:
        """Only runs that start at a `counted` token gain. If the index is of a selection, `places` has its tokens."""
        self._places, self.stream = places, stream
        self.runs, self.rule, self._collection = runs, rule, collection
        submissions, count = runs.columns.submissions, len(collection.distinct)
        self._bounds = submissions.searchsorted(np.arange(count + 1)).astype(np.int32)
        # Boilerplate and idiom neither gain nor cost. Nor do repeats, or a copied table would count for each row.
        most = min(rule.most_holders, collection.most_holders)
        holders = runs.holders(np.append(collection.distinct, np.int32(most + 1)).take(submissions))
        gains = np.log2(2**collection.full_bits / np.maximum(np.arange(most + 2) - 1, 1)) * rule.gain
        gains /= np.maximum(np.arange(most + 2) - 1, 1) ** rule.power
        table = np.rint(gains * _UNIT).astype(np.int32)
        table[:2], table[-1] = -self._miss, 0
        self._rare = table[2]
        self.values = np.zeros(len(submissions), np.int32)
        self.values[runs.first_places] = table.take(holders.take(runs.first_places), mode="clip")
        self.values[~counted] = 0
        self.values[~runs.whole] = _END_OF_FILE
        self.best = self._best()

    @property
    def _miss(self) -> int:
        return round(self.rule.miss * _UNIT)

    def _best(self) -> SparsePairs:
        """The bits of each pair's best stretch, where they are enough for a lead."""
        runs, distinct = self.runs, np.append(self._collection.distinct, np.int32(0))
        holders = runs.columns.submissions.take(runs.first_places)
        listed = (self.values.take(runs.first_places) > 0) & (distinct.take(holders) > 0)
        lengths = np.bincount(runs.first_ids[listed], minlength=runs.count)
        starts = np.append(0, lengths.cumsum()).astype(np.int32)
        values = self.values * distinct.take(runs.columns.submissions)
        count, least = len(distinct) - 1, round(self.rule.lead_bits * _UNIT)
        all_gains = np.dot(values.clip(0), lengths.take(runs.ids))
        scratch, found = np.zeros(4 * count, np.int64), np.empty(3 * (all_gains // least), np.int64)
        arrays = (array.data for array in (self._bounds, runs.ids, values, starts, holders[listed]))
        length = evidence_kernel.best_sums(*arrays, self._miss, least, scratch.data, found.data)  # type: ignore[call-arg,arg-type]
        a, b, sums = found[:length].reshape(-1, 3).T
        _, there, back = np.intersect1d(a * count + b, b * count + a, assume_unique=True, return_indices=True)
        bits = (np.minimum(sums[there], sums[back]) / _UNIT).astype(np.float32)
        return SparsePairs(a[there], b[there], bits, self._collection.representatives)

    def stretches(self, a: int, b: int, blocks: Ints | None = None) -> Iterator[Match]:
        """Where the two have rare runs in about the same order. No stretch leaves its block, by default its file."""
        runs, ours, theirs = self.runs, self._span(a), self._span(b)
        blocks = runs.columns.files if blocks is None else blocks
        _, here, there = np.intersect1d(runs.ids[ours], runs.ids[theirs], return_indices=True)
        order = here.argsort()
        here, there = here[order] + ours.start, there[order] + theirs.start
        values = self.values[here]
        values[values == -self._miss] = self._rare  # what only duplicates hold has one distinct holder
        kept = values > 0
        for side in here, there:
            kept &= blocks[side] == blocks.take(side + runs.length - 1, mode="clip")
        here, there, values = here[kept], there[kept], values[kept]
        apart = np.zeros(len(here), np.bool_)
        apart[:1] = True
        for side in here, there:
            apart[1:] |= (abs(np.diff(side)) > self.rule.gap) | (np.diff(blocks[side]) != 0)
        bounds = np.append(np.flatnonzero(apart), len(here))
        bits = np.add.reduceat(values, bounds[:-1]) / _UNIT
        for at in np.flatnonzero(bits >= self.rule.shown_bits).tolist():
            x, y = here[bounds[at] : bounds[at + 1]], there[bounds[at] : bounds[at + 1]]
            holders = self._holders(runs.ids[x])
            yield Match(*self._tokens(a, x), *self._tokens(b, y), bits[at], holders=holders, stream=self.stream)

    def holders(self, a: int, b: int, match: Match) -> int:
        """How many submissions hold most of what the two share in a passage."""
        ours, theirs = self._ids(a, match.a_start, match.a_end), self._ids(b, match.b_start, match.b_end)
        return self._holders(np.intersect1d(ours, theirs))

    def _holders(self, ids: Ints) -> int:
        runs, count = self.runs, len(self._bounds) - 1
        ids = ids[ids > 0][:: len(ids) // _SAMPLED_RUNS + 1]
        starts, ends = runs.first_ids.searchsorted(ids), runs.first_ids.searchsorted(ids, "right")
        holders = runs.columns.submissions.take(runs.first_places[concatenated_ranges(starts, ends)])
        weights = np.log((count + 2) / (ends - starts))  # holding its idioms is not holding the passage
        held = np.bincount(holders, weights.repeat(ends - starts))[:count]
        return max(int(np.count_nonzero(held >= self.rule.holding_share * weights.sum())), 2)

    def _ids(self, submission: int, start: int, end: int) -> Ints:
        """Of the runs inside a range of a submission's tokens."""
        span = self._span(submission)
        if self._places is not None:
            start, end = self._places[span].searchsorted(np.add([start, end], self._collection.bounds[submission]))
        return self.runs.ids[span][start : max(end - self.runs.length + 1, 0)]

    def _tokens(self, submission: int, runs: NDArray[np.intp]) -> tuple[int, int]:
        """The range of a submission's tokens over which these runs reach."""
        start, end = int(runs.min()), int(runs.max()) + self.runs.length
        if self._places is None:
            return start - int(self._bounds[submission]), end - int(self._bounds[submission])
        places = self._places[start:end] - self._collection.bounds[submission]
        return int(places.min()), int(places.max()) + 1

    def _span(self, submission: int) -> slice:
        return slice(self._bounds[submission], self._bounds[submission + 1])


class Evidence(NamedTuple):
    tokens: PassageEvidence
    common_source: PassageEvidence
    outline: PassageEvidence
    comments: PassageEvidence
    strings: PassageEvidence


def all_evidence(
    collection: CodeCollection, discounted: Mask, common: Mask, parallel: ParallelMap, parameters: CodeParameters
) -> Evidence:
    code, own = collection.code, ~discounted & ~common
    evidence = partial(PassageEvidence, collection=collection)

    def of_tokens() -> list[PassageEvidence]:
        runs = RunIndex(code.tokens, code.tokens.bindings(), parameters.tokens.run)
        return [evidence(runs, own, rule=parameters.tokens), evidence(runs, common, rule=parameters.common_source)]

    def of_outline() -> list[PassageEvidence]:
        tokens, places, _ = code.outline
        runs = RunIndex(tokens, tokens.bindings(), parameters.outline.run)
        return [evidence(runs, own.take(places), rule=parameters.outline, places=places)]

    def of_comments() -> list[PassageEvidence]:
        runs = RunIndex(code.comments, code.comments.kinds, parameters.comments.run)
        return [evidence(runs, runs.whole, rule=parameters.comments, stream="comments")]

    def of_strings() -> list[PassageEvidence]:
        lengths = np.concatenate([one.code.ends - one.code.starts for one in code.submissions])
        long = (code.tokens.kinds == Symbol.STRING.value) & (lengths >= parameters.shortest_string)
        strings, places = code.tokens.where(long), np.flatnonzero(long).astype(np.int32)
        runs = RunIndex(strings, strings.forms, parameters.strings.run)
        return [evidence(runs, own[long], rule=parameters.strings, places=places)]

    makers = [of_tokens, of_outline, of_comments, of_strings]
    found = parallel(lambda make: make(), makers, len(own) * _SECONDS_PER_TOKEN)
    return Evidence(*(one for some in found for one in some))
