"""Text that is no evidence because it is in the base, or because many submissions hold it.

Copies of one text must not make it look common. So only independent texts count: those that are largely their own.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.candidates import repeats
from compdist.detect.prose.fingerprints import placed_prints
from compdist.detect.prose.parameters import ProseParameters
from compdist.detect.prose.text import word_weights
from compdist.measure.masks import bridged, covered, long_runs, runs_of
from compdist.measure.ngrams import ngrams
from compdist.model.plan import AllPairs, ComparisonPlan, OneAgainstMany
from compdist.model.tokens import Floats, Ints, Mask, Tokens

_UNSEEN_WORDS = 2000  # a small collection says little about how common its words are
_MOST_SLOTS = 1 << 20
_SAMPLE_STEP = 16


@dataclass(frozen=True, slots=True)
class Boilerplate:
    """What the texts of a plan have in common."""

    masks: list[Mask]  # for each text, the words that are no evidence
    independent: Mask  # for each text
    inferred: int  # the most words of one subject that are common though they are not in the base
    _frequencies: Floats  # by the hash of a stem

    def frequencies(self, tokens: Tokens) -> Floats:
        """How often the independent texts use each of these words."""
        return self._frequencies.take(tokens.forms & (len(self._frequencies) - 1))


def find_boilerplate(plan: ComparisonPlan, parameters: ProseParameters) -> Boilerplate:
    texts = plan.tokens("prose")
    stems = np.concatenate([text.forms for text in texts])
    sizes = np.array([len(text) for text in texts])
    bounds = np.append(0, sizes.cumsum())
    in_base = _in_base(stems, plan.base.prose, parameters)
    if len(texts) < parameters.most_holders[1]:
        return Boilerplate(np.split(in_base, bounds[1:-1]), np.zeros(len(texts), np.bool_), 0, np.zeros(1))

    per_word = _tokens_per_word(texts)
    shared = _SharedRuns(stems, bounds, round(parameters.shared_run * per_word))
    own = long_runs(~(shared.covered() | in_base), round(parameters.own_run * per_word))
    own_shares = _counts(own, bounds) / np.maximum(sizes - _counts(in_base, bounds), 1)
    counted = (sizes > 0) & (np.arange(len(texts)) >= (0 if isinstance(plan, AllPairs) else plan.subjects))
    independent = counted & (own_shares >= parameters.independent_share)
    repeated = shared.covered(_is_boilerplate(plan, shared, counted, independent, own_shares, parameters))
    if isinstance(plan, OneAgainstMany) and plan.widespread is not None:
        repeated = _confirmed(repeated, texts[0], plan.widespread)
    masks = [
        bridged(mask, round(parameters.edit_words * per_word)) for mask in np.split(in_base | repeated, bounds[1:-1])
    ]
    inferred = _counts(repeated & ~in_base, bounds)[: plan.subjects].max() / per_word
    return Boilerplate(masks, independent, int(inferred), _frequencies(stems[np.repeat(independent, sizes)]))


class _SharedRuns:
    """Every place of a run that two texts or more hold."""

    def __init__(self, stems: Ints, bounds: NDArray[np.int64], length: int) -> None:
        self._size, self._length = len(stems), length
        places, new_run = repeats(ngrams(stems, length))
        runs, texts = new_run.cumsum() - 1, bounds.searchsorted(places, "right") - 1
        first_in_text = new_run | (np.diff(texts, prepend=-1) != 0)
        wanted = np.bincount(runs, first_in_text)[runs] > 1
        self._places, self._runs, self._texts = places[wanted], runs[wanted], texts[wanted]
        self._first_in_text = first_in_text[wanted]

    def holders(self, among: Mask) -> Floats:
        """For each place, how many of these texts hold its run."""
        counts = np.bincount(self._runs, self._first_in_text & among[self._texts])
        return np.asarray(counts[self._runs], np.float64)

    def covered(self, chosen: Mask | None = None) -> Mask:
        """The tokens in the runs at these places, or at all."""
        return covered(self._places if chosen is None else self._places[chosen], self._length, self._size)


def _is_boilerplate(
    plan: ComparisonPlan,
    shared: _SharedRuns,
    counted: Mask,
    independent: Mask,
    own_shares: Floats,
    parameters: ProseParameters,
) -> Mask:
    holders, unrelated = shared.holders(counted), shared.holders(independent)
    share = np.minimum(holders / max(counted.sum(), 1), unrelated / max(independent.sum(), 1))
    common: Mask = (share > parameters.most_holders[0]) & (unrelated >= parameters.most_holders[1])
    if isinstance(plan, AllPairs):
        common |= (share > parameters.many_holders[0]) & (unrelated >= parameters.many_holders[1])
        answering = shared.holders(own_shares >= parameters.answer_share)
        common |= (holders >= max(parameters.worksheet_share * counted.sum(), parameters.worksheet_holders)) & (
            answering >= parameters.most_holders[1]
        )
    return common


def _confirmed(repeated: Mask, suspect: Tokens, widespread: NDArray[np.uint32]) -> Mask:
    """A shortlist is chosen for sharing text with the suspect. Keep what the whole collection repeats as well."""
    confirmed = np.zeros_like(repeated)
    starts, ends = runs_of(repeated[: len(suspect)])
    if len(starts):
        prints, places = placed_prints(suspect)
        found = np.isin(prints, widespread)
        for start, end in zip(starts, ends, strict=True):
            inside = found[slice(*places.searchsorted([start, end]))]
            confirmed[start:end] = 2 * inside.sum() > len(inside)
    return confirmed


def _in_base(stems: Ints, base: Tokens, parameters: ProseParameters) -> Mask:
    if len(base) < parameters.base_run:
        return np.zeros(len(stems), np.bool_)
    per_word = _tokens_per_word([base])
    length = min(round(parameters.base_run * per_word), len(base))
    known, runs = np.sort(ngrams(base.forms, length)), ngrams(stems, length)
    firsts = (known.take(known.searchsorted(runs), mode="clip") == runs).nonzero()[0]
    return bridged(covered(firsts, length, len(stems)), round(parameters.edit_words * per_word))


def _tokens_per_word(texts: list[Tokens]) -> float:
    return 1 / float(word_weights(np.concatenate([text.marks[::_SAMPLE_STEP] for text in texts])).mean())


def _counts(mask: Mask, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.array([np.count_nonzero(mask[start:end]) for start, end in pairwise(bounds)])


def _frequencies(stems: Ints) -> Floats:
    slots = min(1 << (4 * len(stems)).bit_length(), _MOST_SLOTS)
    return np.bincount(stems & (slots - 1), minlength=slots) / (len(stems) + _UNSEEN_WORDS)
