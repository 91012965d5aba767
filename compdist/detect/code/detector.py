"""Judges the code of a field."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code.background import Background
from compdist.detect.code.chance import COINCIDING_SCALE, Chance
from compdist.detect.code.rings import Support
from compdist.detect.code.starter import Starter
from compdist.detect.code.strangers import Strangers, Tally, tally
from compdist.detect.code.views import OUTLINE, Code
from compdist.detect.groups import MOST_HELD, SINKS, best, kth_best, thinned
from compdist.measure.ngrams import ngrams
from compdist.measure.shared import Scores, bits_at_full_price
from compdist.model.findings import (
    HISTOGRAM_BINS,
    ORDINARY,
    SCORED_PAIR,
    STANDS_OUT,
    STARTER_ONLY,
    TOO_SHORT,
    Field,
    Match,
    Ranking,
    histogram_of,
)
from compdist.model.tokens import Ints, Mask, Streams
from compdist.model.verdicts import Verdict

if TYPE_CHECKING:
    from compdist.detect.code.passages import Passages

Rows = NDArray[np.void]  # of SCORED_PAIR

# Too short to judge: under about ten lines, or with hardly anything that the rest of the class lacks.
_FEWEST_TOKENS, _SMALLEST_SIZE = 70, 6
_BLOCK_CELLS = 1 << 16  # a block of scores stays in the processor's cache
_SECONDS_PER_STEP = 5e-8  # for a pair or a token; it only decides how work is shared out
_SAMPLED_ROWS = 48
_FINGERPRINT_RUN = 12
_ONLY_TWO = "Two programs alone cannot show what is starter code. If they had any, give it with --base."
_MAY_BE_STARTER = "Most of these programs match each other. If that is starter code, give it with --base."


def fingerprints(streams: Streams) -> NDArray[np.uint32]:
    """Features by which an index finds candidates. Some survive each disguise."""
    keys = np.concatenate([ngrams(streams.code.ids, _FINGERPRINT_RUN), OUTLINE.features(Code([streams]))[0]])
    return np.unique((keys >> np.uint64(32)).astype(np.uint32))


class _Survey(NamedTuple):
    """What only all pairs together can tell: who closely matches whom, and who is like nobody."""

    support: Support
    strangers: Strangers


class CodeDetector:
    def __init__(self, field: Field, judged_apart: Ints | None = None) -> None:
        """Two works that have one label of 0 or more in `judged_apart` are left to another detector."""
        self._field, self._judged_apart = field, judged_apart
        self._background = background = Background(field)
        self._information = background.information
        self._starter = Starter(background)
        short = (background.lengths < _FEWEST_TOKENS) | (self._information.sizes < _SMALLEST_SIZE)
        self._judged = ~short & ~self._starter.only
        self._subjects = np.flatnonzero(background.present[: field.subjects]).astype(np.int32)
        self._chance = Chance.among(int(self._judged.sum()), self._usual_scores())
        self._survey: _Survey | None = None

    def rank(self, keep: int | None) -> Ranking:
        first = self._survey is None
        pairs, omitted, histogram = self._sweep(keep)
        if first and omitted:  # they were thinned by verdicts that did not yet know the strangers
            pairs, omitted, histogram = self._sweep(keep)
        assert self._survey
        support = self._survey.support

        # Only now is it known which pairs have support.
        a, b = (side[self._is_compared(*support.pairs)] for side in support.pairs)
        own = self._information.scores(a, b)
        supported, replaced = self._rows(a, b, own, support.raised(a, b, own)), support.of(pairs["a"], pairs["b"]) > 0
        histogram += histogram_of(supported["score"]) - histogram_of(own)
        if omitted:
            omitted -= _flagged(self._rows(a, b, own, own)) - _flagged(pairs[replaced])
        rest = pairs.compress(~replaced)
        rest = self._rows(rest["a"], rest["b"], rest["score"], rest["score"])
        pairs = self._best(np.concatenate([rest, supported]), keep)

        notes = tuple((work, Verdict.STARTER_ONLY.value) for work in np.flatnonzero(self._starter.only).tolist())
        return Ranking(pairs, histogram, notes, self._notices(_flagged(pairs) + omitted), omitted)

    def scores(self, a: Ints, b: Ints) -> Rows:
        if self._survey is None:
            self._sweep(keep=1)
        assert self._survey
        own = self._information.scores(np.ascontiguousarray(a, np.int32), np.ascontiguousarray(b, np.int32))
        return self._rows(a, b, own, self._survey.support.raised(a, b, own))

    def matches(self, a: int, b: int) -> list[Match]:
        return self._passages.between(a, b)

    def discounted(self, work: int) -> Mask:
        return self._starter.tokens(work)

    @cached_property
    def _passages(self) -> "Passages":
        from compdist.detect.code.passages import Passages

        return Passages(self._background, self._starter)

    def _sweep(self, keep: int | None) -> tuple[Rows, int, NDArray[np.intp]]:
        """One pass over all pairs: the rows worth keeping, how many more were thinned out, and the histogram.

        The rows have no support, and know only an earlier survey. The pass makes the survey.
        """
        works, subjects = len(self._judged), self._subjects
        support, strangers = Support(works, self._chance.level), Strangers(works, self._field.subjects)
        kept, histogram = [np.empty(0, SCORED_PAIR)], np.zeros(HISTOGRAM_BINS, np.int64)
        held = omitted = 0
        steps = len(subjects) * (works - len(subjects) / 2) + self._background.lengths[subjects].sum()
        swept, batches = partial(self._swept, support.weakest_link, keep), list(self._batches(subjects))
        for found, counts, links, resemblances in self._field.spread(swept, batches, steps * _SECONDS_PER_STEP):
            support.link(*links)
            strangers.add(resemblances)
            histogram += counts
            kept.append(found)
            if (held := held + len(found)) > MOST_HELD and keep is not None:
                pairs, gone = thinned(self._best(np.concatenate(kept), keep), keep)
                kept, held, omitted = [pairs], 0, omitted + gone
        support.close(lambda a, b: self._chance.levels(strangers.both(a, b)))
        self._survey = _Survey(support, strangers)
        return np.concatenate(kept), omitted, histogram

    def _swept(
        self, weakest_link: float, keep: int | None, rows: Ints
    ) -> tuple[Rows, NDArray[np.intp], tuple[Ints, Ints, Scores], Tally]:
        scores = self._information.block(rows)
        wanted = self._is_compared(rows[:, None], np.arange(rows[0], len(self._judged), dtype=np.int32))
        wanted &= _both(rows, self._background.present)
        counts, judged = histogram_of(scores[wanted]), wanted & _both(rows, self._judged)
        links = judged & _both(rows, self._information.sizes > COINCIDING_SCALE) & (scores > weakest_link)
        if keep is not None and self._field.mutual:
            merits = np.where(judged, scores, scores - SINKS)
            wanted &= merits >= min(kth_best(merits[wanted], keep), self._chance.lowest_ceiling)
        found = self._rows(*_pairs(rows, wanted), scores[wanted], scores[wanted])
        return self._best(found, keep), counts, (*_pairs(rows, links), scores[links]), tally(rows, scores, judged)

    def _usual_scores(self) -> Scores:
        """A sample of the pairs that can be judged, past years' too. Twins take part once."""
        sampled = self._judged & (self._background.voices > 0)
        works = np.flatnonzero(sampled).astype(np.int32)
        samples = [np.empty(0, np.float32)]
        for rows in self._batches(works[:: len(works) // _SAMPLED_ROWS + 1].copy()):
            later = np.arange(rows[0], len(sampled)) > rows[:, None]
            samples.append(self._information.block(rows)[later & sampled[rows[0] :]])
        return np.concatenate(samples)

    def _batches(self, works: Ints) -> Iterator[Ints]:
        size = max(_BLOCK_CELLS // len(self._judged), 1)
        return (works[start : start + size] for start in range(0, len(works), size))

    def _best(self, rows: Rows, keep: int | None) -> Rows:
        """Those that stand out, and the best `keep`, unless each subject has its own."""
        return best(rows, keep) if self._field.mutual else rows

    def _is_compared(self, a: Ints, b: Ints) -> Mask:
        compared: Mask = (a < self._field.subjects) & (b > (a if self._field.mutual else self._field.subjects - 1))
        if (labels := self._judged_apart) is not None:
            compared &= (labels[a] != labels[b]) | (labels[a] < 0)
        return compared

    def _rows(self, a: Ints, b: Ints, own: Scores, scores: Scores) -> Rows:
        scales, sizes = self._information.scales(a, b), np.maximum(self._information.sizes, 1)
        # With no strangers the ceilings are lowest, so a first pass loses no pair that stands out.
        strangeness = self._survey.strangers.both(a, b) if self._survey else np.zeros_like(scales)
        ceilings = self._chance.ceilings(scales, strangeness)
        rows = np.empty(len(a), SCORED_PAIR)
        rows["a"], rows["b"], rows["score"] = a, b, scores
        # Renaming lowers the score of a short copy. It must not change the verdict.
        renamed = self._background.twins[a] == self._background.twins[b]
        own, scores = np.where(renamed, np.float32(1), own), np.where(renamed, np.float32(1), scores)
        rows["verdict"] = np.select(
            [self._starter.only[a] | self._starter.only[b], ~(self._judged[a] & self._judged[b]), scores > ceilings],
            [STARTER_ONLY, TOO_SHORT, STANDS_OUT],
            ORDINARY,
        )
        bits = scales * bits_at_full_price(self._background.voice_count)
        rows["bits"] = own * bits
        # Support adds no bits to a pair. It lowers what chance can explain, as few pairs have a match in common.
        rows["chance_bits"] = ceilings * bits * np.divide(own, scores, out=np.ones_like(own), where=scores > 0)
        rows["share_a"], rows["share_b"] = (np.minimum(own * scales / sizes[side], 1) for side in (a, b))
        return rows

    def _notices(self, flagged: int) -> tuple[str, ...]:
        judged = int(self._judged.sum())
        mostly_flagged = flagged and not self._background.has_base and flagged >= judged * (judged - 1) / 4
        if judged == 2:
            return (_ONLY_TWO,) if mostly_flagged else ()
        return (*self._starter.notices(), *([_MAY_BE_STARTER] if mostly_flagged else [])) if self._field.mutual else ()


def _flagged(rows: Rows) -> int:
    return int(np.count_nonzero(rows["verdict"] == STANDS_OUT))


def _both(rows: Ints, among: Mask) -> Mask:
    both: Mask = among[rows, None] & among[rows[0] :]
    return both


def _pairs(rows: Ints, cells: Mask) -> tuple[Ints, Ints]:
    lines, columns = np.divmod(np.flatnonzero(cells), cells.shape[1])
    return rows[lines], (columns + rows[0]).astype(np.int32)
