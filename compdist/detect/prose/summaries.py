"""Summaries: a short stretch of the suspect that draws on a far longer one of the source."""

from bisect import bisect_left, bisect_right

import numpy as np

from compdist.detect.prose.passages import AlignedPair
from compdist.detect.prose.text import Range
from compdist.model.scores import Match
from compdist.model.verdicts import PassageKind

_UNSEEN_GAPS = 2  # the sentences drawn on are a sample: what was read goes on beyond the first and the last


def with_summaries(pair: AlignedPair, passages: list[Match], least_bits: float) -> list[Match]:
    """The close passages, with those that are parts of a summary replaced by it."""
    parameters = pair.parameters
    free = np.ones(pair.suspect.size, np.bool_)
    for passage in passages:
        if passage.a_end - passage.a_start > parameters.long_passage and not _condensed(passage, parameters.condensed):
            free[passage.a_start : passage.a_end] = False
    pieces = [piece for piece in pair.alignment.pieces if free[piece.a_start] and free[piece.a_end - 1]]
    passages = list(passages)
    for chain in sorted(pair.chains(pieces, parameters.summary_gaps), key=lambda chain: -chain.bits):
        if chain.bits < parameters.least_summary_chain_bits:
            break
        window = pair.suspect.around((chain.a_start, chain.a_end), parameters.summary_margins[0])
        region = pair.source.around((chain.b_start, chain.b_end), parameters.summary_margins[1])
        here = pair.forward.score(window, (chain.a_start, chain.a_end), region)
        gains = here.gains(parameters.summary)
        gains[~free[slice(*window)]] = -least_bits
        (start, end), bits = here.best(gains, parameters.summary_mid_sentence_penalty)
        bits += parameters.summary_bonus
        if bits < least_bits or not free[start:end].all():
            continue
        first = bisect_right(passages, start, key=lambda passage: passage.a_end)
        after = bisect_left(passages, end, key=lambda passage: passage.a_start)
        parts = passages[first:after]
        if len(parts) == 1 and not _condensed(parts[0], parameters.condensed):
            gains[max(parts[0].a_start - window[0], 0) : parts[0].a_end - window[0]] = 0
            if gains[start - window[0] : end - window[0]].sum() < parameters.least_added_bits:
                continue
        if source := _drawn_on(pair, (start, end), region):
            if parts:
                start, end = min(start, parts[0].a_start), max(end, parts[-1].a_end)
            passages[first:after] = [Match(start, end, *source, bits, PassageKind.REWORDED)]
            free[start:end] = False
    return passages


def _condensed(passage: Match, factor: float) -> bool:
    return passage.b_end - passage.b_start >= factor * (passage.a_end - passage.a_start)


def _drawn_on(pair: AlignedPair, summary: Range, region: Range) -> Range | None:
    """The sentences of the region that the summary sums up, if they are long enough for it to be one."""
    parameters = pair.parameters
    opens = pair.source.edges[slice(*region)] == 0
    opens[0] = True
    starts = opens.nonzero()[0]
    given = np.add.reduceat(pair.backward.score(region, region, summary).gains(parameters.used_sentence), starts)
    used = (given >= parameters.used_sentence_bits).nonzero()[0].tolist()
    bounds = [*(starts + region[0]).tolist(), region[1]]
    if len(used) < 2 or bounds[used[-1] + 1] - bounds[used[0]] < parameters.condensed * (summary[1] - summary[0]):
        return None
    beyond = round(_UNSEEN_GAPS * (used[-1] - used[0]) / (len(used) - 1))
    return bounds[max(used[0] - beyond, 0)], bounds[min(used[-1] + 1 + beyond, len(starts))]
