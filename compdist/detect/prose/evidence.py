"""What one pair shares: its passages, with quotations and references set apart, and their weight."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.prose import summaries
from compdist.detect.prose.parameters import ProseParameters
from compdist.detect.prose.passages import AlignedPair, close_passages
from compdist.detect.prose.text import IndexedText
from compdist.measure.masks import long_runs, runs_of
from compdist.model.prose import CITED, PAUSE, QUOTED
from compdist.model.scores import Match
from compdist.model.tokens import Floats, Ints, Mask
from compdist.model.verdicts import PassageKind

_FRAGMENT_PAUSES = 0.25  # a fragment of a mosaic has punctuation before less than this share of its words
_HALF_LIKENESS = 100  # the aligner's bits

_VERBATIM_SHARE = 0.8  # of a copy's words follow their predecessor as in the source
_LEAST_PART = 8  # words; a shorter quotation is a term or a title, and stays in its passage
_LONG_QUOTATION = 40  # words; style guides set these off as blocks
_OWN, _QUOTATION, _REFERENCES, _BOILERPLATE = range(4)
_KINDS = {_QUOTATION: PassageKind.QUOTATION, _REFERENCES: PassageKind.BIBLIOGRAPHY}


@dataclass(frozen=True, slots=True)
class PairOptions:
    symmetric: bool  # neither side is the suspect, so a quotation on either side is one
    count_quotes: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    matches: list[Match]
    bits: float = 0.0
    words: float = 0.0  # of the suspect's counted passages, those that the source accounts for
    likeness: float = 0.0  # from 0 to 1, by all that the aligner found, which orders the pairs that are not flagged


@dataclass(frozen=True, slots=True, eq=False)
class _Passage:
    """A passage, in parts."""

    parts: list[Match]
    bits: float
    words: float
    is_fragment: bool  # verbatim running prose, and not a footnote or an address


def chance_for_length(a: NDArray[np.integer], b: NDArray[np.integer], parameters: ProseParameters) -> Floats:
    """The bits that chance adds in texts of these sizes, which have more places at which to meet."""
    bits: Floats = parameters.length_bits * np.log2(
        np.maximum(a.astype(np.float64) * b / parameters.usual_length**2, 1)
    )
    return bits


def pair_evidence(
    suspect: IndexedText, source: IndexedText, options: PairOptions, parameters: ProseParameters
) -> Evidence:
    """If no passage counts, the best of the weak ones stands for the pair."""
    pair = AlignedPair(suspect, source, parameters)
    for_length = float(chance_for_length(np.array(suspect.size), np.array(source.size), parameters))
    least, least_fragment = parameters.passage_bits + for_length, parameters.fragment_bits + for_length / 2
    passages = summaries.with_summaries(pair, close_passages(pair), least)
    best = max((passage.bits for passage in passages), default=0)
    examined = [
        _examine(pair, passage, options)
        for passage in passages
        if passage.bits >= min(least, best) or _is_verbatim(pair, passage)
    ]
    counted = [one for one in examined if one.bits >= least]
    # Among many places, chance finds several passages too, so each further one adds only what is beyond chance.
    penalties: list[float] = [least] * len(counted)
    fragments = [one for one in examined if one.is_fragment and least_fragment <= one.bits < least]
    if len(fragments) >= parameters.least_fragments:
        counted, penalties = counted + fragments, penalties + [parameters.fragment_penalty] * len(fragments)
    if not counted and examined:
        counted = [max(examined, key=lambda one: one.bits)]
    shown = set(counted)
    return Evidence(
        [part for one in examined for part in one.parts if one in shown or part.kind in _KINDS.values()],
        math.fsum(one.bits for one in counted) - sum(penalties[1:]),
        math.fsum(one.words for one in counted),
        _likeness(pair, options),
    )


def _is_verbatim(pair: AlignedPair, passage: Match) -> bool:
    return passage.kind == PassageKind.COPY and pair.fidelity((passage.a_start, passage.a_end)) >= _VERBATIM_SHARE


def _likeness(pair: AlignedPair, options: PairOptions) -> float:
    marks, credited = pair.suspect.tokens.marks, 0 if options.count_quotes else QUOTED | CITED
    own = (piece for piece in pair.alignment.pieces if not marks[(piece.a_start + piece.a_end) // 2] & credited)
    bits = math.fsum(max(piece.bits - pair.parameters.aligner.min_bits, 0) for piece in own)
    return bits / (bits + _HALF_LIKENESS)


def _examine(pair: AlignedPair, passage: Match, options: PairOptions) -> _Passage:
    a, b = (passage.a_start, passage.a_end), (passage.b_start, passage.b_end)
    scored = pair.forward.score(a, a, b)
    links = pair.alignment.links[slice(*a)]
    links = np.where((links >= b[0]) & (links < b[1]) & (pair.alignment.gains[slice(*a)] > 0), links, -1)
    verbatim = _is_verbatim(pair, passage)
    whole = passage if verbatim else replace(passage, kind=PassageKind.REWORDED)
    pauses = int(np.count_nonzero(pair.suspect.tokens.marks[slice(*a)] & PAUSE))
    is_fragment = verbatim and pauses < _FRAGMENT_PAUSES * len(links)
    held = scored.held * ~pair.suspect.boilerplate[slice(*a)]
    labels = _labels(pair, passage, links, options)
    if labels is None:
        return _Passage([whole], passage.bits, float(held.sum()), is_fragment)

    gains = held * (passage.bits / max(held.sum(), 1))
    counts = labels != _BOILERPLATE if options.count_quotes else labels == _OWN
    bits = float(gains[counts].sum())
    if float(gains[labels == _OWN].sum()) >= pair.parameters.passage_bits:
        _absorb_quotations(pair, passage, labels, (_marks_there(pair, links) & QUOTED > 0) & (not options.symmetric))
    return _Passage(_parts(whole, labels, links, gains), bits, float(held[counts].sum()), is_fragment)


def _labels(pair: AlignedPair, passage: Match, links: Ints, options: PairOptions) -> Ints | None:
    """What each word of the passage is, unless all are the suspect's own."""
    a = slice(passage.a_start, passage.a_end)
    marks, boilerplate = pair.suspect.tokens.marks[a], pair.suspect.boilerplate[a]
    if options.symmetric:
        marks = marks | _marks_there(pair, links)
    if not (marks & (QUOTED | CITED)).any() and not boilerplate.any():
        return None
    labels = np.full(len(marks), _OWN, np.int32)
    for label, marked in (
        (_QUOTATION, marks & QUOTED > 0),
        (_REFERENCES, marks & CITED > 0),
        (_BOILERPLATE, boilerplate),
    ):
        labels[long_runs(marked, min(_LEAST_PART, len(marks)))] = label
    return labels if labels.any() else None


def _marks_there(pair: AlignedPair, links: Ints) -> Ints:
    """For each word, the source's marks at the last word that matched."""
    latest = np.maximum.accumulate(np.where(links >= 0, np.arange(len(links)), 0))
    return np.where(links[latest] >= 0, pair.source.tokens.marks[links[latest]], 0)


def _absorb_quotations(pair: AlignedPair, passage: Match, labels: Ints, quoted_there: Mask) -> None:
    """A copied passage stays in one piece around quotations that are short, inexact, or came with the copy."""
    for start, end in runs_of(labels == _QUOTATION).T.tolist():
        inner = start >= _LEAST_PART and end <= len(labels) - _LEAST_PART
        exact = pair.fidelity((passage.a_start + start, passage.a_start + end)) >= _VERBATIM_SHARE
        if (inner and end - start < _LONG_QUOTATION) or not exact or 2 * quoted_there[start:end].sum() > end - start:
            labels[start:end] = _OWN


def _parts(whole: Match, labels: Ints, links: Ints, gains: Floats) -> list[Match]:
    """The passage cut where its label changes, without boilerplate and the scraps between quotations."""
    bounds = [0, *((labels[1:] != labels[:-1]).nonzero()[0] + 1).tolist(), len(labels)]
    if len(bounds) == 2:
        return [] if labels[0] == _BOILERPLATE else [replace(whole, kind=_KINDS.get(labels[0], whole.kind))]
    parts = []
    for start, end in pairwise(bounds):
        there = links[start:end][links[start:end] >= 0]
        if labels[start] != _BOILERPLATE and end - start >= _LEAST_PART and len(there):
            a = whole.a_start + start, whole.a_start + end
            kind = _KINDS.get(labels[start], whole.kind)
            parts.append(Match(*a, int(there.min()), int(there.max()) + 1, float(gains[start:end].sum()), kind))
    return parts
