"""From the aligner's pieces to passages that follow their source closely: copied, edited or shuffled."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from compdist.detect.align import AlignerParameters, Alignment, align
from compdist.detect.masks import runs_of
from compdist.detect.prose.text import Range, Text
from compdist.detect.prose.weighing import Scale, Side, Weighed, best_gain
from compdist.model.scores import Match
from compdist.model.tokens import Floats

STYLE = AlignerParameters(seed_lengths=(1, 3), seed_bits=14, min_bits=8)

_EVIDENCE = Scale(word=3.5, pair=0, triple=0.8, miss=0.6, length=0.25)
_RESUMED_AS_EVIDENCE = 0.75  # any stock phrase matches for a few words; only a copy picks up again after an edit
_PURE = 2.5  # more for each word, where hardly any is missing: a shuffled copy has no order to show for itself
_EXACT_RUN = 16  # words in a row that are more than a stock phrase
_ENDLESS_RUN = 1000  # so many in a row are a copy even if they only repeat one line
_ELSEWHERE = 4  # against a word that the source has only outside the passage: that comes of sharing its topic
_ARTICLE = 1000  # words; a source much longer has most words somewhere, whatever its topic
MOST_PER_WORD = 2.5  # or a title or an address, all rare words, would be enough

_GAPS = (20, 40)  # pieces this near in the suspect and in the source are one passage
_PIECE_TOLL = 8  # what it costs to go on with another piece
_WORTH_WEIGHING = 42  # the aligner's bits
_LOOKBACK = 5  # a piece may continue any of this many passages before it

# Once there is a passage, the next sentence needs less to belong to it, and the order of its words speaks too.
_EXTENT = Scale(word=3.5, pair=1.1, triple=1, miss=1, length=0.45)
_STRICTNESS = 1.5  # the more exact a copy is, the more each word that does not belong counts against it
_ORDER_IN_EXTENT = (0.65, 0.27)
_MOST_GAIN = 6.0
_MID_SENTENCE_TOLL = 6
_MARGIN = 50  # how far an end may move outward: a long sentence
_SOURCE_SLACK = 15

_WEAK_BITS = 25  # less is dropped; this much may still join a neighbour
_JOIN_TOLL = 30
_JOIN_GAP, _JOIN_SHARE, _JOIN_MOST = 20, 0.3, 150  # longer passages bridge longer gaps
_SKIPPED = 3  # who rewrites leaves things out, so the gap in the source may be this many times longer


class Reading:
    """A suspect read in the light of a source."""

    def __init__(self, suspect: Text, source: Text) -> None:
        self.suspect, self.source = suspect, source
        self.forward = Side(suspect, source)
        self.identical = suspect.tokens.cuts == source.tokens.cuts and np.array_equal(
            suspect.tokens.forms, source.tokens.forms
        )
        costs = -np.log2(self.forward.chances)
        if self.identical:
            self.alignment = Alignment([], np.arange(suspect.size, dtype=np.int32), costs)
        else:
            self.alignment = align(suspect.strand, source.strand, costs, STYLE)

    @cached_property
    def backward(self) -> Side:
        return Side(self.source, self.suspect)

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
                    chains[at] = united(chain, piece, chain.bits + piece.bits - _PIECE_TOLL)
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


def close_passages(reading: Reading) -> list[Match]:
    """In the suspect's order and apart there. `bits` is the evidence against an honest writer on the same topic."""
    if reading.identical:
        files = [file for file in pairwise(reading.suspect.strand.bounds.tolist()) if file[0] < file[1]]
        return [Match(*file, *file, MOST_PER_WORD * reading.suspect.words_between(*file)) for file in files]
    chains = reading.chains(reading.alignment.pieces, _GAPS)
    weighed = [_settle(reading, chain) for chain in chains if chain.bits >= _WORTH_WEIGHING]
    passages: list[Match] = []
    for passage in _apart([passage for passage in weighed if passage.bits >= _WEAK_BITS], reading.suspect.size):
        while passages and reading.are_near(passages[-1], passage, _bridges(passages[-1], passage)):
            before = passages.pop()
            passage = united(before, passage, before.bits + passage.bits - _JOIN_TOLL)
        passages.append(passage)
    return passages


def united(one: Match, other: Match, bits: float) -> Match:
    a = min(one.a_start, other.a_start), max(one.a_end, other.a_end)
    return Match(*a, min(one.b_start, other.b_start), max(one.b_end, other.b_end), bits)


def _settle(reading: Reading, chain: Match) -> Match:
    """Move the ends of each side to where they suit the other side, and weigh what lies between."""
    a, b = (chain.a_start, chain.a_end), (chain.b_start, chain.b_end)
    extent = _EXTENT._replace(length=_EXTENT.length + _STRICTNESS * reading.fidelity(a) ** 4)
    window = reading.suspect.around(a, _MARGIN)
    order = _Order(reading, window, b)
    in_order = order.gains(*_ORDER_IN_EXTENT) + order.exact * extent.length
    here = reading.forward.weigh(window, a, reading.source.around(b, _SOURCE_SLACK))
    a, _ = here.best(here.gains(extent) + in_order, _MID_SENTENCE_TOLL)

    there = reading.backward.weigh(reading.source.around(b, _MARGIN), b, a)
    linked = in_order[here.part(a)].nonzero()[0] + (a[0] - window[0])
    mirrored = np.zeros(there.window[1] - there.window[0])
    np.maximum.at(mirrored, order.links[linked] - there.window[0], in_order[linked])
    b, _ = there.best(there.gains(extent) + mirrored, _MID_SENTENCE_TOLL)

    window = reading.suspect.around(a, _MARGIN)
    order, here = _Order(reading, window, b), reading.forward.weigh(window, a, b)
    in_order = order.gains(*_ORDER_IN_EXTENT) + order.exact * extent.length
    a, _ = here.best(here.gains(extent) + in_order, _MID_SENTENCE_TOLL)
    return Match(*a, *b, _evidence(reading, here, order, a))


def _evidence(reading: Reading, here: Weighed, order: "_Order", a: Range) -> float:
    part, weights = here.part(a), reading.suspect.weights[slice(*a)]
    scale = _EVIDENCE._replace(word=_EVIDENCE.word + _PURE * here.purity(a) ** 6)
    gains = (here.gains(scale) + order.gains(_RESUMED_AS_EVIDENCE, 0))[part]
    elsewhere = _ELSEWHERE * _ARTICLE / (_ARTICLE + reading.source.size)
    gains -= elsewhere * weights * ((here.held[part] == 0) & reading.forward.shared[slice(*a)])
    bits, most = best_gain(gains), MOST_PER_WORD * float((here.held[part] * weights).sum())
    if order.longest >= _ENDLESS_RUN:
        return most
    if bits < most and len(exact := order.exact[part].nonzero()[0]):
        # Long runs are copies however plain their words, but one that repeats counts once.
        _, firsts = np.unique(reading.suspect.strand.runs(3).keys.take(exact + a[0], mode="clip"), return_index=True)
        bits = max(bits, MOST_PER_WORD * float(weights[exact[firsts]].sum()))
    return min(bits, most)


class _Order:
    """What the aligner says of each token of a window, as far as it matches in one stretch of the source."""

    def __init__(self, reading: Reading, window: Range, source: Range) -> None:
        self.links = links = reading.alignment.links[slice(*window)]
        weights = reading.suspect.weights[slice(*window)] * ((links >= source[0]) & (links < source[1]))
        self._gains = np.maximum(np.minimum(reading.alignment.gains[slice(*window)], _MOST_GAIN), 0) * weights
        self._goes_on = np.zeros(len(links), np.bool_)
        np.equal(links[1:], links[:-1] + 1, out=self._goes_on[1:])
        runs = (~self._goes_on).cumsum()
        lengths = np.bincount(runs, weights)
        self.exact: Floats = weights * (lengths >= _EXACT_RUN).take(runs)
        self.longest = float(lengths.max())

    def gains(self, resumed: float, continued: float) -> Floats:
        """Shares of the aligner's gain: where a match resumes after an edit, and where it just goes on."""
        gains: Floats = self._gains * np.where(self._goes_on, continued, resumed)
        return gains


def _apart(passages: list[Match], size: int) -> list[Match]:
    """Where passages overlap in the suspect, the stronger keeps the words."""
    if len(passages) < 2:
        return passages
    free, kept = np.ones(size, np.bool_), []
    for passage in sorted(passages, key=lambda passage: -passage.bits):
        starts, ends = runs_of(free[passage.a_start : passage.a_end]) + passage.a_start
        if len(starts):
            start, end = (int(side[np.argmax(ends - starts)]) for side in (starts, ends))
            if (share := (end - start) / (passage.a_end - passage.a_start)) >= 0.5:
                kept.append(replace(passage, a_start=start, a_end=end, bits=passage.bits * share))
                free[start:end] = False
    return sorted(kept, key=lambda passage: passage.a_start)


def _bridges(before: Match, passage: Match) -> tuple[float, float]:
    """The longest gaps, in the suspect and in the source, across which these two are one passage."""
    words = before.a_end - before.a_start + passage.a_end - passage.a_start
    gap = min(_JOIN_GAP + _JOIN_SHARE * words, _JOIN_MOST)
    return gap, gap * _SKIPPED if passage.b_start > before.b_start else _JOIN_GAP
