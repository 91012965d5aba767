"""The verdict stage. Every verdict on a pair is decided here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.analysis.score import DetectorScores, ScoredBlock
from compdist.model.scores import PairScores
from compdist.model.settings import Settings
from compdist.model.tokens import Floats, Mask
from compdist.model.verdicts import Verdict

Verdicts = NDArray[np.int8]  # indexes of VERDICTS

DIGITS = 4  # of a score as shown; a threshold is held against the same figure
VERDICTS = (Verdict.STANDS_OUT, Verdict.OWN_WORK, Verdict.ORDINARY, Verdict.TOO_SHORT, Verdict.STARTER_ONLY)
STANDS_OUT, OWN_WORK, ORDINARY, TOO_SHORT, BASE_ONLY = map(np.int8, range(len(VERDICTS)))


class JudgedBlock(NamedTuple):
    scored: ScoredBlock
    verdicts: Verdicts
    scores: PairScores  # of the detector whose finding stands
    ranked_by: NDArray[np.floating]  # the score under the chosen measure
    ranked_last: Mask  # that score means nothing
    flagged_by: list[Mask]  # each detector


def apply_verdicts(block: ScoredBlock, settings: Settings) -> JudgedBlock:
    """Where several detectors score a pair, the graver finding stands. Where none does, the pair scores 0."""
    verdicts = np.where(block.empty, TOO_SHORT, ORDINARY)
    scores = PairScores(*[np.zeros(verdicts.shape, np.float32)] * len(PairScores._fields))
    gravest = np.full(verdicts.shape, -np.inf)
    flagged_by = []
    for found in block.by_detector:
        own = _verdicts_of(found)
        flagged_by.append((own == STANDS_OUT) & found.present & block.compared)
        if len(block.by_detector) == 1 and found.present.all():
            verdicts, scores = own, found.scores
            break
        gravity = found.scores.score + 2.0 * (own == STANDS_OUT) - 2.0 * (own >= TOO_SHORT)
        graver = found.present & (gravity > gravest)
        gravest, verdicts = np.where(graver, gravity, gravest), np.where(graver, own, verdicts)
        scores = PairScores(*(np.where(graver, new, old) for new, old in zip(found.scores, scores, strict=True)))

    ranked_by = scores.score if block.measured is None else block.measured
    ranked_last = (verdicts >= TOO_SHORT) & (block.measured is None)
    if settings.threshold is not None:
        reached = (rounded(ranked_by) >= settings.threshold) & ~ranked_last
        verdicts = np.where(reached, STANDS_OUT, np.maximum(verdicts, ORDINARY))
    verdicts[(verdicts == STANDS_OUT) & block.same_author] = OWN_WORK
    return JudgedBlock(block, verdicts, scores, ranked_by, ranked_last, flagged_by)


def rounded(scores: NDArray[np.floating]) -> Floats:
    return scores.astype(np.float64).round(DIGITS)


def _verdicts_of(found: DetectorScores) -> Verdicts:
    verdicts = np.where(found.scores.bits > found.scores.chance_bits, STANDS_OUT, ORDINARY)
    verdicts[found.too_short] = TOO_SHORT
    verdicts[found.base_only] = BASE_ONLY
    return verdicts
