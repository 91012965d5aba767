"""The highest score that honest work reaches: in this class, among this many submissions, at this size.

An honest pair has the class's usual score, give or take a margin that shrinks with its size and widens with the
number of pairs.
"""

import numpy as np

from compdist.detect.code.parameters import CodeParameters
from compdist.measure.shared import Scores, median

_UNIT = 100  # the pair's size and the class's size at which the margin is stated


class Chance:
    def __init__(self, submissions: int, sample: Scores, parameters: CodeParameters) -> None:
        """`sample` holds the scores of some pairs."""
        self._parameters, prior = parameters, parameters.prior_pairs
        usual = min(median(sample), parameters.highest_level) if len(sample) else 0
        self.level = (usual * len(sample) + parameters.prior_level * prior) / (len(sample) + prior)
        self._margin = parameters.margin + parameters.margin_growth * float(np.log(max(submissions / _UNIT, 1)))

    def levels(self, outlying: Scores) -> Scores:
        """The usual score of pairs that are outliers to these degrees."""
        return self.level + outlying * max(self._parameters.outlier_level - self.level, 0)

    def ceilings(self, sizes: Scores, outlying: Scores) -> Scores:
        parameters = self._parameters
        margins = self._margin * (np.maximum(sizes, 1) / _UNIT) ** -parameters.margin_power
        ceilings = parameters.level_allowance * self.levels(outlying) + np.maximum(margins, parameters.smallest_margin)
        capped = np.minimum(ceilings, parameters.near_identical)
        return np.where(sizes > parameters.coinciding_size, capped, 1).astype(np.float32)
