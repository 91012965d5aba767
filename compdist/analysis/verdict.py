"""The verdict stage. Every verdict on a pair is decided here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.analysis.score import DetectorScores, ScoredBlock
from compdist.detect.protocol import DETECTORS
from compdist.model.scores import PairScores
from compdist.model.settings import Settings
from compdist.model.tokens import Floats, Mask
from compdist.model.verdicts import LeadReason, Verdict

Verdicts = NDArray[np.int8]  # indexes of VERDICTS

DIGITS = 4  # of a score as shown; a threshold is held against the same figure
# From the gravest down. A lead is shown as ordinary, with its reason.
VERDICTS = (
    Verdict.STANDS_OUT,
    Verdict.OWN_WORK,
    Verdict.ORDINARY,
    Verdict.ORDINARY,
    Verdict.TOO_SHORT,
    Verdict.STARTER_ONLY,
)
STANDS_OUT, OWN_WORK, LEAD, ORDINARY, TOO_SHORT, BASE_ONLY = map(np.int8, range(len(VERDICTS)))
NO_DETECTOR = -1


class JudgedBlock(NamedTuple):
    scored: ScoredBlock
    verdicts: Verdicts
    detectors: NDArray[np.int8]  # the index in DETECTORS of the one whose finding stands
    scores: PairScores  # of that detector
    ranked_by: NDArray[np.floating]  # the score under the chosen measure
    flagged_by: list[Mask]  # each detector


def apply_verdicts(block: ScoredBlock, settings: Settings) -> JudgedBlock:
    own = [_verdicts_of(found) for found in block.by_detector]
    flagged_by = [
        (verdicts == STANDS_OUT) & found.present & block.compared
        for verdicts, found in zip(own, block.by_detector, strict=True)
    ]
    verdicts, detectors, scores = _gravest(block, own)
    for found in block.by_detector:
        if found.kind.leads_only and found.scores.lead.any():
            scores = _add_leads(found, verdicts, detectors, scores)
    ranked_by = scores.score if block.measured is None else block.measured
    reasons = scores.lead.astype(np.int8)

    def make_leads(cells: Mask, reason: LeadReason) -> None:
        verdicts[cells], reasons[cells] = LEAD, reason.code

    if settings.threshold is not None:
        reached = (rounded(ranked_by) >= settings.threshold) & ((verdicts < TOO_SHORT) | (block.measured is not None))
        make_leads((verdicts == STANDS_OUT) & ~reached, LeadReason.UNDER_THRESHOLD)
        verdicts[reached] = STANDS_OUT
    if block.same_author.any():
        verdicts[(verdicts == STANDS_OUT) & block.same_author] = OWN_WORK
        verdicts[(verdicts == LEAD) & block.same_author] = ORDINARY
    if block.same_name.any():
        make_leads((verdicts == STANDS_OUT) & block.same_name, LeadReason.NAMESAKE)
    return JudgedBlock(block, verdicts, detectors, scores._replace(lead=reasons), ranked_by, flagged_by)


def rounded(scores: NDArray[np.floating]) -> Floats:
    return scores.astype(np.float64).round(DIGITS)


def _verdicts_of(found: DetectorScores) -> Verdicts:
    verdicts = np.where(found.scores.lead, LEAD, ORDINARY)
    if not found.kind.leads_only:
        verdicts[found.scores.bits > found.scores.chance_bits] = STANDS_OUT
    verdicts[found.too_short] = TOO_SHORT
    verdicts[found.base_only] = BASE_ONLY
    return verdicts


def _add_leads(
    found: DetectorScores, verdicts: Verdicts, detectors: NDArray[np.int8], scores: PairScores
) -> PairScores:
    """Such a lead replaces an earlier one. The pair keeps its score, so that no threshold flags it for the lead."""
    cells = (found.scores.lead > 0) & (verdicts >= LEAD) & (verdicts != BASE_ONLY)
    verdicts[cells], detectors[cells] = LEAD, DETECTORS.index(found.kind)
    merged = PairScores._make(np.where(cells, new, old) for new, old in zip(found.scores, scores, strict=True))
    return merged._replace(score=scores.score)


def _gravest(block: ScoredBlock, own: Sequence[Verdicts]) -> tuple[Verdicts, NDArray[np.int8], PairScores]:
    """Where several detectors score a pair, the graver finding stands. Where none does, the pair scores 0."""
    judges = [(found, its) for found, its in zip(block.by_detector, own, strict=True) if not found.kind.leads_only]
    if len(judges) == 1 and judges[0][0].present.all():
        only, verdicts = judges[0]
        return verdicts, np.full(verdicts.shape, DETECTORS.index(only.kind), np.int8), only.scores
    verdicts = np.where(block.empty, TOO_SHORT, ORDINARY)
    detectors, gravest = np.full(verdicts.shape, NO_DETECTOR, np.int8), np.full(verdicts.shape, -np.inf)
    scores = PairScores._make(
        np.zeros(verdicts.shape, np.int8 if name == "lead" else np.float32) for name in PairScores._fields
    )
    for found, its_verdicts in judges:
        # Of two flags the one further beyond chance stands, or a copied README would speak for a copied program.
        bits, chance = found.scores.bits, found.scores.chance_bits
        strength = np.where(its_verdicts == STANDS_OUT, 1 - chance / np.maximum(bits, 1), found.scores.score)
        # Verdicts lie two apart, so strength only decides between equal ones.
        gravity = strength - 2.0 * np.minimum(its_verdicts, TOO_SHORT)
        graver = found.present & (gravity > gravest)
        gravest[graver], verdicts[graver] = gravity[graver], its_verdicts[graver]
        detectors[graver] = DETECTORS.index(found.kind)
        for merged, values in zip(scores, found.scores, strict=True):
            np.copyto(merged, values, where=graver)
    return verdicts, detectors, scores
