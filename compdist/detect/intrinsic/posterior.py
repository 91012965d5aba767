"""From the outlier score of each stretch to the odds that a part holds any foreign passage, and to where it lies."""

import math
from itertools import pairwise

import numpy as np

from compdist.detect.intrinsic.parameters import IntrinsicParameters
from compdist.detect.intrinsic.stretches import Stretches
from compdist.model.tokens import Floats, Ints

_MOST_EVIDENCE = 60.0  # past all doubt, and far from overflow even for many passages


def posterior(
    stretches: Stretches, scores: Floats, sentences: int, parameters: IntrinsicParameters
) -> tuple[float, Floats]:
    """The logarithm of the odds, and for each sentence the chance that it is foreign, given that some are.

    Both sum over every way to choose stretches that do not touch (the forward-backward algorithm).
    """
    evidence = scores - parameters.passage_cost - parameters.length_cost * np.log(stretches.lasts - stretches.firsts)
    weights = stretches.prior * np.exp(np.clip(evidence, -_MOST_EVIDENCE, _MOST_EVIDENCE))
    after = _sums_from(stretches.firsts, stretches.lasts, weights, sentences)
    order = np.argsort(-stretches.lasts, stable=True)
    mirrored = (sentences - stretches.lasts[order], sentences - stretches.firsts[order], weights[order])
    before = _sums_from(*mirrored, sentences)
    shares = weights * np.exp(before[sentences - stretches.firsts + 1] + after[stretches.lasts + 1] - after[0])
    some = -math.expm1(-after[0])
    changes = np.bincount(stretches.firsts, shares, sentences + 1) - np.bincount(stretches.lasts, shares, sentences + 1)
    return after[0] + math.log(some), np.clip(np.cumsum(changes)[:-1] / some, 0, 1)


def _sums_from(firsts: Ints, lasts: Ints, weights: Floats, sentences: int) -> Floats:
    """For each sentence, the logarithm of the summed weights of all choices from it on."""
    sums = np.zeros(sentences + 2)
    bounds = list(pairwise(np.searchsorted(firsts, np.arange(sentences + 1)).tolist()))
    for sentence, (start, end) in reversed(list(enumerate(bounds))):
        without = sums[sentence + 1]
        sums[sentence] = without + math.log1p(weights[start:end] @ np.exp(sums[lasts[start:end] + 1] - without))
    return sums
