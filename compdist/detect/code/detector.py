"""Scores the code of a plan."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code.boilerplate import Boilerplate
from compdist.detect.code.chance import Chance
from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.outliers import Outliers, Tally, tally
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.rings import Support
from compdist.detect.code.views import OUTLINE, Code
from compdist.detect.protocol import ParallelMap
from compdist.measure.ngrams import ngrams
from compdist.measure.shared import Scores
from compdist.model.plan import AllPairs, ComparisonPlan
from compdist.model.scores import Match, PairScores
from compdist.model.tokens import Ints, Mask, Streams

if TYPE_CHECKING:
    from compdist.detect.code.passages import Passages

_NEAR_MISS = 0.85  # of chance
_BLOCK_CELLS = 1 << 16  # a block of scores stays in the processor's cache
_SECONDS_PER_STEP = 5e-8  # for a pair or a token; it only decides how work is shared out
_KEPT_CELLS = 1 << 24  # the scores of fewer pairs are kept from the fit, and those of more are computed again
_SAMPLED_ROWS = 48
_FINGERPRINT_RUN = 12
_ONLY_TWO = "Two programs alone cannot show what is starter code. If they had any, give it with --base."
_MAY_BE_STARTER = "Most of these programs match each other. If that is starter code, give it with --base."


def fingerprints(streams: Streams) -> NDArray[np.uint32]:
    """Features by which an index finds candidates. Some survive each disguise."""
    keys = np.concatenate([ngrams(streams.code.ids, _FINGERPRINT_RUN), OUTLINE.features(Code([streams]))[0]])
    return np.unique((keys >> np.uint64(32)).astype(np.uint32))


class CodeDetector:
    def __init__(
        self, plan: ComparisonPlan, parallel: ParallelMap, parameters: CodeParameters, scored_apart: Ints | None = None
    ) -> None:
        """Two submissions that have one label of 0 or more in `scored_apart` are left to another detector."""
        self._plan, self._parameters, self._scored_apart = plan, parameters, scored_apart
        self._collection = collection = CodeCollection(plan, parameters)
        self._information = collection.information(parallel)
        self._boilerplate = Boilerplate(collection, parameters)
        self.too_short: Mask = (collection.lengths < parameters.fewest_tokens) | (
            self._information.sizes < parameters.smallest_size
        )
        self.base_only = self._boilerplate.only
        self._judged = ~self.too_short & ~self.base_only
        self._chance = Chance(int(self._judged.sum()), self._usual_scores(), parameters)

        # Only all pairs together can tell who closely matches whom, and who is like nobody.
        count, subjects = len(plan.submissions), np.flatnonzero(collection.present[: plan.subjects]).astype(np.int32)
        self._support, self._outliers = (
            Support(count, self._chance.level, parameters),
            Outliers(count, plan.subjects, parameters),
        )
        self._kept = np.zeros((plan.subjects, count), np.float32) if plan.subjects * count <= _KEPT_CELLS else None
        steps = len(subjects) * (count - len(subjects) / 2) + collection.lengths[subjects].sum()
        blocks = list(self._batches(subjects))
        for rows, found in zip(blocks, parallel(self._survey, blocks, steps * _SECONDS_PER_STEP), strict=True):
            scores, links, resemblances = found
            self._support.link(*links)
            self._outliers.add(resemblances)
            if self._kept is not None:
                self._kept[rows, rows[0] :] = scores
        self._support.close(lambda a, b: self._chance.levels(self._outliers.both(a, b)))

    def score(self, rows: Ints) -> PairScores:
        a, b = self._plan.block(rows)
        own = self._information.block(rows) if self._kept is None else self._kept[rows, rows[0] :]
        score = self._support.raised(rows, own)
        scales, sizes = self._information.scales(a, b), np.maximum(self._information.sizes, 1)
        ceilings = self._chance.ceilings(scales, self._outliers.both(a, b))
        # Renaming lowers the score of a short copy. It must not change the verdict.
        renamed = self._collection.representatives[a] == self._collection.representatives[b]
        own, raised = np.where(renamed, np.float32(1), own), np.where(renamed, np.float32(1), score)
        bits = scales * self._collection.full_bits
        # Support adds no bits to a pair. It lowers what chance can explain, as few pairs have a match in common.
        chance_bits = ceilings * bits * np.divide(own, raised, out=np.ones_like(own), where=raised > 0)
        share_a, share_b = (np.minimum(own * scales / sizes[side], 1).astype(np.float32) for side in (a, b))
        return PairScores(score, own * bits, chance_bits, share_a, share_b, lead=own * bits > _NEAR_MISS * chance_bits)

    def locate(self, a: int, b: int) -> list[Match]:
        return self._passages.between(a, b)

    def discounted(self, submission: int) -> Mask:
        return self._boilerplate.tokens(submission)

    def notices(self, flags: Ints) -> tuple[str, ...]:
        flagged, judged = int(flags.sum()) // 2, int(self._judged.sum())
        mostly_flagged = flagged and not self._collection.has_base and flagged >= judged * (judged - 1) / 4
        if judged == 2:
            return (_ONLY_TWO,) if mostly_flagged else ()
        if not isinstance(self._plan, AllPairs):
            return ()
        return (*self._boilerplate.notices(), *([_MAY_BE_STARTER] if mostly_flagged else []))

    @cached_property
    def _passages(self) -> "Passages":
        from compdist.detect.code.passages import Passages

        return Passages(self._collection, self._boilerplate, self._parameters)

    def _survey(self, rows: Ints) -> tuple[Scores | None, tuple[Ints, Ints, Scores], Tally]:
        """Of a block: its scores if they are kept, its close matches, and how many pairs resemble each other."""
        scores, (a, b) = self._information.block(rows), self._plan.block(rows)
        judged = (b > a) & self._judged[a] & self._judged[b]
        if (labels := self._scored_apart) is not None:
            judged &= (labels[a] != labels[b]) | (labels[a] < 0)
        large = self._information.sizes > self._parameters.coinciding_size
        lines, columns = np.nonzero(judged & large[a] & large[b] & (scores > self._support.weakest_link))
        links = rows[lines], b[columns], scores[lines, columns]
        return (
            None if self._kept is None else scores,
            links,
            tally(rows, scores, judged, self._parameters.resembling_score),
        )

    def _usual_scores(self) -> Scores:
        """A sample of the pairs that can be judged, past years' too. Duplicates take part once."""
        sampled = self._judged & (self._collection.distinct > 0)
        submissions = np.flatnonzero(sampled).astype(np.int32)
        samples = [np.empty(0, np.float32)]
        for rows in self._batches(submissions[:: len(submissions) // _SAMPLED_ROWS + 1].copy()):
            later = np.arange(rows[0], len(sampled)) > rows[:, None]
            samples.append(self._information.block(rows)[later & sampled[rows[0] :]])
        return np.concatenate(samples)

    def _batches(self, submissions: Ints) -> Iterator[Ints]:
        size = max(_BLOCK_CELLS // len(self._judged), 1)
        return (submissions[start : start + size] for start in range(0, len(submissions), size))
