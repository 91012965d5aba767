"""The tuned constants of the detector of meaning. `benchmarks/refit.py SETS meaning` refits and validates them.

They were fitted with the default model. A hit gains 1 if it is as near as can be, and 0 if it is only as near as the
sentence's other neighbours: honest texts on one topic are close in meaning, so a plain cosine says little.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MeaningParameters:
    rivals: int = 4  # the neighbours after the nearest, whose mean says how near a sentence comes by chance
    least_chance: float = 0.42  # a cosine; where no other sentence is on the topic, a loose match would gain much
    versions_gap: float = 0.15  # the rivals may be versions of the source, so chance is at most this above the last
    ceiling: float = 1.05  # above any cosine, so that a sentence with many near neighbours divides by no zero
    row_cost: float = 0.1  # for each sentence of the suspect that the chain skips
    place_cost: float = 0.03  # the same in the source; it is lower, since a rewrite is often shorter

    # A chain is a lead if it passes `cut`, raised for a long text and for a small collection.
    cut: float = 0.7
    short_text: int = 20  # sentences
    length_cost: float = 0.3  # of the cut, for each doubling beyond that: a long text has more chances
    small_collection: int = 60  # sentences; with so few, the rivals are further than chance would put them
    smallness_cost: float = 0.4  # of the cut, at most

    # Sentences with the same words are often quoted from a set reading, and the prose detector has judged them.
    verbatim: float = 0.6  # the share of its word pairs from which a sentence is so
    verbatim_discount: float = 0.7
    sentence_gain: float = 0.08  # sentences that gain less are not shown as corresponding
    same_meaning: float = 0.05  # a document with a sentence so little further than the source's holds it too


DEFAULTS = MeaningParameters()
