"""The submissions of a plan: which are duplicates, and what a feature weighs by the number of its holders."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from compdist.detect.boilerplate import largest_ring, majority
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.views import OUTLINE, VIEWS, Code, View
from compdist.detect.protocol import ParallelMap
from compdist.measure import shared
from compdist.model.plan import ComparisonPlan
from compdist.model.tokens import Ints, Mask, Streams

_SECONDS_PER_TOKEN = 2e-7  # for all views; it only decides how work is shared out


class CodeCollection:
    def __init__(self, plan: ComparisonPlan, parameters: CodeParameters) -> None:
        self._parameters = parameters
        submissions = [submission.streams for submission in plan.submissions]
        self.code = Code([*submissions, plan.base])
        self.lengths = np.array([len(submission.code) for submission in submissions])
        self.present: Mask = self.lengths > 0
        self.has_base = bool(plan.base.code)
        # Duplicates differ only in names and layout. They count as one holder, so copies do not make their code common.
        self.representatives = _first_duplicates(submissions)
        self.distinct = ((self.representatives == np.arange(len(submissions))) & self.present).astype(np.int32)
        self.distinct_count = int(self.distinct.sum())
        self.most_holders = self._most_holders()
        self.weights = self._weights(self.most_holders)
        self.full_bits = float(np.log2(self.distinct_count + parameters.unseen_submissions))  # of the rarest features

    def information(self, parallel: ParallelMap) -> shared.SharedInformation:
        parameters = self._parameters
        weights = dict(zip(VIEWS, parameters.view_weights, strict=True))

        def indexed(views: Sequence[View]) -> list[shared.IndexedView]:
            return [shared.IndexedView(self._postings(view, self.weights), weights[view], view.depth) for view in views]

        # The deep views go together, as both need the outline.
        batches = [[view for view in VIEWS if view.depth >= OUTLINE.depth]]
        batches += [[view] for view in VIEWS if view.depth < OUTLINE.depth]
        found = parallel(indexed, batches, len(self.code.tokens.kinds) * _SECONDS_PER_TOKEN)
        deep = shared.DeepRule(parameters.deep_agreement, parameters.deep_power, parameters.deep_sizes)
        return shared.SharedInformation([view for some in found for view in some], parameters.smaller_side, deep)

    def frequency(self, view: View) -> shared.DocumentFrequency:
        return shared.DocumentFrequency(shared.occurrences(*view.features(self.code)), self.distinct)

    def _weights(self, most_holders: int) -> Ints:
        return shared.weights_by_holders(self.distinct_count, self._parameters.unseen_submissions, most_holders)

    def _postings(self, view: View, weights: Ints) -> shared.Postings:
        parameters, found = self._parameters, shared.occurrences(*view.features(self.code))
        crowd = max(parameters.sampled_holders, int(len(weights) * parameters.sampled_share))
        return shared.Postings(found, self.distinct, weights, view.repeats, crowd, parameters.smaller_side)

    def _most_holders(self) -> int:
        """What more submissions hold is boilerplate or idiom."""
        count, parameters = self.distinct_count, self._parameters
        most = max(majority(count), largest_ring(count))
        if most < count <= parameters.handful:
            added = self._postings(OUTLINE, self._weights(most)).totals[self.distinct > 0]
            if added.max() < parameters.handful_own_size * shared.FULL_WEIGHT:
                return count
        return most


def _first_duplicates(submissions: Sequence[Streams]) -> Ints:
    firsts: dict[frozenset[bytes], int] = {}
    return np.array([firsts.setdefault(_files(one), at) for at, one in enumerate(submissions)], np.int32)


def _files(submission: Streams) -> frozenset[bytes]:
    code = submission.code
    return frozenset(code.ids[start:end].tobytes() for start, end in pairwise([*code.cuts, len(code)]) if end > start)
