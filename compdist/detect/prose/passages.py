"""From the aligner's pieces to passages that follow their source closely: copied, edited or shuffled."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from compdist.detect.align import Alignment, align
from compdist.detect.prose.parameters import ProseParameters
from compdist.detect.prose.scoring import Direction, ScoredWindow, best_gain
from compdist.detect.prose.text import IndexedText, Range
from compdist.measure.masks import runs_of
from compdist.model.scores import Match
from compdist.model.tokens import Floats
from compdist.model.verdicts import PassageKind

UNCREDITED = (PassageKind.COPY, PassageKind.REWORDED)
_ENDLESS_RUN = 1000  # so many words in a row are a copy even if they only repeat one line
_LOOKBACK = 5  # a piece may continue any of this many chains before it
_MOST_GAIN = 6.0  # of the aligner's bits for one word


class AlignedPair:
    """A suspect aligned with a source."""

    def __init__(self, suspect: IndexedText, source: IndexedText, parameters: ProseParameters) -> None:
        self.suspect, self.source, self.parameters = suspect, source, parameters
        self.forward = Direction(suspect, source)
        self.identical = suspect.tokens.cuts == source.tokens.cuts and np.array_equal(
            suspect.tokens.forms, source.tokens.forms
        )
        costs = -np.log2(self.forward.chances)
        if self.identical:
            self.alignment = Alignment([], np.arange(suspect.size, dtype=np.int32), costs)
        else:
            self.alignment = align(suspect.sequence, source.sequence, costs, parameters.aligner)

    @cached_property
    def backward(self) -> Direction:
        return Direction(self.source, self.suspect)

    def fidelity(self, stretch: Range) -> float:
        """The share of the suspect's words there that follow their predecessor as in the source."""
        links = self.alignment.links[slice(*stretch)]
        return int(np.count_nonzero((links[1:] == links[:-1] + 1) & (links[:-1] >= 0))) / max(len(links) - 1, 1)

    def chains(self, pieces: Iterable[Match], gaps: tuple[int, int]) -> list[Match]:
        """Pieces that lie within `gaps` of each other, in the suspect and in the source, taken together."""
        chains: list[Match] = []
        end = 0
        for piece in pieces:
            lookback = _LOOKBACK if self.suspect.words_between(end, piece.a_start) <= gaps[0] else 0
            end = piece.a_end
            for at in reversed(range(max(len(chains) - lookback, 0), len(chains))):
                chain = chains[at]
                if self.are_near(chain, piece, gaps):
                    chains[at] = united(chain, piece, chain.bits + piece.bits - self.parameters.chain_penalty)
                    break
            else:
                chains.append(piece)
        return chains

    def are_near(self, before: Match, after: Match, gaps: tuple[float, float]) -> bool:
        suspect, source = self.suspect, self.source
        return (
            suspect.words_between(before.a_end, after.a_start) <= gaps[0]
            and source.words_between(before.b_end, after.b_start) <= gaps[1]
            and source.words_between(after.b_end, before.b_start) <= gaps[1]
            and suspect.file_of(before.a_start) == suspect.file_of(after.a_start)
            and source.file_of(before.b_start) == source.file_of(after.b_start)
        )


def close_passages(pair: AlignedPair) -> list[Match]:
    """In the suspect's order and apart there. `bits` is the evidence against an honest writer on the same topic."""
    parameters = pair.parameters
    if pair.identical:
        files = [file for file in pairwise(pair.suspect.sequence.bounds.tolist()) if file[0] < file[1]]
        return [Match(*file, *file, parameters.most_per_word * pair.suspect.words_between(*file)) for file in files]
    chains = pair.chains(pair.alignment.pieces, parameters.chain_gaps)
    refined = [_refined(pair, chain) for chain in chains if chain.bits >= parameters.least_chain_bits]
    passages: list[Match] = []
    for passage in disjoint([passage for passage in refined if passage.bits >= parameters.weak_bits]):
        while passages and pair.are_near(passages[-1], passage, _joining_gaps(passages[-1], passage, parameters)):
            before = passages.pop()
            passage = united(before, passage, before.bits + passage.bits - parameters.join_penalty)
        passages.append(passage)
    return passages


def united(one: Match, other: Match, bits: float) -> Match:
    a = min(one.a_start, other.a_start), max(one.a_end, other.a_end)
    return Match(*a, min(one.b_start, other.b_start), max(one.b_end, other.b_end), bits)


def _refined(pair: AlignedPair, chain: Match) -> Match:
    """Move the ends of each side to where they suit the other side, and weigh what lies between."""
    parameters = pair.parameters
    a, b = (chain.a_start, chain.a_end), (chain.b_start, chain.b_end)
    extent = parameters.extent._replace(length=parameters.extent.length + parameters.strictness * pair.fidelity(a) ** 4)
    window = pair.suspect.around(a, parameters.margin)
    order = _WordOrder(pair, window, b)
    in_order = order.gains(*parameters.order_in_extent) + order.exact * extent.length
    here = pair.forward.score(window, a, pair.source.around(b, parameters.source_margin))
    a, _ = here.best(here.gains(extent) + in_order, parameters.mid_sentence_penalty)

    there = pair.backward.score(pair.source.around(b, parameters.margin), b, a)
    linked = in_order[here.part(a)].nonzero()[0] + (a[0] - window[0])
    mirrored = np.zeros(there.window[1] - there.window[0])
    np.maximum.at(mirrored, order.links[linked] - there.window[0], in_order[linked])
    b, _ = there.best(there.gains(extent) + mirrored, parameters.mid_sentence_penalty)

    window = pair.suspect.around(a, parameters.margin)
    order, here = _WordOrder(pair, window, b), pair.forward.score(window, a, b)
    in_order = order.gains(*parameters.order_in_extent) + order.exact * extent.length
    a, _ = here.best(here.gains(extent) + in_order, parameters.mid_sentence_penalty)
    return Match(*a, *b, _evidence(pair, here, order, a))


def _evidence(pair: AlignedPair, here: ScoredWindow, order: "_WordOrder", a: Range) -> float:
    parameters = pair.parameters
    part, weights = here.part(a), pair.suspect.weights[slice(*a)]
    gains = (here.gains(parameters.evidence) + order.gains(parameters.resumed_share, 0))[part]
    bits, most = best_gain(gains), parameters.most_per_word * float((here.held[part] * weights).sum())
    if order.longest >= _ENDLESS_RUN:
        return most
    if bits < most and len(exact := order.exact[part].nonzero()[0]):
        # Long runs are copies however plain their words, but one that repeats counts once.
        _, firsts = np.unique(pair.suspect.sequence.runs(3).keys.take(exact + a[0], mode="clip"), return_index=True)
        bits = max(bits, parameters.most_per_word * float(weights[exact[firsts]].sum()))
    return min(bits, most)


class _WordOrder:
    """What the aligner says of each token of a window, as far as it matches in one stretch of the source."""

    def __init__(self, pair: AlignedPair, window: Range, source: Range) -> None:
        self.links = links = pair.alignment.links[slice(*window)]
        weights = pair.suspect.weights[slice(*window)] * ((links >= source[0]) & (links < source[1]))
        self._gains = np.maximum(np.minimum(pair.alignment.gains[slice(*window)], _MOST_GAIN), 0) * weights
        self._goes_on = np.zeros(len(links), np.bool_)
        np.equal(links[1:], links[:-1] + 1, out=self._goes_on[1:])
        runs = (~self._goes_on).cumsum()
        lengths = np.bincount(runs, weights)
        self.exact: Floats = weights * (lengths >= pair.parameters.exact_run).take(runs)
        self.longest = float(lengths.max())

    def gains(self, resumed: float, continued: float) -> Floats:
        """Shares of the aligner's gain: where a match resumes after an edit, and where it just goes on."""
        gains: Floats = self._gains * np.where(self._goes_on, continued, resumed)
        return gains


def disjoint(passages: list[Match]) -> list[Match]:
    """Where passages overlap in the suspect, the stronger keeps the words, and a quotation yields."""
    if len(passages) < 2:
        return passages
    free, kept = np.ones(max(passage.a_end for passage in passages), np.bool_), []
    for passage in sorted(passages, key=lambda passage: (passage.kind not in UNCREDITED, -passage.bits)):
        starts, ends = runs_of(free[passage.a_start : passage.a_end]) + passage.a_start
        if len(starts):
            start, end = (int(side[np.argmax(ends - starts)]) for side in (starts, ends))
            if (share := (end - start) / (passage.a_end - passage.a_start)) >= 0.5:
                kept.append(replace(passage, a_start=start, a_end=end, bits=passage.bits * share))
                free[start:end] = False
    return sorted(kept, key=lambda passage: passage.a_start)


def _joining_gaps(before: Match, passage: Match, parameters: ProseParameters) -> tuple[float, float]:
    """The longest gaps, in the suspect and in the source, across which these two are one passage."""
    words = before.a_end - before.a_start + passage.a_end - passage.a_start
    least, growth, most = parameters.join_gap
    gap = min(least + growth * words, most)
    return gap, gap * parameters.source_gap_factor if passage.b_start > before.b_start else least
