"""The tuned constants of `intrinsic`. `benchmarks/refit.py intrinsic` refits and validates them."""

from dataclasses import dataclass
from typing import NamedTuple


class FeatureWeights(NamedTuple):
    """One for each statistic and unit of features.py, from a logistic regression on spliced documents."""

    divergence_letter_pairs: float = 1.0
    divergence_short_words: float = 0.2
    divergence_words: float = 1.0
    overlap_punctuation: float = -1.3
    overlap_words: float = -1.5
    overlap_long_words: float = -0.9
    overlap_phrases: float = -0.4
    frequency_shapes: float = -1.5
    frequency_long_words: float = -0.2
    frequency_phrases: float = -0.4
    burstiness_syllables: float = 0.5
    burstiness_words: float = 0.3


@dataclass(frozen=True, slots=True)
class IntrinsicParameters:
    # Parts. Lengths are in letters.
    fewest_letters: int = 2000  # less running text gives no verdict
    part_letters: float = 25_000  # about ten pages; a book changes as it goes on
    large_scale: int = 8  # a passage too long for one part is sought again in parts so many times as long
    large_letters: int = 4000  # a shorter passage is located better sentence by sentence

    # The prior over stretches.
    usual_letters: float = 400  # the median length of a foreign passage
    length_spread: float = 1.6  # of the logarithm of that length
    shortest_letters: int = 60
    most_of_a_part: float = 0.35  # the rest must clearly be the larger side
    most_loose_sentences: int = 12  # a longer stretch begins or ends with a paragraph; that saves most of the work
    # How often passages lie between blank lines, between line breaks, with one end at a line break, and anywhere.
    layout_shares: tuple[float, ...] = (0.6, 0.2, 0.1, 0.1)

    # The outlier score of a stretch.
    weights: FeatureWeights = FeatureWeights()  # noqa: RUF009
    smoothing_letters: float = 60  # of average text added to a stretch, so that a count of zero is no extreme
    length_exponent: float = 0.3  # evidence grows with this power of the length; 0.5 if words were independent
    usual_spread: float = 0.8  # of the scores within one document; fitted with the weights
    # Of a window's standard deviations. At these, clean documents are flagged about as often as by the features.
    ncd_weight: float = 1.3  # also for CDM
    fcd_weight: float = 0.9

    # From scores to a verdict.
    passage_cost: float = 0.5  # for claiming a passage; fitted with the weights
    length_cost: float = 0.5  # more, for the logarithm of its sentences; fitted with the weights
    least_log_odds: float = -1.0  # of the likeliest sentence; under a quarter of clean spliced documents get this far
    scholarly_log_odds: float = 0.5  # in a paper or thesis, whose sections differ whoever wrote them;
    paper_words: int = 2000  # that is a text this long with references
    least_chance: float = 0.15  # of a sentence, given that some are foreign; passages are located best at this


DEFAULTS = IntrinsicParameters()
