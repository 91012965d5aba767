"""The default measure: how badly each stretch and the rest of its part would compress each other.

A dictionary coder gains on a stretch where the rest holds its phrases, and a statistical coder where the rest has
its frequencies. Both gains follow from counts, so they are had for every stretch without compressing any.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic.parameters import IntrinsicParameters
from compdist.detect.intrinsic.parts import Part
from compdist.detect.intrinsic.stretches import Stretches
from compdist.measure.ngrams import ngrams
from compdist.measure.stretches import Phrases, Term
from compdist.model.prose import LETTERS_SHIFT
from compdist.model.tokens import Floats, Ints, Keys, Mask

_PHRASE_LETTERS = 10  # about two words
_SYLLABLE_LETTERS = 5  # a syllable or two, with what adjoins them
_SHAPE_LETTERS = 3  # as in ", A" or "a's"
_LONG_WORD = 5  # letters; shorter words are mostly grammar, in many languages

# What one phrase adds to each statistic, from its counts inside the stretch and outside.
_TERMS: dict[str, Term] = {
    "overlap": lambda inside, outside: inside * np.minimum(outside, 1),  # the rest holds what the stretch holds
    "frequency": lambda inside, outside: np.minimum(inside, 1) * np.log1p(outside),  # and holds it often
    "burstiness": lambda inside, outside: inside * (inside - 1) / (inside + outside),  # the stretch repeats itself
}


def outlier_scores(part: Part, stretches: Stretches, parameters: IntrinsicParameters) -> Floats:
    """For each stretch, with 0 for what is usual in this part."""
    scores: Floats = feature_matrix(part, stretches, parameters) @ np.array(parameters.weights)
    scores /= unevenness(stretches, scores, parameters.usual_spread)
    return scores


def feature_matrix(part: Part, stretches: Stretches, parameters: IntrinsicParameters) -> Floats:
    """A row for each stretch and a column for each of `FeatureWeights`."""
    phrases, columns = _phrases(part), []
    for statistic, unit in (name.split("_", 1) for name in parameters.weights._fields):
        if statistic == "divergence":
            values = _divergence(phrases[unit], stretches)
        else:
            values = _rate(phrases[unit], stretches, _TERMS[statistic], parameters.smoothing_letters)
        columns.append(stretches.residuals(values, parameters))
    return np.column_stack(columns)


def unevenness(stretches: Stretches, scores: Floats, usual_spread: float) -> float:
    """An uneven writer must stray further to stand out. A part's own spread is a rough guess, so it counts half."""
    return math.sqrt((usual_spread**2 + stretches.spread(scores) ** 2) / 2) / usual_spread


def _divergence(phrases: Phrases, stretches: Stretches) -> Floats:
    """The logarithm of what is saved by coding the stretch and the rest each with frequencies of its own."""
    total = phrases.before[-1]
    inside = (phrases.before[stretches.lasts] - phrases.before[stretches.firsts]).astype(np.float64)
    saved = phrases.sums(_concentration, stretches.firsts, stretches.lasts)
    saved -= _concentration(inside, total - inside) - _x_log_x(np.array(total, np.float64))
    return np.log1p(np.maximum(saved, 0))


def _concentration(inside: Floats, outside: Floats) -> Floats:
    return _x_log_x(inside) + _x_log_x(outside)


def _x_log_x(counts: Floats) -> Floats:
    products: Floats = counts * np.log(np.maximum(counts, 1))
    return products


def _rate(phrases: Phrases, stretches: Stretches, term: Term, smoothing: float) -> Floats:
    """The logarithm of a sum over the stretch's phrases, for each letter."""
    sums = np.maximum(phrases.sums(term, stretches.firsts, stretches.lasts), 0)
    average = (sums.sum() + 1) / stretches.letters.sum()
    rates: Floats = np.log((sums + average * smoothing) / (stretches.letters + smoothing))
    return rates


def _phrases(part: Part) -> dict[str, Phrases]:
    count = len(part.texts)
    letters = np.frombuffer("".join(part.texts).encode("utf-32-le", "surrogatepass"), np.int32)
    owners = np.repeat(np.arange(count), [len(text) for text in part.texts])

    def runs(symbols: Ints, length: int, once: bool) -> Phrases:
        hashes = ngrams(symbols, length)
        whole = owners[: len(hashes)] == owners[length - 1 :]
        return Phrases(hashes[whole], owners[: len(hashes)][whole], count, once)

    def chosen(hashes: Keys, holders: NDArray[np.intp], kept: Mask, once: bool) -> Phrases:
        return Phrases(hashes[kept], holders[kept], count, once)

    lower, shapes = _respelt(letters, _lower_case), _respelt(letters, _shape)
    stems, long = ngrams(part.words.forms, 1), part.words.marks >> LETTERS_SHIFT >= _LONG_WORD
    if part.density > 1:  # without spaces, a word is mostly two characters
        long_words = Phrases(ngrams(part.words.forms, 2), part.owners[1:], count, once=True)
    else:
        long_words = chosen(stems, part.owners, long, once=True)
    return {
        "punctuation": chosen(ngrams(shapes, 1), owners, shapes != ord("a"), once=False),
        "shapes": runs(shapes, _SHAPE_LETTERS, once=False),
        "letter_pairs": runs(letters, math.ceil(2 / part.density), once=False),
        "syllables": runs(lower, math.ceil(_SYLLABLE_LETTERS / part.density), once=True),
        "phrases": runs(lower, math.ceil(_PHRASE_LETTERS / part.density), once=True),
        "short_words": chosen(stems, part.owners, ~long, once=False),
        "long_words": long_words,
        "words": Phrases(stems, part.owners, count, once=False),
    }


def _respelt(letters: Ints, spell: Callable[[str], str]) -> Ints:
    present = np.flatnonzero(np.bincount(letters)).tolist()
    table = np.zeros(present[-1] + 1, np.int32)
    table[present] = [ord(spell(chr(code))) for code in present]
    return table[letters]


def _lower_case(letter: str) -> str:
    return letter.lower()[0]


def _shape(letter: str) -> str:
    return "A" if letter.isupper() else "a" if letter.isalpha() else "0" if letter.isdigit() else letter
