"""Aligns two programs. Their outlines are aligned, so a passage runs on through a disguise."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.align import AlignerParameters, IndexedSequence, align
from compdist.detect.code.boilerplate import Boilerplate
from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.runs import RunIndex
from compdist.detect.code.views import OUTLINE_RUN, SPELLING_RUN
from compdist.measure.masks import runs_of
from compdist.measure.ngrams import ngrams
from compdist.measure.shared import FULL_WEIGHT
from compdist.model.scores import Match
from compdist.model.symbols import STARTS_LINE
from compdist.model.tokens import Floats, Ints, Mask, Tokens

_Aligned = tuple[list[Match], Ints, Floats]  # the pieces; for each token, its like in the source and the bits it saves

_SYMBOL_SIDE = 1  # tokens on each side that a symbol takes in


@dataclass(frozen=True, slots=True)
class _Track:
    """What is aligned of one submission."""

    strand: IndexedSequence
    costs: Floats
    places: Ints  # where each symbol stands among the submission's tokens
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


class CodeAligner:
    def __init__(
        self,
        collection: CodeCollection,
        outlines: RunIndex,
        boilerplate: Boilerplate,
        breaks: Mask,
        parameters: CodeParameters,
    ) -> None:
        """No passage goes on across a token that `breaks` marks."""
        self._parameters, self._breaks = parameters, breaks
        self._collection, self._submissions, self._boilerplate = collection, collection.code.submissions, boilerplate
        columns = collection.code.outline.tokens
        self._bounds = columns.submissions.searchsorted(np.arange(len(collection.lengths) + 1, dtype=np.int32))
        self._weights = collection.weights_of(outlines)
        self._outlines: dict[int, _Track] = {}

    def between(self, a: int, b: int) -> list[Match]:
        ours, theirs = self._submissions[a].code, self._submissions[b].code
        discounted, parameters = (self._boilerplate.tokens(a), self._boilerplate.tokens(b)), self._parameters
        breaks = self._breaks[self._collection.bounds[a] :]

        def aligned(track: Callable[[int], _Track]) -> list[Match]:
            pieces = _aligned(track(a), track(b), discounted[0], parameters.aligner)
            return _shown(pieces, ours, theirs, discounted, breaks, parameters)

        if ours.cuts == theirs.cuts and np.array_equal(ours.ids, theirs.ids):
            # The same but for names and layout: all of it is shared, also what leaves no outline.
            track = max(self._outline(a), self._spelling(a), key=lambda track: track.costs.sum())
            pieces = [Match(*ends, *ends, 0) for ends in pairwise([*ours.cuts, len(ours)]) if ends[1] > ends[0]]
            whole = pieces, np.arange(len(ours), dtype=np.int32), track.per_token(track.costs, len(ours))
            return _shown(whole, ours, theirs, discounted, breaks, parameters)
        found = aligned(self._outline)
        if _length(found) > parameters.outline_suffices * np.count_nonzero(~discounted[0]):
            return found
        # Code that only declares has no outline, and heavy refactoring breaks one up but may keep the names.
        return max(found, aligned(self._spelling), key=_length)

    def _token_bits(self, weights: NDArray[np.int8], run: int) -> Floats:
        """What each token costs, by the weight of the run around it."""
        unit = self._parameters.token_share * self._collection.full_bits / FULL_WEIGHT
        return np.roll(weights, run // 2).astype(np.float64) * unit

    def _outline(self, submission: int) -> _Track:
        if submission not in self._outlines:
            span = slice(self._bounds[submission], self._bounds[submission + 1])
            tokens, places, clauses = self._collection.code.outline
            self._outlines[submission] = _Track.of(
                tokens.at(np.arange(span.start, span.stop)).values(),
                self._token_bits(self._weights[span], OUTLINE_RUN),
                places[span] - int(self._collection.bounds[submission]),
                clauses[span],
                self._submissions[submission].code,
            )
        return self._outlines[submission]

    def _spelling(self, submission: int) -> _Track:
        tokens = self._submissions[submission].code
        places, lines = np.arange(len(tokens), dtype=np.int32), (tokens.marks & STARTS_LINE).cumsum(dtype=np.int32)
        weights = self._boilerplate.weights[self._collection.bounds[submission] :][: len(tokens)]
        costs = self._token_bits(weights, SPELLING_RUN)
        return _Track.of(tokens.forms, costs, places, lines, tokens)


def _length(matches: list[Match]) -> int:
    return sum(match.a_end - match.a_start for match in matches)


def _shown(
    aligned: _Aligned,
    ours: Tokens,
    theirs: Tokens,
    discounted: tuple[Mask, Mask],
    breaks: Mask,
    parameters: CodeParameters,
) -> list[Match]:
    pieces, links, gains = aligned
    found: list[Match] = []
    for piece, following in zip(pieces, [*(piece.a_start for piece in pieces[1:]), len(ours)], strict=False):
        if widened := _widened(
            piece, ours, theirs, found[-1].a_end if found else 0, following, parameters.longest_rest
        ):
            found += _own_parts(widened, links, gains, *discounted, breaks, parameters.shortest_part)
    # Repetitive code can match the same few lines of the other side over and over.
    return [one for one in found if one.a_end - one.a_start <= parameters.most_stretched * (one.b_end - one.b_start)]


def _aligned(ours: _Track, theirs: _Track, discounted: Mask, aligner: AlignerParameters) -> _Aligned:
    """The alignment of two tracks, in the tokens of the submissions."""
    alignment = align(ours.strand, theirs.strand, ours.costs * ~discounted[ours.places], aligner)
    links = np.full(len(discounted), -1, np.int32)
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
    return pieces, links, ours.per_token(alignment.gains, len(discounted))


def _widened(piece: Match, ours: Tokens, theirs: Tokens, floor: int, ceiling: int, rest: int) -> Match | None:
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
        *_whole_lines(ours, a_start, a_end, a_start - before, a_end + after, a_low, a_high, rest),
        *_whole_lines(theirs, b_start, b_end, b_start - before, b_end + after, b_low, b_high, rest),
        0,
    )


def _file_around(tokens: Tokens, token: int) -> tuple[int, int]:
    return next((start, end) for start, end in pairwise([*tokens.cuts, len(tokens)]) if token < end)


def _alike(ours: Ints, theirs: Ints) -> int:
    length = min(len(ours), len(theirs))
    return int(np.append(ours[:length] != theirs[:length], True).argmax())


def _whole_lines(
    tokens: Tokens, start: int, end: int, first: int, last: int, low: int, high: int, rest: int
) -> tuple[int, int]:
    """The whole lines between `first` and `last`, and the rest of the lines of `start` and `end` if they are short."""
    low, high = max(low, first - rest), min(high, last + rest)
    breaks = [low, *(np.flatnonzero(tokens.marks[low + 1 : high] & STARTS_LINE) + low + 1).tolist(), high]
    starts, ends = [at for at in breaks if at <= start], [at for at in breaks if at >= end]
    return (
        next((at for at in starts if at >= first), starts[-1]),
        next((at for at in reversed(ends) if at <= last), ends[0]),
    )


def _own_parts(
    match: Match, links: Ints, gains: Floats, discounted: Mask, their_discounted: Mask, breaks: Mask, shortest: int
) -> list[Match]:
    """The match without its base and boilerplate, and with the bits that each part saves."""
    parts = []
    for start, end in _undiscounted(match.a_start, match.a_end, discounted, breaks):
        bits = max(float(gains[start:end].sum()), 0)
        linked = links[start:end][links[start:end] >= 0]
        if (start, end) == (match.a_start, match.a_end):
            parts.append(replace(match, bits=bits))
        elif end - start >= shortest and len(linked):
            places = np.flatnonzero(links[start:end] >= 0)
            b_start = max(int(linked.min() - places[0]), match.b_start)
            b_end = min(int(linked.max() + end - start - places[-1]), match.b_end)
            theirs = np.flatnonzero(~their_discounted[b_start:b_end]) + b_start
            if len(theirs):
                parts.append(Match(start, end, int(theirs[0]), int(theirs[-1]) + 1, bits))
    return parts


def _undiscounted(first: int, last: int, discounted: Mask, breaks: Mask) -> Iterator[tuple[int, int]]:
    for start, end in (runs_of(~discounted[first:last]).T + first).tolist():
        yield from pairwise([start, *(np.flatnonzero(breaks[start + 1 : end]) + start + 1).tolist(), end])
