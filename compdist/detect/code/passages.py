"""The passages that two programs share. Outlines are aligned, so a passage runs on through a disguise."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from compdist.detect.align import AlignerParameters, IndexedSequence, align
from compdist.detect.code.background import Background
from compdist.detect.code.starter import Starter
from compdist.detect.code.views import OUTLINE, OUTLINE_RUN, SPELLING, SPELLING_RUN
from compdist.detect.masks import runs_of
from compdist.measure.ngrams import ngrams
from compdist.measure.shared import FULL_PRICE, DocumentFrequency, bits_at_full_price
from compdist.model.scores import Match
from compdist.model.symbols import STARTS_LINE
from compdist.model.tokens import Floats, Ints, Keys, Mask, Tokens

_Aligned = tuple[list[Match], Ints, Floats]  # the pieces; for each token, its like in the source and the bits it saves

_PART_OF_RUN = 0.65  # of a rare run's bits, what one token brings: runs overlap
_SYMBOL_SIDE = 1  # tokens on each side that a symbol takes in
_STYLE = AlignerParameters(
    seed_lengths=(5,),
    seed_bits=14,
    min_bits=24,
    reach=12,
    drop=12,
    patience=24,
    priors=(0, 2, 0.01, 4, 2, 1, 0.01, 3, 3, 0.5, 0.01, 2, 6, 0.3, 0.01, 1),
)
_ENOUGH = 0.5  # of a work; where the outlines explain less, the spelling is tried
_SHORTEST_PART = 8  # tokens between two stretches of starter code that are worth showing
_LONGEST_REST = 20  # tokens of a line that are shown with a passage that ends inside it


@dataclass(frozen=True, slots=True)
class _Track:
    """What is aligned of one work."""

    strand: IndexedSequence
    costs: Floats
    places: Ints  # where each symbol stands among the work's tokens
    clauses: Ints

    @classmethod
    def of(cls, symbols: Ints, costs: Floats, places: Ints, clauses: Ints, tokens: Tokens) -> "_Track":
        # Code has so few kinds of token that one alone says nothing. Each stands for the run that it is the middle of.
        runs = ngrams(np.pad(symbols, _SYMBOL_SIDE), 2 * _SYMBOL_SIDE + 1) >> np.uint64(33)
        cuts = np.maximum.accumulate(places).searchsorted(tokens.cuts)
        return cls(IndexedSequence(runs.astype(np.int32), cuts.tolist()), costs, places, clauses)

    def per_token(self, bits: Floats, tokens: int) -> Floats:
        return np.bincount(self.places, bits, tokens).astype(np.float64)

    def whole_clauses(self, start: int, end: int) -> tuple[int, int]:
        """A piece less the clauses that it holds only part of, which is how it ends in a chance match."""
        first, last = max(start - _SYMBOL_SIDE, 0), min(end + _SYMBOL_SIDE, len(self.clauses))
        whole = np.ones(last - first, np.bool_)
        for outside in (first - 1, last):
            if 0 <= outside < len(self.clauses):
                whole &= self.clauses[first:last] != self.clauses[outside]
        kept = np.flatnonzero(whole) + first
        return (int(kept[0]), int(kept[-1]) + 1) if 2 * len(kept) > len(whole) else (start, end)


class Passages:
    def __init__(self, background: Background, starter: Starter) -> None:
        self._background, self._works, self._starter = background, background.code.works, starter
        self._spellings = background.census(SPELLING)
        strip, places, self._clauses = background.code.outline
        self._symbols = strip.values()
        self._bounds = strip.works.searchsorted(np.arange(len(background.lengths) + 1))
        self._places = places - np.append(0, background.lengths.cumsum()).take(strip.works).astype(np.int32)
        self._costs = self._priced(ngrams(strip.bindings(), OUTLINE_RUN), background.census(OUTLINE), len(places))
        self._outlines: dict[int, _Track] = {}

    def between(self, a: int, b: int) -> list[Match]:
        if self._starter.only[a] or self._starter.only[b]:
            return []
        ours, theirs = self._works[a].code, self._works[b].code
        given = self._starter.tokens(a), self._starter.tokens(b)
        if ours.cuts == theirs.cuts and np.array_equal(ours.ids, theirs.ids):
            # The same but for names and layout: all of it is shared, also what leaves no outline.
            track = max(self._outline(a), self._spelling(a), key=lambda track: track.costs.sum())
            pieces = [Match(*ends, *ends, 0) for ends in pairwise([*ours.cuts, len(ours)]) if ends[1] > ends[0]]
            places = np.arange(len(ours), dtype=np.int32)
            return _shown((pieces, places, track.per_token(track.costs, len(ours))), ours, theirs, given)
        found = _shown(_aligned(self._outline(a), self._outline(b), given[0]), ours, theirs, given)
        if _length(found) > _ENOUGH * np.count_nonzero(~given[0]):
            return found
        # Code that only declares has no outline, and heavy refactoring breaks one up but may keep the names.
        spelled = _shown(_aligned(self._spelling(a), self._spelling(b), given[0]), ours, theirs, given)
        return max(found, spelled, key=_length)

    def _priced(self, runs: Keys, census: DocumentFrequency, tokens: int) -> Floats:
        """What each token costs, by how rare in the class the run around it is."""
        background = self._background
        prices = background.prices.take(census.holders(runs), mode="clip") * ~census.in_base(runs)
        costs = np.zeros(tokens)
        costs[(tokens - len(runs)) // 2 :][: len(runs)] = prices
        return costs * (_PART_OF_RUN * bits_at_full_price(background.voice_count) / FULL_PRICE)

    def _outline(self, work: int) -> _Track:
        if work not in self._outlines:
            span = slice(self._bounds[work], self._bounds[work + 1])
            columns = self._symbols[span], self._costs[span], self._places[span], self._clauses[span]
            self._outlines[work] = _Track.of(*columns, self._works[work].code)
        return self._outlines[work]

    def _spelling(self, work: int) -> _Track:
        tokens = self._works[work].code
        places, lines = np.arange(len(tokens), dtype=np.int32), (tokens.marks & STARTS_LINE).cumsum(dtype=np.int32)
        costs = self._priced(ngrams(tokens.forms, SPELLING_RUN), self._spellings, len(tokens))
        return _Track.of(tokens.forms, costs, places, lines, tokens)


def _length(matches: list[Match]) -> int:
    return sum(match.a_end - match.a_start for match in matches)


def _shown(aligned: _Aligned, ours: Tokens, theirs: Tokens, given: tuple[Mask, Mask]) -> list[Match]:
    pieces, links, gains = aligned
    found: list[Match] = []
    for piece, following in zip(pieces, [*(piece.a_start for piece in pieces[1:]), len(ours)], strict=False):
        if widened := _widened(piece, ours, theirs, found[-1].a_end if found else 0, following):
            found += _own_parts(widened, links, gains, *given)
    return found


def _aligned(ours: _Track, theirs: _Track, given: Mask) -> _Aligned:
    """The alignment of two tracks, in the tokens of the works."""
    alignment = align(ours.strand, theirs.strand, ours.costs * ~given[ours.places], _STYLE)
    links = np.full(len(given), -1, np.int32)
    sure = (alignment.links >= 0) & (alignment.gains > 0)
    links[ours.places[sure]] = theirs.places[alignment.links[sure]]
    pieces = []
    for piece in alignment.pieces:
        start, end = ours.whole_clauses(piece.a_start, piece.a_end)
        linked = np.flatnonzero(sure[start:end]) + start
        if len(linked):
            # Where the piece goes on past its sure tokens, the source is taken to go on with it.
            b_start = max(alignment.links[linked].min() - (linked[0] - start), piece.b_start - _SYMBOL_SIDE, 0)
            b_end = min(alignment.links[linked].max() + (end - linked[-1]), piece.b_end + _SYMBOL_SIDE)
            here, there = ours.places[start:end], theirs.places[b_start:b_end]
            pieces.append(Match(int(here.min()), int(here.max()) + 1, int(there.min()), int(there.max()) + 1, 0))
    return pieces, links, ours.per_token(alignment.gains, len(given))


def _widened(piece: Match, ours: Tokens, theirs: Tokens, floor: int, ceiling: int) -> Match | None:
    """With what the outline left out at its ends: as far as both sides read alike, and at least to whole lines."""
    a_low, a_high = _file_around(ours, (piece.a_start + piece.a_end) // 2)
    b_low, b_high = _file_around(theirs, (piece.b_start + piece.b_end) // 2)
    a_low, a_high = max(a_low, floor), min(a_high, ceiling)
    a_start, a_end = max(piece.a_start, a_low), min(piece.a_end, a_high)
    if a_start >= a_end:
        return None
    b_start, b_end = max(piece.b_start, b_low), min(piece.b_end, b_high)
    before = _alike(ours.ids[a_low:a_start][::-1], theirs.ids[b_low:b_start][::-1])
    after = _alike(ours.ids[a_end:a_high], theirs.ids[b_end:b_high])
    return Match(
        *_whole_lines(ours, a_start, a_end, a_start - before, a_end + after, a_low, a_high),
        *_whole_lines(theirs, b_start, b_end, b_start - before, b_end + after, b_low, b_high),
        0,
    )


def _file_around(tokens: Tokens, token: int) -> tuple[int, int]:
    return next((start, end) for start, end in pairwise([*tokens.cuts, len(tokens)]) if token < end)


def _alike(ours: Ints, theirs: Ints) -> int:
    length = min(len(ours), len(theirs))
    return int(np.append(ours[:length] != theirs[:length], True).argmax())


def _whole_lines(tokens: Tokens, start: int, end: int, first: int, last: int, low: int, high: int) -> tuple[int, int]:
    """The whole lines between `first` and `last`, and the rest of the lines of `start` and `end` if they are short."""
    low, high = max(low, first - _LONGEST_REST), min(high, last + _LONGEST_REST)
    breaks = [low, *(np.flatnonzero(tokens.marks[low + 1 : high] & STARTS_LINE) + low + 1).tolist(), high]
    starts, ends = [at for at in breaks if at <= start], [at for at in breaks if at >= end]
    return (
        next((at for at in starts if at >= first), starts[-1]),
        next((at for at in reversed(ends) if at <= last), ends[0]),
    )


def _own_parts(match: Match, links: Ints, gains: Floats, given: Mask, their_given: Mask) -> list[Match]:
    """The match without its starter code, and with the bits that each part saves."""
    edges = (runs_of(~given[match.a_start : match.a_end]).T + match.a_start).tolist()
    parts = []
    for start, end in edges:
        bits = max(float(gains[start:end].sum()), 0)
        linked = links[start:end][links[start:end] >= 0]
        if (start, end) == (match.a_start, match.a_end):
            parts.append(replace(match, bits=bits))
        elif end - start >= _SHORTEST_PART and len(linked):
            places = np.flatnonzero(links[start:end] >= 0)
            b_start = max(int(linked.min() - places[0]), match.b_start)
            b_end = min(int(linked.max() + end - start - places[-1]), match.b_end)
            theirs = np.flatnonzero(~their_given[b_start:b_end]) + b_start
            if len(theirs):
                parts.append(Match(start, end, int(theirs[0]), int(theirs[-1]) + 1, bits))
    return parts
