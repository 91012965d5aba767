"""Which tokens are base or boilerplate, and who handed in nothing else."""

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.views import SPELLING, SPELLING_RUN
from compdist.measure import masks
from compdist.measure.ngrams import ngrams
from compdist.measure.shared import median
from compdist.model.symbols import STARTS_LINE
from compdist.model.tokens import Floats, Ints, Mask

_KIND_BITS = 40


class Boilerplate:
    def __init__(self, collection: CodeCollection, parameters: CodeParameters) -> None:
        self._collection, self._parameters = collection, parameters
        tokens = collection.code.tokens
        runs = ngrams(tokens.forms, SPELLING_RUN)
        frequency = collection.frequency(SPELLING)
        whole, in_base = tokens.within_a_file(SPELLING_RUN), frequency.in_base(runs)
        holders, size = frequency.holders(runs), len(tokens.forms)
        known = whole & (in_base | (holders > collection.most_holders))
        self.discounted = _stretches(known, size, parameters.shortest_boilerplate)
        has_duplicate = np.bincount(collection.representatives)[collection.representatives] > 1
        # Alone, a submission must be nearly all common text, or it may be a first attempt that got no further.
        self.only = self._skeletons(
            known, self.discounted, np.where(has_duplicate, parameters.common_in_duplicates, parameters.common_alone)
        )
        most_of_the_others = (collection.distinct_count + 1) // 2
        if 1 < most_of_the_others < collection.most_holders:
            # A small class leaves room for a ring, but duplicates that the others only add to are not one.
            known = whole & (in_base | (holders > most_of_the_others))
            self.only |= has_duplicate & self._skeletons(
                known, _stretches(known, size, parameters.shortest_boilerplate), parameters.common_in_duplicates
            )
        if collection.given.base.code:
            covered = _covered(whole & in_base, size)
            self.only |= (self._own(covered) <= parameters.own_beside_base) & (self._parts(covered) > 1 / 2)
            self.discounted |= _whole_lines(covered, collection.code.marks, parameters.shortest_base_line)
        self.only |= collection.present & (collection.lengths == 0)
        self.own_tokens = self._per_submission(tokens.submissions[~self.discounted])

    def tokens(self, submission: int) -> Mask:
        """Per token: it is base or boilerplate."""
        discounted = self.discounted[slice(*self._collection.bounds[submission : submission + 2])]
        return np.ones_like(discounted) if self.only[submission] else discounted

    def _skeletons(self, known: Mask, stretches: Mask, least_common: Floats | float) -> Mask:
        """Submissions whose text most of the others contain, and add to."""
        collection, parameters, covered = self._collection, self._parameters, _covered(known, len(stretches))
        own, lengths, distinct = self._own(covered), collection.lengths, collection.distinct > 0
        adds_little = own <= min(parameters.own_in_skeleton, median(own[distinct]) / parameters.others_add - 1)
        # The textbook answer to a short task is all idiom too, but is as long as the others and not found in them.
        contained = (self._parts(stretches) > parameters.skeleton_in_stretches) | (
            lengths * parameters.others_add < median(lengths[distinct])
        )
        skeletons: Mask = adds_little & contained & (self._parts(covered) > least_common)
        return skeletons

    def _own(self, covered: Mask) -> Ints:
        """Of each submission: in how many different surroundings it has a token that is not covered."""
        tokens = self._collection.code.tokens
        places = np.flatnonzero(~covered[1:-1])
        keys = ngrams(tokens.kinds, 3).take(places) >> np.uint64(64 - _KIND_BITS)
        keys |= tokens.submissions.take(places + 1).astype(np.uint64) << np.uint64(_KIND_BITS)
        keys.sort()
        submissions = (keys[np.append(keys[1:] != keys[:-1], True)[: len(keys)]] >> np.uint64(_KIND_BITS)).astype(
            np.intp
        )
        return self._per_submission(submissions).astype(np.int32)

    def _parts(self, tokens: Mask) -> Floats:
        counts = self._per_submission(self._collection.code.tokens.submissions[tokens])
        parts: Floats = counts / np.maximum(self._collection.lengths, 1)
        return parts

    def _per_submission(self, submissions: NDArray[np.integer]) -> NDArray[np.intp]:
        count = len(self._collection.lengths)
        return np.bincount(submissions, minlength=count)[:count]


def _covered(runs: Mask, size: int) -> Mask:
    return masks.covered(np.flatnonzero(runs), SPELLING_RUN, size)


def _stretches(known: Mask, size: int, shortest: int) -> Mask:
    """Per token: it lies in a long stretch of known runs."""
    return _covered(masks.long_runs(known, shortest - SPELLING_RUN + 1), size)


def _whole_lines(covered: Mask, marks: Ints, shortest: int) -> Mask:
    """Per token: all of its line is covered, as a given function's header is."""
    lines = (marks & STARTS_LINE).cumsum()
    lengths = np.bincount(lines)
    whole: Mask = (np.bincount(lines[covered], minlength=len(lengths)) == lengths) & (lengths >= shortest)
    return whole.take(lines)
