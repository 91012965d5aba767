"""Every run of sentences that could be a foreign passage, and how likely each is before its words are read."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic.parameters import IntrinsicParameters
from compdist.detect.intrinsic.parts import Part
from compdist.detect.intrinsic.sentences import Break
from compdist.model.tokens import Floats, Ints


@dataclass(frozen=True, slots=True)
class Stretches:
    """In order of their first sentence, then of their last."""

    firsts: Ints
    lasts: Ints  # exclusive
    letters: Floats
    prior: Floats  # adds up to 1

    @classmethod
    def of(cls, part: Part, parameters: IntrinsicParameters) -> Self:
        firsts, lasts = np.triu_indices(len(part.places), 1)
        letters = part.places[lasts] - part.places[firsts]
        lines = part.breaks >= Break.LINE
        kept = (letters >= parameters.shortest_letters) & (letters <= parameters.most_of_a_part * part.places[-1])
        kept &= (lasts - firsts <= parameters.most_loose_sentences) | lines[firsts] | lines[lasts] | ~lines.any()
        firsts, lasts, letters = firsts[kept].astype(np.int32), lasts[kept].astype(np.int32), letters[kept]
        return cls(firsts, lasts, letters, _prior(part.breaks, firsts, lasts, letters, parameters))

    def residuals(self, values: Floats, parameters: IntrinsicParameters) -> Floats:
        """The values less their trend over length, weighted by how much text each rests on."""
        length = np.log(self.letters / parameters.usual_letters)
        curves = np.column_stack([np.ones(len(length)), length, length**2])
        weighted = curves.T / (self.lasts - self.firsts)  # long stretches overlap, and say much the same
        usual = curves @ np.linalg.lstsq(weighted @ curves, weighted @ values)[0]
        residuals: Floats = (values - usual) * np.exp(parameters.length_exponent * length)
        return residuals

    def spread(self, values: Floats) -> float:
        """The standard deviation around 0, judged by the values below it, among which no foreign passage is."""
        return float(np.sqrt(2 * np.average(np.minimum(values, 0) ** 2, weights=1 / (self.lasts - self.firsts))))


def _prior(
    breaks: NDArray[np.intp], firsts: Ints, lasts: Ints, letters: Floats, parameters: IntrinsicParameters
) -> Floats:
    lines, paragraphs = breaks >= Break.LINE, breaks >= Break.BLANK_LINE
    paragraphs_before, lines_before = np.cumsum(paragraphs), np.cumsum(lines)
    # The more pieces a length is made of, the more stretches share its likelihood.
    layouts = (
        (paragraphs[firsts] & paragraphs[lasts], paragraphs_before[lasts] - paragraphs_before[firsts]),
        (lines[firsts] & lines[lasts], lines_before[lasts] - lines_before[firsts]),
        (lines[firsts] != lines[lasts], lasts - firsts),
        (True, lasts - firsts),
    )
    prior = np.zeros(len(firsts))
    for share, (fits, pieces) in zip(parameters.layout_shares, layouts, strict=True):
        weights = fits / np.maximum(pieces, 1)
        prior += share * weights / (weights.sum() + 1)  # + 1, so that one lone paragraph does not take a whole share
    prior *= np.exp(-((np.log(letters / parameters.usual_letters) / parameters.length_spread) ** 2) / 2)
    prior /= prior.sum()
    return prior
