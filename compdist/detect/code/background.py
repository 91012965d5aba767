"""What a class has in common, and so is no evidence against any pair in it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from compdist.detect.boilerplate import largest_ring, majority
from compdist.detect.code.views import OUTLINE, VIEWS, Code, View
from compdist.detect.protocol import ParallelMap
from compdist.measure import shared
from compdist.model.plan import ComparisonPlan
from compdist.model.tokens import Ints, Mask, Streams

# So few works, each adding next to nothing to what all of them hold, are more likely copies than a skeleton.
_HANDFUL = 5
_NEXT_TO_NOTHING = 20 * shared.FULL_PRICE  # of outline: about four lines
_SECONDS_PER_TOKEN = 2e-7  # for all views; it only decides how work is shared out


class Background:
    def __init__(self, plan: ComparisonPlan) -> None:
        works = [submission.streams for submission in plan.submissions]
        self.code = Code([*works, plan.base])
        self.lengths = np.array([len(work.code) for work in works])
        self.present: Mask = self.lengths > 0
        self.has_base = bool(plan.base.code)
        # Works that differ only in names and layout are twins. They speak with one voice, so they set no norm.
        self.twins = _first_twins(works)
        self.voices = ((self.twins == np.arange(len(self.twins))) & self.present).astype(np.int32)
        self.voice_count = int(self.voices.sum())
        self.most_holders = self._most_holders()
        self.prices = shared.prices(self.voice_count, self.most_holders)

    def information(self, parallel: ParallelMap) -> shared.SharedInformation:
        def lenses(views: Sequence[View]) -> list[shared.Lens]:
            return [shared.Lens(self._holdings(view, self.prices), view.weight, view.depth) for view in views]

        # The deep views go together, as both need the outline.
        shares = [[view for view in VIEWS if view.depth >= OUTLINE.depth]]
        shares += [[view] for view in VIEWS if view.depth < OUTLINE.depth]
        found = parallel(lenses, shares, len(self.code.tokens.kinds) * _SECONDS_PER_TOKEN)
        return shared.SharedInformation([lens for some in found for lens in some])

    def census(self, view: View) -> shared.DocumentFrequency:
        return shared.DocumentFrequency(shared.sightings(*view.features(self.code)), self.voices)

    def _holdings(self, view: View, prices: Ints) -> shared.Postings:
        return shared.Postings(shared.sightings(*view.features(self.code)), self.voices, prices, view.repeats)

    def _most_holders(self) -> int:
        voices = self.voice_count
        most = max(majority(voices), largest_ring(voices))  # what more hold is starter code or idiom
        if most < voices <= _HANDFUL:
            added = self._holdings(OUTLINE, shared.prices(voices, most)).totals[self.voices > 0]
            if added.max() < _NEXT_TO_NOTHING:
                return voices
        return most


def _first_twins(works: Sequence[Streams]) -> Ints:
    firsts: dict[frozenset[bytes], int] = {}
    return np.array([firsts.setdefault(_files(work), index) for index, work in enumerate(works)], np.int32)


def _files(work: Streams) -> frozenset[bytes]:
    code = work.code
    return frozenset(code.ids[start:end].tobytes() for start, end in pairwise([*code.cuts, len(code)]) if end > start)
