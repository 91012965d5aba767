"""Summaries: a short stretch of the suspect that draws on a far longer one of the source."""

from bisect import bisect_left, bisect_right

import numpy as np

from compdist.detect.prose.passages import Reading
from compdist.detect.prose.text import Range
from compdist.detect.prose.weighing import Scale
from compdist.model.scores import Match
from compdist.model.verdicts import PassageKind

# A long source has many of any writer's words, so phrases count for more, and so does each word that it lacks.
_EVIDENCE = Scale(word=2.5, pair=3.5, triple=2, miss=2.2, length=0.5)
_ALLOWANCE = 6  # this scale charges every word, and falls about this far short of a close passage's

_GAPS = (44, 700)  # between pieces, in the suspect and in the source
_WORTH_WEIGHING = 40  # the aligner's bits
_MARGINS = (100, 600)
_MID_SENTENCE_TOLL = 20
_CONDENSED = 2.7  # a summary is at least this many times shorter than what it sums up
_LONG_PASSAGE = 115  # a close passage of more words is shown by itself
_LEAST_ADDED = 5  # bits beyond a lone close passage
_DRAWN_ON = Scale(word=3.5, pair=1.1, triple=1, miss=0)
_SENTENCE_BITS = 2.5  # a sentence of the source that gives this much was drawn on
_UNSEEN_GAPS = 2  # such sentences are a sample: what was read goes on beyond the first and the last


def with_summaries(reading: Reading, passages: list[Match], least_bits: float) -> list[Match]:
    """The close passages, with those that are parts of a summary replaced by it."""
    free = np.ones(reading.suspect.size, np.bool_)
    for passage in passages:
        if passage.a_end - passage.a_start > _LONG_PASSAGE and not _condensed(passage):
            free[passage.a_start : passage.a_end] = False
    pieces = [piece for piece in reading.alignment.pieces if free[piece.a_start] and free[piece.a_end - 1]]
    passages = list(passages)
    for chain in sorted(reading.chains(pieces, _GAPS), key=lambda chain: -chain.bits):
        if chain.bits < _WORTH_WEIGHING:
            break
        window = reading.suspect.around((chain.a_start, chain.a_end), _MARGINS[0])
        region = reading.source.around((chain.b_start, chain.b_end), _MARGINS[1])
        here = reading.forward.weigh(window, (chain.a_start, chain.a_end), region)
        gains = here.gains(_EVIDENCE)
        gains[~free[slice(*window)]] = -least_bits
        (start, end), bits = here.best(gains, _MID_SENTENCE_TOLL)
        bits += _ALLOWANCE
        if bits < least_bits or not free[start:end].all():
            continue
        first = bisect_right(passages, start, key=lambda passage: passage.a_end)
        after = bisect_left(passages, end, key=lambda passage: passage.a_start)
        parts = passages[first:after]
        if len(parts) == 1 and not _condensed(parts[0]):
            gains[max(parts[0].a_start - window[0], 0) : parts[0].a_end - window[0]] = 0
            if gains[start - window[0] : end - window[0]].sum() < _LEAST_ADDED:
                continue
        if source := _drawn_on(reading, (start, end), region):
            if parts:
                start, end = min(start, parts[0].a_start), max(end, parts[-1].a_end)
            passages[first:after] = [Match(start, end, *source, bits, PassageKind.REWORDED)]
            free[start:end] = False
    return passages


def _condensed(passage: Match) -> bool:
    return passage.b_end - passage.b_start >= _CONDENSED * (passage.a_end - passage.a_start)


def _drawn_on(reading: Reading, summary: Range, region: Range) -> Range | None:
    """The sentences of the region that the summary sums up, if they are long enough for it to be one."""
    opens = reading.source.edges[slice(*region)] == 0
    opens[0] = True
    starts = opens.nonzero()[0]
    given = np.add.reduceat(reading.backward.weigh(region, region, summary).gains(_DRAWN_ON), starts)
    used = (given >= _SENTENCE_BITS).nonzero()[0].tolist()
    bounds = [*(starts + region[0]).tolist(), region[1]]
    if len(used) < 2 or bounds[used[-1] + 1] - bounds[used[0]] < _CONDENSED * (summary[1] - summary[0]):
        return None
    beyond = round(_UNSEEN_GAPS * (used[-1] - used[0]) / (len(used) - 1))
    return bounds[max(used[0] - beyond, 0)], bounds[min(used[-1] + 1 + beyond, len(starts))]
