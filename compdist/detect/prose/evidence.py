"""What one pair shares: its passages, with quotations and references set apart, and their weight."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.masks import long_runs, runs_of
from compdist.detect.prose import summaries
from compdist.detect.prose.passages import STYLE, Reading, close_passages
from compdist.detect.prose.text import Text
from compdist.model.prose import CITED, PAUSE, QUOTED
from compdist.model.scores import Match
from compdist.model.tokens import Floats, Ints, Mask
from compdist.model.verdicts import PassageKind

PASSAGE_BITS = 58  # a passage counts from here: a verbatim sentence of about 24 words
_USUAL_PLACES, _PER_DOUBLING = 4000 * 4000, 2.5  # beyond two essays of ten pages, it takes more
_ECHO_BITS = 90
# A mosaic is made of shorter verbatim tiles, which count if there are several.
_TILE_BITS, _TILE_TOLL, _LEAST_TILES = 33, 20, 3
_TILE_PAUSES = 0.25  # a tile has punctuation before less than this share of its words
_HALF_LIKENESS = 100  # the aligner's bits

_VERBATIM_SHARE = 0.8  # of a copy's words follow their predecessor as in the source
_LEAST_PART = 8  # words; a shorter quotation is a term or a title, and stays in its passage
_LONG_QUOTATION = 40  # words; style guides set these off as blocks
_OWN, _QUOTATION, _REFERENCES, _COMMON = range(4)
_KINDS = {_QUOTATION: PassageKind.QUOTATION, _REFERENCES: PassageKind.BIBLIOGRAPHY}


@dataclass(frozen=True, slots=True)
class Rules:
    mutual: bool  # neither side is the suspect, so a quotation on either side is one
    count_quotes: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    matches: list[Match]
    bits: float = 0.0
    words: float = 0.0  # of the suspect's counted passages, those that the source accounts for
    likeness: float = 0.0  # from 0 to 1, by all that the aligner found, which orders the pairs that are not flagged


@dataclass(frozen=True, slots=True, eq=False)
class _Finding:
    """A passage, in parts."""

    parts: list[Match]
    bits: float
    words: float
    is_tile: bool  # verbatim running prose, and not a footnote or an address


def chance_for_length(a: NDArray[np.integer], b: NDArray[np.integer]) -> Floats:
    """The bits that chance adds in texts of these sizes, which have more places at which to meet."""
    bits: Floats = _PER_DOUBLING * np.log2(np.maximum(a.astype(np.float64) * b / _USUAL_PLACES, 1))
    return bits


def weigh_pair(suspect: Text, source: Text, rules: Rules) -> Evidence:
    """If no passage counts, the best of the weak ones stands for the pair."""
    reading = Reading(suspect, source)
    for_length = float(chance_for_length(np.array(suspect.size), np.array(source.size)))
    least, least_tile = PASSAGE_BITS + for_length, _TILE_BITS + for_length / 2
    passages = _without_echoes(reading, summaries.with_summaries(reading, close_passages(reading), least))
    best = max((passage.bits for passage in passages), default=0)
    findings = [
        _examine(reading, passage, rules)
        for passage in passages
        if passage.bits >= min(least, best) or _is_verbatim(reading, passage)
    ]
    counted = [finding for finding in findings if finding.bits >= least]
    # Among many places, chance finds several passages too, so each further one adds only what is beyond chance.
    tolls: list[float] = [least] * len(counted)
    tiles = [finding for finding in findings if finding.is_tile and least_tile <= finding.bits < least]
    if len(tiles) >= _LEAST_TILES:
        counted, tolls = counted + tiles, tolls + [_TILE_TOLL] * len(tiles)
    if not counted and findings:
        counted = [max(findings, key=lambda finding: finding.bits)]
    shown = set(counted)
    return Evidence(
        [part for finding in findings for part in finding.parts if finding in shown or part.kind in _KINDS.values()],
        math.fsum(finding.bits for finding in counted) - sum(tolls[1:]),
        math.fsum(finding.words for finding in counted),
        _likeness(reading, rules),
    )


def _without_echoes(reading: Reading, passages: list[Match]) -> list[Match]:
    """A loose likeness to a stretch of the source that is copied elsewhere only shows that its subject recurs."""
    if len(passages) < 2:
        return passages
    copied = np.zeros(reading.source.size, np.bool_)
    for passage in passages:
        copied[passage.b_start : passage.b_end] |= passage.bits >= _ECHO_BITS
    return [
        passage
        for passage in passages
        if passage.bits >= _ECHO_BITS
        or _is_verbatim(reading, passage)
        or copied[passage.b_start : passage.b_end].mean() < 0.5
    ]


def _is_verbatim(reading: Reading, passage: Match) -> bool:
    return passage.kind == PassageKind.COPY and reading.fidelity((passage.a_start, passage.a_end)) >= _VERBATIM_SHARE


def _likeness(reading: Reading, rules: Rules) -> float:
    marks, credited = reading.suspect.tokens.marks, 0 if rules.count_quotes else QUOTED | CITED
    own = (piece for piece in reading.alignment.pieces if not marks[(piece.a_start + piece.a_end) // 2] & credited)
    bits = math.fsum(max(piece.bits - STYLE.min_bits, 0) for piece in own)
    return bits / (bits + _HALF_LIKENESS)


def _examine(reading: Reading, passage: Match, rules: Rules) -> _Finding:
    a, b = (passage.a_start, passage.a_end), (passage.b_start, passage.b_end)
    weighed = reading.forward.weigh(a, a, b)
    links = reading.alignment.links[slice(*a)]
    links = np.where((links >= b[0]) & (links < b[1]) & (reading.alignment.gains[slice(*a)] > 0), links, -1)
    verbatim = _is_verbatim(reading, passage)
    whole = passage if verbatim else replace(passage, kind=PassageKind.REWORDED)
    pauses = int(np.count_nonzero(reading.suspect.tokens.marks[slice(*a)] & PAUSE))
    is_tile = verbatim and pauses < _TILE_PAUSES * len(links)
    held = weighed.held * ~reading.suspect.common[slice(*a)]
    labels = _labels(reading, passage, links, rules)
    if labels is None:
        return _Finding([whole], passage.bits, float(held.sum()), is_tile)

    gains = held * (passage.bits / max(held.sum(), 1))
    counts = labels != _COMMON if rules.count_quotes else labels == _OWN
    bits = float(gains[counts].sum())
    if float(gains[labels == _OWN].sum()) >= PASSAGE_BITS:
        _absorb_quotations(reading, passage, labels, (_marks_there(reading, links) & QUOTED > 0) & (not rules.mutual))
    return _Finding(_parts(whole, labels, links, gains), bits, float(held[counts].sum()), is_tile)


def _labels(reading: Reading, passage: Match, links: Ints, rules: Rules) -> Ints | None:
    """What each word of the passage is, unless all are the suspect's own."""
    a = slice(passage.a_start, passage.a_end)
    marks, common = reading.suspect.tokens.marks[a], reading.suspect.common[a]
    if rules.mutual:
        marks = marks | _marks_there(reading, links)
    if not (marks & (QUOTED | CITED)).any() and not common.any():
        return None
    labels = np.full(len(marks), _OWN, np.int32)
    for label, marked in ((_QUOTATION, marks & QUOTED > 0), (_REFERENCES, marks & CITED > 0), (_COMMON, common)):
        labels[long_runs(marked, min(_LEAST_PART, len(marks)))] = label
    return labels if labels.any() else None


def _marks_there(reading: Reading, links: Ints) -> Ints:
    """For each word, the source's marks at the last word that matched."""
    latest = np.maximum.accumulate(np.where(links >= 0, np.arange(len(links)), 0))
    return np.where(links[latest] >= 0, reading.source.tokens.marks[links[latest]], 0)


def _absorb_quotations(reading: Reading, passage: Match, labels: Ints, quoted_there: Mask) -> None:
    """A copied passage stays in one piece around quotations that are short, inexact, or came with the copy."""
    for start, end in runs_of(labels == _QUOTATION).T.tolist():
        inner = start >= _LEAST_PART and end <= len(labels) - _LEAST_PART
        exact = reading.fidelity((passage.a_start + start, passage.a_start + end)) >= _VERBATIM_SHARE
        if (inner and end - start < _LONG_QUOTATION) or not exact or 2 * quoted_there[start:end].sum() > end - start:
            labels[start:end] = _OWN


def _parts(whole: Match, labels: Ints, links: Ints, gains: Floats) -> list[Match]:
    """The passage cut where its label changes, without common text and the scraps between quotations."""
    bounds = [0, *((labels[1:] != labels[:-1]).nonzero()[0] + 1).tolist(), len(labels)]
    if len(bounds) == 2:
        return [] if labels[0] == _COMMON else [replace(whole, kind=_KINDS.get(labels[0], whole.kind))]
    parts = []
    for start, end in pairwise(bounds):
        there = links[start:end][links[start:end] >= 0]
        if labels[start] != _COMMON and end - start >= _LEAST_PART and len(there):
            a = whole.a_start + start, whole.a_start + end
            kind = _KINDS.get(labels[start], whole.kind)
            parts.append(Match(*a, int(there.min()), int(there.max()) + 1, float(gains[start:end].sum()), kind))
    return parts
