"""What a stretch of one text shares with a stretch of another, word by word.

The aligner's bits compare a copy with an unrelated text. An honest writer on the same topic is a harder rival, who
also uses the source's terms and stock phrases. What tells them apart is many telling words in one place, each
counted once, and few telling words that the source lacks.
"""

import numpy as np

from compdist.detect.prose import scoring_kernel
from compdist.detect.prose.parameters import WordScores
from compdist.detect.prose.scoring_kernel import HELD, ROWS, TRIPLES
from compdist.detect.prose.text import IndexedText, Range
from compdist.model.tokens import Floats

_SLOTS_PER_RUN = 2  # at least, in the table of the other stretch's runs


class ScoredWindow:
    """The tokens of a window, scored against a stretch of the other text."""

    def __init__(self, text: IndexedText, window: Range, rows: Floats) -> None:
        self.window, self._text, self._rows = window, text, rows

    @property
    def held(self) -> Floats:
        """How much of each token the other stretch accounts for, from 0 to 1."""
        held: Floats = self._rows[HELD]
        return held

    def part(self, stretch: Range) -> slice:
        return slice(stretch[0] - self.window[0], stretch[1] - self.window[0])

    def gains(self, scores: WordScores) -> Floats:
        # Not a matrix product, whose rounding would depend on the machine.
        factors = np.array([[scores.word], [scores.pair], [scores.triple], [-scores.miss]])
        gains: Floats = (factors * self._rows[:HELD]).sum(axis=0)
        gains -= scores.length
        gains *= self._text.weights[slice(*self.window)]
        return gains

    def best(self, gains: Floats, penalty: float) -> tuple[Range, float]:
        """The stretch that gains most, and its gain. An end inside a sentence must be worth `penalty`."""
        first, after = self.window
        start, end, gain = scoring_kernel.best_stretch(gains.data, self._text.edges[first : after + 1].data, penalty)
        return (first + start, first + end), gain


class Direction:
    """One text of a pair, facing the other."""

    def __init__(self, text: IndexedText, other: IndexedText) -> None:
        self.text, self.other = text, other
        self.chances = text.chances(text.counts_in(other), other.size)

    def score(self, window: Range, own: Range, against: Range) -> ScoredWindow:
        """The tokens of `window`, each as if it were part of `own`, against a stretch of the other text."""
        rows = np.zeros(ROWS * (window[1] - window[0]))
        slots = 1 << (_SLOTS_PER_RUN * (against[1] - against[0])).bit_length()
        for order in range(TRIPLES + 1):
            keys = self.text.sequence.runs(order + 1).keys
            others = self.other.sequence.runs(order + 1).keys[against[0] : max(against[1] - order, 0)]
            table = np.zeros(3 * slots, np.uint32)
            scoring_kernel.weigh(keys.data, self.chances.data, order, window, own, others.data, table.data, rows.data)
        return ScoredWindow(self.text, window, rows.reshape(ROWS, -1))


def best_gain(gains: Floats) -> float:
    """The most that any stretch gains."""
    sums = gains.cumsum()
    return float((sums - np.minimum.accumulate(np.minimum(sums, 0))).max())
